//! The record of which files in a folder hexpress wrote. A kit's ledger is its `manifest.json`.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{in_the_way, unwritable};
use crate::base::{Diagnostic, limits};

const FORMAT: u32 = 1;
const GENERATOR: &str = "hexpress";

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    format: u32,
    generator: String,
    #[serde(flatten)]
    facts: Map<String, Value>,
    pub files: Vec<Record>,
}

/// One file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub path: String,
    #[serde(flatten)]
    pub stamp: Stamp,
    #[serde(flatten)]
    pub facts: Map<String, Value>,
}

/// What tells a file from an edited copy.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    bytes: u64,
    crc32: String,
}

impl Stamp {
    pub fn new(crc: &flate2::Crc) -> Self {
        Self { bytes: crc.amount().into(), crc32: format!("{:08x}", crc.sum()) }
    }
}

impl Ledger {
    pub fn new(facts: Map<String, Value>, files: Vec<Record>) -> Self {
        Self { format: FORMAT, generator: GENERATOR.to_owned(), facts, files }
    }

    /// The ledger at `path`; an empty one if there is none.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let foreign = || in_the_way(path, "was not written by hexpress");
        match path.symlink_metadata() {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Self::default()),
            Ok(found) if !found.is_file() => Err(foreign()),
            Ok(found) if found.len() > limits::MANIFEST_BYTES => {
                Err(in_the_way(path, &format!("is larger than the limit of {} MiB", limits::MANIFEST_BYTES >> 20)))
            }
            _ => {
                let bytes = std::fs::read(path).map_err(|error| unwritable(path, &error))?;
                match serde_json::from_slice::<Self>(&bytes).ok().filter(|ledger| ledger.generator == GENERATOR) {
                    Some(ledger) if ledger.format == FORMAT => Ok(ledger),
                    Some(_) => Err(in_the_way(path, "was written by a later version of hexpress")),
                    None => Err(foreign()),
                }
            }
        }
    }

    /// What it says besides its files.
    pub fn facts(&self) -> &Map<String, Value> {
        &self.facts
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a ledger has only text keys") + "\n"
    }
}
