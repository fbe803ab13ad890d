//! Answers the browser. No part of a request ever becomes the name of a file.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use tiny_http::{Header, Method, Request, Response, Server};

use super::Shared;
use crate::base::Log;
use crate::export::svg;
use crate::source::Sources;

/// How long a question for news is held before it is answered with none.
const PATIENCE: Duration = Duration::from_secs(20);
/// The most requests in hand at once; a browser makes six.
const IN_HAND: usize = 64;
/// The page may load its own files and nothing else, and no other page may frame it or read from it.
const GUARDS: [(&str, &str); 4] = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"),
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
    let edition = || shared.lock().edition.clone();
    match path.split('/').collect::<Vec<_>>()[..] {
        ["", ""] => built_in("index.html", "text/html; charset=utf-8"),
        ["", "preview.css"] => built_in("preview.css", "text/css; charset=utf-8"),
        ["", "preview.js"] => built_in("preview.js", "text/javascript; charset=utf-8"),
        ["", "state"] => {
            let seen = query.strip_prefix("after=").map_or(Some(0), |seen| seen.parse().ok())?;
            json(&shared.after(seen, PATIENCE).to_json())
        }
        ["", "tab", tab] => json(&edition()?.tab(tab)?.about),
        ["", "tab", tab, page, face @ ("front.svg" | "back.svg")] => {
            let edition = edition()?;
            let page = edition.tab(tab)?.pages.get(page.parse::<usize>().ok()?)?;
            let frame = if face == "front.svg" { &page.front } else { page.back.as_ref()? };
            Some((200, "image/svg+xml", svg::picture(frame).into_bytes()))
        }
        _ => None,
    }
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
