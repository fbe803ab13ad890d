//! The choices of rule for armies in contact: zones of control, attacks, bombardment, retreat and advance.

use serde::Serialize;

use super::keys::word;
use super::twelfths::Twelfths;
use crate::base::limits;
use crate::source::Entry;
use crate::systems::shared::hex::flag;

/// The `[zoc]` table.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ZoneRules {
    /// A unit stops on entering an enemy zone.
    pub stop: bool,
    /// It may step from one straight into another.
    pub zone_to_zone: bool,
    /// It cannot move out of one.
    pub locked: bool,
    /// Further movement points to enter one.
    pub enter: Twelfths,
    /// Further movement points to leave one.
    pub leave: Twelfths,
}

impl ZoneRules {
    /// Reads it.
    pub fn read(table: Option<Entry<'_>>) -> Self {
        let points = |key| table.and_then(|it| Twelfths::read(it.get(key)?, limits::MOVEMENT)).unwrap_or(Twelfths(0));
        let [stop, zone_to_zone, locked] = ["stop", "zone_to_zone", "locked"].map(|key| flag(table, key));
        let rules = Self { stop, zone_to_zone, locked, enter: points("enter"), leave: points("leave") };
        if let Some(entry) = table.and_then(|table| table.get("locked"))
            && locked
            && (!stop || zone_to_zone || rules.leave.0 > 0)
        {
            let hint = "take out `stop = false`, `zone_to_zone` and `leave`, or else `locked`";
            entry.error("a unit cannot be locked in a zone of control and also move on from it", hint);
        }
        rules
    }
}

/// Who must fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compulsion {
    /// Nobody.
    None,
    /// Every enemy whose zone a unit is in must be attacked.
    Enemies,
    /// So must they, and every such unit must attack.
    All,
}

/// The keys of `[combat]` that are not its table, and `[bombard]`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct FightRules {
    pub compulsory: Compulsion,
    /// One attack may be made on several hexes.
    pub several_hexes: bool,
    /// All attacks are declared before the first roll.
    pub declare_first: bool,
    /// The effects of terrain add up; else only the best of each kind counts.
    pub terrain_adds: bool,
    /// An exchange counts strengths as they fought; else as they are printed.
    pub exchange_modified: bool,
    /// A unit in an enemy zone may bombard.
    pub bombards_in_zoc: bool,
    /// A bombarding unit may join the attackers' retreat.
    pub bombarder_may_retreat: bool,
}

impl FightRules {
    /// Reads them.
    pub fn read(combat: Option<Entry<'_>>, bombard: Option<Entry<'_>>) -> Self {
        let duties = [("none", Compulsion::None), ("enemies", Compulsion::Enemies), ("all", Compulsion::All)];
        let compulsory = word(combat, "compulsory", &duties);
        let several = combat.and_then(|table| table.get("several_hexes"));
        let several_hexes = several.and_then(Entry::read).unwrap_or(compulsory != Compulsion::None);
        if let Some(entry) = several.filter(|_| !several_hexes && compulsory != Compulsion::None) {
            entry.error(
                "combat is compulsory, so a unit beside two enemies must be able to attack both",
                "take out `several_hexes`, or `compulsory`",
            );
        }
        Self {
            compulsory,
            several_hexes,
            declare_first: flag(combat, "declare_first"),
            terrain_adds: word(combat, "terrain", &[("add", true), ("best", false)]),
            exchange_modified: word(combat, "exchange", &[("printed", false), ("modified", true)]),
            bombards_in_zoc: flag(bombard, "in_zoc"),
            bombarder_may_retreat: flag(bombard, "may_retreat"),
        }
    }
}

/// What an enemy zone does to a retreat or a line of supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ZoneBar {
    /// It bars the hex.
    Bars,
    /// It bars the hex unless a friend stands there.
    UnlessFriend,
    /// Nothing.
    Ignored,
}

impl ZoneBar {
    /// Reads the `zoc` of a table.
    pub fn read(table: Option<Entry<'_>>) -> Self {
        word(table, "zoc", &[("bars", Self::Bars), ("unless-friend", Self::UnlessFriend), ("ignored", Self::Ignored)])
    }
}

/// What a hex that is full of friends does to a retreat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FriendsInTheWay {
    /// It cannot be entered.
    Block,
    /// The retreat passes it, and goes further if it must.
    Pass,
    /// The retreat passes it, and pushes a friend out of it if it must end there.
    Push,
}

/// The `[retreat]` table.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RetreatRules {
    /// The winner chooses the route; else the owner does.
    pub by_winner: bool,
    pub zoc: ZoneBar,
    pub friends: FriendsInTheWay,
    /// A unit with no route is eliminated; else it loses a step for each hex.
    pub trapped_dies: bool,
    /// A unit that has been pushed may still attack in that phase.
    pub pushed_may_attack: bool,
}

impl RetreatRules {
    /// Reads it.
    pub fn read(table: Option<Entry<'_>>) -> Self {
        use FriendsInTheWay::{Block, Pass, Push};
        Self {
            by_winner: word(table, "chosen_by", &[("owner", false), ("winner", true)]),
            zoc: ZoneBar::read(table),
            friends: word(table, "friends", &[("pass", Pass), ("block", Block), ("push", Push)]),
            trapped_dies: word(table, "trapped", &[("eliminated", true), ("loses-steps", false)]),
            pushed_may_attack: flag(table, "pushed_may_attack"),
        }
    }
}

/// How many units may advance into a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Advancers {
    None,
    One,
    Stack,
}

/// The `[advance]` table.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct AdvanceRules {
    pub units: Advancers,
    /// They may go on along the enemy's retreat.
    pub along_retreat: bool,
    /// A defender who wins may advance too.
    pub defender: bool,
}

impl AdvanceRules {
    /// Reads it.
    pub fn read(table: Option<Entry<'_>>) -> Self {
        Self {
            units: word(
                table,
                "units",
                &[("stack", Advancers::Stack), ("one", Advancers::One), ("none", Advancers::None)],
            ),
            along_retreat: flag(table, "along_retreat"),
            defender: flag(table, "defender"),
        }
    }
}
