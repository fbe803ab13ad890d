//! The tournament and the tuner. They take minutes, so they run only when asked for: see docs/benchmarks.md.

use std::sync::Arc;

use super::MarginBots;
use super::planner::MarginPlanner;
use super::search::MarginSearch;
use super::weights::Weights;
use crate::base::{Rng, parallel};
use crate::model::SideId;
use crate::play::{Bot, Bots, Game, MatchSpec, Plan, Player, Playout, Skill};
use crate::source::Sources;
use crate::systems::margin::engine::Margin;
use crate::systems::margin::tests::{built_in, load};

/// The planner of the first release: its weights, with everything that it lacked switched off.
pub const FIRST_RELEASE: Weights = Weights {
    zeal: 0.22,
    caution: 0.05,
    exposure: 0.1,
    thrift: 0.6,
    greed: 0.05,
    finality: 0.95,
    vigilance: 0.6,
    screen: 1.25,
    relief: 0.2,
    mass: 3.0,
    guard: 3.2,
    home: 0.8,
    hunt: 0.35,
    rearguard: 0.35,
    shove: 0.9,
    despair: 0.6,
    whim: 0.15,
    sloth: 0.0,
    haul: 0.0,
    haste: 0.0,
    gate: 0.0,
    bulk: 0.0,
    detour: 0.0,
    prudence: 0.0,
    wariness: 0.0,
    abandon: 0.0,
    linger: 0.0,
    flight: 1.0,
    tenacity: 0.0,
    leverage: 0.0,
    shelter: 0.0,
    knee: 1.0,
    constancy: 0.2,
    crowd: 0.4,
    keeps_posts: false,
    keeps_forts: false,
    sudden: true,
};

/// A planner with these weights, or else `search`.
pub type Contender = Option<Weights>;

/// One game's contenders, in the order of the sides.
struct Seating<'a>(&'a MarginBots, [Contender; 2]);

impl Bots for Seating<'_> {
    type Game = Margin;

    fn game(&self) -> &Margin {
        self.0
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        self.0.plans(side)
    }

    fn bot(&self, side: SideId, _: &Player) -> Box<dyn Bot<Margin> + '_> {
        match self.1[side.index()] {
            Some(weights) => Box::new(MarginPlanner::new(self.0, Arc::default(), weights)),
            None => Box::new(MarginSearch::new(self.0, side, Arc::default())),
        }
    }
}

/// How a game between bots that use their own judgement ends for the first side: 1, 0 or −1, and then its margin.
pub fn result(game: &MarginBots, contenders: [Contender; 2], seed: u64, index: u64) -> (i32, i32) {
    let seating = Seating(game, contenders);
    let mut playout = Playout::new(&seating, &MatchSpec::between([Skill::Planner; 2], seed, index));
    while let Some(action) = playout.choose() {
        playout.apply(action);
    }
    let sign = |side: SideId| if side == SideId(0) { 1 } else { -1 };
    let outcome = playout.summary.outcome;
    let winner = outcome.grade.and_then(|grade| game.grades()[grade].winner);
    (winner.map_or(0, sign), sign(game.scenario.counted_for()) * outcome.margin)
}

/// The share of `pairs` that `ours` wins, counting a tie as half. A pair is two games on the same dice with the sides
/// swapped, and is won by the better result, and then by the better margin.
pub fn paired_share(game: &MarginBots, ours: Contender, theirs: Contender, seed: u64, pairs: usize) -> f64 {
    let pair = |index: usize| {
        let [first, second] = [[ours, theirs], [theirs, ours]].map(|seats| result(game, seats, seed, index as u64));
        first.cmp(&second) as i32 + 1
    };
    f64::from(parallel::map(pairs, pair).into_iter().sum::<i32>()) / (2 * pairs) as f64
}

#[test]
#[ignore = "it takes minutes"]
fn tournament() {
    let usual = Some(Weights::USUAL);
    for (name, ours, theirs, pairs) in
        [("planner v first release", usual, Some(FIRST_RELEASE), 2_000), ("search v planner", None, usual, 100)]
    {
        let mut shares = Vec::new();
        for game in built_in() {
            shares.push(paired_share(&game, ours, theirs, 77, pairs));
            println!("{name}, {}: {:.1}% of {pairs} pairs", game.scenario.title, 100.0 * shares[shares.len() - 1]);
        }
        assert!(shares.iter().sum::<f64>() >= 0.7 * shares.len() as f64, "{name}: {shares:?}");
    }
}

/// How many battles drawn at random the tuner plays beside the built-in ones, so that it suits other people's too.
const DRAWN: u64 = 8;

/// A small battle with rough ground, a stream, five objectives and nine units a side.
pub fn drawn(seed: u64) -> MarginBots {
    let mut rng = Rng::new(seed, &[]);
    let mut row =
        || (0..14).map(|_| *rng.choose(&['.', '.', '.', '.', '.', '.', 'w', 'h', 'm', 't'])).collect::<String>();
    let grid = (0..10).map(|_| row()).collect::<Vec<_>>().join("\n");
    let (turns, activations, edge) = (5 + rng.below(4), 4 + rng.below(6), rng.choose(&["stream", "canal", "river"]));
    let mut toml = format!(
        "format = 1\ntitle = 'Drawn {seed}'\nsystem = 'margin'\nunits = 'units.csv'\nturns.count = {turns}\n\
         side = [{{ id = 'red', activations = {activations} }}, {{ id = 'blue', activations = {activations} }}]\n\
         victory = {{ side = 'red', line = 0, grades = {{ win = 1 }} }}\n[map]\ngrid = '''\n{grid}\n'''\n\
         legend = {{ '.' = 'clear', w = 'woods', h = 'hill', m = 'marsh', t = 'town' }}\n\
         [[map.edge]]\nkind = '{edge}'\nhexes = ['0701', '0710']\non = 'left'\n"
    );
    for row in [2, 5, 9] {
        toml += &format!("[[map.edge]]\nkind = 'bridge'\nbetween = ['07{row:02}', '08{row:02}']\n");
    }
    for (at, (col, holder)) in
        [(2, "red"), (5, "red"), (6 + seed % 2 * 3, ["red", "blue"][seed as usize % 2]), (10, "blue"), (13, "blue")]
            .into_iter()
            .enumerate()
    {
        let (row, points) = (1 + rng.below(10), 2 + rng.below(12));
        toml += &format!(
            "[[objective]]\nid = 'o{at}'\nname = 'o'\nhexes = ['{col:02}{row:02}']\npoints = {points}\nholder = '{holder}'\n"
        );
    }
    let mut units = "name,side,type,strength,reduced,hex\n".to_owned();
    for (side, cols, row) in [("red", [3, 4]), ("blue", [11, 12])]
        .into_iter()
        .flat_map(|(side, cols)| (1..10).map(move |row| (side, cols, row)))
    {
        let (troop, strength) =
            (rng.choose(&["infantry", "infantry", "infantry", "cavalry", "artillery"]), 2 + rng.below(5));
        units += &format!("{side}{row},{side},{troop},{strength},{},{:02}{row:02}\n", strength / 2, rng.choose(&cols));
    }
    load(Sources::in_memory("drawn", [("scenario.toml", toml), ("units.csv", units)]))
        .unwrap_or_else(|errors| panic!("{errors}"))
}

const TUNED: usize = 33;

/// Each weight that is tuned.
fn tuned(weights: &mut Weights) -> [&mut f32; TUNED] {
    [
        &mut weights.zeal,
        &mut weights.caution,
        &mut weights.exposure,
        &mut weights.thrift,
        &mut weights.greed,
        &mut weights.finality,
        &mut weights.vigilance,
        &mut weights.screen,
        &mut weights.relief,
        &mut weights.mass,
        &mut weights.guard,
        &mut weights.home,
        &mut weights.hunt,
        &mut weights.rearguard,
        &mut weights.shove,
        &mut weights.despair,
        &mut weights.sloth,
        &mut weights.haul,
        &mut weights.haste,
        &mut weights.gate,
        &mut weights.bulk,
        &mut weights.detour,
        &mut weights.prudence,
        &mut weights.wariness,
        &mut weights.abandon,
        &mut weights.linger,
        &mut weights.flight,
        &mut weights.tenacity,
        &mut weights.leverage,
        &mut weights.shelter,
        &mut weights.knee,
        &mut weights.constancy,
        &mut weights.crowd,
    ]
}

/// Stochastic approximation: each step shakes every weight up or down, plays that against the opposite shake, and
/// moves a little towards the winner.
pub fn tune(games: &[MarginBots], mut weights: Weights, steps: u64) -> Weights {
    const PAIRS: usize = 8;
    const SHAKE: f32 = 0.4;
    let mut rng = Rng::new(steps, &[]);
    for step in 0..steps {
        let signs = [0; TUNED].map(|_| if rng.chance(50) { 1.0 } else { -1.0 });
        let moved = |mut weights: Weights, by: f32| {
            tuned(&mut weights).into_iter().zip(signs).for_each(|(weight, sign)| *weight *= (sign * by).exp());
            weights
        };
        let (up, down) = (moved(weights, SHAKE), moved(weights, -SHAKE));
        let lead: f64 = games.iter().map(|game| paired_share(game, Some(up), Some(down), step, PAIRS) - 0.5).sum();
        let rate = 0.1 * (1.0 - 0.85 * step as f32 / steps as f32);
        weights = moved(weights, rate * lead as f32 / games.len() as f32);
    }
    weights
}

#[test]
#[ignore = "it takes minutes"]
fn tuner() {
    let games: Vec<MarginBots> = built_in().chain((0..DRAWN).map(drawn)).collect();
    let weights = tune(&games, Weights::USUAL, 3_000);
    let shares: Vec<f64> =
        games.iter().map(|it| paired_share(it, Some(weights), Some(Weights::USUAL), 77, 2_000)).collect();
    println!("{weights:#?}\nwins these shares of pairs against the usual weights: {shares:.3?}");
    assert!(shares.iter().sum::<f64>() >= 0.45 * shares.len() as f64, "tuning has made the planner worse");
}
