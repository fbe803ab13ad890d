//! What the tests of several systems need.

use crate::base::Log;
use crate::parts::{Block, Text};
use crate::source::Sources;

/// The files of every built-in scenario of a system.
pub fn shipped(system: &str) -> impl Iterator<Item = Sources> {
    let is_ours = move |sources: &Sources| {
        let log = Log::default();
        let tree = sources.clone().document(&[], &log).unwrap();
        tree.root(&log).optional::<String>("system").as_deref() == Some(system)
    };
    Sources::built_in_names().into_iter().filter_map(|name| Sources::shipped(&name)).filter(is_ours)
}

/// The words of some blocks, with a bar between the cells of a table.
pub fn words(blocks: &[Block]) -> String {
    let of_block = |block: &Block| match block {
        Block::Heading { text, .. } | Block::Paragraph(text) => text.plain(),
        Block::List { items, .. } => items.iter().map(|item| words(item)).collect::<Vec<_>>().join("\n"),
        Block::Aside(blocks) | Block::Wide(blocks) => words(blocks),
        Block::Table(table) => {
            let rows =
                table.rows.iter().map(|row| row.iter().map(|cell| cell.text.plain()).collect::<Vec<_>>().join("|"));
            rows.chain(table.notes.iter().map(Text::plain)).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    };
    blocks.iter().map(of_block).collect::<Vec<_>>().join("\n")
}
