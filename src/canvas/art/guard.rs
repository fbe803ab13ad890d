//! Contains the panics of the SVG parser and its renderer. They unwrap boxes whose sides have rounded to one number,
//! which no check of a file's text can foresee.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::picture::{ArtFault, STRAY_POINT};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// What `work` gives, or a fault if it panics. That panic is not printed; all others are, as before.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, ArtFault> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    result.map_err(|_| {
        let message = "cannot be drawn, since some of its numbers are far too large or too small".to_owned();
        (message, STRAY_POINT)
    })
}
