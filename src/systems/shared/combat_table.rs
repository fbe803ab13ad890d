//! The combat table: columns of odds, and a row of results for each face of the die.

use std::fmt;
use std::str::FromStr;

use crate::base::limits;
use crate::source::Entry;

/// Strengths below this are looked up.
const TABULATED: usize = 64;

/// The least ratio of attack to defence that earns a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OddsRatio {
    /// The attacker's part.
    pub attack: u32,
    /// The defender's part.
    pub defence: u32,
}

impl OddsRatio {
    fn met_by(self, attack: u32, defence: u32) -> bool {
        u64::from(attack) * u64::from(self.defence) >= u64::from(defence) * u64::from(self.attack)
    }
}

impl FromStr for OddsRatio {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = |part: &str| part.trim().parse().ok().filter(|part| (1..100).contains(part));
        text.split_once(':')
            .and_then(|(attack, defence)| Some(Self { attack: part(attack)?, defence: part(defence)? }))
            .ok_or_else(|| "write two whole numbers from 1 to 99, such as \"3:2\"".to_owned())
    }
}

impl fmt::Display for OddsRatio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.attack, self.defence)
    }
}

/// One cell of the combat table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CombatResult {
    /// The lead attacker loses a step.
    AttackerLoss,
    /// Nothing happens.
    Nothing,
    /// The lead attacker and the defender each lose a step.
    Exchange,
    /// The defender retreats.
    Retreat,
    /// The defender loses a step, then retreats.
    DefenderLoss,
    /// The defender is eliminated.
    Eliminated,
}

impl CombatResult {
    /// Every effect, from the attacker's worst to its best.
    pub const ALL: [Self; 6] =
        [Self::AttackerLoss, Self::Nothing, Self::Exchange, Self::Retreat, Self::DefenderLoss, Self::Eliminated];

    /// The one that a scenario writes as `code`.
    pub fn coded(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|effect| effect.code() == code)
    }

    /// How a scenario writes it.
    pub fn code(self) -> &'static str {
        match self {
            Self::AttackerLoss => "AL",
            Self::Nothing => "-",
            Self::Exchange => "EX",
            Self::Retreat => "DR",
            Self::DefenderLoss => "DL",
            Self::Eliminated => "DE",
        }
    }
}

/// The `[combat]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CombatTable {
    /// From the attacker's worst odds to its best.
    pub columns: Vec<OddsRatio>,
    /// One for each face of the die, from 1, with an effect for each column.
    pub rows: Vec<Vec<CombatResult>>,
    /// How many columns each small attack meets against each small defence, to spare the arithmetic.
    met: Vec<[u8; TABULATED]>,
}

impl CombatTable {
    /// Reads `[combat]`; a faulty table is read as an empty one.
    pub fn read(table: Entry<'_>) -> Self {
        let columns = table.need("columns").and_then(read_columns);
        let rows = table.need("results").and_then(|rows| read_rows(rows, columns.as_ref().map(Vec::len)));
        let Some((columns, rows)) = columns.zip(rows) else { return Self::default() };
        let row = |defence| std::array::from_fn(|attack| columns_met(&columns, attack as u32, defence));
        Self { met: (0..TABULATED as u32).map(row).collect(), columns, rows }
    }

    /// The column that these strengths earn before any shift; `None` below the first.
    #[inline]
    pub fn column(&self, attack: u32, defence: u32) -> Option<usize> {
        let known = self.met.get(defence as usize).and_then(|row| row.get(attack as usize)).copied();
        usize::from(known.unwrap_or_else(|| columns_met(&self.columns, attack, defence))).checked_sub(1)
    }

    /// `column` moved `shift` to the right, stopping at the last; `None` left of the first.
    #[inline]
    pub fn shifted(&self, column: usize, shift: i32) -> Option<usize> {
        Some(column.checked_add_signed(shift as isize)?.min(self.columns.len() - 1))
    }

    /// The effect of rolling `die`, from 1, in `column`.
    pub fn effect(&self, column: usize, die: u32) -> CombatResult {
        self.rows[die as usize - 1][column]
    }
}

fn columns_met(columns: &[OddsRatio], attack: u32, defence: u32) -> u8 {
    columns.iter().take_while(|odds| attack > 0 && odds.met_by(attack, defence)).count() as u8
}

fn read_columns(list: Entry<'_>) -> Option<Vec<OddsRatio>> {
    let items = list.items();
    if !(1..=limits::COMBAT_COLUMNS as usize).contains(&items.len()) {
        let hint = format!("give from 1 to {} odds", limits::COMBAT_COLUMNS);
        return list.reject(format!("a combat table cannot have {} columns", items.len()), hint);
    }
    let read: Vec<Option<OddsRatio>> = items.iter().map(|item| item.parse("a ratio")).collect();
    let columns: Vec<OddsRatio> = read.into_iter().collect::<Option<_>>()?;
    match columns.windows(2).position(|pair| pair[1].met_by(pair[0].attack, pair[0].defence)) {
        Some(at) => items[at + 1].reject(
            format!("`{}` is no better than the column before it", columns[at + 1]),
            "list the odds from the attacker's worst to its best",
        ),
        None => Some(columns),
    }
}

fn read_rows(list: Entry<'_>, width: Option<usize>) -> Option<Vec<Vec<CombatResult>>> {
    let items = list.items();
    if !(2..=limits::COMBAT_ROWS).contains(&items.len()) {
        let hint = format!("give one row for each face of the die, from 2 to {}", limits::COMBAT_ROWS);
        return list.reject(format!("a combat table cannot have {} rows", items.len()), hint);
    }
    let rows: Vec<Option<Vec<CombatResult>>> = items.into_iter().map(|row| read_row(row, width)).collect();
    rows.into_iter().collect()
}

fn read_row(row: Entry<'_>, width: Option<usize>) -> Option<Vec<CombatResult>> {
    let effect = |code: &str| {
        CombatResult::coded(code).or_else(|| {
            let known = CombatResult::ALL.map(CombatResult::code).join("`, `");
            let hint = format!("choose from `{known}`; `system = \"none\"` prints any code, and plays none");
            row.reject(format!("unknown result `{code}`"), hint)
        })
    };
    let effects: Vec<CombatResult> = row.text()?.split_whitespace().map(effect).collect::<Option<_>>()?;
    match width {
        Some(width) if width != effects.len() => row.reject(
            format!("this row has {} results, but the table has {width} columns", effects.len()),
            "give one result for each of `columns`, with spaces between",
        ),
        _ => Some(effects),
    }
}
