//! How long `hexpress watch` takes from a save to having served the new picture, asked for as its page asks.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::Cost;

const SAVES: usize = 9;

/// A change to a file, and the part of a tab that shows it in a window of 1,400 × 900 pixels.
pub struct Edit {
    pub name: &'static str,
    file: &'static str,
    change: [&'static str; 2],
    tab: &'static str,
    page: usize,
    view: &'static str,
}

const GRID: [&str; 2] = ["\n^ ^ ^ h w . w w . .", "\n^ ^ ^ h w . w w . w"];
const UNIT: [&str; 2] = ["Mimawarigumi,", "Mimawari,"];
const PAGE: &str = "dpi=125&left=0&top=0&width=1033&height=900";

pub const EDITS: [Edit; 5] = [
    Edit {
        name: "a hex, on the whole map",
        file: "scenario.toml",
        change: GRID,
        tab: "map",
        page: 0,
        view: "dpi=27&left=0&top=0&width=530&height=880",
    },
    Edit {
        name: "a hex, at actual size",
        file: "scenario.toml",
        change: GRID,
        tab: "map",
        page: 0,
        view: "dpi=96&left=0&top=0&width=1400&height=900",
    },
    Edit {
        name: "a unit, on the counters",
        file: "units.csv",
        change: UNIT,
        tab: "counters",
        page: 0,
        view: "dpi=114&left=0&top=0&width=1333&height=600",
    },
    Edit { name: "a unit, on the tables", file: "units.csv", change: UNIT, tab: "tables", page: 0, view: PAGE },
    Edit {
        name: "the notes, in the booklet",
        file: "notes.md",
        change: ["# The battle", "# The fight"],
        tab: "booklet",
        page: 1,
        view: PAGE,
    },
];

/// `hexpress watch`, running.
struct Watch {
    process: Child,
    address: String,
}

impl Watch {
    fn get(&self, path: &str) -> Vec<u8> {
        let (mut socket, mut answer) = (TcpStream::connect(&self.address).expect("the preview listens"), Vec::new());
        let request = format!("GET {path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.address);
        socket.write_all(request.as_bytes()).and_then(|()| socket.read_to_end(&mut answer)).expect("it answers");
        assert!(answer.starts_with(b"HTTP/1.1 200"), "{path}: {}", String::from_utf8_lossy(&answer));
        answer.split_off(answer.windows(4).position(|four| four == b"\r\n\r\n").expect("a head") + 4)
    }

    fn json(&self, path: &str) -> Value {
        let value: Value = serde_json::from_slice(&self.get(path)).expect("JSON");
        assert!(value["error"].is_null(), "{}", value["error"]);
        value
    }

    /// The state once it has a later edition than `state`.
    fn after(&self, mut state: Value) -> Value {
        let seen = state["edition"]["number"].take();
        while state["edition"]["number"].is_null() || state["edition"]["number"] == seen {
            state = self.json(&format!("/state?after={}", state["revision"].as_u64().unwrap_or(0)));
        }
        state
    }

    /// Its seconds of CPU and its peak megabytes so far, as Linux gives them.
    fn used(&self) -> (f64, f64) {
        let read = |name| std::fs::read_to_string(format!("/proc/{}/{name}", self.process.id())).unwrap_or_default();
        let ticks: f64 = read("stat").split(' ').skip(13).take(2).filter_map(|word| word.parse::<f64>().ok()).sum();
        let peak = read("status")
            .split_whitespace()
            .skip_while(|word| *word != "VmHWM:")
            .nth(1)
            .and_then(|it| it.parse().ok());
        (ticks / 100.0, peak.unwrap_or(0.0) * 1024.0 / 1e6)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The save of median time, with its seconds until it was loaded and until its tab was laid out.
///
/// If `simulating`, each save comes in the middle of a long run of games.
pub fn measure(program: &str, scenario: &Path, edit: &Edit, simulating: bool) -> (Cost, [f64; 2]) {
    let mut command = Command::new(program);
    command.arg("watch").arg(scenario).args(["--port", "0", "--games", if simulating { "100000" } else { "0" }]);
    let process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("hexpress starts");
    let mut watch = Watch { process, address: String::new() };
    let url = BufReader::new(watch.process.stdout.as_mut().expect("a pipe")).lines().next().and_then(Result::ok);
    watch.address = url.expect("its address").trim_start_matches("http://").trim_end_matches('/').to_owned();

    let (file, mut state) = (scenario.join(edit.file), watch.after(Value::Null));
    let text = std::fs::read_to_string(&file).expect("the scenario has this file");
    let versions = [text.replacen(edit.change[0], edit.change[1], 1), text];
    assert_ne!(versions[0], versions[1], "{} has no `{}`", edit.file, edit.change[0]);
    let save = |number: usize| {
        std::thread::sleep(Duration::from_millis(if simulating { 1_200 } else { 100 } + 3 * number as u64));
        let ((cpu, _), start) = (watch.used(), Instant::now());
        std::fs::write(&file, &versions[number % 2]).expect("the temporary folder is writable");
        state = watch.after(state.take());
        let loaded = start.elapsed().as_secs_f64();
        let edition = watch.json(&format!("/tab/{}", edit.tab))["edition"].take();
        let laid_out = start.elapsed().as_secs_f64();
        watch.get(&format!("/tab/{}/{}/front.png?edition={edition}&{}", edit.tab, edit.page, edit.view));
        let (wall, (later, megabytes)) = (start.elapsed().as_secs_f64(), watch.used());
        (Cost { wall, cpu: later - cpu, megabytes }, [loaded, laid_out])
    };
    // The first save draws this tab for the first time, and the last leaves the file as it was.
    let mut saves: Vec<_> = (0..=SAVES).map(save).collect();
    saves[1..].sort_by(|a, b| a.0.wall.total_cmp(&b.0.wall));
    saves[1 + SAVES / 2]
}
