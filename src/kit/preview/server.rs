//! Answers the browser. No part of a request ever becomes the name of a file.

use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};

use super::Shared;
use crate::base::Log;
use crate::export::png::Window;
use crate::source::Sources;

/// How long a question for news is held before it is answered with none.
const PATIENCE: Duration = Duration::from_secs(20);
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

/// Answers requests until the server is unblocked.
pub fn serve(server: &Server, shared: &Arc<Shared>, port: u16) {
    let in_hand = Arc::new(());
    for request in server.incoming_requests() {
        if Arc::strong_count(&in_hand) > IN_HAND {
            send(request, refusal(503, "too many requests"));
            continue;
        }
        let (shared, ticket) = (Arc::clone(shared), Arc::clone(&in_hand));
        std::thread::spawn(move || {
            let answer = answer(&request, &shared, port);
            send(request, answer);
            drop(ticket);
        });
    }
}

fn refusal(status: u16, why: &str) -> Answer {
    (status, "text/plain; charset=utf-8", format!("{why}\n").into_bytes())
}

fn answer(request: &Request, shared: &Shared, port: u16) -> Answer {
    let header = |name| {
        request.headers().iter().filter(move |header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    // A foreign name that leads here is another site's page reaching in.
    if !matches!(header("Host").collect::<Vec<_>>()[..], [host] if is_ours(host, port))
        || header("Origin").any(|origin| !origin.strip_prefix("http://").is_some_and(|host| is_ours(host, port)))
    {
        return refusal(403, "this preview answers only to 127.0.0.1 and localhost");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refusal(405, "this preview can only be read");
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    find(path, query, shared).unwrap_or_else(|| refusal(404, "there is no such part of the preview"))
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
}

fn find(path: &str, query: &str, shared: &Shared) -> Option<Answer> {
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
            json(&shared.after(if query.is_empty() { 0 } else { number(query, "after")? }, PATIENCE).to_json())
        }
        ["", "tab", tab] => json(&shared.tab(tab)?.about),
        ["", "tab", tab, page, face @ ("front.png" | "back.png")] => {
            let (tab, (dpi, window)) = (shared.shown(tab, number(query, "edition")?)?, view(query)?);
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

fn send(request: Request, (status, kind, body): Answer) {
    let mut response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    for (name, value) in GUARDS.into_iter().chain([("Content-Type", kind)]) {
        response.add_header(Header::from_bytes(name, value).expect("our headers are ASCII"));
    }
    // In one write: a head sent before its body costs a delayed acknowledgement, some 40 ms.
    let (mut bytes, bodiless) = (Vec::new(), *request.method() == Method::Head);
    let printed = response.raw_print(&mut bytes, request.http_version().clone(), &[], bodiless, None);
    let mut socket = request.into_writer();
    // A browser that has gone away wants no answer.
    let _ = printed.and_then(|()| socket.write_all(&bytes)).and_then(|()| socket.flush());
}
