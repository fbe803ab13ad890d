//! The engine and its bots as a [`Game`].

use super::bots;
use super::engine::{Action, Fate, Margin, Phase, State};
use crate::check::band_grades;
use crate::model::SideId;
use crate::play::{Bot, Event, Game, Grade, Measure, Node, Observer, Outcome, Placed, Plan, Player, Position, SIDES};
use crate::source::TemplateContext;

impl Margin {
    /// The sides that can win by sudden death. Their grades follow those of the victory table.
    fn sudden_winners(&self) -> impl Iterator<Item = SideId> {
        let can = |side: &SideId| self.sites.iter().any(|site| site.sudden_death == Some(*side));
        SIDES.into_iter().filter(can)
    }

    fn outcome(&self, state: &State, sudden: Option<SideId>) -> Outcome {
        let margin = self.margin(state);
        let grade = self.scenario.victory.as_ref().and_then(|victory| match sudden {
            Some(side) => Some(victory.bands.len() + self.sudden_winners().position(|winner| winner == side)?),
            None => victory.band(margin),
        });
        Outcome { margin, grade }
    }

    /// Reports a finished game's measures, in the order of [`Game::measures`].
    pub(super) fn count(&self, state: &State, observer: &mut impl Observer) {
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
    type State = State;
    type Action = Action;
    /// Nothing is hidden.
    type View<'a> = &'a State;

    fn grades(&self) -> Vec<Grade> {
        let sudden = |side| Grade { winner: Some(side), name: "sudden-death".to_owned(), from: None, to: None };
        band_grades(&self.scenario).into_iter().chain(self.sudden_winners().map(sudden)).collect()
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

    fn plans(&self, side: SideId) -> Vec<Plan> {
        self.atlas().schemes[side.index()].iter().map(|orders| orders.plan.clone()).collect()
    }

    fn start(&self) -> State {
        self.opening()
    }

    fn node(&self, state: &State) -> Node {
        match state.phase {
            Phase::Roll(_) | Phase::Die(_) => Node::Chance,
            Phase::Move | Phase::Attack | Phase::Join | Phase::Advance => Node::Decide(state.side),
            Phase::Retreat => Node::Decide(state.side.enemy()),
            Phase::Over(sudden) => Node::End(self.outcome(state, sudden)),
        }
    }

    fn view<'a>(&'a self, state: &'a State, _: SideId) -> &'a State {
        state
    }

    fn legal(&self, view: &State, actions: &mut Vec<Action>) {
        self.list_actions(view, actions);
    }

    fn chances(&self, state: &State, results: &mut Vec<(Action, u32)>) {
        self.list_chances(state, results);
    }

    fn allows(&self, state: &State, action: Action) -> Result<(), String> {
        self.judge(state, action)
    }

    fn apply(&self, state: &mut State, action: Action, observer: &mut impl Observer) {
        self.play(state, action, observer);
    }

    fn bot(&self, side: SideId, player: Player) -> Box<dyn Bot<Self> + '_> {
        bots::bot(self, side, player)
    }

    fn write(&self, action: Action) -> String {
        self.write_action(action)
    }

    fn read(&self, line: &str) -> Result<Action, String> {
        self.read_action(line)
    }

    fn position(&self, state: &State) -> Position {
        let fielded = state.units.iter().enumerate().filter(|(_, counter)| counter.fate == Fate::Fielded);
        let units = fielded.map(|(unit, counter)| Placed {
            unit,
            hex: self.ground.hex(counter.cell),
            owner: counter.owner,
            steps_lost: counter.reduced.into(),
        });
        Position { units: units.collect(), holders: state.holders.clone(), margin: self.margin(state) }
    }

    fn audit(&self, state: &State) -> Result<(), String> {
        self.verify(state)
    }
}
