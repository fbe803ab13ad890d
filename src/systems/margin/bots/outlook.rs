//! What it is worth, in points, for a unit to stand in a hex, or to attack one.

use super::MarginBots;
use super::front::{Front, step};
use super::tables::Destination;
use super::tasks::Tasks;
use super::values::{Duty, ObjectiveValues};
use super::weights::Weights;
use crate::systems::margin::engine::{Assault, HexId, MarginState, UnitId, span};
use crate::systems::shared::members;
use crate::systems::shared::scheme::March;

/// A guard is content within this many movement points of what it guards.
const GUARD_POST: u16 = 2;
/// A unit is not drawn to a place further than this.
const HORIZON: u16 = 4_000;
/// The worth of a move that wins the game.
const VICTORY: f32 = 1e6;
/// The worth of standing in its post, which nothing short of victory outweighs.
pub const HOLDING: f32 = 1e4;
/// The least caution of a unit that is to keep out of harm's way.
const TIMIDITY: f32 = 3.0;

/// One side's judgement of the position on this turn.
#[derive(Clone)]
pub struct Outlook<'a> {
    /// The game.
    pub game: &'a MarginBots,
    /// Its weights on this turn.
    pub weights: Weights,
    /// Where it likes to march.
    pub march: March,
    /// What is at stake.
    pub stakes: ObjectiveValues<'a>,
    /// What each unit is to do.
    pub tasks: Tasks<'a>,
    /// The enemy.
    pub front: Front,
    /// Settles ties between hexes.
    pub salt: u32,
}

/// What draws one unit, gathered once for all the hexes that it looks at.
#[derive(Clone, Copy)]
struct Draw<'a> {
    field: &'a [u16],
    pull: f32,
    content: u16,
    /// The enemy's exit, if the unit is to close it.
    closes: Option<usize>,
    /// Points for standing by its post where the enemy could otherwise come.
    screen: f32,
    /// Points against standing on exposed ground.
    mud: f32,
    /// Points for standing in the field's last cell.
    holding: f32,
    /// Whether it passes objectives by, unless one ends the game.
    single_minded: bool,
    caution: f32,
}

impl<'a> Draw<'a> {
    #[inline(always)]
    fn of(tasks: &'a Tasks<'_>, unit: UnitId, march: March, weights: &Weights) -> Self {
        let task = &tasks.of[usize::from(unit)];
        let closes = match task.mark {
            Some(Destination::Exit(exit)) if task.duty == Duty::Take => Some(exit),
            _ => None,
        };
        let mud = match march {
            March::Free => 0.0,
            March::Column => 5.0 * task.pull,
            March::Deployed => -1.5 * task.pull,
        };
        let content = if matches!(task.duty, Duty::Guard | Duty::Fight) { GUARD_POST } else { 0 };
        let screen = if task.duty == Duty::Guard { weights.screen * task.pull } else { 0.0 };
        let holding = if task.duty == Duty::Hold { HOLDING } else { 0.0 };
        let caution = if task.peaceful { weights.caution.max(TIMIDITY) } else { weights.caution };
        let (field, single_minded) = (tasks.field(unit), task.single_minded);
        Self { screen, field, pull: task.pull, content, closes, mud, holding, single_minded, caution }
    }

    /// The distance at and beyond which only a cell in an objective can be worth more than `most`.
    #[inline]
    fn cutoff(&self, most: f32) -> u32 {
        if self.closes.is_some() || self.mud < 0.0 {
            return u32::MAX;
        }
        let room = self.screen - most;
        if room <= self.pull * f32::from(self.content) {
            u32::from(self.holding > 0.0)
        } else {
            ((room / self.pull) as u32).saturating_add(1)
        }
    }

    /// The worth of a cell before any danger, and the part of it that is lost by being driven out.
    #[inline(always)]
    fn worth(&self, view: &HexPricer<'_>, front: &Front, unit: UnitId, cell: HexId) -> (f32, f32) {
        let (away, tile) = (self.field[usize::from(cell)], view.game.ground.tile(cell));
        let mut worth = -self.pull * f32::from(away.max(self.content).min(HORIZON));
        worth -= self.mud * f32::from(tile.exposure);
        if front.is_open(cell) {
            worth += self.screen * f32::from(u8::from(away <= GUARD_POST));
            worth += view.weights.shelter * f32::from(tile.cover) * f32::from(view.state.unit(unit).strength);
        }
        let mut prize = if tile.marked { view.prize(unit, cell) } else { 0.0 };
        if self.single_minded && prize.abs() < 0.5 * VICTORY && view.stakes.moves[0] > 1 {
            prize = 0.0;
        }
        worth += if away == 0 { self.holding } else { 0.0 };
        if let Some(exit) = self.closes.filter(|_| away <= 4) {
            prize += view.closing(unit, cell, exit);
        }
        (worth + prize, prize)
    }
}

/// The parts of an outlook that pricing a hex only reads.
struct HexPricer<'a> {
    game: &'a MarginBots,
    state: &'a MarginState,
    weights: &'a Weights,
    stakes: &'a ObjectiveValues<'a>,
}

impl HexPricer<'_> {
    /// For taking or guarding the objectives in a cell.
    #[inline(never)]
    fn prize(&self, unit: UnitId, cell: HexId) -> f32 {
        let (state, side) = (self.state, self.state.unit(unit).owner);
        let prize = |at: usize| {
            let (site, worth) = (&self.game.sites[at], self.stakes.worth[at]);
            let others = || site.cells.iter().filter_map(|&cell| state.occupant(cell)).filter(|&other| other != unit);
            if site.sudden_death == Some(side) {
                if self.weights.sudden { VICTORY } else { -VICTORY }
            } else if state.holders[at] != Some(side) {
                let contested = others().any(|other| state.unit(other).owner != side);
                self.stakes.seizure[at] * if contested { 0.2 } else { 1.0 }
            } else {
                let alone = site.sudden_death.is_some() || others().all(|other| state.unit(other).owner != side);
                if alone && self.stakes.threatened[at] { worth * self.stakes.vigilance } else { 0.0 }
            }
        };
        self.game.sites_at(cell).map(prize).sum()
    }

    /// For covering the hexes of an enemy's exit that no other unit does.
    #[inline(never)]
    fn closing(&self, unit: UnitId, cell: HexId, exit: usize) -> f32 {
        let (state, cells) = (self.state, &self.game.exits[exit]);
        let friend =
            |cell: HexId| state.occupant(cell).is_some_and(|it| it != unit && state.unit(it).owner == state.side);
        let open = || cells.iter().filter(|&&way| !self.game.is_under_fire(state, way, state.side));
        let covers = |&&way: &&HexId| {
            let around = self.game.ground.ways(way).to;
            (way == cell || around.contains(&cell)) && !friend(way) && !around.into_iter().any(friend)
        };
        let urgency = if self.stakes.moves[0] <= 2 { 1.0 } else { 0.1 };
        urgency * self.stakes.closing[exit] * open().filter(covers).count() as f32 / open().count().max(1) as f32
    }
}

impl Outlook<'_> {
    /// The worth of a unit's standing in a cell, heeding this share of the usual caution.
    pub fn worth(&mut self, state: &MarginState, unit: UnitId, cell: HexId, heed: f32) -> f32 {
        let view = HexPricer { game: self.game, state, weights: &self.weights, stakes: &self.stakes };
        let draw = Draw::of(&self.tasks, unit, self.march, &self.weights);
        let (worth, prize) = draw.worth(&view, &self.front, unit, cell);
        let (lost, driven) = self.front.danger(self.game, state, unit, cell);
        worth - heed * draw.caution * (lost + 0.5 * driven * prize.max(0.0))
    }

    /// The best of `cells` that is empty and worth more than `floor`, with its worth.
    pub fn best(&mut self, state: &MarginState, unit: UnitId, cells: &[HexId], floor: f32) -> Option<(HexId, f32)> {
        let view = HexPricer { game: self.game, state, weights: &self.weights, stakes: &self.stakes };
        let draw = Draw::of(&self.tasks, unit, self.march, &self.weights);
        let (mut best, mut most, mut cutoff) = (None, floor, draw.cutoff(floor));
        // Lists of one length share one check of an index.
        let count = draw.field.len();
        let (tiles, spots) = (&self.game.ground.tiles[..count], &state.spots[..count]);
        // The furthest cells are the likeliest best, and a good early one spares the rest their danger.
        for chunk in cells.rchunks(u64::BITS as usize) {
            let is_near = |at: usize, cutoff| (u32::from(draw.field[at]) < cutoff) | tiles[at].marked;
            let is_open = |at: usize| is_near(at, cutoff) & spots[at].is_empty();
            // Which cells are worth a look cannot be predicted, so they are first sifted with no branch.
            let open = chunk.iter().fold(0, |set, &cell| set << 1 | u64::from(is_open(cell.into())));
            for cell in members(open).map(|back| chunk[chunk.len() - 1 - back]) {
                if !is_near(cell.into(), cutoff) {
                    continue;
                }
                let (worth, prize) = draw.worth(&view, &self.front, unit, cell);
                let whim = f32::from(((u32::from(cell) ^ self.salt).wrapping_mul(0x9E37_79B1) >> 24) as u8) / 256.0;
                let worth = worth - 0.5 * whim * draw.pull;
                if worth > most {
                    let (lost, driven) = self.front.danger(self.game, state, unit, cell);
                    let worth = worth - draw.caution * (lost + 0.5 * driven * prize.max(0.0));
                    if worth > most {
                        (best, most, cutoff) = (Some(cell), worth, draw.cutoff(worth));
                    }
                }
            }
        }
        best.map(|cell| (cell, most))
    }

    /// The cell among `cells` from which a gun had best fire on `target`.
    pub fn emplace(
        &self,
        state: &MarginState,
        unit: UnitId,
        cells: &[HexId],
        target: HexId,
        taken: &[HexId],
    ) -> Option<HexId> {
        let (game, here) = (self.game, state.unit(unit).cell);
        let range = i16::from(game.piece(unit).range);
        let (mut best, mut most) = (None, i32::MIN);
        if state.occupant(target).is_some_and(|foe| game.in_file(state, foe, target)) {
            return None;
        }
        let [a, b] = game.ground.tile(target).axes;
        for &cell in cells {
            let tile = game.ground.tile(cell);
            if span(tile.axes[0] - a, tile.axes[1] - b) > range {
                continue;
            }
            let engaged = state.zoned(cell, state.side.enemy());
            let merit =
                i32::from(tile.cover) - i32::from(tile.exposure) - 4 * i32::from(engaged) + i32::from(cell == here);
            let free = || state.occupant(cell).is_none_or(|other| other == unit) && !taken.contains(&cell);
            if merit > most && free() && game.approach(state, unit, cell, target).is_some() {
                (best, most) = (Some(cell), merit);
            }
        }
        best
    }

    /// What a loss would cost a unit that leads an attack from `from`: its step, and more if it is needed whole.
    pub fn risk(&self, state: &MarginState, lead: UnitId, from: HexId) -> f32 {
        let task = &self.tasks.of[usize::from(lead)];
        let times = match task.duty {
            Duty::Hold if self.tasks.is_post(lead, from) => 10.0,
            Duty::Leave if task.single_minded => 2.0,
            _ => 1.0,
        };
        times * step(self.game, state, lead)
    }

    /// The worth of emptying the hex of `target` with `lead`, in `from`, there to advance.
    pub fn ground(&self, state: &MarginState, lead: UnitId, from: HexId, target: UnitId) -> f32 {
        let (game, cell) = (self.game, state.unit(target).cell);
        let stake = |at: usize| match game.sites[at].sudden_death {
            Some(winner) if winner == state.side => 2.0 * self.stakes.worth[at],
            _ if game.sites[at].cells.len() > 1 => 0.5 * self.stakes.seizure[at],
            _ => self.stakes.seizure[at],
        };
        let (task, field) = (self.tasks.of[usize::from(lead)], self.tasks.field(lead));
        let in_the_way =
            field[usize::from(cell)] < field[usize::from(from)] || matches!(task.duty, Duty::Guard | Duty::Fight);
        let progress = if in_the_way { self.weights.shove * task.pull } else { 0.0 };
        let at_exit = matches!(task.mark, Some(Destination::Exit(_)))
            && task.duty != Duty::Leave
            && field[usize::from(cell)] <= 2;
        let call = self
            .stakes
            .calls
            .iter()
            .filter(|_| at_exit && self.stakes.moves[0] <= 2)
            .find(|call| Some(call.mark) == task.mark && call.duty == task.duty);
        progress + game.sites_at(cell).map(stake).sum::<f32>() + call.map_or(0.0, |call| 0.2 * call.rate * call.need)
    }

    /// The worth of an attack, and whether it is in the last column; `None` if it is not allowed.
    /// `lead` is what a loss would cost the lead, and what [`Self::ground`] gave for it.
    #[inline]
    pub fn attack(
        &self,
        state: &MarginState,
        target: UnitId,
        assault: Assault,
        lead: Option<(f32, f32)>,
        trapped: bool,
    ) -> Option<(f32, bool)> {
        let (game, foe) = (self.game, state.unit(target));
        let column = game.weigh(assault, foe.strength, foe.cell)?.column;
        let chances = &game.tables().chances;
        let trapped = trapped || game.piece(target).movement == 0;
        let (lost, emptied) = chances[column].harm(foe.strength.into(), step(game, state, target), trapped);
        // An idle enemy may yet be a friend.
        let gain = if foe.idle { 0.0 } else { lost };
        let (risk, ground) = lead.unwrap_or((0.0, 0.1));
        Some((
            self.stakes.leverage * (gain - self.weights.thrift * chances[column].lead_loss * risk) + emptied * ground,
            column + 1 == chances.len(),
        ))
    }
}
