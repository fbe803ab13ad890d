//! The combat results table: how a column is found, the dice, and what each code means.

use std::ops::RangeInclusive;

use super::keys::word;
use crate::base::{limits, suggest};
use crate::source::Entry;
use crate::systems::shared::OddsRatio;
use crate::systems::shared::hex::number;

/// Strengths are counted in these parts of a point, so that halves of thirds are exact.
pub const GRAINS: i64 = 12 * 12 * 12;

/// What the columns measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CrtBasis {
    /// Attack divided by defence.
    Odds,
    /// Attack less defence.
    Difference,
    /// How many units attack.
    Attackers,
}

/// What becomes of an attack that is left of the first column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BelowTable {
    /// It uses the first column.
    First,
    /// It cannot be made.
    Forbidden,
    /// It has no effect.
    Nothing,
}

/// What one side of a fight loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Casualties {
    /// Every unit.
    All,
    /// At least the strength that the defender lost.
    Match,
    /// This many steps among its units.
    #[serde(untagged)]
    Steps(u32),
}

/// What befalls one side of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct SideResult {
    /// First.
    pub loses: Casualties,
    /// Then, in hexes.
    pub retreats: u32,
}

/// One of the table's codes.
#[derive(Clone, Debug, serde::Serialize)]
pub struct CrtResult {
    pub code: String,
    /// Such as "Exchange", if the author gave one.
    pub name: Option<String>,
    pub attacker: SideResult,
    pub defender: SideResult,
}

/// The codes that need no `[result.CODE]`: the attacker's losses and retreat, and then the defender's.
const USUAL: [(&str, Casualties, u32, Casualties, u32); 12] = {
    use Casualties::{All, Match, Steps};
    [
        ("AE", All, 0, Steps(0), 0),
        ("AL", Steps(1), 0, Steps(0), 0),
        ("AR", Steps(0), 1, Steps(0), 0),
        ("AR2", Steps(0), 2, Steps(0), 0),
        ("-", Steps(0), 0, Steps(0), 0),
        ("NE", Steps(0), 0, Steps(0), 0),
        ("EX", Match, 0, All, 0),
        ("DR", Steps(0), 0, Steps(0), 1),
        ("DR2", Steps(0), 0, Steps(0), 2),
        ("DR3", Steps(0), 0, Steps(0), 3),
        ("DL", Steps(0), 0, Steps(1), 1),
        ("DE", Steps(0), 0, All, 0),
    ]
};

/// The table.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Crt {
    pub by: CrtBasis,
    pub below: BelowTable,
    /// Each column's head, as it is printed.
    pub heads: Vec<String>,
    /// The least that earns each column: a ratio, or a number over 1.
    #[serde(skip)]
    pub least: Vec<(i64, i64)>,
    /// How many dice are added up.
    pub dice: u32,
    /// The faces of each.
    pub faces: u32,
    /// The roll of the first row.
    pub first_roll: i32,
    /// For each roll and column, an index into `results`.
    #[serde(skip)]
    pub rows: Vec<Vec<usize>>,
    /// The codes that the table holds, from the attacker's worst to its best.
    pub results: Vec<CrtResult>,
}

impl Crt {
    /// Reads the table's keys of `[combat]`, and each `[result.CODE]`.
    pub fn read(root: Entry<'_>) -> Option<Self> {
        use {BelowTable::*, CrtBasis::*};
        let table = root.need("combat")?;
        let by = word(Some(table), "by", &[("odds", Odds), ("difference", Difference), ("attackers", Attackers)]);
        let below = word(Some(table), "below", &[("first", First), ("forbidden", Forbidden), ("nothing", Nothing)]);
        let columns = table.need("columns").and_then(|list| columns(list, by));
        let mut results = meanings(root);
        let width = columns.as_ref().map(Vec::len);
        let mut rows = table.need("results").and_then(|list| rows(list, width, &results));
        let (dice, faces) = (number(Some(table), "dice", 1, 2).unwrap_or(1), number(Some(table), "faces", 2, 20));
        let first_roll = table.get("first_roll").and_then(|roll| roll.within(-20..=20));
        let (rows, (heads, least)) = (rows.as_mut()?, columns?.into_iter().unzip());
        let used: Vec<usize> = by_worth(&results, rows);
        rows.iter_mut().flatten().for_each(|at| *at = used.iter().position(|it| it == at).unwrap_or(0));
        results = used.into_iter().map(|at| results[at].clone()).collect();
        let count = rows.len() as u32;
        if first_roll.is_some() && faces.is_none() {
            return table.get("first_roll")?.reject("the die cannot be told from these rows", "add `faces = 6`");
        }
        let faces = faces.unwrap_or((count - 1) / dice + 1);
        if first_roll.is_none() && count < dice * (faces - 1) + 1 || faces < 2 {
            let message = format!("the dice have {} totals, but the table has {count} rows", dice * (faces - 1) + 1);
            return table
                .get("results")?
                .reject(message, "give a row for each total, or say which is the `first_roll`");
        }
        let (first_roll, rows) = (first_roll.unwrap_or(dice as i32), std::mem::take(rows));
        Some(Self { by, below, heads, least, dice, faces, first_roll, rows, results })
    }

    /// The column that an attack earns before any shift; `None` if it is below the table and stays there.
    #[inline]
    pub fn column(&self, attack: i64, defence: i64, attackers: usize) -> Option<usize> {
        let is_met = |&&(top, bottom): &&(i64, i64)| match self.by {
            CrtBasis::Odds => attack * bottom >= defence * top,
            CrtBasis::Difference => attack - defence >= top * GRAINS,
            CrtBasis::Attackers => attackers as i64 >= top,
        };
        self.least.iter().take_while(is_met).count().checked_sub(1).or(self.floor())
    }

    /// `column` moved `shift` to the right.
    #[inline]
    pub fn shifted(&self, column: usize, shift: i32) -> Option<usize> {
        column.checked_add_signed(shift as isize).map(|column| column.min(self.heads.len() - 1)).or(self.floor())
    }

    fn floor(&self) -> Option<usize> {
        (self.below == BelowTable::First).then_some(0)
    }

    /// Every total that the dice can show.
    pub fn totals(&self) -> RangeInclusive<u32> {
        self.dice..=self.dice * self.faces
    }

    /// In how many ways the dice show `total`.
    pub fn ways(&self, total: u32) -> u32 {
        if self.dice == 1 { 1 } else { self.faces - total.abs_diff(self.faces + 1) }
    }

    /// The index of each result that a column can give under a modifier, with its chance.
    pub fn chances(&self, column: usize, modifier: i32) -> Vec<(usize, f32)> {
        let mut ways = vec![0; self.results.len()];
        self.totals().for_each(|total| ways[self.result(column, total as i32 + modifier)] += self.ways(total));
        let all = self.faces.pow(self.dice) as f32;
        ways.into_iter()
            .enumerate()
            .filter(|&(_, ways)| ways > 0)
            .map(|(result, ways)| (result, ways as f32 / all))
            .collect()
    }

    /// The index of the result of a modified roll. One past either end of the table counts as that end.
    pub fn result(&self, column: usize, roll: i32) -> usize {
        self.rows[(roll - self.first_roll).clamp(0, self.rows.len() as i32 - 1) as usize][column]
    }
}

/// The results that `rows` hold, in the order of their mean column.
fn by_worth(results: &[CrtResult], rows: &[Vec<usize>]) -> Vec<usize> {
    let columns = |at: usize| rows.iter().flat_map(move |row| (0..row.len()).filter(move |&column| row[column] == at));
    let mut used: Vec<usize> = (0..results.len()).filter(|&at| columns(at).next().is_some()).collect();
    used.sort_by_key(|&at| 1000 * columns(at).sum::<usize>() / columns(at).count());
    used
}

fn columns(list: Entry<'_>, by: CrtBasis) -> Option<Vec<(String, (i64, i64))>> {
    let items = list.items();
    if !(1..=limits::COMBAT_COLUMNS as usize).contains(&items.len()) {
        let hint = format!("give from 1 to {}", limits::COMBAT_COLUMNS);
        return list.reject(format!("a combat table cannot have {} columns", items.len()), hint);
    }
    let column = |item: &Entry<'_>| {
        if by == CrtBasis::Odds {
            let odds: OddsRatio = item.parse("a ratio")?;
            return Some((odds.to_string(), (odds.attack.into(), odds.defence.into())));
        }
        let least: i32 = item.within(if by == CrtBasis::Attackers { 1 } else { -limits::POINTS }..=limits::POINTS)?;
        Some((
            if by == CrtBasis::Attackers { least.to_string() } else { crate::base::signed(least) },
            (least.into(), 1),
        ))
    };
    let columns: Vec<(String, (i64, i64))> =
        items.iter().map(column).collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    match columns.windows(2).position(|pair| pair[1].1.0 * pair[0].1.1 <= pair[0].1.0 * pair[1].1.1) {
        Some(at) => items[at + 1].reject(
            format!("`{}` is no better than the column before it", columns[at + 1].0),
            "list the columns from the attacker's worst to its best",
        ),
        None => Some(columns),
    }
}

fn rows(list: Entry<'_>, width: Option<usize>, results: &[CrtResult]) -> Option<Vec<Vec<usize>>> {
    let items = list.items();
    if !(2..=limits::COMBAT_ROWS).contains(&items.len()) {
        let hint = format!("give one row for each roll, from 2 to {}", limits::COMBAT_ROWS);
        return list.reject(format!("a combat table cannot have {} rows", items.len()), hint);
    }
    let row = |row: Entry<'_>| {
        let known = |code: &str| {
            results.iter().position(|result| result.code == code).or_else(|| {
                let near = suggest(code, results.iter().map(|result| &result.code));
                row.reject(
                    format!("unknown result `{code}`"),
                    format!("say what it does in `[result.{code}]`, or {near}"),
                )
            })
        };
        let cells: Vec<usize> = row.text()?.split_whitespace().map(known).collect::<Option<_>>()?;
        match width {
            Some(width) if width != cells.len() => row.reject(
                format!("this row has {} results, but the table has {width} columns", cells.len()),
                "give `columns` and `results` together, with one result for each column and spaces between",
            ),
            _ => Some(cells),
        }
    };
    items.into_iter().map(row).collect::<Vec<_>>().into_iter().collect()
}

/// The author's codes, and after them the usual ones.
fn meanings(root: Entry<'_>) -> Vec<CrtResult> {
    let own = |table: Entry<'_>| {
        let side = |who: &str, words: &[(&str, Casualties)]| SideResult {
            loses: (table.get(&format!("{who}_loses")))
                .and_then(|it| if it.is_text() { it.choice(words) } else { it.within(0..=20).map(Casualties::Steps) })
                .unwrap_or(Casualties::Steps(0)),
            retreats: number(Some(table), &format!("{who}_retreats"), 0, limits::RETREAT).unwrap_or(0),
        };
        let words = [("all", Casualties::All), ("match", Casualties::Match)];
        let (attacker, defender) = (side("attacker", &words), side("defender", &words[..1]));
        if attacker.loses == Casualties::Match && defender.loses == Casualties::Steps(0) {
            table.error(format!("`{}` gives the attacker no loss to match", table.key()), "add `defender_loses`");
        }
        CrtResult { code: table.key().to_owned(), name: table.optional("name"), attacker, defender }
    };
    let usual = USUAL.map(|(code, loses, retreats, defender_loses, defender_retreats)| CrtResult {
        code: code.to_owned(),
        name: None,
        attacker: SideResult { loses, retreats },
        defender: SideResult { loses: defender_loses, retreats: defender_retreats },
    });
    root.entries_up_to("result", limits::ITEMS).into_iter().map(own).chain(usual).collect()
}
