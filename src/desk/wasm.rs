//! The entry that the single file's worker calls.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::hub::{Desk, DeskUse};
use super::messages::{DeskReply, Message};
use super::shelf::MemoryShelf;
use crate::check::Onlooker;
use crate::kit::LoadOptions;

static DESK: LazyLock<Desk> =
    LazyLock::new(|| Desk::new(DeskUse::Edit, Arc::new(MemoryShelf::default()), LoadOptions::default(), 0));

thread_local! {
    /// What is told the progress of the message in hand.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// The page, which stops a check by ending its worker.
struct PageOnlooker;

impl Onlooker for PageOnlooker {
    fn is_wanted(&self) -> bool {
        true
    }

    fn hear(&self, caption: &'static str, share: f64) {
        LISTENER.with_borrow(|it| drop(it.as_ref().map(|it| it.call2(&JsValue::NULL, &caption.into(), &share.into()))));
    }
}

/// Answers a message with JSON text or a PNG file's bytes. `listener` is told what a check is doing, and how much is done.
#[wasm_bindgen]
pub fn answer(message: &str, listener: Function) -> JsValue {
    LISTENER.set(Some(listener));
    match DESK.answer(Message::parse(message.as_bytes()), &PageOnlooker) {
        DeskReply::Json(value) => value.to_string().into(),
        DeskReply::Png(bytes) => Uint8Array::from(&bytes[..]).into(),
    }
}
