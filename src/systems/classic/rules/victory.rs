//! Victory points, how they are judged, and wins that do not depend on them.

use serde::Serialize;

use super::counts::{Count, CountKind, CountReader, Requirement};
use super::keys::{side, word};
use crate::base::limits;
use crate::check::band_grades;
use crate::model::{GradeName, Scenario, SideId};
use crate::play::{Grade, SIDES};
use crate::source::Entry;

/// What the victory table is read with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judged {
    /// One side's points less the other's.
    Difference,
    /// One side's points as a percentage of the other's.
    Ratio,
    /// One side's points.
    Total,
}

/// A `[[points]]`, or the points of an objective or an exit.
#[derive(Clone, Copy, Debug)]
pub struct Award {
    /// The index of what is counted.
    pub count: usize,
    /// For each one.
    pub points: i32,
    /// Scored in each of the side's score phases; else once.
    pub each_turn: bool,
    /// Whether it is the `points` of an objective.
    pub is_objective: bool,
}

/// A `[[win]]`, or an objective's `sudden_death`.
#[derive(Clone, Debug)]
pub struct Win {
    pub side: SideId,
    /// The name of its grade.
    pub name: GradeName,
    /// It is tested only after the last turn; else all the time.
    pub at_end: bool,
    /// All must hold.
    pub needs: Vec<Requirement>,
}

/// How the game is won.
#[derive(Clone, Debug)]
pub struct VictoryRules {
    pub judged: Judged,
    /// An objective is held only while a unit stands in it; else by the last side to pass through.
    pub by_standing: bool,
    /// Objectives score in each score phase; else once, at the end.
    pub objectives_each_turn: bool,
    pub awards: Vec<Award>,
    /// In the order in which they are tested.
    pub wins: Vec<Win>,
}

impl VictoryRules {
    /// Reads its keys of `[victory]`, each `[[points]]` and each `[[win]]`.
    pub fn read(root: Entry<'_>, counts: &mut CountReader<'_>) -> Self {
        let (scenario, table) = (counts.scenario, root.get("victory"));
        let timing = [("end", false), ("each-turn", true)];
        let objectives_each_turn = word(table, "objectives", &timing);
        let (mut awards, mut wins) = (Vec::new(), Vec::new());
        for (at, objective) in scenario.objectives.iter().enumerate() {
            let held = |side| Count { objectives: vec![at], ..Count::all(side, CountKind::Held) };
            for side in SIDES.into_iter().filter(|_| objective.points != 0) {
                let (count, points) = (counts.keep(held(side)), objective.points);
                awards.push(Award { count, points, each_turn: objectives_each_turn, is_objective: true });
            }
            if let Some(side) = objective.sudden_death.filter(|side| side.index() < 2) {
                let needs = vec![Requirement::Between(counts.keep(held(side)), 1, i32::MAX)];
                wins.push(Win { side, name: GradeName::SuddenDeath, at_end: false, needs });
            }
        }
        for (at, exit) in scenario.exits.iter().enumerate().filter(|(_, exit)| exit.points_per_strength != 0) {
            let count = counts.keep(Count { exit: Some(at), ..Count::all(exit.side, CountKind::Exited) });
            awards.push(Award { count, points: exit.points_per_strength, each_turn: false, is_objective: false });
        }
        awards.extend(root.list_up_to("points", limits::ITEMS).into_iter().filter_map(|it| award(it, &timing, counts)));
        wins.extend(root.list_up_to("win", limits::CONDITIONS).into_iter().filter_map(|table| win(table, counts)));
        let judges = [("difference", Judged::Difference), ("ratio", Judged::Ratio), ("total", Judged::Total)];
        Self {
            judged: word(table, "judge", &judges),
            by_standing: word(table, "control", &[("passing", false), ("standing", true)]),
            objectives_each_turn,
            awards,
            wins,
        }
    }

    /// The margin, from the points of the side that it is counted for and those of the other.
    pub fn margin(&self, own: i64, enemy: i64) -> i32 {
        const MOST: i64 = 1_000_000_000;
        let margin = match self.judged {
            Judged::Difference => own - enemy,
            Judged::Ratio => (100 * own).div_euclid(enemy.max(1)),
            Judged::Total => own,
        };
        margin.clamp(-MOST, MOST) as i32
    }

    /// Every result: the victory table's, and then those of the wins.
    pub fn grades(&self, scenario: &Scenario) -> Vec<Grade> {
        let mut grades = band_grades(scenario);
        for grade in self.wins.iter().map(Win::grade) {
            if !grades.contains(&grade) {
                grades.push(grade);
            }
        }
        grades
    }
}

impl Win {
    /// The result that it gives.
    pub fn grade(&self) -> Grade {
        Grade { name: self.name.clone(), ..Grade::sudden_death(self.side) }
    }
}

fn award(table: Entry<'_>, timing: &[(&str, bool)], counts: &mut CountReader<'_>) -> Option<Award> {
    let points = table.get("each").map_or(Some(1), |each| each.within(-limits::POINTS..=limits::POINTS));
    let each_turn = word(Some(table), "when", timing);
    let count = counts.count(table, None)?;
    if counts.counts[count].kind == CountKind::Points {
        return table.get("count")?.reject("points cannot be scored for points", "choose another `count`");
    }
    if each_turn && counts.counts[count].is_running() {
        return table.get("when")?.reject("a loss or an exit is scored once, as it happens", "take out `when`");
    }
    Some(Award { count, points: points?, each_turn, is_objective: false })
}

fn win(table: Entry<'_>, counts: &mut CountReader<'_>) -> Option<Win> {
    let side = table.need("side").and_then(|_| side(table, "side", counts.scenario));
    let at_end = word(Some(table), "when", &[("at-once", false), ("end", true)]);
    let usual = if at_end { "victory".into() } else { GradeName::SuddenDeath };
    let name = table.optional::<String>("name").map_or(usual, |name| name.as_str().into());
    let needs = counts.requirements(table, "if", side.or(Some(SideId(0))));
    if table.need("if")?.items().is_empty() {
        return table.reject("this win needs nothing", "list its tests under `if`");
    }
    Some(Win { side: side?, name, at_end, needs })
}
