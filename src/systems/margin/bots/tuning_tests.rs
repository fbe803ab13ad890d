//! The tournament and the tuner. They take minutes, so they run only when asked for: see docs/benchmarks.md.

use std::sync::Arc;

use super::MarginBots;
use super::planner::MarginPlanner;
use super::search::MarginSearch;
use super::weights::Weights;
use crate::base::Rng;
use crate::model::SideId;
use crate::play::Bot;
use crate::play::contest::{Tunable, paired_share, tune};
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

impl Tunable for MarginBots {
    type Leanings = Weights;

    fn seat(&self, side: SideId, contender: Option<Weights>) -> Box<dyn Bot<Margin> + '_> {
        match contender {
            Some(weights) => Box::new(MarginPlanner::new(self, Arc::default(), weights)),
            None => Box::new(MarginSearch::new(self, side, Arc::default())),
        }
    }

    fn tuned(weights: &mut Weights) -> Vec<&mut f32> {
        vec![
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

    fn scorer(&self) -> SideId {
        self.scenario.counted_for()
    }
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
            shares.push(paired_share(&game, [ours, theirs], 77, pairs));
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

#[test]
#[ignore = "it takes minutes"]
fn tuner() {
    let games: Vec<MarginBots> = built_in().chain((0..DRAWN).map(drawn)).collect();
    let weights = tune(&games, Weights::USUAL, 3_000, 8, 0.1);
    let shares: Vec<f64> =
        games.iter().map(|it| paired_share(it, [Some(weights), Some(Weights::USUAL)], 77, 2_000)).collect();
    println!("{weights:#?}\nwins these shares of pairs against the usual weights: {shares:.3?}");
    assert!(shares.iter().sum::<f64>() >= 0.45 * shares.len() as f64, "tuning has made the planner worse");
}
