//! `hexpress list`.

use super::{Done, Status, console};
use crate::kit::{Catalogue, Listing};

/// List the built-in scenarios, themes and print profiles
#[derive(clap::Args)]
pub struct ListArgs {
    /// Print the lists as JSON
    #[arg(long)]
    json: bool,
}

impl ListArgs {
    pub fn run(self) -> Done {
        let catalogue = Catalogue::built_in();
        if self.json {
            console::json(&catalogue);
        } else {
            let sections = [
                ("Scenarios", &catalogue.scenarios),
                ("Themes", &catalogue.themes),
                ("Print profiles", &catalogue.profiles),
            ];
            let mut sections = sections.map(|(title, listings)| section(title, listings));
            let older = catalogue.scenarios.iter().filter_map(|it| Some(it.editions.split_last()?.1)).flatten();
            let older: Vec<&str> = older.map(String::as_str).collect();
            if !older.is_empty() {
                sections[0] += &format!("\n\nOlder editions\n  {}", older.join("\n  "));
            }
            console::result(sections.join("\n\n"));
        }
        Ok(Status::Done)
    }
}

fn section(title: &str, listings: &[Listing]) -> String {
    let rows = listings.iter().map(|listing| format!("  {:<17}{}", listing.name, listing.about).trim_end().to_owned());
    [title.to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}
