//! `hexpress schema`.

use super::{Done, Status, console};

/// Print the JSON Schema of scenario.toml, with which editors complete and explain its keys
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hexpress schema > scenario.schema.json\n  then start scenario.toml with the line: #:schema ./scenario.schema.json"
)]
pub struct SchemaArgs {}

impl SchemaArgs {
    pub fn run(self) -> Done {
        console::result(crate::kit::json_schema());
        Ok(Status::Done)
    }
}
