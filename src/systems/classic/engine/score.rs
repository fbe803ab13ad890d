//! Counts, victory points, and the end of the game.

use super::setup::Classic;
use super::state::{ClassicState, UnitIndex, mark};
use crate::model::SideId;
use crate::play::{Event, Measure, Observer, Outcome, SIDES};
use crate::source::TemplateContext;
use crate::systems::classic::rules::{CountKind, Per, Requirement, Win};

/// The indices among the measures of the first side's losses, and of the exits if the game has any.
const LOST: usize = 0;
const EXITED: usize = 2;

impl Classic {
    /// The indices among the measures of the first side's points, if the game has any, and of the first condition.
    fn later_measures(&self) -> (Option<usize>, usize) {
        let next = EXITED + usize::from(!self.scenario.exits.is_empty());
        if self.rules.victory.awards.is_empty() { (None, next) } else { (Some(next), next + SIDES.len()) }
    }

    /// What is counted in each game.
    pub(super) fn measure_list(&self) -> Vec<Measure> {
        let measure = |kind: &str, id: &str, name: &str| Measure {
            id: [kind, id].join(".").trim_end_matches('.').to_owned(),
            name: self
                .scenario
                .words
                .fill(&format!("classic.measure.{kind}"), &TemplateContext::default().with("name", name)),
            share: kind == "condition",
        };
        let sides = |kind| self.scenario.sides.iter().take(2).map(move |side| measure(kind, &side.id, &side.name));
        let lasting = self.rules.conditions.iter().filter(|it| !it.once.is_empty());
        let conditions = lasting.map(|it| measure("condition", &it.id, &it.label(&self.scenario)));
        let exited = (!self.scenario.exits.is_empty()).then(|| measure("exited", "", ""));
        let points = sides("points").filter(|_| self.later_measures().0.is_some());
        sides("lost").chain(exited).chain(points).chain(conditions).collect()
    }

    /// What a unit that has lost `lost` steps counts as.
    #[inline]
    pub fn amount(&self, unit: UnitIndex, lost: u8, per: Per) -> i32 {
        let rule = self.rule(unit);
        match per {
            Per::Strength => rule.attack[usize::from(lost)] as i32,
            Per::Step => i32::from(rule.steps - lost),
            Per::Unit => i32::from(lost < rule.steps),
        }
    }

    /// Adds to the running counts for a unit that goes from `lost[0]` steps lost to `lost[1]`, or leaves by an `exit`.
    pub(super) fn tally(
        &self,
        state: &mut ClassicState,
        unit: UnitIndex,
        lost: [u8; 2],
        exit: Option<usize>,
        observer: &mut impl Observer,
    ) {
        let (trooper, amount) =
            (state.unit(unit), |per| self.amount(unit, lost[0], per) - self.amount(unit, lost[1], per));
        if trooper.has(mark::DEFECTED) {
            return;
        }
        observer.see(Event::Counted(
            if exit.is_some() { EXITED } else { LOST + trooper.owner.index() },
            amount(Per::Strength),
        ));
        for (at, count) in self.rules.counts.iter().enumerate().filter(|(_, count)| count.is_running()) {
            if (count.kind == CountKind::Exited) == exit.is_some()
                && count.troops_of() == trooper.owner
                && self.counted[at][usize::from(unit)]
                && (count.turns.0..=count.turns.1).contains(&state.turn)
                && (count.exit.is_none() || count.exit == exit)
            {
                state.running[at] = state.running[at].saturating_add(amount(count.per));
            }
        }
    }

    /// The value of the count with this index.
    pub fn count(&self, state: &ClassicState, at: usize) -> i32 {
        let count = &self.rules.counts[at];
        let inside = || {
            let cells = count.area.map_or(&[][..], |area| &self.theatre.areas[area]);
            let troops = state.on_map(count.troops_of()).filter(|&unit| self.counted[at][usize::from(unit)]);
            troops.filter(|&unit| cells.binary_search(&state.unit(unit).cell).is_ok())
        };
        match count.kind {
            CountKind::Held => {
                count.objectives.iter().filter(|&&it| state.holders[it] == Some(count.side)).count() as i32
            }
            CountKind::Inside => inside().map(|unit| self.amount(unit, state.unit(unit).lost, count.per)).sum(),
            CountKind::Clear => inside().next().is_none().into(),
            CountKind::Exited | CountKind::Kills | CountKind::Losses => state.running[at],
            CountKind::Points => self.points(state, count.side).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        }
    }

    /// The most that a count could be if no loss were ever replaced. Points have no such limit.
    pub fn most_at_once(&self, at: usize) -> i32 {
        let (count, schedule) = (&self.rules.counts[at], &self.scenario.schedule);
        let joins = |unit: UnitIndex| {
            let mut groups =
                schedule.defections.iter().filter(|it| it.to == count.side && count.kind == CountKind::Inside);
            groups.any(|it| self.row(unit).group.as_ref() == Some(&it.group))
        };
        let all = (0..self.rules.armies.units.len() as UnitIndex).filter(|&unit| self.counted[at][usize::from(unit)]);
        match count.kind {
            CountKind::Held => count.objectives.len() as i32,
            CountKind::Clear => 1,
            CountKind::Points => i32::MAX,
            _ => all
                .filter(|&it| self.rule(it).side == count.troops_of() || joins(it))
                .map(|it| self.amount(it, 0, count.per))
                .sum(),
        }
    }

    /// What `side` scores once, or else in each score phase, where `count` gives each count by its index.
    pub fn awarded(&self, side: SideId, each_turn: bool, count: &dyn Fn(usize) -> i32) -> i64 {
        let ours = self
            .rules
            .victory
            .awards
            .iter()
            .filter(|it| it.each_turn == each_turn && self.rules.counts[it.count].side == side);
        ours.map(|award| i64::from(award.points) * i64::from(count(award.count))).sum()
    }

    /// A side's victory points if the game ended now.
    pub fn points(&self, state: &ClassicState, side: SideId) -> i64 {
        state.banked[side.index()] + self.awarded(side, false, &|at| self.count(state, at))
    }

    /// The margin that these points of each side give.
    pub fn margin_of(&self, points: [i64; 2]) -> i32 {
        let side = self.scenario.counted_for();
        self.rules.victory.margin(points[side.index()], points[side.enemy().index()])
    }

    /// The margin if the game ended now.
    pub fn margin(&self, state: &ClassicState) -> i32 {
        self.margin_of(SIDES.map(|side| self.points(state, side)))
    }

    /// Whether every one of `needs` holds, given each count and the conditions in force.
    pub fn all_hold(needs: &[Requirement], count: &dyn Fn(usize) -> i32, conditions: u64) -> bool {
        needs.iter().all(|need| match *need {
            Requirement::Between(at, least, most) => (least..=most).contains(&count(at)),
            Requirement::InForce(at, is_wanted) => (conditions >> at & 1 == 1) == is_wanted,
        })
    }

    /// The first win that has been achieved. Those of the game's end count only if it `is_over`.
    pub fn achieved(&self, count: &dyn Fn(usize) -> i32, conditions: u64, is_over: bool) -> Option<&Win> {
        self.rules
            .victory
            .wins
            .iter()
            .find(|win| (is_over || !win.at_end) && Self::all_hold(&win.needs, count, conditions))
    }

    /// Who would win if the game ended now.
    pub fn leader(&self, state: &ClassicState) -> Option<SideId> {
        match self.achieved(&|at| self.count(state, at), state.conditions, true) {
            Some(win) => Some(win.side),
            None => self.scenario.victory.as_ref().and_then(|it| it.bands[it.band(self.margin(state))?].winner),
        }
    }

    /// Ends the game if a side has won at once, and else brings each condition that is due for good.
    pub(super) fn judge(&self, state: &mut ClassicState, observer: &mut impl Observer) {
        while state.outcome.is_none() {
            let count = |at| self.count(state, at);
            if let Some(win) = self.achieved(&count, state.conditions, false) {
                return self.finish(state, Some(win), observer);
            }
            let mut lasting =
                self.rules.conditions.iter().enumerate().filter(|(_, it)| !it.once.is_empty()).enumerate();
            let due = lasting.find(|(_, (at, it))| {
                state.conditions >> at & 1 == 0 && Self::all_hold(&it.once, &count, state.conditions)
            });
            let Some((measure, (at, _))) = due else { return };
            state.conditions |= 1 << at;
            state.burdens = self.burdens(state.conditions);
            observer.see(Event::Counted(self.later_measures().1 + measure, 1));
        }
    }

    /// Ends the game, by `win` or else by the victory table.
    pub(super) fn finish(&self, state: &mut ClassicState, win: Option<&Win>, observer: &mut impl Observer) {
        let (margin, victory) = (self.margin(state), &self.rules.victory);
        let grade = match win {
            Some(win) => victory.grades(&self.scenario).iter().position(|grade| *grade == win.grade()),
            None => self.scenario.victory.as_ref().and_then(|table| table.band(margin)),
        };
        for (first, side) in self.later_measures().0.into_iter().flat_map(|first| SIDES.map(|side| (first, side))) {
            observer.see(Event::Counted(
                first + side.index(),
                self.points(state, side).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            ));
        }
        observer.see(Event::TurnEnded(margin));
        state.outcome = Some(Outcome { margin, grade });
    }
}
