//! Where the files of a build or an export go: a folder, or memory.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::{Checksum, Ledger, LedgerEntry, LedgerFacts};
use crate::base::Diagnostic;

/// The contents of files, by their paths with `/` between folders.
pub type FileBytes = BTreeMap<String, Vec<u8>>;

/// Streams the contents of one file.
pub type WriteFile<'a> = &'a dyn Fn(&mut dyn Write) -> Result<(), Diagnostic>;

/// Opens the sink for a folder, once a job is known to have something for it.
pub type OpenSink<'a> = &'a dyn Fn(&Path) -> Result<Box<dyn Sink>, Diagnostic>;

/// Takes a job's files from any number of threads. Dropping it before [`Sink::finish`] changes nothing.
pub trait Sink: Sync {
    /// Takes the file that `write` streams. The ledger keeps `facts` beside its name.
    fn stream(&self, name: &str, facts: LedgerFacts, write: WriteFile<'_>) -> Result<(), Diagnostic>;

    /// Takes a whole file.
    fn put(&self, name: &str, facts: LedgerFacts, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.stream(name, facts, &|out| out.write_all(bytes).map_err(|error| Diagnostic::usage(error.to_string())))
    }

    /// What the ledger of the last run here says, besides its files.
    fn earlier_facts(&self) -> Option<&LedgerFacts>;

    /// Ends the job with `facts` in its ledger, sparing each of the last run's files whose own facts `keep` accepts.
    /// Returns the files that are held in memory.
    fn finish(
        self: Box<Self>,
        facts: LedgerFacts,
        keep: &dyn Fn(&LedgerFacts) -> bool,
    ) -> Result<FileBytes, Diagnostic>;
}

/// Keeps files in memory.
pub struct MemorySink {
    /// The name of the ledger, if it is one of the files.
    ledger: Option<&'static str>,
    files: Mutex<BTreeMap<String, (LedgerEntry, Vec<u8>)>>,
}

impl MemorySink {
    pub fn new(ledger: Option<&'static str>) -> Self {
        Self { ledger, files: Mutex::default() }
    }
}

impl Sink for MemorySink {
    fn stream(&self, name: &str, facts: LedgerFacts, write: WriteFile<'_>) -> Result<(), Diagnostic> {
        let mut out = flate2::CrcWriter::new(Vec::new());
        write(&mut out)?;
        let entry = LedgerEntry { path: name.to_owned(), stamp: Checksum::new(out.crc()), facts };
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), (entry, out.into_inner()));
        Ok(())
    }

    fn earlier_facts(&self) -> Option<&LedgerFacts> {
        None
    }

    fn finish(self: Box<Self>, facts: LedgerFacts, _: &dyn Fn(&LedgerFacts) -> bool) -> Result<FileBytes, Diagnostic> {
        let files = self.files.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter();
        let (entries, mut files): (Vec<_>, FileBytes) =
            files.map(|(name, (entry, bytes))| (entry, (name, bytes))).unzip();
        files.extend(self.ledger.map(|name| (name.to_owned(), Ledger::new(facts, entries).to_json().into())));
        Ok(files)
    }
}
