//! Small games with every rule drawn at random.

use super::*;
use crate::base::{Rng, parallel};
use crate::play::conformance::{can_be_clicked, varied};
use crate::play::{DynGame, MatchSpec, SIDES, Skill};
use crate::source::testing::rounds;

/// The keys of a game. Each `(a|b)` is one of its choices, and a line after `?` is there in half the games.
const RULES: &str = "
rules = { first = '(red|blue)', one_hex = (true|false), rounding = '(keep|down|up)', stacking = (1|1|2|3) }
zoc = { (locked = true|zone_to_zone = true|stop = true|stop = false, zone_to_zone = true, enter = 1, leave = '1/2') }
arrivals = { may_wait = (true|false), blocked = '(nearest|wait)', into_zoc = (true|false), cost = (0|1|2) }
bombard = { in_zoc = (true|false), may_retreat = (true|false) }
advance = { units = '(stack|one|none)', along_retreat = (true|false), defender = (true|false) }
retreat = { chosen_by = '(owner|winner)', zoc = '(bars|unless-friend|ignored)', friends = '(pass|block|push)', \
trapped = '(eliminated|loses-steps)', pushed_may_attack = (true|false) }
supply = { zoc = '(bars|unless-friend|ignored)', (attack = '1/2'|move = '1/2', enemy_shift = 1|no_attacks = true)\
(|, range = 3|, range = 1, paths = 'railway') }
victory = { judge = '(difference|ratio|total)', control = '(passing|standing)' }
result.A = { attacker_loses = (0|1|'all'), attacker_retreats = (0|1|2) }
result.B = { attacker_loses = (0|1|'match'), defender_loses = (1|'all'), attacker_retreats = (0|1), defender_retreats = (0|1) }
result.C = { defender_loses = (0|0|1|2), defender_retreats = (1|2|3) }
troop.armour = { class = 'tracked', zoc = (true|true|false) }
troop.leader = { stacks_free = (true|false), zoc = (true|false) }
terrain.woods = { cost = (2|'all'|{ foot = 1, tracked = 3 }), (cover = 1|doubles = true|roll = -1), blocks_sight = (true|false), blocks_zoc = (true|false) }
terrain.marsh.cost = (3|'path'|'closed'|{ foot = 2, tracked = 'closed' })
edge.river = { (closed = true|cost = 'all'|cost = 1, blocks_zoc = true|cost = 'closed'|cost = 0, one_sided = true) }
path.road.cost = (1|'1/2'|'1/3')
area = { west.hexes = '0101..0105', east.hexes = '0701..0705' }
?condition = [{ id = 'mud', (turns = 2|weather = { turns = [1, 2], on = [1, 2, 3] }|side = 'blue', once = { count = 'losses', at_least = 3 }), \
(one_hex = true|attack = '1/3'|no_attacks = true|move_cap = 0|shift = -1) }]
?points = [{ side = 'red', count = '(kills|exited)', per = '(strength|step|unit)' }, { side = 'blue', count = '(inside|clear)', area = 'west' }]
?win = [{ side = 'red', when = '(at-once|end)', if = [{ count = 'kills', at_least = (2|9) }, { count = 'held' }] }]
?waiting = [{ id = 'late', group = 'late', name = 'Late', from_turn = 1, chance = 40 }]
?defection = [{ id = 'levy', group = 'levy', name = 'Levy', to = 'red', from_turn = 1, chance = 50, idle = (true|false) }]
exit = [{ side = 'red', hexes = ['0701', '0703'] }]
objective = [{ id = 'keep', name = 'Keep', hexes = (['0503']|['0502', '0503']), points = 5, holder = 'blue' }]
map.edge = [{ kind = 'river', hexes = ['0301', '0304'], on = 'left' }]
map.path = [{ kind = 'road', hexes = ['0103', '0703'] }, { kind = 'railway', hexes = ['0102', '0704'] }]
[combat]
(by = 'odds'\ncolumns = ['1:2', '1:1', '2:1']|by = 'difference'\ncolumns = [-2, 0, 3])
(below = 'forbidden'|several_hexes = true|compulsory = 'enemies'|compulsory = 'all'|compulsory = 'all'\nbelow = 'nothing')
declare_first = (true|false)
terrain = '(add|best)'
exchange = '(printed|modified)'
dice = (1|2)
results = ['A A B', 'A B C', '- C C', 'B C DE', 'C DR EX']
[[side]]
id = 'red'
supply = 'west'
phases = ['supply', ('move', 'combat'|'combat', 'move'|'move', 'combat', { do = 'move', types = 'armour' }, 'combat')]
[[side]]
id = 'blue'
supply = 'east'
replacements = { steps = (1|3), saved = (true|false), in_objectives = (true|false) }
phases = ['replace', 'supply', (|{ do = 'move', path = 'railway', limit = 2, exclusive = true }, )'move', 'combat']
";

/// `text` with one of its choices in place of each `(a|b)`.
fn choose(text: &str, rng: &mut Rng) -> String {
    let mut parts = text.split(['(', ')']);
    let mut chosen = parts.next().unwrap().to_owned();
    while let Some((choices, after)) = parts.next().zip(parts.next()) {
        chosen += *rng.choose::<&str>(&choices.split('|').collect::<Vec<_>>());
        chosen += after;
    }
    chosen
}

fn drawn(seed: u64) -> (ClassicBots, String) {
    let mut rng = Rng::new(seed, &[]);
    let lines = choose(RULES, &mut rng);
    let kept =
        lines.lines().filter_map(|line| line.strip_prefix('?').map_or(Some(line), |it| rng.chance(50).then_some(it)));
    let rules = kept.collect::<Vec<_>>().join("\n");
    // Units start in the odd columns, which are never closed to them.
    let grid = choose(&[".(.|w|m)(.|w)(.|.|w|m)(.|w)(.|.|t|m)."; 5].join("/"), &mut rng);
    let mut units = Vec::new();
    for (side, front, rear, group) in [("r", 3, "west", "late"), ("b", 5, "east", "levy")] {
        let figures = "(1|2|4|6|3-1|0-2|4 reduced=2|5 reduced=1 start=reduced) move=(0|2|3|3|5) \
                       (type=infantry|type=armour|type=leader|type=artillery range=2)";
        let places = (1..=5).map(|row| {
            format!(
                "0{front}0{row} {figures}{}",
                if row < 3 && rules.contains(group) { format!(" group={group}") } else { String::new() }
            )
        });
        let others = [format!("- {figures} area={rear}"), format!("- {figures} area={rear} arrives=2")];
        units
            .extend(places.chain(others).enumerate().map(|(at, unit)| choose(&format!("{side}{at} {unit}"), &mut rng)));
    }
    let told = format!("seed {seed}\n{grid}\n{units:#?}\n{rules}");
    let game = try_game(&grid, &units.iter().map(String::as_str).collect::<Vec<_>>(), &rules);
    (game.unwrap_or_else(|errors| panic!("{errors}\n{told}")), told)
}

#[test]
fn play_under_random_rules_never_deadlocks_or_breaks_an_invariant() {
    let play = |seed: usize| {
        let (game, told) = drawn(seed as u64);
        let planners = MatchSpec { seed: 1, index: 0, players: SIDES.map(|side| varied(&game, side, seed as u64)) };
        for spec in [MatchSpec::between([Skill::Random; 2], 1, 0), planners] {
            let summary = game.play_strictly(&spec).unwrap_or_else(|breach| panic!("{breach}\n{told}"));
            assert!(summary.finished, "{told}");
        }
        can_be_clicked(&game, &game.scenario, seed as u64);
        if seed.is_multiple_of(10) {
            Table { state: game.start(), game }.prints("Sequence of play");
        }
    };
    parallel::map(rounds(100).end as usize, play);
}
