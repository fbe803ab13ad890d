//! The game in players' words. Every number comes from the engine, and no word tells of a hidden card.

mod objections;
mod offers;
mod report;

use super::bots::BattleBots;
use super::engine::{Battle, BattleAction, BattleEnd, BattlePhase, BattleState, OpenState};
use super::rules::{Home, NONE, Pile};
use crate::base::Hex;
use crate::check::wording::{counted, listed};
use crate::model::{Scenario, SideId};
use crate::play::{HeldCard, Objection, Offer, SIDES, Scene, ScoreRow, Stage, Told, Umpire, UnitNote};
use crate::systems::shared::members;
use crate::systems::shared::umpiring::unit_name;

impl Umpire for BattleBots {
    fn aims(&self, scenario: &Scenario) -> Vec<String> {
        let need = |side: SideId| {
            let (camp, name) = (self.rules.camp(side), &scenario.side(side).name);
            let across = format!(", with {} across the river", counted(camp.across.into(), "unit", "units"));
            let across = if camp.across > 0 { across.as_str() } else { "" };
            format!("The {name} win with {}{across}.", counted(camp.banners.into(), "banner", "banners"))
        };
        let night =
            self.rules.nightfall.map_or("it is a draw".into(), |it| format!("the {} win", scenario.side(it).name));
        let first = "Each enemy unit or leader that is eliminated earns a banner.".to_owned();
        let last = format!("If nobody has won after turn {}, {night}.", self.rules.turns);
        [first].into_iter().chain(SIDES.map(need)).chain([last]).collect()
    }

    fn stage(&self, BattleState { table, .. }: &BattleState) -> Stage {
        let name = match table.phase {
            BattlePhase::Deal(..) => return Stage { side: None, name: "The deal".to_owned() },
            BattlePhase::Command | BattlePhase::Dragon => "Cards",
            BattlePhase::Reward | BattlePhase::Draw(_) => "Drawing",
            _ => "Orders",
        };
        Stage { side: Some(table.active.index()), name: name.to_owned() }
    }

    fn scene(&self, scenario: &Scenario, state: &BattleState, viewer: Option<SideId>) -> Scene {
        let (table, (case, prompt)) = (&state.table, prompt(self, scenario, &state.table));
        let ordered = members(table.ordered).filter(|&unit| table.cell[unit] != NONE);
        let is_busy = |unit: usize| table.phase != BattlePhase::Order && unit == table.sortie.unit;
        let note = |unit| UnitNote { unit, text: "Ordered".into(), spent: !is_busy(unit), ..UnitNote::default() };
        let mut scene = Scene {
            prompt,
            case,
            score: score(self, table),
            notes: ordered.map(note).collect(),
            cards: cards(state, viewer),
            ..Scene::default()
        };
        if let BattlePhase::Roll | BattlePhase::Retreat | BattlePhase::Answer | BattlePhase::Advance = table.phase {
            scene.fighters.push(table.sortie.unit);
            scene.targets.push(self.rules.field.name(table.sortie.ground));
        }
        scene
    }

    fn offers(&self, scenario: &Scenario, state: &BattleState, actions: &[BattleAction]) -> Vec<Offer> {
        actions.iter().filter_map(|&action| offers::offer(self, scenario, state, action)).collect()
    }

    fn objection(&self, scenario: &Scenario, state: &BattleState, unit: usize, hex: Option<Hex>) -> Option<Objection> {
        objections::objection(self, scenario, &state.table, unit, hex.and_then(|hex| self.rules.field.cell(hex)))
    }

    fn report(&self, scenario: &Scenario, [before, after]: [&BattleState; 2], action: BattleAction) -> Told {
        report::report(self, scenario, [&before.table, &after.table], action)
    }
}

fn prompt(battle: &Battle, scenario: &Scenario, table: &OpenState) -> (&'static str, String) {
    let (unit, victim) = (unit_name(scenario, table.sortie.unit), unit_name(scenario, table.blow.victim));
    match table.phase {
        BattlePhase::Command if battle.rules.field.homes[table.active.index()] == Home::Top => {
            ("command", "Pick one of your command cards. You sit at the top, so your left is the map’s right.".into())
        }
        BattlePhase::Command => ("command", "Pick one of your command cards, to see which units it orders.".into()),
        BattlePhase::Dragon => {
            let tokens = counted(table.tokens[table.active.index()].into(), "token", "tokens");
            ("dragon", format!("You may play a dragon card, if you can pay for it. You have {tokens}."))
        }
        BattlePhase::Order => {
            let (orders, places) = (table.orders, objections::sections(battle, table.active));
            let left = orders.sections.into_iter().zip(places);
            let left = left.chain([(orders.anywhere, "in any section"), (table.free_orders, "for any unit")]);
            let left: Vec<String> =
                left.filter(|it| it.0 > 0).map(|(count, place)| format!("{count} {place}")).collect();
            let how = "Pick a unit. Move it, or order it where it stands, and then it may attack.";
            ("orders", format!("Orders left: {}. {how}", listed(&left, usize::MAX)))
        }
        BattlePhase::Attack if table.sortie.bonus => ("bonus", format!("{unit} may attack once more. Pick an enemy.")),
        BattlePhase::Attack => ("combat", format!("{unit} may attack. Pick an enemy to see the odds.")),
        BattlePhase::Retreat => ("retreat", format!("{victim} must retreat. Pick its hex.")),
        BattlePhase::Escape => {
            let leader = unit_name(scenario, table.blow.imperilled);
            ("peril", format!("{leader} has lost his unit. Pick the one that he rides to."))
        }
        BattlePhase::Answer => ("battle-back", format!("{victim} battles back, and its leader may inspire it.")),
        BattlePhase::Advance if !table.sortie.bonus && battle.presses_on(table, table.sortie.unit) => {
            ("ground", format!("{unit} may take the empty hex, and then attack once more."))
        }
        BattlePhase::Advance => ("ground", format!("{unit} may take the empty hex.")),
        BattlePhase::Reward => ("draw", "You have drawn a command card. Now choose what else to take.".into()),
        BattlePhase::Over(end) => ("winning", ending(battle, scenario, table, end)),
        _ => ("turn", String::new()),
    }
}

/// Why the game ended.
fn ending(battle: &Battle, scenario: &Scenario, table: &OpenState, end: BattleEnd) -> String {
    let BattleEnd::Won(side) = end else {
        return format!("Turn {} ended before either side had all that it needed to win.", battle.rules.turns);
    };
    let (camp, banners) = (battle.rules.camp(side), counted(table.banners[side.index()].into(), "banner", "banners"));
    let across = match camp.across {
        0 => String::new(),
        _ => format!(" They had {} across the river.", counted(battle.across(table, side) as usize, "unit", "units")),
    };
    format!("The {} took {banners} and needed {}.{across}", scenario.side(side).name, camp.banners)
}

fn score(battle: &Battle, table: &OpenState) -> Vec<ScoreRow> {
    let rows = |side: SideId| {
        let (camp, at) = (battle.rules.camp(side), side.index());
        let across = format!("{} of {}", battle.across(table, side), camp.across);
        [
            Some(ScoreRow::new(side, "Banners", format!("{} of {}", table.banners[at], camp.banners))),
            (camp.across > 0).then(|| ScoreRow::new(side, "Across", across)),
            Some(ScoreRow::new(side, "Tokens", table.tokens[at])),
        ]
    };
    SIDES.into_iter().flat_map(rows).flatten().collect()
}

/// The viewer's own cards, and the backs of any others.
fn cards(state: &BattleState, viewer: Option<SideId>) -> Vec<HeldCard> {
    let mut cards = Vec::new();
    for (side, pile) in SIDES.into_iter().flat_map(|side| Pile::ALL.map(|pile| (side, pile))) {
        for (kind, &count) in (0..).zip(&state.hands[side.index()][pile as usize]) {
            let face =
                || if viewer == Some(side) { offers::card_face(pile, kind) } else { format!("{}/back", pile.id()) };
            cards.extend((0..count).map(|_| HeldCard { side: side.index(), face: face() }));
        }
    }
    cards
}
