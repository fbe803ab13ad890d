//! `hexpress edit` and the disk, zip files, and `export --to web`. `tests/browser` drives the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::server::Server;
use crate::support::Desk;

fn retitle(title: &str) -> Value {
    json!({ "ask": "edit", "edits": [{ "do": "set", "key": "title", "value": title }] })
}

#[test]
fn only_the_editors_own_page_is_answered() {
    let desk = Desk::with("alder-ford");
    let (server, before) = (Server::start(&desk, &["edit", "mine"]), desk.read("mine/scenario.toml"));
    let (host, key) = (server.host(), format!("X-Hexpress-Token: {}\r\n", server.key));
    assert!(server.key.len() == 32 && server.key != Server::start(&desk, &["edit", "mine"]).key);
    for headers in [
        host.clone(),
        format!("{host}X-Hexpress-Token: {}\r\n", "0".repeat(32)),
        format!("{host}{key}Origin: http://example.test\r\n"),
        format!("{host}{key}Origin: null\r\n"),
        format!("Host: example.test:{}\r\n{key}", server.port),
    ] {
        assert_eq!(server.send("POST /ask", &headers, &retitle("Theirs").to_string()).0, 403, "{headers}");
    }
    assert_eq!(["/", "/state", "/tab/map", "/scenario.toml"].map(|path| server.get(path).0), [200, 404, 404, 404]);
    assert_eq!(desk.read("mine/scenario.toml"), before);
    assert_eq!(server.ask(&retitle("Ours"))["edition"]["title"], "Ours");
    assert_eq!(desk.read("mine/scenario.toml"), before.replacen("Alder Ford", "Ours", 1));
    assert_eq!(std::fs::read_dir(desk.path("mine")).unwrap().count(), 4);
}

#[test]
fn a_change_made_in_another_editor_is_never_written_over() {
    let desk = Desk::with("alder-ford");
    let server = Server::start(&desk, &["edit", "mine"]);
    server.ask(&retitle("First"));
    let read = server.ask(&json!({ "ask": "read", "path": "scenario.toml" }));
    desk.edit("mine/scenario.toml", "A small invented battle", "Theirs");
    let write = json!({ "ask": "write", "path": "scenario.toml", "text": read["text"], "stamp": read["stamp"] });
    for message in [write, json!({ "ask": "undo" })] {
        assert!(server.ask(&message)["refused"].as_str().unwrap().contains("changed in another editor"));
    }
    server.ask(&retitle("Second"));
    assert!(desk.read("mine/scenario.toml").contains("title = \"Second\"\nsubtitle = \"Theirs\""));
    desk.edit("mine/scenario.toml", "Second", "Third");
    server.state(|state| state["edition"]["title"] == "Third");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_that_leaves_the_folder() {
    let desk = Desk::with("alder-ford");
    desk.write("outside/secret.md", "kept");
    std::os::unix::fs::symlink(desk.path("outside"), desk.path("mine/link")).unwrap();
    let (server, before) = (Server::start(&desk, &["edit", "mine"]), desk.read("mine/scenario.toml"));
    for name in ["link/new.png", "link/secret.md", "../outside/new.png", ".git/config.png"] {
        let then = &retitle("Half done")["edits"];
        let edit = json!({ "do": "attach", "file": { "name": name, "data": "eA==" }, "then": then });
        assert!(server.ask(&json!({ "ask": "edit", "edits": [edit] }))["refused"].is_string(), "{name}");
    }
    assert!(server.ask(&json!({ "ask": "read", "path": "link/secret.md" }))["refused"].is_string());
    assert_eq!(std::fs::read_dir(desk.path("outside")).unwrap().count(), 1);
    assert_eq!([desk.read("outside/secret.md"), desk.read("mine/scenario.toml")], ["kept".to_owned(), before]);
}

#[test]
fn a_built_in_game_or_a_spreadsheet_gets_a_folder_at_its_first_change() {
    let desk = Desk::new();
    desk.write("army.csv", "name,strength\nGuard,3\n");
    for (given, folder) in [("alder-ford", "alder-ford"), ("army.csv", "army")] {
        let server = Server::start(&desk, &["edit", given]);
        server.state(|state| state["loads"] == true);
        assert!(!desk.path(folder).exists());
        server.ask(&retitle("Mine"));
        assert!(desk.read(&format!("{folder}/scenario.toml")).contains("title = \"Mine\""));
        assert_ne!(server.ask(&json!({ "ask": "undo" }))["edition"]["title"], "Mine");
        assert!(server.ask(&json!({ "ask": "start", "from": "blank" }))["refused"].is_string());
        desk.run(["check", folder, "--games", "0"]).exits(0);
    }
}

#[test]
fn a_saved_zip_builds_what_its_folder_does() {
    let desk = Desk::with("alder-ford");
    let zip = Server::start(&desk, &["edit", "mine"]).ask(&json!({ "ask": "pack" }));
    std::fs::write(desk.path("mine.zip"), BASE64_STANDARD.decode(zip["data"].as_str().unwrap()).unwrap()).unwrap();
    let [folder, zipped] = ["mine", "mine.zip"].map(|scenario| {
        desk.run(["build", scenario, "--only", "counters", "--out", "kit"]).exits(0);
        std::fs::read(desk.path("kit/counters.pdf")).unwrap()
    });
    assert!(folder == zipped);
    desk.run(["new", "unpacked", "--from", "mine.zip"]).exits(0);
    assert_eq!(desk.read("unpacked/units.csv"), desk.read("mine/units.csv"));
}

#[test]
fn a_web_page_holds_its_game_as_text_or_says_what_is_lacking() {
    const EMPTY: &str = r#"<p><script id="hexpress-game" type="application/json">null</script></p>"#;
    let desk = Desk::with("alder-ford");
    let export = |more: &[&'static str]| desk.run([&["export", "mine", "--to", "web", "--out", "site"], more].concat());
    assert!(export(&[]).exits(2).stderr.contains("--page FILE"));
    assert!(export(&["--page", "mine/notes.md"]).exits(2).stderr.contains("is not hexpress.html"));
    desk.write("page.html", EMPTY);
    export(&["--page", "page.html", "--set", "title=</script><b>"]).exits(0);
    let page = desk.read("site/mine.html");
    assert_eq!(page.matches('<').count(), EMPTY.matches('<').count());
    let game: Value = serde_json::from_str(&page[page.find('{').unwrap()..=page.rfind('}').unwrap()]).unwrap();
    assert_eq!(game["load"]["set"], json!(["title=</script><b>"]));

    desk.write("variant/scenario.toml", "extends = '../mine'");
    let args = ["export", "variant", "--allow-read", "mine", "--to", "web", "--page", "page.html"];
    assert!(desk.run(args).exits(2).stderr.contains("only the scenario's own folder"));
}
