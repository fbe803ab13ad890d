//! What a job makes, wherever it goes: named files, and the ledger that lists them.

mod ledger;
mod sink;
mod stems;

pub use ledger::{Checksum, Ledger, LedgerEntry, LedgerFacts, MANIFEST};
pub use sink::{FileBytes, MemorySink, OpenSink, Sink, WriteFile};
pub use stems::{Stems, file_stem};
