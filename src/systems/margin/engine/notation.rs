//! Actions as the lines of a recorded game.

use super::{HexId, Margin, MarginAction, UnitId};
use crate::base::suggest;

const FORMS: &str = "a line is `move UNIT to HEX`, `exit UNIT from HEX`, `attack UNIT with UNIT`, `resolve`, `die N`, \
                     `retreat HEX`, `advance`, `stay`, `done`, `roll succeeds` or `roll fails`";

impl Margin {
    /// What the unit table calls a unit.
    pub fn id(&self, unit: UnitId) -> &str {
        &self.scenario.roster.units[usize::from(unit)].id
    }

    /// An action as a line.
    pub fn write_action(&self, action: MarginAction) -> String {
        match action {
            MarginAction::Roll(true) => "roll succeeds".to_owned(),
            MarginAction::Roll(false) => "roll fails".to_owned(),
            MarginAction::Move(unit, to) => format!("move {} to {}", self.id(unit), self.ground.name(to)),
            MarginAction::Leave(unit, exit, from) => {
                // The exit is named only where an earlier one shares the hex.
                let shared = self.exits[..usize::from(exit)].iter().any(|cells| cells.contains(&from));
                let which = if shared { format!(" by {}", exit + 1) } else { String::new() };
                format!("exit {} from {}{which}", self.id(unit), self.ground.name(from))
            }
            MarginAction::Done => "done".to_owned(),
            MarginAction::Attack(unit, target) => format!("attack {} with {}", self.id(target), self.id(unit)),
            MarginAction::Resolve => "resolve".to_owned(),
            MarginAction::Die(die) => format!("die {die}"),
            MarginAction::Retreat(to) => format!("retreat {}", self.ground.name(to)),
            MarginAction::Advance(true) => "advance".to_owned(),
            MarginAction::Advance(false) => "stay".to_owned(),
        }
    }

    /// The reverse of [`Self::write_action`].
    pub fn read_action(&self, line: &str) -> Result<MarginAction, String> {
        let line = line.trim();
        match line.split_once(' ').unwrap_or((line, "")) {
            ("roll", "succeeds") => Ok(MarginAction::Roll(true)),
            ("roll", "fails") => Ok(MarginAction::Roll(false)),
            ("done", "") => Ok(MarginAction::Done),
            ("resolve", "") => Ok(MarginAction::Resolve),
            ("advance", "") => Ok(MarginAction::Advance(true)),
            ("stay", "") => Ok(MarginAction::Advance(false)),
            ("die", face) => {
                face.parse().map(MarginAction::Die).map_err(|_| format!("`{face}` is not a face of the die"))
            }
            ("retreat", hex) => self.read_cell(hex).map(MarginAction::Retreat),
            ("move", rest) => {
                let (unit, hex) = rest.rsplit_once(" to ").ok_or(FORMS)?;
                Ok(MarginAction::Move(self.read_unit(unit)?, self.read_cell(hex)?))
            }
            ("exit", rest) => self.read_leave(rest),
            ("attack", rest) => {
                // An id may itself hold the word, so each place is tried.
                let read = |(at, word): (usize, &str)| {
                    Ok(MarginAction::Attack(self.read_unit(&rest[at + word.len()..])?, self.read_unit(&rest[..at])?))
                };
                let readings = rest.match_indices(" with ").take(8).map(read);
                readings.reduce(Result::or).unwrap_or_else(|| Err(FORMS.to_owned()))
            }
            _ => Err(FORMS.to_owned()),
        }
    }

    fn read_leave(&self, text: &str) -> Result<MarginAction, String> {
        let (unit, place) = text.rsplit_once(" from ").ok_or(FORMS)?;
        let (hex, which) = place.split_once(" by ").map_or((place, None), |(hex, which)| (hex, Some(which)));
        let (unit, cell) = (self.read_unit(unit)?, self.read_cell(hex)?);
        let named = |exit: &usize| which.is_none_or(|which| which.parse() == Ok(exit + 1));
        let exit = (0..self.exits.len()).filter(named).find(|&exit| self.exits[exit].contains(&cell));
        exit.map(|exit| MarginAction::Leave(unit, exit as u16, cell))
            .ok_or_else(|| format!("{hex} is not in that exit"))
    }

    fn read_unit(&self, id: &str) -> Result<UnitId, String> {
        let ids = || self.scenario.roster.units.iter().map(|unit| unit.id.as_str());
        let found = ids().position(|known| known == id).map(|unit| unit as UnitId);
        found.ok_or_else(|| format!("there is no unit `{id}`; {}", suggest(id, ids())))
    }

    fn read_cell(&self, name: &str) -> Result<HexId, String> {
        let cell = self.ground.grid.parse(name).map(|hex| self.ground.cell(hex));
        cell.filter(|&cell| cell != self.ground.void).ok_or_else(|| format!("there is no hex `{name}` on the map"))
    }
}
