//! An author's combat table, which is printed as it is written.

use crate::base::limits;
use crate::model::{Tints, tints};
use crate::parts::{Cell, Table};
use crate::source::Entry;
use crate::systems::shared::{CombatResult, Components};

/// The `[combat]` table.
pub struct WrittenCombat {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    /// The head of each row, where they are not simply the rolls of the dice.
    rolls: Option<Vec<String>>,
    /// Each code and its meaning.
    key: Option<Vec<(String, String)>>,
    tints: Tints,
}

impl WrittenCombat {
    pub fn read(table: Entry<'_>) -> Option<Self> {
        let columns = table.need("columns").and_then(|list| {
            let columns = texts(list)?;
            let hint = format!("give from 1 to {}", limits::COMBAT_COLUMNS);
            match columns.len() {
                count if (1..=limits::COMBAT_COLUMNS as usize).contains(&count) => Some(columns),
                count => list.reject(format!("a combat table cannot have {count} columns"), hint),
            }
        });
        let rows = table.need("results").and_then(|list| rows(list, columns.as_ref().map(Vec::len)));
        let rolls = table.get("rolls").and_then(|list| match (texts(list)?, &rows) {
            (rolls, Some(rows)) if rolls.len() != rows.len() => list.reject(
                format!("there are {} rolls, but the table has {} rows", rolls.len(), rows.len()),
                "give one roll for each row of `results`",
            ),
            (rolls, _) => Some(rolls),
        });
        let meaning = |entry: Entry<'_>| Some((entry.key().to_owned(), entry.read()?));
        let key = table
            .get("key")
            .map(|_| table.entries_up_to("key", limits::ITEMS).into_iter().filter_map(meaning).collect());
        let (_, rows) = (table.get("tints"), rows?);
        Some(Self { tints: tints(table, rows.iter().flatten()), columns: columns?, rows, rolls, key })
    }

    /// The die that has a face for each row, unless the rows have heads of their own.
    pub fn die(&self) -> Option<(u32, u32)> {
        self.rolls.is_none().then_some((self.rows.len() as u32, 1))
    }

    /// The table, with a row for each total of whichever of `dice` has that many.
    pub fn table(&self, components: Components<'_>, dice: &[(u32, u32)]) -> Table {
        let fits = |&&(faces, count): &&(u32, u32)| (count * (faces - 1) + 1) as usize == self.rows.len();
        let totals = (dice.iter().find(fits).map_or(1, |&(_, count)| count)..).map(|total| total.to_string());
        let rolls = self.rolls.clone().unwrap_or_else(|| totals.take(self.rows.len()).collect());
        let codes = || self.rows.iter().flatten();
        // A table with any code of its own may mean something else by the built-in ones, too.
        let is_built_in = self.key.is_none() && codes().all(|code| CombatResult::coded(code).is_some());
        let cell = |code: &String| match CombatResult::coded(code).filter(|_| is_built_in) {
            Some(effect) => components.effect_cell(effect),
            None => Cell::from(code.as_str()),
        };
        let cell = |code: &String| Cell { tint: self.tints.get(code).copied(), ..cell(code) };
        let effects =
            CombatResult::ALL.into_iter().filter(|effect| is_built_in && codes().any(|code| code == effect.code()));
        let key = self.key.clone().unwrap_or_else(|| effects.map(|effect| components.effect_note(effect)).collect());
        let rows = rolls.into_iter().zip(self.rows.iter().map(|row| row.iter().map(cell).collect()));
        components.combat_chart(self.columns.clone(), rows.collect(), key)
    }
}

fn texts(list: Entry<'_>) -> Option<Vec<String>> {
    let texts: Vec<Option<String>> = list.items().into_iter().map(Entry::shown).collect();
    texts.into_iter().collect()
}

fn rows(list: Entry<'_>, width: Option<usize>) -> Option<Vec<Vec<String>>> {
    let items = list.items();
    if !(2..=limits::COMBAT_ROWS).contains(&items.len()) {
        let hint = format!("give one row for each roll, from 2 to {}", limits::COMBAT_ROWS);
        return list.reject(format!("a combat table cannot have {} rows", items.len()), hint);
    }
    let row = |row: Entry<'_>| {
        let codes =
            if row.is_list() { texts(row)? } else { row.text()?.split_whitespace().map(str::to_owned).collect() };
        match width {
            Some(width) if width != codes.len() => row.reject(
                format!("this row has {} results, but the table has {width} columns", codes.len()),
                "give one result for each of `columns`; if one has a space in it, write the row as a list",
            ),
            _ => Some(codes),
        }
    };
    let rows: Vec<Option<Vec<String>>> = items.into_iter().map(row).collect();
    rows.into_iter().collect()
}
