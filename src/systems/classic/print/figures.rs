//! The booklet's figures and its worked combat. Positions, costs and odds are the engine's own.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::phrases::Phrases;
use crate::base::{Color, Hex, Hexside};
use crate::model::{Board, Unit};
use crate::parts::{Arrow, ArrowKind, Block, Counter, CounterFace, Figure, HexMark, Look, MapView, Repeated, Text};
use crate::play::{Game, MatchSpec, Playout, Skill};
use crate::systems::classic::bots::ClassicBots;
use crate::systems::classic::engine::{Appraisal, ClassicAction, ClassicState, Engagement, UnitIndex};
use crate::systems::classic::rules::{Casualties, CrtResult, GRAINS, PhaseKind, Requirement, Twelfths};
use crate::systems::shared::Components;
use crate::systems::shared::hex::{HexId, Reach};

/// Moments of a simulated game that show the rules well.
#[derive(Default)]
pub struct Glimpses {
    /// A unit about to move.
    march: Option<(i32, ClassicState, UnitIndex)>,
    /// An attack about to be made.
    attack: Option<(i32, ClassicState, Engagement)>,
}

impl Glimpses {
    /// Watches the start of a game between two planners.
    pub fn find(bots: &ClassicBots) -> Self {
        /// Enough to find good examples, and quick in any game.
        const ACTIONS: usize = 600;
        const CROWD: usize = 500;
        let (mut playout, mut found) =
            (Playout::new(bots, &MatchSpec::between([Skill::Planner; 2], 1, 0)), Self::default());
        for _ in 0..if bots.worth.len() <= CROWD { ACTIONS } else { 0 } {
            let Some(action) = playout.choose() else { break };
            let state = &playout.state;
            match action {
                ClassicAction::Move(unit, _)
                    if state.unit(unit).cell != bots.void() && bots.phase(state).path.is_none() =>
                {
                    let merit = march_merit(bots, state, unit);
                    if found.march.as_ref().is_none_or(|best| merit > best.0) {
                        found.march = Some((merit, state.clone(), unit));
                    }
                }
                ClassicAction::Resolve => {
                    let (fight, odds) = (&state.forming, bots.appraisal_of(state, &state.forming));
                    let is_plain = |&unit: &UnitIndex| {
                        bots.attack_of(state, unit)
                            == i64::from(bots.rule(unit).attack[usize::from(state.unit(unit).lost)]) * GRAINS
                    };
                    let is_sheltered = fight.hexes.iter().any(|&hex| {
                        bots.theatre.protection[usize::from(hex)].iter().any(|it| it.multiply != Twelfths::ONE)
                    });
                    let merit = 2 * i32::from(odds.cover != 0 || odds.modifier != 0 || is_sheltered)
                        - 2 * fight.attackers.len().abs_diff(3) as i32
                        + 4 * i32::from(fight.hexes.len() == 1 && fight.attackers.iter().all(is_plain))
                        + i32::from(
                            fight
                                .attackers
                                .iter()
                                .any(|&unit| !bots.theatre.touches(state.unit(unit).cell, fight.hexes[0])),
                        )
                        - fight
                            .attackers
                            .iter()
                            .map(|&unit| state.stack(state.unit(unit).cell).count() as i32 - 1)
                            .sum::<i32>()
                        - 20 * i32::from(looks_decisive(bots, state, fight))
                        - 10 * i32::from(cornered(bots, state, fight).next().is_some());
                    if odds.column.is_some() && found.attack.as_ref().is_none_or(|best| merit > best.0) {
                        found.attack = Some((merit, state.clone(), fight.clone()));
                    }
                }
                _ => {}
            }
            playout.apply(action);
        }
        found
    }
}

/// The hexes that a unit can reach, each with the parts of a point that it spends.
fn spending(bots: &ClassicBots, state: &ClassicState, unit: UnitIndex) -> Vec<(HexId, u32)> {
    let (Ok(start), mut reach) = (bots.setting_out(state, unit), Reach::default()) else { return Vec::new() };
    bots.reach(state, unit, start, &mut reach);
    let mut cells: Vec<_> =
        reach.cells().iter().filter_map(|&cell| Some((cell, u32::from(start.points - reach.left(cell)?)))).collect();
    cells.sort_unstable();
    cells.dedup();
    cells.retain(|&(cell, spent)| cell != start.cell && spent > 0 && state.at(cell).side.is_none());
    cells
}

/// A good move to show fits a small figure, and meets a zone of control and more than one cost.
fn march_merit(bots: &ClassicBots, state: &ClassicState, unit: UnitIndex) -> i32 {
    let (cells, trooper) = (spending(bots, state, unit), state.unit(unit));
    let near = cells.iter().filter(|it| bots.theatre.map.distance(it.0, trooper.cell) <= 2);
    let zoned = near.clone().filter(|it| state.is_zoned(trooper.owner, it.0)).count();
    let uneven =
        near.clone().any(|it| it.1 != bots.theatre.map.distance(it.0, trooper.cell) * bots.parts(Twelfths::ONE));
    near.count() as i32 + 2 * zoned.min(3) as i32 + 4 * i32::from(uneven)
        - 20 * i32::from(state.is_zoned(trooper.owner, trooper.cell))
}

/// Whether a fighter stands in an objective that a win names. With other units left out, the game would look won.
fn looks_decisive(bots: &ClassicBots, state: &ClassicState, fight: &Engagement) -> bool {
    let named = bots.rules.victory.wins.iter().flat_map(|win| &win.needs).flat_map(|need| match *need {
        Requirement::Between(at, ..) => &bots.rules.counts[at].objectives[..],
        Requirement::InForce(..) => &[],
    });
    let mut cells = named.flat_map(|&objective| &bots.theatre.objectives[objective]);
    cells.any(|&cell| fighters(state, fight).any(|unit| state.unit(unit).cell == cell))
}

/// The roll whose result shows the most of the rules, with that result.
fn telling_roll<'a>(bots: &'a ClassicBots, odds: &Appraisal) -> Option<(u32, &'a CrtResult)> {
    let (crt, column) = (&bots.rules.crt, odds.column?);
    let each = crt.totals().map(|roll| (roll, &crt.results[crt.result(column, roll as i32 + odds.modifier)]));
    each.min_by_key(|(_, it)| (it.defender.retreats == 0, it.defender.loses == Casualties::Steps(0)))
}

/// The defenders that the telling roll only tells to retreat, and that suffer because they have no route.
fn cornered<'a>(
    bots: &ClassicBots,
    state: &'a ClassicState,
    fight: &'a Engagement,
) -> impl Iterator<Item = UnitIndex> + use<'a> {
    let (mut after, roll) = (state.clone(), telling_roll(bots, &bots.appraisal_of(state, fight)));
    if let Some((roll, _)) = roll.filter(|(_, it)| it.defender.loses == Casualties::Steps(0)) {
        for action in [ClassicAction::Resolve, ClassicAction::Die(roll as u8)] {
            if bots.allows(&after, action).is_ok() {
                bots.apply(&mut after, action, &mut ());
            }
        }
    }
    let defenders = fight.hexes.iter().flat_map(|&hex| state.stack(hex));
    defenders.filter(move |&unit| after.unit(unit).lost > state.unit(unit).lost)
}

/// The attackers of a fight, and then its defenders.
fn fighters<'a>(state: &'a ClassicState, fight: &'a Engagement) -> impl Iterator<Item = UnitIndex> + 'a {
    fight.attackers.iter().copied().chain(fight.hexes.iter().flat_map(|&hex| state.stack(hex)))
}

/// What the figures are made from.
#[derive(Clone, Copy)]
pub struct Illustrator<'a> {
    pub bots: &'a ClassicBots,
    pub phrases: Phrases<'a>,
    pub components: Components<'a>,
    pub board: &'a Board,
}

impl Illustrator<'_> {
    fn hex(self, cell: HexId) -> Hex {
        self.bots.theatre.map.hex(cell)
    }

    /// The unit that shows the most fields, with each named.
    pub fn counter_key(self) -> Option<Block> {
        let (scenario, rules) = (self.components.scenario, &self.bots.rules.armies.units);
        let (unit, _) = scenario.roster.units.iter().zip(rules).min_by_key(|(unit, it)| {
            (scenario.printed_start(unit).is_none(), unit.group.is_some(), it.range < 2, unit.hex.is_none())
        })?;
        let face = CounterFace::unit(scenario, unit, Look::Full);
        let is_shown = |field: &&str| face.fields.get(*field).is_some_and(|text| !text.is_empty());
        let foot: &[&str] = if is_shown(&"factors") { &["factors", "range"] } else { &["strength", "range", "move"] };
        let fields = ["name", "symbol", "setup"].into_iter().chain(foot.iter().copied()).filter(is_shown);
        let say = |field: &str| self.phrases.fill(&format!("key.{field}"), json!({ "several": !scenario.is_alone() }));
        let words = fields.map(|field| (field.to_owned(), say(field))).collect();
        Some(Block::Figure(Figure::CounterKey(Box::new(face), words), Text::default()))
    }

    /// Both sides of a unit of two steps, and one unit of each type.
    pub fn faces(self) -> Option<Block> {
        let (scenario, mut faces) = (self.components.scenario, Vec::new());
        let face = |unit: &Unit, look| CounterFace::unit(scenario, unit, look);
        for troop in &scenario.troops {
            let unit = scenario.roster.units.iter().find(|unit| unit.troop.as_ref() == Some(&troop.id));
            faces.extend(unit.map(|unit| (face(unit, Look::Full), troop.name.clone())));
        }
        let reduced = scenario.roster.units.iter().find(|unit| unit.has_two_steps());
        faces.extend(reduced.map(|unit| (face(unit, Look::Reduced), self.components.say("face_reduced"))));
        (!faces.is_empty()).then(|| Block::Figure(Figure::Counters(faces), Text::default()))
    }

    /// Each marker, and its back where that differs.
    pub fn markers(self, markers: &[Counter]) -> Block {
        let faces = markers
            .iter()
            .flat_map(|marker| [Some(&marker.front), marker.back.as_ref().filter(|back| **back != marker.front)]);
        let faces =
            faces.flatten().filter(|face| face.fields.get("value").is_none_or(|value| value == "×1" || value == "+1"));
        Block::Figure(Figure::Counters(faces.map(|face| (face.clone(), String::new())).collect()), Text::default())
    }

    /// What it costs a unit to reach each hex near it.
    pub fn march(self, glimpses: &Glimpses) -> Option<Block> {
        let (bots, (_, state, unit)) = (self.bots, glimpses.march.as_ref()?);
        let (trooper, cells) = (state.unit(*unit), spending(bots, state, *unit));
        let Hex { col, row } = self.hex(trooper.cell);
        let corners = [-2, 2].map(|by| Hex {
            col: (col + by).clamp(0, self.board.grid.cols - 1),
            row: (row + by).clamp(0, self.board.grid.rows - 1),
        });
        let mut view = self.components.view(self.board, &bots.position(state), &corners);
        let is_shown = |hex: Hex| {
            view.area.is_some_and(|(a, b)| (a.col..=b.col).contains(&hex.col) && (a.row..=b.row).contains(&hex.row))
        };
        let color = self.components.scenario.side(trooper.owner).color;
        let mark = |&(cell, spent): &(HexId, u32)| HexMark {
            hex: self.hex(cell),
            color,
            // An outline would hide what lies along the hexsides.
            weight: Some(0.0),
            text: Some(Twelfths(spent * bots.theatre.part.0).to_string()),
        };
        view.marks = cells.iter().filter(|it| is_shown(self.hex(it.0))).map(mark).collect();
        let points = Twelfths(u32::from(bots.setting_out(state, *unit).ok()?.points) * bots.theatre.part.0);
        let facts =
            json!({ "name": bots.row(*unit).name, "hex": bots.theatre.map.name(trooper.cell), "points": points });
        let is_telling = !view.marks.is_empty() && bots.phase(state).kind == PhaseKind::Move;
        view.marks.push(HexMark { hex: self.hex(trooper.cell), color, weight: None, text: None });
        is_telling.then(|| Block::Figure(Figure::Map(view), self.phrases.fill("move_caption", facts).into()))
    }

    /// A unit alone with its zone: one that something cuts short, if any is.
    pub fn zone(self, glimpses: &Glimpses) -> Option<Block> {
        let (bots, start) = (self.bots, self.bots.start());
        let mut position = bots.position(glimpses.march.as_ref().map_or(&start, |it| &it.1));
        let theatre = &bots.theatre;
        let rank = |cell: HexId| {
            let is_cluttered = theatre.objectives.iter().flatten().any(|&prize| theatre.map.distance(cell, prize) <= 2);
            let is_on_rim = |cell: &HexId| theatre.map.around[usize::from(*cell)].contains(&bots.void());
            (
                is_on_rim(&cell),
                is_cluttered,
                // The rim has the marks of entries and of supply.
                theatre.map.around[usize::from(cell)].iter().any(is_on_rim),
                theatre.zone_ways[usize::from(cell)].count_ones().abs_diff(4),
            )
        };
        let is_pale = |side| self.components.scenario.side(side).color.contrast(Color::WHITE) < 3.0;
        let placed = position
            .units
            .iter()
            .filter(|it| bots.rules.armies.units[it.unit].has_zoc)
            .min_by_key(|it| (rank(theatre.map.cell(it.hex)), is_pale(it.owner)))?
            .clone();
        let (cell, color) =
            (usize::from(theatre.map.cell(placed.hex)), self.components.scenario.side(placed.owner).color);
        position.units = vec![placed.clone()];
        let mut view = self.components.view(self.board, &position, &[placed.hex]);
        let zone = (0..6)
            .filter(|dir| theatre.zone_ways[cell] >> dir & 1 == 1)
            .map(|dir| self.hex(theatre.map.around[cell][dir]));
        view.marks = zone.map(|hex| HexMark { hex, color, weight: None, text: None }).collect();
        let facts = json!({ "count": view.marks.len() });
        Some(Block::Figure(Figure::Map(view), self.phrases.fill("zone_caption", facts).into()))
    }

    /// The names of the ground that shifts an attack by `cover`; none unless their shifts add up to just that.
    fn covering(self, state: &ClassicState, fight: &Engagement, cover: i32) -> Vec<String> {
        let (bots, board, ground) = (self.bots, self.board, &self.bots.rules.ground);
        let &[target] = &fight.hexes[..] else { return Vec::new() };
        let (hex, mut kinds) = (self.hex(target), Vec::new());
        let in_hex = bots.theatre.protection[usize::from(target)][bots.phase(state).side.enemy().index()].cover;
        if in_hex == cover || in_hex != 0 && bots.rules.fights.terrain_adds {
            let terrain = board.grid.index(hex).and_then(|index| board.cells[index]);
            kinds.extend(terrain.map(|kind| (&board.terrains[kind], &ground.terrains[kind])));
            let sites = board.sites.iter().filter(|site| site.hex == hex);
            kinds.extend(sites.map(|site| (&board.site_kinds[site.kind], &ground.sites[site.kind])));
        }
        if in_hex != cover {
            let from: Vec<Hex> = fight.attackers.iter().map(|&unit| self.hex(state.unit(unit).cell)).collect();
            let is_crossed = |side: &Hexside| {
                let far = board.grid.across(*side).hex;
                side.hex == hex && from.contains(&far) || far == hex && from.contains(&side.hex)
            };
            let edges = board.edges.iter().filter(|edge| edge.sides.iter().any(is_crossed));
            kinds.extend(edges.map(|edge| (&board.edge_kinds[edge.kind], &ground.edges[edge.kind])));
        }
        let shifts: BTreeMap<&String, i32> =
            kinds.iter().map(|(kind, rule)| (&kind.name, rule.protection.cover)).filter(|it| it.1 != 0).collect();
        if shifts.values().sum::<i32>() == cover { shifts.into_keys().cloned().collect() } else { Vec::new() }
    }

    /// The worked combat: its figure, and its facts.
    pub fn example(self, glimpses: &Glimpses) -> Option<(Block, Value)> {
        let (bots, (_, state, fight)) = (self.bots, glimpses.attack.as_ref()?);
        let (side, crt, cell) = (bots.phase(state).side, &bots.rules.crt, |unit: UnitIndex| state.unit(unit).cell);
        let color = self.components.scenario.side(side).color;
        let arrow = |&(unit, hex): &(UnitIndex, HexId)| Arrow {
            kind: ArrowKind::Attack,
            hexes: vec![self.hex(cell(unit)), self.hex(hex)],
            color,
        };
        let arrows: Vec<Arrow> = bots.joinings(state, fight).iter().map(arrow).collect();
        let shown: Vec<Hex> = arrows.iter().flat_map(|arrow| arrow.hexes.clone()).collect();
        let mut position = bots.position(state);
        position.units.retain(|placed| fighters(state, fight).any(|unit| usize::from(unit) == placed.unit));
        let view = MapView { arrows, repeats: Repeated::All, ..self.components.view(self.board, &position, &shown) };
        let odds = bots.appraisal_of(state, fight);
        let Appraisal { attack, defence, base, cover, shift, modifier, column } = odds;
        let (base, column) = (base?, column?);
        let (roll, outcome) = telling_roll(bots, &odds)?;
        let figure = |grains: i64| Twelfths((grains * 12 / GRAINS) as u32);
        let attacker = |&unit: &UnitIndex| json!({ "name": bots.row(unit).name, "strength": figure(bots.attack_of(state, unit)), "bombards": !bots.theatre.touches(cell(unit), fight.hexes[0]) });
        let defenders = || fight.hexes.iter().flat_map(|&hex| state.stack(hex));
        let facts = json!({
            "turn": state.turn,
            "side": self.phrases.side(side),
            "attackers": fight.attackers.iter().map(attacker).collect::<Value>(),
            "defenders": self.phrases.all_of(defenders().map(|unit| bots.row(unit).name.as_str())),
            "hexes": self.phrases.all_of(fight.hexes.iter().map(|&hex| bots.theatre.map.name(hex))),
            "attack": figure(attack),
            "plain_defence": figure(defenders().map(|unit| bots.defence_of(state, unit)).sum()),
            "defence": figure(defence),
            "base": crt.heads[base],
            "cover": cover,
            "covering": self.covering(state, fight, cover),
            "shift": shift,
            "column": crt.heads[column],
            "roll": roll,
            "modifier": modifier,
            "code": outcome.code,
            "meaning": self.phrases.result(outcome),
            "cornered": self.phrases.all_of(cornered(bots, state, fight).map(|unit| bots.row(unit).name.as_str())),
        });
        let attackers = self.phrases.all_of(fight.attackers.iter().map(|&unit| bots.row(unit).name.as_str()));
        let caption =
            self.phrases.fill("example_caption", json!({ "attackers": attackers, "defenders": facts["defenders"] }));
        Some((Block::Figure(Figure::Map(view), caption.into()), facts))
    }
}
