//! Plans: orders of an author's, or derived ones, that steer a bot.

use crate::base::{Hex, Percent, limits};
use crate::model::{Scenario, SideId};
use crate::play::Plan;
use crate::source::Entry;

/// How readily a bot gives battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    /// As the margin and the clock require.
    #[default]
    Balanced,
    /// Takes losses to gain ground.
    Bold,
    /// Keeps what it holds, and goes for nothing beyond one move unless a goal says so.
    Defensive,
    /// Plays for the margin, and never for sudden death.
    Patient,
}

/// Where a bot likes to march.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum March {
    /// Wherever serves best.
    #[default]
    Free,
    /// Keeps off exposed ground.
    Column,
    /// Seeks exposed ground, to spread out over it.
    Deployed,
}

/// A `[[plan.goal]]`: a task for part of the force.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// Indices of objectives to take or guard.
    pub objectives: Vec<usize>,
    /// Hexes to pass first, in order.
    pub via: Vec<Hex>,
    /// Whether to leave by the side's own exit, or close the enemy's, once the objectives are held.
    pub exit: bool,
    /// Indices of the units to choose from; empty for the whole side.
    pub units: Vec<usize>,
    /// How much of their strength to send, nearest first; `None` for all.
    pub share: Option<Percent>,
    /// The turn on which they set out.
    pub from_turn: u32,
}

/// A `[[plan]]`.
#[derive(Clone, Debug)]
pub struct Scheme {
    pub side: SideId,
    /// What reports say of it.
    pub plan: Plan,
    /// How readily it gives battle.
    pub stance: Stance,
    /// Where it likes to march.
    pub march: March,
    /// In the order written. Units with no goal use their own judgement.
    pub goals: Vec<Goal>,
}

/// The id of the plan that every side has: no orders at all.
pub const OWN_JUDGEMENT: &str = "free";

/// Reads every `[[plan]]`.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Vec<Scheme> {
    let mut schemes: Vec<Scheme> = Vec::new();
    for table in root.list("plan") {
        let Some(scheme) = read_scheme(table, scenario) else { continue };
        let (id, ours) = (&scheme.plan.id, || schemes.iter().filter(|other| other.side == scheme.side));
        if id == OWN_JUDGEMENT || ours().any(|other| other.plan.id == *id) {
            table.error(format!("this side already has a plan `{id}`"), "give this one another `id`");
        } else if ours().count() == limits::PLANS || scheme.goals.len() > limits::PLANS {
            let message = format!("a side may have {0} plans, of {0} goals each", limits::PLANS);
            table.error(message, "keep those that answer a question about the game");
        } else {
            schemes.push(scheme);
        }
    }
    schemes
}

fn read_scheme(table: Entry<'_>, scenario: &Scenario) -> Option<Scheme> {
    let side = table.need("side").and_then(|side| scenario.read_side(side));
    let id: Option<String> = table.required("id");
    let (name, decision) = (table.optional("name"), table.optional("decision"));
    let stances = [
        ("balanced", Stance::Balanced),
        ("bold", Stance::Bold),
        ("defensive", Stance::Defensive),
        ("patient", Stance::Patient),
    ];
    let stance = table.get("stance").and_then(|word| word.choice(&stances)).unwrap_or_default();
    let marches = [("free", March::Free), ("column", March::Column), ("deployed", March::Deployed)];
    let march = table.get("march").and_then(|word| word.choice(&marches)).unwrap_or_default();
    let goals = table.list("goal").into_iter().map(|goal| read_goal(goal, side, scenario)).collect();
    let plan = Plan { name: name.or(id.clone())?, id: id?, decision, authored: true };
    Some(Scheme { side: side?, plan, stance, march, goals })
}

fn read_goal(table: Entry<'_>, side: Option<SideId>, scenario: &Scenario) -> Goal {
    let objective = |id: Entry<'_>| id.position("objective", scenario.objectives.iter().map(|it| it.id.as_str()));
    let hex = |name: Entry<'_>| scenario.board.as_ref()?.read_hex(name);
    let last = scenario.schedule.turns.max(1);
    let goal = Goal {
        objectives: table.list_up_to("objectives", limits::ITEMS).into_iter().filter_map(objective).collect(),
        via: table.list_up_to("via", limits::WAYPOINTS).into_iter().filter_map(hex).collect(),
        exit: table.optional("exit").unwrap_or(false),
        units: read_force(table, side, scenario),
        share: table.optional("share"),
        from_turn: table.get("from_turn").and_then(|turn| turn.within(1..=last)).unwrap_or(1),
    };
    if !goal.exit && table.list("objectives").is_empty() && table.list("via").is_empty() {
        table.error("this goal leads nowhere", "give it `objectives`, `via` or `exit = true`");
    } else if goal.exit && scenario.exits.is_empty() {
        table.error("this goal is an exit, but the scenario has none", "add an `[[exit]]`, or remove `exit`");
    }
    goal
}

/// The units named by `units` and `group`.
fn read_force(table: Entry<'_>, side: Option<SideId>, scenario: &Scenario) -> Vec<usize> {
    let units = &scenario.roster.units;
    let ours: Vec<usize> = (0..units.len()).filter(|&unit| side.is_none() || units[unit].side == side).collect();
    let named = |id: Entry<'_>| id.position("unit of this side", ours.iter().map(|&unit| units[unit].id.as_str()));
    let mut force: Vec<usize> = table.list("units").into_iter().filter_map(named).map(|at| ours[at]).collect();
    let mut groups: Vec<&str> = ours.iter().filter_map(|&unit| units[unit].group.as_deref()).collect();
    groups.sort_unstable();
    groups.dedup();
    if let Some(at) = table.get("group").and_then(|id| id.position("group of this side", groups.iter().copied())) {
        force.extend(ours.iter().filter(|&&unit| units[unit].group.as_deref() == Some(groups[at])));
    }
    force
}
