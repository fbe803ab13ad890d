//! Answers the browser. Only the editor's own page can have a file of the scenario read or changed.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::Value;
use touche::{Body, HttpBody, Method, Request, Response, Server};

use super::referee::Referee;
use crate::base::{Log, limits};
use crate::desk::hub::Desk;
use crate::desk::messages::{DeskReply, Message, PictureOrder};
use crate::source::{Sources, plain_path};

/// How long a connection is kept with no request on it.
const IDLE: Duration = Duration::from_secs(60);
/// The most requests in hand at once; a browser makes six.
const IN_HAND: usize = 64;
/// The longest message: the largest file in base 64, with room to spare.
const MESSAGE_BYTES: u64 = 2 * limits::FILE_BYTES as u64;
/// The page may load its own files and nothing else, and no other page may frame it or read from it.
const GUARDS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];
/// The kinds of file that the page is made of.
const KINDS: [(&str, &str); 3] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
];

/// What the threads of a server share.
pub struct PageServer {
    pub desk: Desk,
    pub port: u16,
    /// An editor's secret, which its page must send with every message.
    pub token: Option<String>,
    /// Plays games after each save.
    pub unasked: Referee,
    /// Plays those of a check that the page asks for.
    pub asked: Referee,
}

/// A status, a media type and a body.
type Answer = (u16, &'static str, Vec<u8>);

/// Answers each connection on a thread of its own, until the desk is stopped.
pub fn serve(socket: &TcpListener, server: &Arc<PageServer>) {
    let in_hand = Arc::new(AtomicUsize::new(0));
    for connection in socket.incoming().take_while(|_| !server.desk.lock().stopped).flatten() {
        let (server, in_hand) = (Arc::clone(server), Arc::clone(&in_hand));
        // With no thread to be had, the connection is closed.
        let _ = std::thread::Builder::new().spawn(move || converse(connection, &server, &in_hand));
    }
}

fn converse(connection: TcpStream, server: &PageServer, in_hand: &AtomicUsize) -> std::io::Result<()> {
    // Without `nodelay`, a body that follows its head waits some 40 ms for an acknowledgement.
    let host = Server::builder().nodelay(true).read_timeout(IDLE).from_connections([connection]);
    host.serve_single_thread(|request: Request<Body>| {
        let is_stopped = server.desk.lock().stopped;
        let (status, kind, body) = match in_hand.fetch_add(1, Ordering::Relaxed) {
            _ if is_stopped => refusal(503, "this preview has stopped"),
            IN_HAND.. => refusal(503, "too many requests"),
            _ => answer(request, server),
        };
        in_hand.fetch_sub(1, Ordering::Relaxed);
        let head = Response::builder().status(status).header("Content-Type", kind);
        GUARDS.into_iter().fold(head, |head, (name, value)| head.header(name, value)).body(body)
    })
}

fn refusal(status: u16, why: &str) -> Answer {
    (status, "text/plain; charset=utf-8", format!("{why}\n").into_bytes())
}

fn json(value: &Value) -> Answer {
    (200, "application/json", value.to_string().into_bytes())
}

fn answer(request: Request<Body>, server: &PageServer) -> Answer {
    let (head, body) = request.into_parts();
    let header = |name: &str| head.headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or(""));
    // Another site's page can point a name of its own at this machine, so only our own names are answered.
    if !matches!(header("Host").collect::<Vec<_>>()[..], [host] if is_ours(host, server.port))
        || header("Origin").any(|it| !it.strip_prefix("http://").is_some_and(|host| is_ours(host, server.port)))
    {
        return refusal(403, "this preview answers only to 127.0.0.1 and localhost");
    }
    let (path, query) = (head.uri.path(), head.uri.query().unwrap_or(""));
    let has_key = server.token.as_ref().is_none_or(|token| header("X-Hexpress-Token").eq([token.as_str()]));
    match (head.method.clone(), path) {
        (Method::POST, "/ask" | "/progress" | "/stop") if !has_key => {
            refusal(403, "open the whole address that `hexpress edit` printed, with its key after the #")
        }
        (Method::POST, "/ask") => message(body, server),
        (Method::POST, "/progress") => json(&server.asked.progress()),
        (Method::POST, "/stop") => {
            server.asked.call_off();
            json(&Value::Null)
        }
        (Method::GET | Method::HEAD, _) => page_file(path)
            .or_else(|| has_key.then(|| find(path, query, &server.desk))?)
            .unwrap_or_else(|| refusal(404, "there is no such part of the preview")),
        _ => refusal(405, "this can only be read"),
    }
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
}

fn message(body: Body, server: &PageServer) -> Answer {
    let mut bytes = Vec::new();
    if body.len().is_none_or(|length| length > MESSAGE_BYTES) || body.into_reader().read_to_end(&mut bytes).is_err() {
        return refusal(413, &format!("the limit for a file is {} MiB", limits::FILE_BYTES >> 20));
    }
    let message = Message::parse(&bytes);
    if matches!(message, Ok(Message::Check(_))) {
        server.asked.call_off();
    }
    match server.desk.answer(message, &server.asked.run()) {
        DeskReply::Json(value) => json(&value),
        DeskReply::Png(bytes) => (200, "image/png", bytes),
    }
}

/// A file of the page. It is always the built-in one: a scenario from someone else must bring no script.
fn page_file(path: &str) -> Option<Answer> {
    let name = Some(path.strip_prefix('/')?).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let (_, kind) = KINDS.into_iter().find(|(extension, _)| plain_path(name) && name.ends_with(extension))?;
    Some((200, kind, Sources::bare().template_bytes(&format!("preview/{name}"), &Log::default())?.to_vec()))
}

/// The state, a tab or a picture, for a program that asks by address.
fn find(path: &str, query: &str, desk: &Desk) -> Option<Answer> {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", "state"] => {
            let seen = if query.is_empty() { 0 } else { number(query, "after")? };
            Some(json(&desk.describe(&desk.after(seen, Desk::PATIENCE))))
        }
        ["", "tab", tab] => Some(json(&desk.tab(tab)?.about)),
        ["", "tab", tab, page, face @ ("front.png" | "back.png")] => {
            let [left, top, width, height] = ["left", "top", "width", "height"].map(|key| number(query, key));
            let order = PictureOrder {
                tab: tab.to_owned(),
                edition: number(query, "edition")?,
                page: page.parse().ok()?,
                back: face == "back.png",
                dpi: number(query, "dpi")?,
                window: [left?, top?, width?, height?],
            };
            Some(order.draw(desk)?.map_or_else(|why| refusal(500, &why.to_string()), |png| (200, "image/png", png)))
        }
        _ => None,
    }
}

/// The value of `key` in a query.
fn number<T: FromStr>(query: &str, key: &str) -> Option<T> {
    query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?.parse().ok()
}
