//! The booklet's figures. Positions, costs and odds are the engine's own.

use serde_json::{Value, json};

use super::MarginKit;
use crate::base::{Dir, Hex, Hexside};
use crate::model::{Board, Unit};
use crate::parts::{Arrow, ArrowKind, Block, CounterFace, Figure, Flag, HexMark, Look, MapView, Text};
use crate::play::{Game, Placed};
use crate::systems::margin::bots::MarginBots;
use crate::systems::margin::explain::{Example, Stride};
use crate::systems::shared::{CombatResult, effect_word};

impl MarginKit<'_> {
    /// Each figure by its name in Markdown, and the facts of the worked example.
    pub(super) fn figures(self, game: &MarginBots) -> (Vec<(&'static str, Vec<Block>)>, Value) {
        let board = self.scenario.board.as_ref();
        let example = board.zip(game.example());
        let figures = [
            ("counter-key", self.counter_key()),
            ("faces", self.faces()),
            ("markers", Some(self.marker_figure())),
            ("move", board.and_then(|board| self.move_figure(game, board))),
            ("zone", board.and_then(|board| self.zone_figure(game, board))),
            ("example", example.as_ref().map(|(board, example)| self.example_figure(board, example))),
        ];
        let facts = example.map_or(Value::Null, |(board, example)| self.example_facts(board, &example));
        (figures.map(|(name, figure)| (name, figure.into_iter().collect())).into(), facts)
    }

    /// The unit that shows the most fields, with each named.
    fn counter_key(self) -> Option<Block> {
        let units = self.scenario.roster.units.iter().zip(&self.rules.units);
        let (unit, _) = units.min_by_key(|(unit, rule)| (unit.group.is_some(), rule.range < 2, rule.movement == 0))?;
        let face = CounterFace::unit(self.scenario, unit, Look::Full);
        let shown = |field: &&str| face.fields.get(*field).is_some_and(|text| !text.is_empty());
        let fields = ["name", "symbol", "setup", "strength", "range", "move"].into_iter().filter(shown);
        let words = fields.map(|field| (field.to_owned(), self.say(&format!("key_{field}")))).collect();
        Some(Block::Figure(Figure::CounterKey(Box::new(face), words), Text::default()))
    }

    /// One counter in each state that this game has.
    fn faces(self) -> Option<Block> {
        let (scenario, mut faces) = (self.scenario, Vec::new());
        let front = |unit: &Unit| CounterFace::unit(scenario, unit, Look::Full);
        if let Some(unit) = scenario.roster.units.iter().find(|unit| unit.reduced.is_some()) {
            faces.push((front(unit), self.say("face_full")));
            faces.push((CounterFace::unit(scenario, unit, Look::Reduced), self.say("face_reduced")));
        }
        let first_of = |group: &String| scenario.roster.units.iter().find(|unit| unit.group.as_ref() == Some(group));
        let waiting = scenario.schedule.waiting.iter().filter_map(|group| first_of(&group.group)).map(front);
        faces.extend(
            waiting
                .filter(|face| face.flag == Some(Flag::Waiting))
                .take(1)
                .map(|face| (face, self.say("face_waiting"))),
        );
        if let Some((unit, to)) =
            scenario.schedule.defections.iter().find_map(|group| Some((first_of(&group.group)?, group.to)))
        {
            faces.push((front(unit), self.say("face_wavering")));
            faces.push((CounterFace::unit_for(scenario, unit, Look::Full, to), self.say("face_defected")));
        }
        (!faces.is_empty()).then(|| Block::Figure(Figure::Counters(faces), Text::default()))
    }

    fn marker_figure(self) -> Block {
        let mut faces = Vec::new();
        for marker in self.markers() {
            let back = marker.back.filter(|back| back.fields.get("name") != marker.front.fields.get("name"));
            let is_control = marker.front.color.is_some();
            let caption = if is_control { self.say("face_control") } else { String::new() };
            faces.extend([marker.front].into_iter().chain(back).map(|face| (face, caption.clone())));
        }
        Block::Figure(Figure::Counters(faces), Text::default())
    }

    /// An opening move of the first side that pays as many different costs as any does, in the fewest rows.
    fn move_figure(self, game: &MarginBots, board: &Board) -> Option<Block> {
        /// Enough to find a good example, and quick on any map.
        const UNITS_TRIED: usize = 12;
        const HEXES_AWAY: i32 = 3;
        let (state, units) = (game.start(), &self.scenario.roster.units);
        let position = game.position(&state);
        let free = |placed: &&Placed| placed.owner == self.rules.first && units[placed.unit].group.is_none();
        let mut routes = Vec::new();
        for placed in position.units.iter().filter(free).take(UNITS_TRIED) {
            let Hex { col, row } = placed.hex;
            let near = (-HEXES_AWAY..=HEXES_AWAY)
                .flat_map(|x| (-HEXES_AWAY..=HEXES_AWAY).map(move |y| Hex { col: col + x, row: row + y }));
            let empty =
                near.filter(|&hex| board.terrain(hex).is_some() && position.units.iter().all(|other| other.hex != hex));
            routes.extend(empty.filter_map(|hex| Some((placed, game.route(&state, placed.unit, hex)?))));
        }
        let (placed, route) = routes.into_iter().min_by_key(|(placed, route)| {
            let mut costs: Vec<_> = route.iter().map(|stride| (stride.terrain, stride.path, stride.hexside)).collect();
            costs.sort_unstable();
            costs.dedup();
            let crowd =
                position.units.iter().filter(|other| route.iter().any(|stride| stride.hex == other.hex)).count();
            let rows = route.iter().map(|stride| stride.hex.row.abs_diff(placed.hex.row)).max();
            (crowd, std::cmp::Reverse(costs.len()), rows, std::cmp::Reverse(route.len()))
        })?;
        let color = self.scenario.side(placed.owner).color;
        let hexes = [placed.hex].into_iter().chain(route.iter().map(|stride| stride.hex)).collect();
        let arrow = Arrow { kind: ArrowKind::Move, hexes, color };
        let mut view = self.view(board, &position, &arrow.hexes);
        let cost = |stride: &Stride| Some((stride.terrain + stride.hexside).to_string());
        view.marks =
            route.iter().map(|stride| HexMark { hex: stride.hex, color, weight: None, text: cost(stride) }).collect();
        view.arrows.push(arrow);
        let stride = |stride: &Stride| {
            let ground = stride.path.map(|kind| &board.path_kinds[kind]).or(board.terrain(stride.hex));
            json!({ "hex": board.grid.name(stride.hex), "ground": ground.map(|kind| &kind.name), "cost": stride.terrain, "hexside": stride.hexside })
        };
        let facts = json!({
            "unit": units[placed.unit].name,
            "points": self.rules.units[placed.unit].movement,
            "strides": route.iter().map(stride).collect::<Vec<_>>(),
        });
        Some(Block::Figure(Figure::Map(view), self.fill("move_caption", facts).into()))
    }

    /// A unit alone with its zone: one that something cuts short, if any is.
    fn zone_figure(self, game: &MarginBots, board: &Board) -> Option<Block> {
        let mut position = game.position(&game.start());
        let inland = |hex: Hex| Dir::ALL.iter().all(|&dir| board.terrain(board.grid.neighbour(hex, dir)).is_some());
        // An objective has an outline of its own, which would be taken for part of the zone.
        let prizes = self.scenario.objectives.iter().flat_map(|objective| &objective.hexes);
        let cluttered = |hex: Hex| prizes.clone().any(|&prize| board.grid.distance(hex, prize) <= 2);
        let placed = position
            .units
            .iter()
            .min_by_key(|placed| (!inland(placed.hex), cluttered(placed.hex), game.zone(placed.hex).len().abs_diff(4)))?
            .clone();
        let (zone, color) = (game.zone(placed.hex), self.scenario.side(placed.owner).color);
        let facts = json!({ "unit": self.scenario.roster.units[placed.unit].name, "count": zone.len(), "cut": inland(placed.hex) && zone.len() < 6 });
        position.units = vec![placed.clone()];
        let mut view = self.view(board, &position, &[placed.hex]);
        view.marks = zone.into_iter().map(|hex| HexMark { hex, color, weight: None, text: None }).collect();
        Some(Block::Figure(Figure::Map(view), self.fill("zone_caption", facts).into()))
    }

    fn example_figure(self, board: &Board, example: &Example) -> Block {
        let (color, target) = (self.scenario.side(example.side).color, defender(example).hex);
        let attack = |(_, start, route): &(usize, Hex, Vec<Stride>)| Arrow {
            kind: ArrowKind::Attack,
            hexes: vec![end_of(*start, route), target],
            color,
        };
        let arrows: Vec<Arrow> = example.moves.iter().map(attack).collect();
        let mut position = example.before.clone();
        for placed in &mut position.units {
            if let Some((_, start, route)) = example.moves.iter().find(|(unit, ..)| *unit == placed.unit) {
                placed.hex = end_of(*start, route);
            }
        }
        let shown: Vec<Hex> = arrows.iter().flat_map(|arrow| arrow.hexes.clone()).collect();
        Block::Figure(
            Figure::Map(MapView { arrows, ..self.view(board, &position, &shown) }),
            self.say("example_caption").into(),
        )
    }

    fn example_facts(self, board: &Board, example: &Example) -> Value {
        let (combat, odds, units) = (&self.rules.combat, &example.assessment, &self.scenario.roster.units);
        let target = defender(example);
        let attacker = |&unit: &usize| {
            let (_, start, route) = example.moves.iter().find(|(moved, ..)| *moved == unit)?;
            let placed = example.before.units.iter().find(|placed| placed.unit == unit)?;
            let (hex, reduced) = (end_of(*start, route), units[unit].reduced.filter(|_| placed.steps_lost > 0));
            let between = board.grid.direction(hex, target.hex).map(|dir| Hexside { hex, dir });
            let mut crossings = board.edges.iter().filter(|edge| self.ground.edges[edge.kind].crossing);
            let crossing = between.and_then(|side| {
                crossings.find(|edge| edge.sides.contains(&side) || edge.sides.contains(&board.grid.across(side)))
            });
            Some(json!({
                "name": units[unit].name,
                "crossing": crossing.map(|edge| &board.edge_kinds[edge.kind].name),
                "strength": reduced.or(units[unit].strength),
                "hex": board.grid.name(hex),
                "leads": example.attackers[0] == unit,
                "fires": board.grid.distance(hex, target.hex) > 1,
            }))
        };
        // The roll whose result shows the most of the rules.
        let lessons =
            [CombatResult::DefenderLoss, CombatResult::Retreat, CombatResult::Exchange, CombatResult::Eliminated];
        let rank = |die: &u32| {
            lessons.iter().position(|&effect| effect == combat.effect(odds.column, *die)).unwrap_or(lessons.len())
        };
        let die = (1..=combat.rows.len() as u32).min_by_key(rank).unwrap_or(1);
        let effect = combat.effect(odds.column, die);
        json!({
            "turn": example.turn,
            "side": self.side_name(example.side),
            "attackers": example.attackers.iter().filter_map(attacker).collect::<Vec<_>>(),
            "defender": { "name": units[target.unit].name, "hex": board.grid.name(target.hex) },
            "terrain": board.terrain(target.hex).map(|kind| &kind.name),
            "attack": odds.attack,
            "defence": odds.defence,
            "doubled": odds.doubled,
            "base": combat.columns[odds.base].to_string(),
            "terrain_cover": odds.terrain_cover,
            "hexside_cover": odds.hexside_cover,
            "flank": odds.flank,
            "column": combat.columns[odds.column].to_string(),
            "die": die,
            "code": self.effect_code(effect),
            "effect": effect_word(effect),
            "steps": 1 + u32::from(units[target.unit].reduced.is_some() && target.steps_lost == 0),
            "meaning": self.say(&format!("effect_{}", effect_word(effect))),
        })
    }
}

fn defender(example: &Example) -> &Placed {
    let placed = example.before.units.iter().find(|placed| placed.unit == example.defender);
    placed.expect("the engine attacks only units on the map")
}

fn end_of(start: Hex, route: &[Stride]) -> Hex {
    route.last().map_or(start, |stride| stride.hex)
}
