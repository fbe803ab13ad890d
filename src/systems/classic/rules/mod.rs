//! Every rule of a game as one value, which the engine plays and the booklet prints.

mod conditions;
mod contact;
mod counts;
mod crt;
mod ground;
mod keys;
mod sequence;
mod supply;
mod twelfths;
mod units;
mod victory;

pub use conditions::{Condition, Handicap};
pub use contact::{AdvanceRules, Advancers, Compulsion, FightRules, FriendsInTheWay, RetreatRules, ZoneBar, ZoneRules};
pub use counts::{Count, CountKind, Per, Requirement};
pub use crt::{BelowTable, Casualties, Crt, CrtBasis, CrtResult, GRAINS, SideResult};
pub use ground::{ClassicGround, GroundKind, Protection, StepPrice};
pub use keys::{Area, Places, is_of};
pub use sequence::{Phase, PhaseKind};
pub use supply::{Replacements, SupplyRules};
pub use twelfths::Twelfths;
pub use units::{Armies, COLUMNS, UnitRule};
pub use victory::{Judged, VictoryRules, Win};

use self::counts::CountReader;
use self::keys::word;
use crate::base::limits;
use crate::model::{Scenario, SideId};
use crate::play::{Plan, SIDES};
use crate::source::Entry;
use crate::systems::shared::hex::{flag, number};
use crate::systems::shared::scheme;

/// What becomes of the fraction when a unit's strength or movement is scaled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rounding {
    Keep,
    Down,
    Up,
}

/// The `[arrivals]` table.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct ArrivalRules {
    /// The movement points that entering takes.
    pub cost: Twelfths,
    /// A unit may be held back.
    pub may_wait: bool,
    /// A unit whose hexes are all blocked uses the nearest free one; else it waits.
    pub nearest: bool,
    /// An enemy zone does not block a hex.
    pub into_zoc: bool,
}

/// An `[[own_rule]]`: the author's own text, which is printed and not played.
#[derive(Clone, Debug, serde::Serialize)]
pub struct OwnRule {
    pub name: String,
    pub text: String,
}

/// The rules of one game.
#[derive(Clone, Debug)]
pub struct ClassicRules {
    /// Every phase of a turn, in order.
    pub sequence: Vec<Phase>,
    /// The most units in a hex.
    pub stacking: u32,
    /// A unit may always move one hex.
    pub one_hex: bool,
    pub rounding: Rounding,
    /// The faces of the die that is rolled for the weather.
    pub weather_die: u32,
    pub armies: Armies,
    pub areas: Vec<Area>,
    pub arrivals: ArrivalRules,
    pub ground: ClassicGround,
    pub zoc: ZoneRules,
    pub crt: Crt,
    pub fights: FightRules,
    pub retreat: RetreatRules,
    pub advance: AdvanceRules,
    pub conditions: Vec<Condition>,
    pub supply: SupplyRules,
    /// Each side's sources of supply. A side with none needs no supply.
    pub sources: [Places; 2],
    pub replacements: [Replacements; 2],
    /// Whatever is counted for victory or for a condition.
    pub counts: Vec<Count>,
    pub victory: VictoryRules,
    pub own_rules: Vec<OwnRule>,
    /// Each side's written plans.
    pub plans: [Vec<Plan>; 2],
}

impl ClassicRules {
    /// Reads them. Faults go to the log of `root`.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Self> {
        use Rounding::{Down, Keep, Up};
        let (general, sides) = (root.get("rules"), root.list("side"));
        let areas = Area::read_all(root, scenario);
        let armies = Armies::read(root, scenario, &areas, number(general, "move", 0, limits::MOVEMENT).unwrap_or(0));
        let weather_die = number(general, "weather_die", 2, limits::DICE).unwrap_or(limits::DICE);
        let tables = Condition::tables(root);
        let ids = tables.iter().map(|(_, id)| id.clone()).collect();
        let mut reader = CountReader { scenario, areas: &areas, conditions: ids, counts: Vec::new() };
        let conditions = tables.iter().map(|(it, id)| Condition::read(*it, id, weather_die, &mut reader)).collect();
        let victory = VictoryRules::read(root, &mut reader);
        let sources = [0, 1].map(|side| Places::read(sides.get(side).copied(), "supply", scenario));
        let replacements = [0, 1].map(|side| {
            let entry = sides.get(side).and_then(|table| table.get("replacements"));
            entry.map(|entry| Replacements::read(entry, &sources[side], scenario)).unwrap_or_default()
        });
        let written = SIDES.map(|side| {
            let table = sides.get(side.index()).filter(|table| table.get("phases").is_some())?;
            let phases = table.list_up_to("phases", limits::PHASES).into_iter();
            Some(phases.filter_map(|phase| Phase::read(phase, side, scenario)).collect::<Vec<_>>())
        });
        let first = general.and_then(|table| keys::side(table, "first", scenario)).unwrap_or_default();
        let own_rule = |table: Entry<'_>| {
            let (name, text) = (table.required("name"), table.required("text"));
            Some(OwnRule { name: name?, text: text? })
        };
        let mut rules = Self {
            sequence: Vec::new(),
            stacking: number(general, "stacking", 1, limits::STACK).unwrap_or(1),
            one_hex: flag(general, "one_hex"),
            rounding: word(general, "rounding", &[("keep", Keep), ("down", Down), ("up", Up)]),
            weather_die,
            arrivals: arrivals(root.get("arrivals")),
            ground: ClassicGround::read(root, scenario, &armies.classes),
            zoc: ZoneRules::read(root.get("zoc")),
            fights: FightRules::read(root.get("combat"), root.get("bombard")),
            retreat: RetreatRules::read(root.get("retreat")),
            advance: AdvanceRules::read(root.get("advance")),
            supply: SupplyRules::read(root.get("supply"), scenario),
            own_rules: root.list_up_to("own_rule", limits::ITEMS).into_iter().filter_map(own_rule).collect(),
            plans: scheme::read(root, scenario, false),
            counts: reader.counts,
            crt: Crt::read(root)?,
            conditions,
            victory,
            sources,
            replacements,
            armies,
            areas,
        };
        for side in [first, first.enemy()] {
            let usual = PhaseKind::NAMES.into_iter().filter(|&(_, kind)| rules.needs_phase(side, kind));
            let phases = written[side.index()].clone();
            let phases = phases.unwrap_or_else(|| usual.map(|(_, kind)| Phase::plain(side, kind)).collect());
            rules.sequence.extend(phases);
        }
        Some(rules)
    }

    /// Whether the other rules give `side` anything to do in such a phase.
    pub fn needs_phase(&self, side: SideId, kind: PhaseKind) -> bool {
        match kind {
            PhaseKind::Replace => self.replacements[side.index()].steps > 0,
            PhaseKind::Supply => self.supply.effect != Handicap::NONE && !self.sources[side.index()].is_empty(),
            PhaseKind::Move | PhaseKind::Combat => true,
            PhaseKind::Score => self.victory.awards.iter().any(|it| it.each_turn && self.counts[it.count].side == side),
        }
    }

    /// The side that goes first.
    pub fn first(&self) -> SideId {
        self.sequence.first().map(|phase| phase.side).unwrap_or_default()
    }

    /// The costs that are not the ground's.
    pub fn other_costs(&self) -> [Twelfths; 3] {
        [self.zoc.enter, self.zoc.leave, self.arrivals.cost]
    }
}

fn arrivals(table: Option<Entry<'_>>) -> ArrivalRules {
    ArrivalRules {
        cost: table.and_then(|table| Twelfths::read(table.get("cost")?, limits::MOVEMENT)).unwrap_or(Twelfths(0)),
        may_wait: flag(table, "may_wait"),
        nearest: word(table, "blocked", &[("nearest", true), ("wait", false)]),
        into_zoc: flag(table, "into_zoc"),
    }
}
