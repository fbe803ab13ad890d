//! Actions as the lines of a recorded game.

use super::setup::Classic;
use super::state::{ClassicAction, UnitIndex};
use crate::base::suggest;
use crate::systems::shared::hex::HexId;

const FORMS: &str = "a line is `place UNIT in HEX`, `restore UNIT`, `move UNIT to HEX`, `exit UNIT`, `attack HEX with \
                     UNIT`, `resolve`, `cancel`, `fight HEX`, `die N`, `lose UNIT`, `retreat UNIT to HEX`, `advance \
                     UNIT to HEX`, `stay`, `done`, `weather N`, `roll succeeds` or `roll fails`";

impl Classic {
    /// An action as a line.
    pub fn write_action(&self, action: ClassicAction) -> String {
        let (id, name) = (|unit: UnitIndex| &self.row(unit).id, |cell: HexId| self.theatre.map.name(cell));
        match action {
            ClassicAction::Done => "done".to_owned(),
            ClassicAction::Place(unit, cell) => format!("place {} in {}", id(unit), name(cell)),
            ClassicAction::Restore(unit) => format!("restore {}", id(unit)),
            ClassicAction::Move(unit, cell) => format!("move {} to {}", id(unit), name(cell)),
            ClassicAction::Exit(unit, 0) => format!("exit {}", id(unit)),
            ClassicAction::Exit(unit, exit) => format!("exit {} by {}", id(unit), exit + 1),
            ClassicAction::Attack(unit, cell) => format!("attack {} with {}", name(cell), id(unit)),
            ClassicAction::Resolve => "resolve".to_owned(),
            ClassicAction::Cancel => "cancel".to_owned(),
            ClassicAction::Fight(cell) => format!("fight {}", name(cell)),
            ClassicAction::Die(total) => format!("die {total}"),
            ClassicAction::Weather(face) => format!("weather {face}"),
            ClassicAction::Roll(true) => "roll succeeds".to_owned(),
            ClassicAction::Roll(false) => "roll fails".to_owned(),
            ClassicAction::Lose(unit) => format!("lose {}", id(unit)),
            ClassicAction::Retreat(unit, cell) => format!("retreat {} to {}", id(unit), name(cell)),
            ClassicAction::Advance(unit, cell) => format!("advance {} to {}", id(unit), name(cell)),
            ClassicAction::Stay => "stay".to_owned(),
        }
    }

    /// The reverse of [`Self::write_action`].
    pub fn read_action(&self, line: &str) -> Result<ClassicAction, String> {
        let (verb, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let face = || rest.parse::<u8>().map_err(|_| format!("`{rest}` is not a roll"));
        let sent = |word: &str, action: fn(UnitIndex, HexId) -> ClassicAction| {
            let (unit, hex) = rest.rsplit_once(word).ok_or(FORMS)?;
            Ok(action(self.read_unit(unit)?, self.read_cell(hex)?))
        };
        match (verb, rest) {
            ("done", "") => Ok(ClassicAction::Done),
            ("resolve", "") => Ok(ClassicAction::Resolve),
            ("cancel", "") => Ok(ClassicAction::Cancel),
            ("stay", "") => Ok(ClassicAction::Stay),
            ("roll", "succeeds" | "fails") => Ok(ClassicAction::Roll(rest == "succeeds")),
            ("die", _) => face().map(ClassicAction::Die),
            ("weather", _) => face().map(ClassicAction::Weather),
            ("restore", _) => self.read_unit(rest).map(ClassicAction::Restore),
            ("lose", _) => self.read_unit(rest).map(ClassicAction::Lose),
            ("fight", _) => self.read_cell(rest).map(ClassicAction::Fight),
            ("place", _) => sent(" in ", ClassicAction::Place),
            ("move", _) => sent(" to ", ClassicAction::Move),
            ("retreat", _) => sent(" to ", ClassicAction::Retreat),
            ("advance", _) => sent(" to ", ClassicAction::Advance),
            ("attack", _) => {
                let (hex, unit) = rest.split_once(" with ").ok_or(FORMS)?;
                Ok(ClassicAction::Attack(self.read_unit(unit)?, self.read_cell(hex)?))
            }
            ("exit", _) => {
                let numbered = rest.rsplit_once(" by ").and_then(|(unit, exit)| Some((unit, exit.parse::<u8>().ok()?)));
                let (unit, exit) = numbered.unwrap_or((rest, 1));
                if !(1..=self.theatre.exits.len()).contains(&exit.into()) {
                    return Err(format!("there is no exit {exit}"));
                }
                Ok(ClassicAction::Exit(self.read_unit(unit)?, exit - 1))
            }
            _ => Err(FORMS.to_owned()),
        }
    }

    /// The unit with this id.
    pub fn read_unit(&self, id: &str) -> Result<UnitIndex, String> {
        let ids = || self.scenario.roster.units.iter().map(|unit| unit.id.as_str());
        let found = ids().position(|known| known == id).map(|unit| unit as UnitIndex);
        found.ok_or_else(|| format!("there is no unit `{id}`; {}", suggest(id, ids())))
    }

    /// The hex with this name.
    pub fn read_cell(&self, name: &str) -> Result<HexId, String> {
        let map = &self.theatre.map;
        let cell = map.grid.parse(name).map(|hex| map.cell(hex)).filter(|&cell| cell != map.void);
        cell.ok_or_else(|| format!("there is no hex `{name}` on the map"))
    }
}
