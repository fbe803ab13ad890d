//! Everything that decides how one battle is played.
//!
//! Takes a scenario's keys; returns [`BattleRules`], which the engine plays and the booklet prints.

mod army;
mod cards;
mod cells;
mod dice;
mod field;
mod keys;
mod read;
mod river;

pub use army::{BattlePiece, Stats};
pub use cards::{BattleCard, Boost, CardEffect, Only, Orders, Pile, SECTIONS};
pub use cells::{BoardHex, HexSet, NONE};
pub use dice::{Arm, DiceScore, Does, SymbolDice, TroopClass};
pub use field::{BattleBoard, GroundEffect, Home};
pub use river::River;

use self::keys::{all, number};
use crate::model::SideId;

/// What one side starts with, and what it needs to win.
#[derive(Clone, Copy, Debug)]
pub struct Camp {
    /// Command cards in its hand.
    pub commands: u8,
    /// Dragon cards that it starts with.
    pub dragons: u8,
    /// Tokens that it starts with.
    pub tokens: u8,
    /// Banners that it needs.
    pub banners: u8,
    /// Units that it needs on the far bank at the same moment.
    pub across: u8,
}

/// The `[hand]`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct HandRules {
    /// The most dragon cards that a side may hold.
    pub most_dragons: u8,
    /// The most tokens that a side may hold.
    pub most_tokens: u8,
    /// Tokens taken at the end of a turn in place of a dragon card.
    pub income: u8,
    /// Orders given by a command card played face down.
    pub face_down: u8,
}

/// The `[combat]`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct CombatRules {
    /// Dice lost by a unit that moves and then shoots.
    pub moved_shot: u8,
    /// Friendly neighbours that let a unit ignore a flag.
    pub support: u8,
}

/// The `[leaders]`.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct LeaderRules {
    /// How far a leader rides to another unit.
    pub ride: u8,
    /// Tokens paid to inspire.
    pub inspire_cost: u8,
    /// Dice that inspiring adds.
    pub inspire_dice: u8,
    /// Flags that his unit ignores.
    pub steady: u8,
    /// Dice rolled against him when his unit loses steps.
    pub peril_dice: u8,
    /// How many must show `face` for him to fall, if his unit survives.
    pub fall_hurt: u8,
    /// How many, if it does not.
    pub fall_lost: u8,
    /// An index into the faces of the dice.
    #[serde(skip)]
    pub face: usize,
}

/// The rules of one battle.
#[derive(Clone, Debug)]
pub struct BattleRules {
    /// The side that moves first. The margin is its banners less the enemy's.
    pub first: SideId,
    /// The last turn.
    pub turns: u32,
    /// Who wins if nobody has by then; `None` for a draw.
    pub nightfall: Option<SideId>,
    /// By side.
    pub camps: [Camp; 2],
    /// Limits on cards and tokens.
    pub hand: HandRules,
    /// Shooting and support.
    pub combat: CombatRules,
    /// What leaders do and risk.
    pub leaders: LeaderRules,
    /// The dice.
    pub dice: SymbolDice,
    /// The kinds of card in each [`Pile`].
    pub decks: [Vec<BattleCard>; 2],
    /// What each of the board's terrains does.
    pub grounds: Vec<GroundEffect>,
    /// The board.
    pub field: BattleBoard,
    /// Its river.
    pub river: River,
    /// What the kit calls each of the scenario's troops.
    pub troops: Vec<String>,
    /// Every unit and leader, in the order of the roster.
    pub pieces: Vec<BattlePiece>,
}

impl BattleRules {
    /// What a side starts with and needs.
    pub fn camp(&self, side: SideId) -> &Camp {
        &self.camps[side.index()]
    }

    /// The kinds of card in a deck.
    pub fn deck(&self, pile: Pile) -> &[BattleCard] {
        &self.decks[pile as usize]
    }

    /// How many cards a deck holds in all.
    pub fn deck_size(&self, pile: Pile) -> u32 {
        self.deck(pile).iter().map(|card| u32::from(card.count)).sum()
    }

    /// A side's pieces, each with its place in the roster.
    pub fn army(&self, side: SideId) -> impl Iterator<Item = (usize, &BattlePiece)> {
        self.pieces.iter().enumerate().filter(move |(_, piece)| piece.side == side)
    }

    /// The most banners that `side` can hold when the game ends.
    pub fn most_banners(&self, side: SideId) -> u32 {
        let (camp, enemies) = (self.camp(side), self.army(side.enemy()).count() as u32);
        // The flood can take a unit and its leader together, one banner past the goal.
        let pair = self.river.flood && self.army(side.enemy()).any(|(_, piece)| piece.is_leader());
        if camp.across > 0 { enemies } else { enemies.min(u32::from(camp.banners) + u32::from(pair)) }
    }

    /// The close-combat dice that a unit has in a hex, before cards, leaders and the target's ground.
    #[inline]
    pub fn close_dice(&self, stats: &Stats, cell: BoardHex) -> u8 {
        stats.close.min(self.field.at(cell).most_dice.unwrap_or(u8::MAX))
    }

    /// A number of dice brought within what may be rolled.
    #[inline]
    pub fn handful(&self, dice: i32) -> u8 {
        dice.clamp(1, self.dice.count.into()) as u8
    }
}
