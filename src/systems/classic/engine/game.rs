//! The engine as a [`Game`], and what must hold after every action.

use super::setup::Classic;
use super::state::{ClassicAction, ClassicState, Engagement, Pending, UnitIndex, Whereabouts};
use crate::model::SideId;
use crate::play::{Game, Grade, Measure, Node, Observer, Placed, Position, require};
use crate::systems::classic::rules::PhaseKind;
use crate::systems::shared::members;

impl Game for Classic {
    type State = ClassicState;
    type Action = ClassicAction;
    type View<'a> = &'a ClassicState;

    fn first_turn(&self) -> u32 {
        self.scenario.schedule.first_turn()
    }

    fn grades(&self) -> Vec<Grade> {
        self.rules.victory.grades(&self.scenario)
    }

    fn measures(&self) -> Vec<Measure> {
        self.measure_list()
    }

    fn start(&self) -> ClassicState {
        let mut state = self.opening();
        self.go_on(&mut state, &mut ());
        state
    }

    fn node(&self, state: &ClassicState) -> Node {
        self.waiting_for(state)
    }

    fn view<'a>(&'a self, state: &'a ClassicState, _: SideId) -> &'a ClassicState {
        state
    }

    fn legal(&self, state: &ClassicState, actions: &mut Vec<ClassicAction>) {
        self.choices(state, true, actions);
    }

    fn shortlist(&self, state: &ClassicState, actions: &mut Vec<ClassicAction>) {
        self.choices(state, false, actions);
    }

    fn chances(&self, state: &ClassicState, results: &mut Vec<(ClassicAction, u32)>) {
        self.rolls(state, results);
    }

    fn allows(&self, state: &ClassicState, action: ClassicAction) -> Result<(), String> {
        self.rule_on(state, action)
    }

    fn apply(&self, state: &mut ClassicState, action: ClassicAction, observer: &mut impl Observer) {
        self.play(state, action, observer);
    }

    fn write(&self, action: ClassicAction) -> String {
        self.write_action(action)
    }

    fn read(&self, line: &str) -> Result<ClassicAction, String> {
        self.read_action(line)
    }

    fn position(&self, state: &ClassicState) -> Position {
        let on_map = state.units.iter().enumerate().filter(|(_, it)| it.is == Whereabouts::OnMap);
        let units = on_map.map(|(unit, it)| Placed {
            unit,
            hex: self.theatre.map.hex(it.cell),
            owner: it.owner,
            steps_lost: it.lost.into(),
        });
        Position { units: units.collect(), holders: state.holders.clone(), margin: self.margin(state) }
    }

    fn audit(&self, state: &ClassicState) -> Result<(), String> {
        let (theatre, mut sums) = (&self.theatre, vec![(0, 0, [0; 2]); state.cells.len()]);
        for (unit, trooper) in (0 as UnitIndex..).zip(&state.units) {
            let (rule, cell) = (self.rule(unit), usize::from(trooper.cell));
            let holds = |holds: bool, breach: &str| require(holds, || format!("`{}` {breach}", self.row(unit).id));
            holds((trooper.lost == rule.steps) == (trooper.is == Whereabouts::Eliminated), "has the wrong steps")?;
            holds((trooper.cell != self.void()) == (trooper.is == Whereabouts::OnMap), "is and is not on the map")?;
            if trooper.is == Whereabouts::OnMap {
                holds(state.at(trooper.cell).side == Some(trooper.owner), "shares a hex with the enemy")?;
                holds(state.stack(trooper.cell).any(|it| it == unit), "is not in its stack")?;
                sums[cell].0 += 1;
                sums[cell].1 += u16::from(!rule.stacks_free);
                for dir in members(theatre.zone_ways[cell].into()).filter(|_| rule.has_zoc) {
                    sums[usize::from(theatre.map.around[cell][dir])].2[trooper.owner.index()] += 1;
                }
            }
        }
        for (cell, sum) in (0..).zip(sums) {
            let there = state.at(cell);
            let is_right =
                sum == (state.stack(cell).count(), there.load, there.zones) && there.side.is_some() == (sum.0 > 0);
            require(is_right, || format!("{} is miscounted", theatre.map.name(cell)))?;
        }
        let is_moving =
            self.phase(state).kind == PhaseKind::Move || matches!(state.pending.last(), Some(Pending::Retreat(_)));
        require(is_moving || self.overstacked(state).next().is_none(), || "a hex holds too many units")?;
        let is_at_rest = state.pending.is_empty() && state.outcome.is_none();
        require(
            !is_at_rest || self.stranded(state, &Engagement::default()).is_empty(),
            || "a duty to fight cannot be done",
        )
    }
}
