//! Answers the browser. No part of a request ever becomes the name of a file.

use std::net::{TcpListener, TcpStream};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use touche::{Body, Method, Request, Response, Server};

use super::hub::PreviewHub;
use crate::base::Log;
use crate::export::png::Window;
use crate::source::Sources;

/// How long a question for news is held before it is answered with none.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a connection is kept with no request on it.
const IDLE: Duration = Duration::from_secs(60);
/// The most requests in hand at once; a browser makes six.
const IN_HAND: usize = 64;
/// The most pixels along a side of a picture: an 8K screen, and the margin that the page keeps ready round it.
const SIDE: u32 = 12_000;
/// From the least zoom on a coarse screen to the most on a fine one.
const DPIS: RangeInclusive<f64> = 0.1..=10_000.0;
/// The page may load its own files and nothing else, and no other page may frame it or read from it.
const GUARDS: [(&str, &str); 4] = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

/// A status, a media type and a body.
type Answer = (u16, &'static str, Vec<u8>);

/// Answers each connection on a thread of its own, until the preview is stopped.
pub fn serve(socket: &TcpListener, hub: &Arc<PreviewHub>, port: u16) {
    let in_hand = Arc::new(AtomicUsize::new(0));
    for connection in socket.incoming().take_while(|_| !hub.is_stopped()).flatten() {
        let (hub, in_hand) = (Arc::clone(hub), Arc::clone(&in_hand));
        // With no thread to be had, the connection is closed.
        let _ = std::thread::Builder::new().spawn(move || converse(connection, &hub, &in_hand, port));
    }
}

fn converse(connection: TcpStream, hub: &PreviewHub, in_hand: &AtomicUsize, port: u16) -> std::io::Result<()> {
    // Without `nodelay`, a body that follows its head waits some 40 ms for an acknowledgement.
    let server = Server::builder().nodelay(true).read_timeout(IDLE).from_connections([connection]);
    server.serve_single_thread(|request: Request<Body>| {
        let (status, kind, body) = match in_hand.fetch_add(1, Ordering::Relaxed) {
            _ if hub.is_stopped() => refusal(503, "this preview has stopped"),
            IN_HAND.. => refusal(503, "too many requests"),
            _ => answer(&request, hub, port),
        };
        in_hand.fetch_sub(1, Ordering::Relaxed);
        let head = Response::builder().status(status).header("Content-Type", kind);
        GUARDS.into_iter().fold(head, |head, (name, value)| head.header(name, value)).body(body)
    })
}

fn refusal(status: u16, why: &str) -> Answer {
    (status, "text/plain; charset=utf-8", format!("{why}\n").into_bytes())
}

fn answer(request: &Request<Body>, hub: &PreviewHub, port: u16) -> Answer {
    let header = |name: &str| request.headers().get_all(name).into_iter().map(|value| value.to_str().unwrap_or(""));
    // Another site's page can point a name of its own at this machine, so only our own names are answered.
    if !matches!(header("Host").collect::<Vec<_>>()[..], [host] if is_ours(host, port))
        || header("Origin").any(|origin| !origin.strip_prefix("http://").is_some_and(|host| is_ours(host, port)))
    {
        return refusal(403, "this preview answers only to 127.0.0.1 and localhost");
    }
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return refusal(405, "this preview can only be read");
    }
    let (path, query) = (request.uri().path(), request.uri().query().unwrap_or(""));
    find(path, query, hub).unwrap_or_else(|| refusal(404, "there is no such part of the preview"))
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
}

fn find(path: &str, query: &str, hub: &PreviewHub) -> Option<Answer> {
    // The page is always the built-in one: a scenario from someone else must bring no script.
    let built_in = |name: &str, kind| {
        Some((200, kind, Sources::bare().template_bytes(&format!("preview/{name}"), &Log::default())?.to_vec()))
    };
    let json = |value: &serde_json::Value| Some((200, "application/json", value.to_string().into_bytes()));
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", ""] => built_in("index.html", "text/html; charset=utf-8"),
        ["", "preview.css"] => built_in("preview.css", "text/css; charset=utf-8"),
        ["", "preview.js"] => built_in("preview.js", "text/javascript; charset=utf-8"),
        ["", "state"] => {
            json(&hub.after(if query.is_empty() { 0 } else { number(query, "after")? }, PATIENCE).to_json())
        }
        ["", "tab", tab] => json(&hub.tab(tab)?.about),
        ["", "tab", tab, page, face @ ("front.png" | "back.png")] => {
            let (tab, (dpi, window)) = (hub.shown(tab, number(query, "edition")?)?, view(query)?);
            let page = tab.pages.get(page.parse::<usize>().ok()?)?;
            let face = if face == "front.png" { &page.front } else { page.back.as_ref()? };
            Some(
                face.picture(dpi, window)
                    .map_or_else(|why| refusal(500, &why.to_string()), |png| (200, "image/png", png)),
            )
        }
        _ => None,
    }
}

/// The value of `key` in a query.
fn number<T: FromStr>(query: &str, key: &str) -> Option<T> {
    query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?.parse().ok()
}

/// The resolution and the pixels that a query asks for, if a screen could show them.
fn view(query: &str) -> Option<(f64, Window)> {
    let dpi = number(query, "dpi").filter(|dpi| DPIS.contains(dpi))?;
    let [left, top] = ["left", "top"].map(|key| number(query, key).filter(|&at: &u32| at.checked_add(SIDE).is_some()));
    let [width, height] = ["width", "height"].map(|key| number(query, key).filter(|side| (1..=SIDE).contains(side)));
    Some((dpi, Window { corner: left.zip(top)?, size: width.zip(height)? }))
}
