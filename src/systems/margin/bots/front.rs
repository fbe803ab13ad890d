//! Where the enemy can go and strike on its next move, and what a unit stands to lose by it.

use super::MarginBots;
use super::tables::Chances;
use crate::systems::margin::engine::{Approach, Assault, Fate, HexId, MarginState, Reach, UnitId, span};
use crate::systems::shared::members;

/// Enemy units are held in blocks of this many, which the compiler works on at once.
const LANES: usize = 8;

/// How many directions each set of them holds.
const HEXES: [u8; 64] = {
    let (mut counts, mut set) = ([0; 64], 0);
    while set < counts.len() {
        counts[set] = set.count_ones() as u8;
        set += 1;
    }
    counts
};

/// A block of enemy units. An unused lane has no strength and no reach.
#[derive(Clone, Copy, Debug)]
struct LaneBlock {
    axes: [[i16; LANES]; 2],
    /// The hexes at which each can strike after a move.
    reach: [i16; LANES],
    /// The CS of each.
    strength: [i16; LANES],
}

impl LaneBlock {
    const UNUSED: Self = Self { axes: [[4_000; LANES]; 2], reach: [0; LANES], strength: [0; LANES] };
}

/// Enemy units of one kind.
#[derive(Clone, Debug, Default)]
struct EnemyForce {
    blocks: Vec<LaneBlock>,
    count: usize,
}

impl EnemyForce {
    fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    fn add(&mut self, axes: [i16; 2], reach: i16, strength: i16) {
        let lane = self.count % LANES;
        if lane == 0 {
            self.blocks.push(LaneBlock::UNUSED);
        }
        let block = &mut self.blocks[self.count / LANES];
        [block.axes[0][lane], block.axes[1][lane]] = axes;
        (block.reach[lane], block.strength[lane], self.count) = (reach, strength, self.count + 1);
    }

    /// Whether any is within `range` of the hex at these axes.
    #[inline]
    fn is_within(&self, [a, b]: [i16; 2], range: i16) -> bool {
        self.blocks.iter().any(|block| {
            (0..LANES).fold(false, |any, lane| any | (span(block.axes[0][lane] - a, block.axes[1][lane] - b) <= range))
        })
    }

    /// The CS that can strike the hex at these axes, as far as a `u16` holds it.
    #[inline]
    fn against(&self, [a, b]: [i16; 2]) -> u16 {
        let mut sums = [0u16; LANES];
        for block in &self.blocks {
            for (lane, sum) in sums.iter_mut().enumerate() {
                let within = -i16::from(span(block.axes[0][lane] - a, block.axes[1][lane] - b) <= block.reach[lane]);
                *sum = sum.saturating_add((block.strength[lane] & within) as u16);
            }
        }
        sums.into_iter().map(u32::from).sum::<u32>().min(u16::MAX.into()) as u16
    }
}

/// The enemy CS that could be brought against a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Pressure {
    survey: u16,
    close: u16,
    guns: u16,
    /// A bit for each neighbour that an enemy could attack from.
    approaches: u8,
}

/// The enemy, as the side to play sees it.
#[derive(Clone, Debug)]
pub struct Front {
    /// The enemy's units on the map.
    pub foes: Vec<UnitId>,
    /// Those that must come close to strike.
    close: EnemyForce,
    guns: EnemyForce,
    chances: Vec<Chances>,
    /// Every cell that some enemy unit can move to.
    reach: Reach,
    /// The CS of a usual enemy unit.
    usual: u16,
    /// For each cell, worked out when first asked for.
    pressure: Vec<Pressure>,
    survey: u16,
}

impl Front {
    /// With no enemy seen.
    pub fn new(game: &MarginBots) -> Self {
        Self {
            foes: Vec::with_capacity(game.pieces.len()),
            close: EnemyForce::default(),
            guns: EnemyForce::default(),
            reach: Reach::default(),
            usual: 0,
            chances: game.tables().chances.clone(),
            pressure: vec![Pressure::default(); game.ground.tiles.len()],
            survey: 0,
        }
    }

    /// Looks at each enemy unit that `matters`. If the enemy never `moves_again`, none is a danger.
    pub fn survey(
        &mut self,
        game: &MarginBots,
        state: &MarginState,
        moves_again: bool,
        matters: impl Fn(HexId) -> bool,
    ) {
        self.survey = self.survey.wrapping_add(1);
        if self.survey == 0 {
            self.pressure.fill(Pressure::default());
            self.survey = 1;
        }
        self.foes.clear();
        self.close.clear();
        self.guns.clear();
        self.reach.clear();
        let (mut total, mut squares) = (0, 0);
        for (unit, counter) in state.roll_call().filter(|(_, it)| it.owner != state.side) {
            let piece = game.piece(unit);
            let fielded = counter.fate == Fate::Fielded;
            let comes = counter.fate == Fate::Pending && piece.arrives <= state.turn + 1;
            if !(fielded || comes) || !matters(counter.cell) {
                continue;
            }
            self.foes.extend(fielded.then_some(unit));
            let axes = game.ground.tile(counter.cell).axes;
            let force = if piece.range > 1 { &mut self.guns } else { &mut self.close };
            if !moves_again || counter.idle {
                force.add(axes, 0, 0);
                continue;
            }
            let movement = if counter.asleep { 0 } else { piece.movement };
            force.add(axes, i16::from(movement) + i16::from(piece.range), counter.strength as i16);
            total += u64::from(counter.strength);
            squares += u64::from(counter.strength).pow(2);
            game.seed_reach(state, unit, &mut self.reach);
        }
        // The stronger units are the ones that attack, so they count for more.
        self.usual = (squares + total / 2).checked_div(total).unwrap_or(0) as u16;
        self.reach.spread(&game.ground.costs, |cell| state.zoned(cell, state.side));
    }

    /// Whether an enemy could move to a cell.
    #[inline]
    pub fn is_open(&self, cell: HexId) -> bool {
        self.reach.left(cell).is_some()
    }

    /// Whether an enemy is within `range` hexes of a cell.
    pub fn is_within(&self, game: &MarginBots, cell: HexId, range: i16) -> bool {
        let axes = game.ground.tile(cell).axes;
        self.close.is_within(axes, range) || self.guns.is_within(axes, range)
    }

    /// The CS that `unit` would expect to lose in `cell` if the enemy did its worst to it, less the
    /// enemy's own losses; and the chance that it would be driven out.
    #[inline]
    pub fn danger(&mut self, game: &MarginBots, state: &MarginState, unit: UnitId, cell: HexId) -> (f32, f32) {
        let Pressure { close, guns, approaches, .. } = self.pressure(game, cell);
        if approaches == 0 && guns == 0 {
            return (0.0, 0.0);
        }
        let (tile, counter) = (game.ground.tile(cell), state.unit(unit));
        let here = if counter.fate == Fate::Fielded { counter.cell } else { game.ground.void };
        let itself: u8 = (0..6).map(|dir| u8::from(game.ground.ways(cell).to[dir] == here) << dir).sum();
        let friends = state.neighbours(cell, counter.owner) & !itself;
        let held = friends | state.neighbours(cell, counter.owner.enemy());
        let (exits, posts) = (tile.open & !held, approaches & !friends);
        let strength =
            (u32::from(HEXES[usize::from(posts & 0x3f)]) * u32::from(self.usual)).min(close.into()) + u32::from(guns);
        let mut assault = Assault::default();
        if tile.sheltered {
            for dir in members(posts.into()) {
                assault = assault.with(0, Approach { close: true, shelter: tile.shelter[dir], firm: true });
            }
        }
        (assault.strength, assault.firm) = (strength, true);
        let Some(attack) = game.weigh(assault, counter.strength, cell) else { return (0.0, 0.0) };
        let trapped = (exits & !beside(posts) == 0) & ((close > self.usual) | (exits == 0));
        let chances = &self.chances[attack.column];
        let (lost, driven) = chances.harm(counter.strength.into(), step(game, state, unit), trapped);
        let price = if posts == 0 { 0.0 } else { chances.lead_loss * 0.5 * f32::from(self.usual) };
        ((lost - price).max(0.0), driven)
    }

    #[inline]
    fn pressure(&mut self, game: &MarginBots, cell: HexId) -> Pressure {
        if self.pressure[usize::from(cell)].survey != self.survey {
            self.pressure[usize::from(cell)] = self.measure(game, cell);
        }
        self.pressure[usize::from(cell)]
    }

    #[inline(never)]
    fn measure(&self, game: &MarginBots, cell: HexId) -> Pressure {
        let (axes, ways) = (game.ground.tile(cell).axes, game.ground.ways(cell).to);
        let approaches = (0..6).map(|dir| u8::from(self.is_open(ways[dir])) << dir).sum();
        let guns = self.guns.against(axes);
        let close = if approaches == 0 && guns == 0 { 0 } else { self.close.against(axes) };
        Pressure { survey: self.survey, close, guns, approaches }
    }
}

/// A set of directions round a hex, with those on either side: what units there would cover.
#[inline]
pub fn beside(dirs: u8) -> u8 {
    (dirs | dirs << 1 | dirs >> 1 | dirs << 5 | dirs >> 5) & 0x3f
}

/// The CS that a unit's next loss would cost it.
#[inline]
pub fn step(game: &MarginBots, state: &MarginState, unit: UnitId) -> f32 {
    let counter = state.unit(unit);
    f32::from(counter.strength - game.piece(unit).reduced.filter(|_| !counter.reduced).unwrap_or(0))
}
