//! The record of which files in a folder hexpress wrote.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The ledger of a kit.
pub const MANIFEST: &str = "manifest.json";

const FORMAT: u32 = 1;
const GENERATOR: &str = "hexpress";

/// What a ledger says of a job, or of one file, besides names and checksums.
pub type LedgerFacts = Map<String, Value>;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    format: u32,
    generator: String,
    #[serde(flatten)]
    facts: LedgerFacts,
    pub files: Vec<LedgerEntry>,
}

/// One file.
#[derive(Clone, Serialize, Deserialize)]
pub struct LedgerEntry {
    pub path: String,
    #[serde(flatten)]
    pub stamp: Checksum,
    #[serde(flatten)]
    pub facts: LedgerFacts,
}

/// What tells a file from an edited copy.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    bytes: u64,
    crc32: String,
}

impl Checksum {
    pub fn new(crc: &flate2::Crc) -> Self {
        Self { bytes: crc.amount().into(), crc32: format!("{:08x}", crc.sum()) }
    }
}

impl Ledger {
    pub fn new(facts: LedgerFacts, files: Vec<LedgerEntry>) -> Self {
        Self { format: FORMAT, generator: GENERATOR.to_owned(), facts, files }
    }

    /// Reads a ledger. The error completes a sentence that starts with the file's name.
    pub fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        match serde_json::from_slice::<Self>(bytes).ok().filter(|ledger| ledger.generator == GENERATOR) {
            Some(ledger) if ledger.format == FORMAT => Ok(ledger),
            Some(_) => Err("was written by a later version of hexpress"),
            None => Err("was not written by hexpress"),
        }
    }

    /// What it says besides its files.
    pub fn facts(&self) -> &LedgerFacts {
        &self.facts
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a ledger has only text keys") + "\n"
    }
}
