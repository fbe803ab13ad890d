//! `hexpress watch`, over plain HTTP and in a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::support::{Desk, tool};

const WHOLE: &str = "dpi=25.4&left=0&top=0&width=200&height=200";

/// A server that a test started on loopback, which ends with the test.
struct Server {
    process: Child,
    port: u16,
}

impl Server {
    /// Starts `command`, which prints its port at the end of a line that holds `lead`.
    fn start(command: &mut Command, lead: &str) -> Self {
        let mut server =
            Self { process: command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), port: 0 };
        let mut lines = BufReader::new(server.process.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines.find_map(|line| line.split_once(lead)?.1.trim_end_matches(['/', '.']).parse().ok());
        server.port = port.expect("the server says its port");
        server
    }

    fn watch(desk: &Desk, games: &str) -> Self {
        Self::start(desk.command().args(["watch", "mine", "--port", "0", "--games", games]), "http://127.0.0.1:")
    }

    /// The status and body of the answer to a request line and its headers.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (status, body) = self.exchange(line, headers, body);
        (status, String::from_utf8(body).unwrap())
    }

    fn exchange(&self, line: &str, headers: &str, body: &str) -> (u16, Vec<u8>) {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(socket, "{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        let mut reader = BufReader::new(socket);
        let head: Vec<String> =
            reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length =
            head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
        let mut body = Vec::new();
        reader.take(length.unwrap()).read_to_end(&mut body).unwrap();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), body)
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    /// Part of a tab's first page, as the edition of `state` has it.
    fn picture(&self, tab: &str, state: &Value, view: &str) -> Option<Pixmap> {
        let line = format!("GET /tab/{tab}/0/front.png?edition={}&{view}", state["edition"]["number"]);
        let (status, body) = self.exchange(&line, &self.host(), "");
        (status == 200).then(|| Pixmap::decode_png(&body).unwrap())
    }

    /// The first state that passes a test.
    fn state(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut state = json!({ "revision": 0 });
        for _ in 0..12 {
            state = serde_json::from_str(&self.get(&format!("/state?after={}", state["revision"])).1).unwrap();
            if wanted(&state) {
                return state;
            }
        }
        panic!("{state}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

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

/// Headless Chromium, driven over WebDriver.
struct Browser {
    driver: Server,
    session: String,
}

impl Browser {
    fn open(desk: &Desk) -> Option<Self> {
        let driver = Server::start(tool("chromedriver")?.arg("--port=0"), "successfully on port ");
        let quiet = "headless disable-gpu disable-quic no-first-run disable-background-networking \
                     disable-component-update disable-sync window-size=1000,700";
        let mut flags: Vec<String> = quiet.split(' ').map(|flag| format!("--{flag}")).collect();
        flags.push(format!("--user-data-dir={}", desk.path("browser").display()));
        // Chromium will not start as root with its sandbox.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&std::fs::metadata(desk.path("")).unwrap()) == 0 {
            flags.push("--no-sandbox".to_owned());
        }
        let mut browser = Self { driver, session: String::new() };
        let made =
            browser.post("", json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": { "args": flags } } } }));
        browser.session = format!("/{}", made["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let (status, answer) =
            self.driver.send(&format!("POST /session{}{path}", self.session), &self.driver.host(), &body.to_string());
        assert_eq!(status, 200, "{body}: {answer}");
        serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
    }

    /// The value of a JavaScript expression, in which `$` finds an element.
    fn value(&self, expression: &str) -> Value {
        let script = format!("const $ = (what) => document.querySelector(what); return {expression};");
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    #[track_caller]
    fn until(&self, expression: &str) {
        let start = Instant::now();
        while self.value(&format!("Boolean({expression})")) != true {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "{expression}: {}",
                self.value("document.body.innerText")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Moves the mouse to a point of the window, and clicks there if asked.
    fn mouse(&self, at: &Value, click: bool) {
        let [x, y] = [0, 1].map(|axis| at[axis].as_f64().unwrap() as i64);
        let mut actions = vec![json!({ "type": "pointerMove", "x": x, "y": y })];
        actions.extend(
            ["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": 0 })).into_iter().filter(|_| click),
        );
        self.post("/actions", json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }));
    }

    fn click(&self, selector: &str) {
        let middle = format!(
            "(box => [box.x + box.width / 2, box.y + box.height / 2])($('{selector}').getBoundingClientRect())"
        );
        self.mouse(&self.value(&middle), true);
    }

    /// The pixels of a picture on the page, as a short digest.
    fn pixels(&self, selector: &str) -> Value {
        self.value(&format!(
            "(pen => (pen.drawImage($('{selector}'), 0, 0, 300, 300), pen.getImageData(0, 0, 300, 300).data.reduce((sum, byte) => (sum * 31 + byte) % 1000003)))\
             (new OffscreenCanvas(300, 300).getContext('2d'))"
        ))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.driver.send(&format!("DELETE /session{}", self.session), &self.driver.host(), "");
    }
}

#[test]
fn a_browser_follows_an_edit_an_error_and_its_mending() {
    const MAP: &str = ".page > img";
    // The picture has a pixel for each of the screen's, and reaches from the page's corner to well below the window.
    const SETTLED: &str = "(img => Math.abs(img.naturalWidth - img.width) < 2 && img.offsetTop + img.offsetLeft == 0 \
                           && img.getBoundingClientRect().bottom > innerHeight + 100)($('.page > img'))";
    const PLACE: &str = "[$('#desk').scrollLeft, $('#desk').scrollTop, $('.page').offsetWidth]";
    let desk = Desk::with("alder-ford");
    let Some(browser) = Browser::open(&desk) else { return };
    let server = Server::watch(&desk, "4");
    browser.post("/url", json!({ "url": format!("http://127.0.0.1:{}/", server.port) }));
    browser.until("$('.page > img') && $('#title').textContent == 'Alder Ford'");

    // At actual size, the centre of 0301 is 53 mm across and 18.5 mm down.
    browser.click("#actual");
    browser.value("$('#desk').scrollTo(0, 0)");
    let woods = "(box => [box.x + 53 * 96 / 25.4, box.y + 18.5 * 96 / 25.4])($('.page').getBoundingClientRect())";
    browser.mouse(&browser.value(woods), false);
    browser.until("$('#pointer').textContent == '0301 Woods' && !$('#pointer').hidden");

    (0..3).for_each(|_| browser.click("#in"));
    browser.value("$('#desk').scrollTo(120, 90)");
    browser.until(SETTLED);
    let (place, before, edition) =
        (browser.value(PLACE), browser.pixels(MAP), browser.value("$('.page').dataset.edition"));
    assert_eq!((place[0].as_f64(), place[1].as_f64()), (Some(120.0), Some(90.0)));
    desk.edit("mine/scenario.toml", ". . w w . . . h h .", ". . m w . . . h h .");
    browser.until(&format!("$('.page').dataset.edition != {edition}"));
    browser.until(SETTLED);
    let edited = browser.pixels(MAP);
    assert_ne!(edited, before);
    assert_eq!(browser.value(PLACE), place);
    browser.mouse(&browser.value(&woods.replace("96", "187.5")), false);
    browser.until("$('#pointer').textContent == '0301 Marsh'");

    desk.edit("mine/scenario.toml", "kind = \"road\"", "kind = \"<b>raod</b>\"");
    browser.until("!$('#error').hidden && $('#error').textContent.includes('<b>raod</b>')");
    assert_eq!((browser.pixels(MAP), browser.value("$('#error b')")), (edited, Value::Null));

    desk.edit("mine/scenario.toml", "<b>raod</b>", "track");
    desk.edit("mine/scenario.toml", "Alder Ford", "Mended <i>Ford</i>");
    browser.until("$('#error').hidden && $('#title').textContent == 'Mended <i>Ford</i>'");
    assert_eq!(browser.value(PLACE), place);
    browser
        .until("$('#findings').textContent.includes('4 simulated games') && !$('#verdict').textContent.includes('…')");

    browser.click("[data-tab=counters]");
    browser.until("$('.piece') && $('.page > img')");
    browser.click(".piece");
    browser.until("$('.piece[aria-pressed=true] img')?.naturalWidth");
    assert_ne!(browser.pixels(".piece img"), browser.pixels(MAP));
    browser.click(".piece");
    browser.until("!$('.piece img')");

    browser.click("[data-tab=booklet]");
    browser.until("$('.page:nth-child(4)') && $('.page > img')?.alt.includes('booklet')");
    browser.click("[data-tab=map]");
    browser.until("$('.page > img')?.alt.includes('map')");
    assert_eq!(browser.value(PLACE), place);
}
