//! Why a file could not be written, in words that say what to do about it.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::base::Diagnostic;

/// The numbers of Windows' errors for a file that another program has open, has locked, or has mapped.
const HELD_ON_WINDOWS: [i32; 3] = [32, 33, 1224];

/// What the system said of one file.
#[derive(Debug)]
pub(super) struct WriteFault {
    path: PathBuf,
    error: io::Error,
}

impl WriteFault {
    pub fn new(path: impl Into<PathBuf>, error: io::Error) -> Self {
        Self { path: path.into(), error }
    }
}

impl From<WriteFault> for Diagnostic {
    fn from(WriteFault { path, error }: WriteFault) -> Self {
        let is_held = error.kind() == ErrorKind::ResourceBusy
            || cfg!(windows) && error.raw_os_error().is_some_and(|code| HELD_ON_WINDOWS.contains(&code));
        let (why, mend) = match error.kind() {
            _ if is_held => ("another program has it open".to_owned(), "close it in your PDF viewer, and try again"),
            ErrorKind::StorageFull => ("the disk is full".to_owned(), "make room, or choose a folder on another disk"),
            ErrorKind::QuotaExceeded => {
                ("your share of the disk is full".to_owned(), "make room, or choose a folder on another disk")
            }
            // Windows also says this when asked to replace a file that is open.
            ErrorKind::PermissionDenied if path.is_file() => (
                "it is open in another program, or protected".to_owned(),
                "close it in your PDF viewer, or else choose a folder that you can write to",
            ),
            ErrorKind::FileTooLarge => (error.to_string(), "choose a folder on a disk that takes larger files"),
            _ => (error.to_string(), "choose a folder that you can write to"),
        };
        Self::usage(format!("cannot write `{}`: {why}", path.display()))
            .with_hint(format!("nothing was changed; {mend}"))
    }
}
