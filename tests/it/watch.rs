//! `hexpress watch`, over plain HTTP. `tests/browser` drives its page.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::json;

use crate::server::Server;
use crate::support::Desk;

const WHOLE: &str = "dpi=25.4&left=0&top=0&width=200&height=200";

#[test]
fn it_serves_the_preview_and_nothing_else() {
    let desk = Desk::with("alder-ford");
    desk.write("mine/templates/preview/preview.js", "alert('not ours')");
    let server = Server::watch(&desk, "0");
    let state = server.state(|state| state["edition"].is_object());
    assert_eq!(state["edition"]["tabs"], json!(["map", "counters", "tables", "booklet"]));
    for tab in ["map", "counters", "tables", "booklet"] {
        let picture = server.picture(tab, &state, WHOLE).unwrap();
        assert!(picture.width() == 200 && picture.pixels().iter().any(|pixel| pixel.red() < 128), "{tab}");
    }
    let [whole, part] =
        [WHOLE, "dpi=25.4&left=70&top=30&width=50&height=40"].map(|view| server.picture("map", &state, view).unwrap());
    let differs =
        |(x, y)| whole.pixel(70 + x, 30 + y).unwrap().green().abs_diff(part.pixel(x, y).unwrap().green()) > 24;
    assert!((0..2000).map(|at| (at % 50, at / 50)).filter(|&at| differs(at)).count() < 20);
    for (good, bad) in [("width=200", "width=0"), ("height=200", "height=99999"), ("25.4", "NaN"), ("top=0", "top=-1")]
    {
        assert!(server.picture("map", &state, &WHOLE.replace(good, bad)).is_none(), "{bad}");
    }
    assert!(server.get("/preview.js").1.contains("hexpress watch"));
    for path in
        ["/scenario.toml", "/mine/units.csv", "/../scenario.toml", "/art/reed.svg", "/tab/map/1/front.png", "/tab/x"]
    {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert_eq!(server.send("POST /state", &server.host(), "").0, 405);
    for ask in ["read", "file", "pack", "texts", "outline", "undo"] {
        let answer = server.ask(&json!({ "ask": ask, "path": "scenario.toml" }));
        assert!(answer["refused"].as_str().unwrap().contains("hexpress edit"), "{ask}");
    }
}

#[test]
fn a_fresh_server_answers_six_requests_at_once() {
    let desk = Desk::with("alder-ford");
    for _ in 0..12 {
        let server = Server::watch(&desk, "0");
        // As in a browser, every connection is opened first and stays open after its answer.
        let sockets = [(); 6].map(|()| TcpStream::connect(("127.0.0.1", server.port)).unwrap());
        for mut socket in &sockets {
            write!(socket, "GET /preview.css HTTP/1.1\r\n{}\r\n", server.host()).unwrap();
        }
        for socket in &sockets {
            socket.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
            assert_eq!(BufReader::new(socket).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");
        }
    }
}

#[test]
fn dropping_a_preview_frees_its_port() {
    let mut options = hexpress::PreviewOptions::default();
    (options.port, options.games) = (Some(0), 0);
    let start = |options: &_| hexpress::Preview::start("alder-ford", &Default::default(), options).unwrap().url();
    let url = start(&options);
    options.port = url.trim_end_matches('/').rsplit(':').next().unwrap().parse().ok();
    assert_eq!(start(&options), url);
}

#[test]
fn it_refuses_a_foreign_host() {
    let desk = Desk::with("alder-ford");
    let server = Server::watch(&desk, "0");
    let status = |headers: String| server.send("GET /", &headers, "").0;
    assert_eq!(status(format!("Host: localhost:{}\r\n", server.port)), 200);
    for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test"] {
        assert_eq!(status(format!("Host: {host}:{}\r\n", server.port)), 403, "{host}");
    }
    assert_eq!(status(String::new()), 403);
    assert_eq!(status(server.host() + "Origin: http://example.test\r\n"), 403);
}

#[test]
fn it_starts_on_a_faulty_scenario_and_follows_every_file() {
    let desk = Desk::with("alder-ford");
    desk.edit("mine/units.csv", "0404", "9999");
    let server = Server::watch(&desk, "0");
    let state = server.state(|state| state["error"].is_string());
    assert!(state["edition"].is_null() && state["error"].as_str().unwrap().contains("units.csv:2"), "{state}");
    desk.edit("mine/units.csv", "9999", "0404");
    let first = server.state(|state| state["error"].is_null())["edition"]["number"].as_u64();
    desk.write("mine/templates/themes/period/map.toml", "[palette]\nground = \"#fedcba\"\n");
    let state = server.state(|state| state["edition"]["number"].as_u64() > first);
    let map = server.picture("map", &state, WHOLE).unwrap();
    assert!(map.data().chunks(4).any(|pixel| pixel[..3] == [0xfe, 0xdc, 0xba]));
}

#[test]
fn the_last_good_picture_is_still_served_after_a_save_that_cannot_be_drawn() {
    let desk = Desk::with("alder-ford");
    let server = Server::watch(&desk, "0");
    let good = server.state(|state| state["edition"].is_object());
    let before = server.picture("counters", &good, WHOLE).unwrap();
    desk.edit("mine/units.csv", "Ashby", &"W".repeat(90));
    server.state(|state| state["edition"]["number"] != good["edition"]["number"]);
    assert!(server.get("/tab/counters").1.contains("units.csv:2"));
    assert!(server.picture("counters", &good, WHOLE) == Some(before));
}

#[test]
fn check_build_and_watch_refuse_the_same_scenario() {
    let desk = Desk::with("alder-ford");
    desk.write("mine/art/reed.svg", "<svg");
    let said = "the picture `art/reed.svg`";
    for command in ["check", "build"] {
        assert!(desk.run([command, "mine", "--games", "0"]).exits(2).stderr.contains(said), "{command}");
    }
    let state = Server::watch(&desk, "0").state(|state| state["edition"].is_object());
    assert!(state["error"].as_str().unwrap().contains(said), "{state}");
}

#[test]
fn a_missing_scenario_or_a_busy_port_is_bad_usage() {
    let (desk, busy) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    assert!(desk.run(["watch", "nowhere", "--port", "0"]).exits(2).stderr.contains("there is no scenario"));
    let port = busy.local_addr().unwrap().port().to_string();
    assert!(desk.run(["watch", "alder-ford", "--port", &port]).exits(2).stderr.contains("--port 0"));
}
