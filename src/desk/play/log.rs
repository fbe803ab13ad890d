//! The log: each move in prose, with all that came of it.

use serde::Serialize;

use crate::base::Hex;
use crate::check::wording::listed;
use crate::model::Scenario;
use crate::play::{Event, Placed, Position, SIDES, Session, Stage, Told};

/// One move, as both players may read it.
#[derive(Debug, Serialize)]
pub struct LogEntry {
    pub turn: u32,
    pub stage: Stage,
    /// Empty for a move that is not worth a line.
    pub text: String,
    /// A short form, if it is a roll.
    pub roll: Option<String>,
    /// The card that it plays face up.
    pub card: Option<String>,
    /// The hexes that each unit went from and to.
    pub arrows: Vec<[String; 2]>,
    /// The hexes that were fought for, or in which a unit came to harm or came on.
    pub hexes: Vec<String>,
}

/// Plays a line, and tells it. The error says why it is refused.
pub fn play_and_tell(session: &mut dyn Session, scenario: &Scenario, line: &str) -> Result<LogEntry, String> {
    let (told, before, turn, stage) =
        (session.report(scenario, line)?, session.view(), session.turn(), session.stage());
    let events = session.apply(line)?;
    let mut news = News { scenario, told: &told, sentences: Vec::new(), arrows: Vec::new(), hexes: Vec::new() };
    news.add_changes(&before, &session.view());
    events.iter().for_each(|&event| news.add_event(event));
    let News { sentences, arrows, hexes, .. } = news;
    let all = [told.text].into_iter().chain(sentences).chain([told.sequel]).filter(|text| !text.is_empty());
    Ok(LogEntry {
        turn,
        stage,
        text: all.collect::<Vec<_>>().join(" "),
        roll: told.roll,
        card: told.card,
        arrows,
        hexes,
    })
}

/// What a move did besides what its system has told.
struct News<'a> {
    scenario: &'a Scenario,
    told: &'a Told,
    sentences: Vec<String>,
    arrows: Vec<[String; 2]>,
    hexes: Vec<String>,
}

impl News<'_> {
    fn hex(&self, hex: Hex) -> String {
        self.scenario.board.as_ref().map(|board| board.grid.name(hex)).unwrap_or_default()
    }

    fn add_changes(&mut self, before: &Position, after: &Position) {
        let units = &self.scenario.roster.units;
        let (mut now, mut lost) = (vec![None::<&Placed>; units.len()], [Vec::new(), Vec::new()]);
        after.units.iter().for_each(|placed| now[placed.unit] = Some(placed));
        // The units that went one way together, such as a leader and his unit, share a sentence.
        let mut parties: Vec<(&str, [String; 2], Vec<&str>)> = Vec::new();
        for was in &before.units {
            let (name, is_told) = (units[was.unit].name.as_str(), self.told.movers.contains(&was.unit));
            let Some(is) = now[was.unit].take() else {
                lost[was.owner.index()].extend((!is_told).then_some(name));
                self.hexes.push(self.hex(was.hex));
                continue;
            };
            if is.steps_lost != was.steps_lost {
                let verb = if is.steps_lost > was.steps_lost { "lost" } else { "regained" };
                let steps = is.steps_lost.abs_diff(was.steps_lost);
                let steps = if steps == 1 { "a step".to_owned() } else { format!("{steps} steps") };
                self.sentences.push(format!("{name} {verb} {steps}."));
                self.hexes.push(self.hex(is.hex));
            }
            if is.hex != was.hex {
                let way = [was.hex, is.hex].map(|hex| self.hex(hex));
                let carried = self.told.carried.as_ref().filter(|(_, units)| units.contains(&was.unit));
                let verb = carried.map_or("retreated", |carried| carried.0);
                match parties.iter_mut().find(|party| party.1 == way) {
                    _ if is_told => {}
                    Some(party) => party.2.push(name),
                    None => parties.push((verb, way.clone(), vec![name])),
                }
                self.arrows.push(way);
            }
        }
        let newcomers: Vec<String> = now.into_iter().flatten().map(|placed| self.hex(placed.hex)).collect();
        self.hexes.extend(newcomers);
        self.arrows.dedup();
        for (verb, [_, to], names) in parties {
            self.sentences.push(format!("{} {verb} to {to}.", listed(&names, usize::MAX)));
        }
        for (side, names) in SIDES.into_iter().zip(lost).filter(|(_, names)| !names.is_empty()) {
            self.sentences.push(format!("{} lost {}.", self.scenario.side(side).name, listed(&names, usize::MAX)));
        }
    }

    fn add_event(&mut self, event: Event) {
        let scenario = self.scenario;
        match event {
            Event::Captured(objective, side) => {
                self.sentences.push(format!(
                    "{} took {}.",
                    scenario.side(side).name,
                    scenario.objectives[objective].name
                ));
            }
            Event::Defected(group) => {
                let group = &scenario.schedule.defections[group];
                self.sentences.push(format!("{} went over to {}.", group.name, scenario.side(group.to).name));
            }
            Event::Fight(hex) => self.hexes.push(self.hex(hex)),
            Event::TurnBegan(_) | Event::TurnEnded(_) | Event::Mattered(_) | Event::Counted(..) => {}
        }
    }
}
