//! The engine as a [`Game`].

use super::{Fate, Margin, MarginAction, MarginPhase, MarginState};
use crate::check::band_grades;
use crate::model::SideId;
use crate::play::{Event, Game, Grade, Measure, Node, Observer, Outcome, Placed, Position, SIDES};
use crate::source::TemplateContext;

impl Margin {
    /// The sides that can win by sudden death. Their grades follow those of the victory table.
    fn sudden_winners(&self) -> impl Iterator<Item = SideId> {
        let can = |side: &SideId| self.sites.iter().any(|site| site.sudden_death == Some(*side));
        SIDES.into_iter().filter(can)
    }

    fn outcome(&self, state: &MarginState, sudden: Option<SideId>) -> Outcome {
        let margin = self.margin(state);
        let grade = self.scenario.victory.as_ref().and_then(|victory| match sudden {
            Some(side) => Some(victory.bands.len() + self.sudden_winners().position(|winner| winner == side)?),
            None => victory.band(margin),
        });
        Outcome { margin, grade }
    }

    /// Reports a finished game's measures, in the order of [`Game::measures`].
    pub(super) fn count(&self, state: &MarginState, observer: &mut impl Observer) {
        let mut next = 0..;
        let mut report = |value: u32| observer.see(Event::Counted(next.next().unwrap_or(0), value as i32));
        state.lost.into_iter().for_each(&mut report);
        if !self.exits.is_empty() {
            report(state.exited.iter().sum());
        }
        if self.scenario.exits.iter().any(|exit| exit.blockable) {
            report((0..self.exits.len()).any(|exit| self.is_blocked(state, exit)).into());
        }
        if self.sites.iter().any(|site| site.burns) {
            report((0..self.sites.len()).filter(|&objective| self.is_burned(state, objective)).count() as u32);
        }
    }
}

impl Game for Margin {
    type State = MarginState;
    type Action = MarginAction;
    /// Nothing is hidden.
    type View<'a> = &'a MarginState;

    fn grades(&self) -> Vec<Grade> {
        band_grades(&self.scenario).into_iter().chain(self.sudden_winners().map(Grade::sudden_death)).collect()
    }

    fn measures(&self) -> Vec<Measure> {
        let words = &self.scenario.words;
        let measure =
            |id: &str, share| Measure { id: id.to_owned(), name: words.say(&format!("margin-play.{id}")), share };
        let lost = self.scenario.sides.iter().map(|side| Measure {
            id: format!("lost.{}", side.id),
            name: words.fill("margin-play.lost", &TemplateContext::default().with("side", side.name.as_str())),
            share: false,
        });
        let mut measures: Vec<Measure> = lost.collect();
        measures.extend((!self.exits.is_empty()).then(|| measure("exited", false)));
        measures.extend(self.scenario.exits.iter().any(|exit| exit.blockable).then(|| measure("exit_blocked", true)));
        measures.extend(self.sites.iter().any(|site| site.burns).then(|| measure("burned", false)));
        measures
    }

    fn start(&self) -> MarginState {
        self.opening()
    }

    fn node(&self, state: &MarginState) -> Node {
        match state.phase {
            MarginPhase::Roll(_) | MarginPhase::Die(_) => Node::Chance,
            MarginPhase::Move | MarginPhase::Attack | MarginPhase::Join | MarginPhase::Advance => {
                Node::Decide(state.side)
            }
            MarginPhase::Retreat => Node::Decide(state.side.enemy()),
            MarginPhase::Over(sudden) => Node::End(self.outcome(state, sudden)),
        }
    }

    fn view<'a>(&'a self, state: &'a MarginState, _: SideId) -> &'a MarginState {
        state
    }

    fn legal(&self, view: &MarginState, actions: &mut Vec<MarginAction>) {
        self.list_actions(view, usize::MAX, actions);
    }

    fn shortlist(&self, view: &MarginState, actions: &mut Vec<MarginAction>) {
        /// Other units are listed as these are used.
        const UNITS: usize = 48;
        self.list_actions(view, UNITS, actions);
    }

    fn chances(&self, state: &MarginState, results: &mut Vec<(MarginAction, u32)>) {
        self.list_chances(state, results);
    }

    fn allows(&self, state: &MarginState, action: MarginAction) -> Result<(), String> {
        self.judge(state, action)
    }

    fn apply(&self, state: &mut MarginState, action: MarginAction, observer: &mut impl Observer) {
        self.perform(state, action, observer);
    }

    fn write(&self, action: MarginAction) -> String {
        self.write_action(action)
    }

    fn read(&self, line: &str) -> Result<MarginAction, String> {
        self.read_action(line)
    }

    fn position(&self, state: &MarginState) -> Position {
        let fielded = state.units.iter().enumerate().filter(|(_, counter)| counter.fate == Fate::Fielded);
        let units = fielded.map(|(unit, counter)| Placed {
            unit,
            hex: self.ground.hex(counter.cell),
            owner: counter.owner,
            steps_lost: counter.reduced.into(),
        });
        Position { units: units.collect(), holders: state.holders.clone(), margin: self.margin(state) }
    }

    fn audit(&self, state: &MarginState) -> Result<(), String> {
        self.verify(state)
    }
}
