//! Reads a scenario's keys into [`BattleRules`], and refuses what could be printed but not played.

use std::ops::RangeInclusive;

use super::{
    BattleBoard, BattleRules, Camp, CardEffect, CombatRules, GroundEffect, HandRules, Home, LeaderRules, Pile, River,
    SymbolDice, army, cards, number,
};
use crate::base::Diagnostic;
use crate::base::limits::MAP_SIDE;
use crate::model::{Board, Scenario, SideId};
use crate::play::SIDES;
use crate::source::Entry;
use crate::systems::banners::limits;

impl BattleRules {
    /// Reads every key of the system. Faults go to the log.
    pub fn read(root: Entry<'_>, scenario: &Scenario) -> Option<Self> {
        warn_of_edges(root, scenario);
        let side = |key| root.get(key).and_then(|entry| scenario.read_side(entry));
        let (first, nightfall) = (side("first").unwrap_or_default(), side("nightfall"));
        let (hand, combat, dice) = (read_hand(root), read_combat(root), SymbolDice::read(root));
        let leaders = read_leaders(root, dice.as_ref());
        let [commands, dragons] = Pile::ALL.map(|pile| cards::read(root, pile));
        let sides = read_sides(root, scenario, hand);
        let troops = army::read_troops(root, scenario);
        let board = read_board(root, scenario);
        let grounds = scenario.board.as_ref().map(|board| GroundEffect::read_all(root, board)).unwrap_or_default();
        let flank = read_flank(root, board);
        let field = (|| Some(BattleBoard::new(board?, &grounds, sides?.map(|(home, _)| home), flank?)))();
        let river = River::read(root, (|| Some((board?, field.as_ref()?, dice.as_ref()?)))());
        let pieces = army::muster(scenario, &troops, field.as_ref()?, root.log());
        let mut rules = Self {
            first,
            turns: scenario.schedule.turns,
            nightfall,
            camps: sides?.map(|(_, camp)| camp),
            hand: hand?,
            combat: combat?,
            leaders: leaders?,
            dice: dice?,
            decks: [commands?, dragons?],
            grounds,
            field: field?,
            river: river?,
            troops: scenario.troops.iter().map(|troop| troop.name.clone()).collect(),
            pieces: pieces?,
        };
        let farther = |pile| rules.deck(pile).iter().map(|card| card.boost[CardEffect::Range]).max().unwrap_or(0);
        let longest = rules.pieces.iter().map(|piece| piece.stats.range).max().unwrap_or(0);
        rules.field.survey(longest + farther(Pile::Command) + farther(Pile::Dragon));
        rules.check_whole(root, scenario);
        (!root.log().failed()).then_some(rules)
    }

    /// Faults that lie between keys.
    fn check_whole(&self, root: Entry<'_>, scenario: &Scenario) {
        let at = |key| root.get(key).unwrap_or(root);
        if self.turns == 0 {
            at("turns").error("this battle has no turns", "set `turns.count` to 1 or more");
        }
        for pile in Pile::ALL {
            let dealt = |camp: &Camp| u32::from(if pile == Pile::Command { camp.commands } else { camp.dragons });
            let (size, dealt) = (self.deck_size(pile), self.camps.iter().map(dealt).sum::<u32>());
            if size < dealt {
                let message = format!("the {} deck has {size} cards, and the sides are dealt {dealt}", pile.id());
                at(pile.id()).error(message, format!("add cards, or lower each side's `{}s`", pile.id()));
            }
        }
        for card in self.decks.iter().flatten() {
            let fault = |message, hint: &str| root.log().push(Diagnostic::error(&card.span, message).with_hint(hint));
            if card.cost > self.hand.most_tokens {
                fault(format!("nobody can pay for `{}`", card.id), "lower its `cost`, or raise `hand.most_tokens`");
            }
            if card.boost[CardEffect::Stakes] > 0 && self.river.stakes.is_none() {
                let hint = "set `river.stakes = true`, or take the card out with `count = 0`";
                fault(format!("`{}` helps against stakes, and there are none", card.id), hint);
            }
        }
        for (side, entry) in SIDES.into_iter().zip(root.list("side").into_iter().chain([root; 2])) {
            let id = &scenario.side(side).id;
            if self.army(side).next().is_none() && !root.log().failed() {
                entry.error(format!("`{id}` has no units"), "give it rows in the unit table");
            }
            if self.camp(side).across > 0 && (self.field.river.is_empty() || !self.river.divides()) {
                entry.get("across").unwrap_or(entry).error(
                    format!("`{id}` must cross a river, and none parts the two edges of the board"),
                    "run river hexes unbroken from the left of the map to the right",
                );
            }
        }
    }
}

/// An edge would be drawn on the map and ignored in play.
fn warn_of_edges(root: Entry<'_>, scenario: &Scenario) {
    if let Some(edge) = scenario.board.iter().flat_map(|board| &board.edges).next() {
        let warning = Diagnostic::warning(&edge.span, "under `banners` a `[[map.edge]]` is only scenery");
        root.log().push(warning.with_hint("for a river that hinders, use hexes of `shallows`"));
    }
}

fn needed(table: Entry<'_>, key: &str, range: RangeInclusive<u8>) -> Option<u8> {
    table.need(key)?.within(range)
}

fn read_hand(root: Entry<'_>) -> Option<HandRules> {
    let table = root.need("hand")?;
    let [most_dragons, most_tokens, income, face_down] =
        [("most_dragons", 0..=9), ("most_tokens", 1..=20), ("income", 1..=9), ("face_down", 1..=3)]
            .map(|(key, range)| needed(table, key, range));
    Some(HandRules { most_dragons: most_dragons?, most_tokens: most_tokens?, income: income?, face_down: face_down? })
}

fn read_combat(root: Entry<'_>) -> Option<CombatRules> {
    let table = root.need("combat")?;
    let (moved_shot, support) = (needed(table, "moved_shot", 0..=3), needed(table, "support", 1..=6));
    Some(CombatRules { moved_shot: moved_shot?, support: support? })
}

fn read_leaders(root: Entry<'_>, dice: Option<&SymbolDice>) -> Option<LeaderRules> {
    let table = root.need("leaders")?;
    let [ride, inspire_cost, inspire_dice, steady] =
        [("ride", 1..=9), ("inspire_cost", 1..=9), ("inspire_dice", 1..=3), ("steady", 0..=3)]
            .map(|(key, range)| needed(table, key, range));
    let peril_dice = needed(table, "peril_dice", 1..=dice.map_or(limits::ROLL_DICE, |dice| dice.count));
    let [fall_hurt, fall_lost] =
        ["fall_hurt", "fall_lost"].map(|key| needed(table, key, 1..=peril_dice.unwrap_or(limits::ROLL_DICE)));
    let face = table.need("face");
    Some(LeaderRules {
        face: dice?.read_face(face?)?,
        ride: ride?,
        inspire_cost: inspire_cost?,
        inspire_dice: inspire_dice?,
        steady: steady?,
        peril_dice: peril_dice?,
        fall_hurt: fall_hurt?,
        fall_lost: fall_lost?,
    })
}

/// Each side's edge and camp. What a `[[side]]` leaves out comes from `[sides]`.
fn read_sides(root: Entry<'_>, scenario: &Scenario, hand: Option<HandRules>) -> Option<[(Home, Camp); 2]> {
    let (most_dragons, most_tokens) = hand.map_or((u8::MAX, u8::MAX), |hand| (hand.most_dragons, hand.most_tokens));
    let most = limits::PIECES as u8;
    let keys = [
        ("commands", 1..=12),
        ("dragons", 0..=most_dragons),
        ("tokens", 0..=most_tokens),
        ("banners", 1..=most),
        ("across", 0..=most),
    ];
    let usual = root.need("sides");
    let read = |entry: Option<Entry<'_>>| {
        let own = |key| entry?.get(key);
        let home = own("home").and_then(|home| home.choice(&[("top", Home::Top), ("bottom", Home::Bottom)]));
        let [commands, dragons, tokens, banners, across] = keys.clone().map(|(key, range)| {
            let usual = usual.and_then(|usual| usual.need(key));
            own(key).or(usual)?.within(range)
        });
        Some((
            home,
            Camp { commands: commands?, dragons: dragons?, tokens: tokens?, banners: banners?, across: across? },
        ))
    };
    let entries = root.list("side");
    // Sides that only the unit table names have no tables of their own.
    let count = if entries.is_empty() { scenario.sides.len() } else { entries.len() };
    let sides: Vec<_> = (0..count).map(|place| read(entries.get(place).copied())).collect();
    let (&[one, other], 2) = (&sides[..], scenario.sides.len()) else {
        keys.iter().for_each(|(key, _)| _ = usual.and_then(|usual| usual.get(key)));
        return entries
            .last()
            .unwrap_or(&root)
            .reject("`banners` is a game for two sides", "write two `[[side]]` tables");
    };
    let ((one_home, one), (other_home, other)) = (one?, other?);
    let homes = match (one_home, other_home) {
        (Some(Home::Top) | None, Some(Home::Bottom) | None) => [Home::Top, Home::Bottom],
        (Some(Home::Bottom) | None, Some(Home::Top) | None) => [Home::Bottom, Home::Top],
        _ => {
            let message = format!("`{}` sits at the same edge as its enemy", scenario.side(SideId(1)).id);
            return entries[1].get("home")?.reject(message, "make one `home` \"top\" and the other \"bottom\"");
        }
    };
    Some([(homes[0], one), (homes[1], other)])
}

fn read_board<'a>(root: Entry<'_>, scenario: &'a Scenario) -> Option<&'a Board> {
    let Some(board) = &scenario.board else {
        // A map that could not be read has noted its own fault.
        return if root.get("map").is_some() {
            None
        } else {
            root.reject("`banners` needs a map", "add a `[map]` with a `grid`")
        };
    };
    let hexes = board.cells.iter().flatten().count();
    if hexes > limits::HEXES || board.grid.rows < 2 || board.grid.cols < 3 {
        let message = format!("`banners` cannot be played on {hexes} hexes in {} rows", board.grid.rows);
        let hint = format!("draw at least 3 columns and 2 rows, and at most {} hexes", limits::HEXES);
        return root.get("map")?.reject(message, hint);
    }
    Some(board)
}

fn read_flank(root: Entry<'_>, board: Option<&Board>) -> Option<usize> {
    let columns = board.map_or(MAP_SIDE, |board| board.grid.cols as usize);
    number(root, "flank", 1..=(columns - 1) / 2).or(Some(columns / 3))
}
