//! What each kind of terrain, site, path and hexside does to movement and to combat.

use super::keys::{modifier, side};
use super::twelfths::{Twelfths, common_factor};
use crate::base::{limits, suggest};
use crate::model::{Board, Kind, Scenario, SideId};
use crate::source::Entry;
use crate::systems::shared::hex::{EdgeRule, flag, kinds};

/// What it costs one class of mover to enter a hex, or to cross a hexside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepPrice {
    /// The unit's whole move.
    All,
    /// It is entered and left only along a path.
    Path,
    /// It cannot be done.
    Closed,
    /// Movement points.
    #[serde(untagged)]
    Points(Twelfths),
}

/// What a feature does for a defender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Protection {
    /// Columns to the left.
    pub cover: i32,
    /// What the defender's strength is multiplied by.
    pub multiply: Twelfths,
    /// What is added to the roll.
    pub roll: i32,
}

impl Protection {
    /// That of open ground.
    pub const NONE: Self = Self { cover: 0, multiply: Twelfths::ONE, roll: 0 };

    /// The greater of each effect. Any effect is greater than none.
    pub fn best(self, other: Self) -> Self {
        let pick = |a: i32, b: i32, none: i32| {
            if a == none {
                b
            } else if b == none {
                a
            } else {
                a.max(b)
            }
        };
        let multiply = pick(self.multiply.0 as i32, other.multiply.0 as i32, Twelfths::ONE.0 as i32);
        Self {
            cover: pick(self.cover, other.cover, 0),
            multiply: Twelfths(multiply as u32),
            roll: if other.roll.abs() > self.roll.abs() { other.roll } else { self.roll },
        }
    }

    /// The lesser of each effect.
    pub fn least(self, other: Self) -> Self {
        Self {
            cover: if other.cover.abs() < self.cover.abs() { other.cover } else { self.cover },
            multiply: self.multiply.min(other.multiply),
            roll: if other.roll.abs() < self.roll.abs() { other.roll } else { self.roll },
        }
    }

    /// Both effects. A defender who is doubled twice is trebled.
    pub fn plus(self, other: Self) -> Self {
        let multiply = Twelfths((self.multiply.0 + other.multiply.0).saturating_sub(Twelfths::ONE.0));
        Self { cover: self.cover + other.cover, multiply, roll: self.roll + other.roll }
    }
}

/// What a kind of terrain, site, path or hexside does.
#[derive(Clone, Debug, serde::Serialize)]
pub struct GroundKind {
    /// For each class of mover; empty where it has no cost.
    pub prices: Vec<StepPrice>,
    /// For a defender in it or behind it.
    #[serde(flatten)]
    pub protection: Protection,
    /// The only side that it protects.
    #[serde(skip)]
    pub helps: Option<SideId>,
    /// No zone of control reaches into it, or across it.
    pub blocks_zoc: bool,
    /// No bombardment passes over it.
    pub blocks_sight: bool,
    /// A unit that follows this path pays nothing for a hexside.
    pub bridges: bool,
    /// How it lies on a hexside.
    #[serde(skip)]
    pub lie: EdgeRule,
}

impl GroundKind {
    /// Whether it changes any move or fight.
    pub fn has_effect(&self) -> bool {
        !self.prices.is_empty()
            || self.protection != Protection::NONE
            || self.blocks_zoc
            || self.blocks_sight
            || self.bridges
    }

    /// What it does for a defender of `side`.
    pub fn protection_of(&self, side: SideId) -> Protection {
        if self.helps.is_none_or(|helped| helped == side) { self.protection } else { Protection::NONE }
    }
}

/// The rules of the ground, with an item for each of the board's kinds.
#[derive(Clone, Debug)]
pub struct ClassicGround {
    pub terrains: Vec<GroundKind>,
    pub sites: Vec<GroundKind>,
    pub paths: Vec<GroundKind>,
    pub edges: Vec<GroundKind>,
}

impl ClassicGround {
    /// Reads the `terrain`, `site`, `path` and `edge` tables, with a cost for each of `classes`.
    pub fn read(root: Entry<'_>, scenario: &Scenario, classes: &[String]) -> Self {
        let all = |key: &str, of: fn(&Board) -> &Vec<Kind>| {
            kinds(root, key, scenario.board.as_ref().map(of), |table| kind(key, table, scenario, classes))
        };
        Self {
            terrains: all("terrain", |board| &board.terrains),
            sites: all("site", |board| &board.site_kinds),
            paths: all("path", |board| &board.path_kinds),
            edges: all("edge", |board| &board.edge_kinds),
        }
    }

    /// The kinds that are on `board`: for each, its table, its look and name, and its rule.
    pub fn in_use<'a>(&'a self, board: &'a Board) -> Vec<(&'static str, &'a Kind, &'a GroundKind)> {
        let of = |table, kinds: &'a [Kind], rules: &'a [GroundKind], is_used: &dyn Fn(usize) -> bool| -> Vec<_> {
            (0..kinds.len()).filter(|&at| is_used(at)).map(|at| (table, &kinds[at], &rules[at])).collect()
        };
        [
            of("terrain", &board.terrains, &self.terrains, &|at| board.cells.contains(&Some(at))),
            of("site", &board.site_kinds, &self.sites, &|at| board.sites.iter().any(|it| it.kind == at)),
            of("path", &board.path_kinds, &self.paths, &|at| board.paths.iter().any(|it| it.kind == at)),
            of("edge", &board.edge_kinds, &self.edges, &|at| board.edges.iter().any(|it| it.kind == at)),
        ]
        .concat()
    }

    /// The largest part of a movement point of which every cost on `board`, and each of `others`, is a whole number.
    pub fn smallest_cost(&self, board: &Board, others: &[Twelfths]) -> Twelfths {
        let prices = self.in_use(board).into_iter().flat_map(|(.., rule)| &rule.prices);
        let points = prices.filter_map(|price| if let StepPrice::Points(points) = price { Some(points) } else { None });
        Twelfths(points.chain(others).fold(Twelfths::ONE.0, |part, points| common_factor(part, points.0)))
    }
}

fn kind(key: &str, table: Option<Entry<'_>>, scenario: &Scenario, classes: &[String]) -> GroundKind {
    let (is_edge, is_path) = (key == "edge", key == "path");
    let flag_if = |applies: bool, name: &str| applies && flag(table, name);
    let [closed, waterway, crossing, one_sided] =
        ["closed", "waterway", "crossing", "one_sided"].map(|name| flag_if(is_edge, name));
    if let Some(table) = table.filter(|_| closed && one_sided) {
        table.error(format!("`{}` cannot be closed from one side only", table.key()), "give it `cost = \"closed\"`");
    }
    let mut prices =
        table.and_then(|table| table.get("cost")).map(|cost| prices(key, cost, classes)).unwrap_or_default();
    if closed || (key == "terrain" && prices.is_empty()) {
        prices = vec![if closed { StepPrice::Closed } else { StepPrice::Points(Twelfths::ONE) }; classes.len()];
    }
    let fighting = table.filter(|_| !is_path);
    GroundKind {
        prices,
        protection: fighting.map_or(Protection::NONE, protection),
        helps: fighting.and_then(|table| side(table, "helps", scenario)),
        blocks_zoc: flag_if(!is_path, "blocks_zoc") || closed,
        blocks_sight: flag_if(!is_path && !is_edge, "blocks_sight"),
        bridges: flag_if(is_path, "bridges"),
        lie: EdgeRule { closed, waterway, crossing, one_sided, ..EdgeRule::default() },
    }
}

/// An author who gives a feature any effect on combat means that in place of its usual ones.
fn protection(table: Entry<'_>) -> Protection {
    let given = ["cover", "multiply", "doubles", "roll"].map(|key| table.get(key));
    let is_usual = |entry: &Entry<'_>| entry.span().file.name.ends_with("/defaults.toml");
    let has_own = given.iter().flatten().any(|entry| !is_usual(entry));
    let [cover, multiply, doubles, roll] = given.map(|entry| entry.filter(|entry| !has_own || !is_usual(entry)));
    if let Some(doubles) = doubles.filter(|_| multiply.is_some()) {
        doubles.error("`doubles` cannot go with `multiply`", "keep one of them");
    }
    let doubled =
        doubles.and_then(Entry::read).filter(|&doubles: &bool| doubles).map(|_| Twelfths(2 * Twelfths::ONE.0));
    Protection {
        cover: modifier(cover.and(Some(table)), "cover"),
        multiply: multiply.and_then(|it| Twelfths::read(it, limits::MULTIPLIER)).or(doubled).unwrap_or(Twelfths::ONE),
        roll: modifier(roll.and(Some(table)), "roll"),
    }
}

/// One cost for all, or a table with one for each class.
fn prices(key: &str, cost: Entry<'_>, classes: &[String]) -> Vec<StepPrice> {
    let price = |entry: Entry<'_>| {
        let words = [("closed", StepPrice::Closed), ("all", StepPrice::All), ("path", StepPrice::Path)];
        let words = &words[..match key {
            "path" => 1,
            "edge" => 2,
            _ => 3,
        }];
        if entry.is_text() && entry.text()?.starts_with(char::is_alphabetic) {
            return entry.choice(words);
        }
        match Twelfths::read(entry, limits::MOVEMENT)? {
            Twelfths(0) if key == "terrain" || key == "path" => {
                entry.reject("a hex cannot cost nothing", "give it a cost such as 1 or \"1/2\"")
            }
            points => Some(StepPrice::Points(points)),
        }
    };
    if !cost.is_table() {
        return vec![price(cost).unwrap_or(StepPrice::Closed); classes.len()];
    }
    let listed: Vec<(&str, Option<StepPrice>)> = cost.entries().into_iter().map(|it| (it.key(), price(it))).collect();
    for entry in cost.entries().into_iter().filter(|it| classes.iter().all(|class| class != it.key())) {
        let hint = format!("{}; a `[troop.ID]` names its `class`", suggest(entry.key(), classes));
        entry.error(format!("unknown class `{}`", entry.key()), hint);
    }
    let of = |class: &String| match listed.iter().find(|(name, _)| name == class) {
        Some(&(_, price)) => price,
        None => cost.reject(format!("`cost` has no figure for `{class}`"), format!("add `{class} = …`")),
    };
    classes.iter().map(|class| of(class).unwrap_or(StepPrice::Closed)).collect()
}
