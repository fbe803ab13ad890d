//! The plans that the map suggests to a sharp player.

use super::cuts::cut;
use super::prospect::SideProspect;
use crate::base::Percent;
use crate::systems::margin::bots::lockout::{covers, lockouts};
use crate::systems::margin::bots::tables::Destination;
use crate::systems::margin::engine::{HexId, UnitId};
use crate::systems::shared::scheme::{Goal, Scheme, Stance};

/// The most places, of either side's, that plans are made for.
const PLACES: usize = 6;

/// Plans of each kind in turn, so that even the first few are unlike one another.
pub fn schemes(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let kinds =
        [blocks(prospect), shut_outs(prospect), thrusts(prospect), routes(prospect), garrisons(prospect), stances()];
    let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|at| kinds.iter().filter_map(move |kind| kind.get(at).cloned())).collect()
}

fn of_goals(goals: impl IntoIterator<Item = Goal>) -> Scheme {
    Scheme { goals: goals.into_iter().collect(), ..Scheme::default() }
}

fn stances() -> Vec<Scheme> {
    let plain = Stance::NAMES.map(|(_, stance)| Scheme { stance, ..Scheme::default() });
    let still = [Goal { stay: true, ..Goal::default() }, Goal { attack: false, ..Goal::default() }];
    still.into_iter().map(|goal| of_goals([goal])).chain(plain).collect()
}

/// Holding the hexes that delay the enemy most, while the rest fight or leave.
fn blocks(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let mut cuts: Vec<Vec<(UnitId, HexId)>> = Vec::new();
    for mark in prospect.aims(prospect.side.enemy()).into_iter().take(PLACES) {
        for depth in [0, 8] {
            let whole = cut(prospect, mark, depth);
            for part in (1..=whole.len()).rev().map(|count| whole[..count].to_vec()) {
                cuts.extend((!cuts.contains(&part)).then_some(part));
            }
        }
    }
    let has_exit = prospect.game.scenario.exits.iter().any(|exit| exit.side == prospect.side);
    let leaving =
        [1, (2 * prospect.turns).div_ceil(3)].map(|from_turn| Goal { exit: true, from_turn, ..Goal::default() });
    let rests: Vec<Option<Goal>> = leaving.into_iter().filter(|_| has_exit).map(Some).chain([None]).collect();
    let with = |posts: &[(UnitId, HexId)], rest: &Option<Goal>| {
        of_goals(posts.iter().map(|&(unit, cell)| prospect.holding(unit, cell)).chain(rest.clone()))
    };
    cuts.iter().flat_map(|posts| rests.iter().map(|rest| with(posts, rest))).collect()
}

/// Covering every hex on which the enemy could come on, or by which it could leave.
fn shut_outs(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let (game, side) = (prospect.game, prospect.side);
    let held = |posts: &[(UnitId, HexId)]| of_goals(posts.iter().map(|&(unit, cell)| prospect.holding(unit, cell)));
    let mut schemes: Vec<Scheme> = lockouts(game, side.enemy()).iter().map(|it| held(&it.posts)).collect();
    let exits = game.scenario.exits.iter().zip(&game.exits).filter(|(exit, _)| exit.side != side).take(PLACES);
    for posts in
        exits.flat_map(|(_, cells)| covers(game, &prospect.opening, side, cells, prospect.turns).into_iter().take(2))
    {
        let scheme = held(&posts);
        schemes.extend([late(prospect, &scheme, false), late(prospect, &scheme, true), scheme]);
    }
    schemes
}

/// `scheme` with each goal put off for as long as it can be. Until then its units stand still, or if they
/// `creep`, go as near as is safe.
fn late(prospect: &SideProspect<'_>, scheme: &Scheme, creep: bool) -> Scheme {
    let put_off = |goal: &Goal| {
        let cell = goal.hold.first().map(|&hex| prospect.game.ground.cell(hex));
        let unit = prospect.ours.iter().find(|it| goal.units.contains(&it.unit.into()));
        let needed = cell.zip(unit).map_or(1, |(cell, unit)| prospect.turns_to(unit, cell) - unit.delay);
        let from_turn =
            if creep { prospect.turns } else { (prospect.turns + 1).saturating_sub(needed).clamp(1, prospect.turns) };
        let waiting = match creep {
            true => Goal { attack: false, ..goal.clone() },
            false => Goal { stay: true, units: goal.units.clone(), ..Goal::default() },
        };
        [waiting, Goal { from_turn, ..goal.clone() }].into_iter().skip(usize::from(from_turn == 1))
    };
    of_goals(scheme.goals.iter().flat_map(put_off))
}

/// Going for each place: with everything, with a part, with one unit, or at the last moment.
fn thrusts(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let aims = prospect.aims(prospect.side);
    let mut rounds: [Vec<Scheme>; 6] = Default::default();
    for &mark in aims.iter().take(2 * PLACES) {
        let all = prospect.going_to(mark);
        rounds[0].push(of_goals([all.clone()]));
        rounds[2].push(of_goals([Goal { share: Some(Percent::capped(40)), ..all.clone() }]));
        rounds[3].push(of_goals([Goal { from_turn: prospect.turns.div_ceil(2), ..all.clone() }]));
        let waiting = Goal { stay: true, attack: false, until_turn: Some(prospect.turns - 1), ..Goal::default() };
        let last = Goal { from_turn: prospect.turns, ..all };
        rounds[4]
            .extend((prospect.turns > 1).then(|| Scheme { stance: Stance::Reckless, ..of_goals([waiting, last]) }));
        for &cell in mark.cells(prospect.game).first().into_iter().filter(|_| matches!(mark, Destination::Objective(_)))
        {
            let lone = of_goals(prospect.best_for(cell, 0, &[]).map(|unit| prospect.holding(unit, cell)));
            rounds[5].push(late(prospect, &lone, false));
            rounds[1].push(lone);
        }
    }
    rounds.concat()
}

/// Going for the most valuable places by way of each gate.
fn routes(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let (game, mut schemes) = (prospect.game, Vec::new());
    for mark in prospect.aims(prospect.side).into_iter().take(2) {
        let field = game.field(mark);
        let gates = game.tables().gates.iter().filter(|gate| gate.rear(&game.ground, field).is_some());
        let length = |cell: HexId| {
            let there = prospect.ours.iter().map(|it| game.field(Destination::Waypoint(cell))[it.cell]).min();
            there.unwrap_or(u16::MAX).saturating_add(field[usize::from(cell)])
        };
        let mut ways: Vec<(u16, HexId)> = gates.map(|gate| (length(gate.cell), gate.cell)).collect();
        ways.sort_unstable();
        for (_, cell) in ways.into_iter().take(PLACES) {
            let goal = Goal { via: vec![game.ground.hex(cell)], ..prospect.going_to(mark) };
            schemes.extend([None, Some(Percent::capped(40))].map(|share| of_goals([Goal { share, ..goal.clone() }])));
        }
    }
    schemes
}

/// Standing in the objectives that the enemy wants: all of them, and each alone.
fn garrisons(prospect: &SideProspect<'_>) -> Vec<Scheme> {
    let (mut taken, mut each) = (Vec::new(), Vec::<Vec<Goal>>::new());
    let wanted =
        prospect.aims(prospect.side.enemy()).into_iter().filter(|mark| matches!(mark, Destination::Objective(_)));
    for mark in wanted.take(PLACES) {
        let garrison = |&cell: &HexId| {
            let present = prospect.ours.iter().find(|it| it.cell == usize::from(cell) && !taken.contains(&it.unit));
            let unit =
                present.map(|it| it.unit).or_else(|| prospect.best_for(cell, prospect.head_start(cell), &taken))?;
            taken.push(unit);
            Some(prospect.holding(unit, cell))
        };
        each.push(mark.cells(prospect.game).iter().take(PLACES / 2).filter_map(garrison).collect());
    }
    [of_goals(each.concat())].into_iter().chain(each.into_iter().map(of_goals)).collect()
}
