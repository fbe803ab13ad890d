//! The page's server, as a test talks to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::support::Desk;

/// A server that a test started on loopback, which ends with the test.
pub struct Server {
    process: Child,
    pub port: u16,
    /// What follows the `#` in its address.
    pub key: String,
}

impl Server {
    /// Runs the command `args` in `desk`.
    pub fn start(desk: &Desk, args: &[&str]) -> Self {
        let mut command = desk.command();
        command.args(args).args(["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Self { process: command.spawn().unwrap(), port: 0, key: String::new() };
        let url = BufReader::new(server.process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let (port, key) = url.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
        (server.port, server.key) = (port.parse().unwrap(), key.trim_start_matches('#').to_owned());
        server
    }

    pub fn watch(desk: &Desk, games: &str) -> Self {
        Self::start(desk, &["watch", "mine", "--games", games])
    }

    /// The answer to a message, sent as the page sends it.
    pub fn ask(&self, message: &Value) -> Value {
        let headers = format!("{}X-Hexpress-Token: {}\r\n", self.host(), self.key);
        serde_json::from_str(&self.send("POST /ask", &headers, &message.to_string()).1).unwrap()
    }

    /// The status and body of the answer to a request line and its headers.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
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

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    /// Part of a tab's first page, as the edition of `state` has it.
    pub fn picture(&self, tab: &str, state: &Value, view: &str) -> Option<Pixmap> {
        let line = format!("GET /tab/{tab}/0/front.png?edition={}&{view}", state["edition"]["number"]);
        let (status, body) = self.exchange(&line, &self.host(), "");
        (status == 200).then(|| Pixmap::decode_png(&body).unwrap())
    }

    /// The first state that passes a test.
    pub fn state(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut state = json!({ "revision": 0 });
        for _ in 0..12 {
            state = match self.key.is_empty() {
                true => serde_json::from_str(&self.get(&format!("/state?after={}", state["revision"])).1).unwrap(),
                false => self.ask(&json!({ "ask": "state", "after": state["revision"] })),
            };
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
