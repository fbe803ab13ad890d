//! A game in progress: what lies on the table for both players to see, and their hidden hands.

use crate::model::SideId;
use crate::systems::banners::limits::{CARD_KINDS, PIECES};
use crate::systems::banners::rules::{Arm, BattleRules, BoardHex, Boost, HexSet, NONE, Orders, Pile};

/// How many of each kind of card, by [`Pile`].
pub type Cards = [[u8; CARD_KINDS]; 2];

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattlePhase {
    /// Chance: a card for an opening hand.
    Deal(SideId, Pile),
    /// The active side plays a command card.
    Command,
    /// It may play a dragon card.
    Dragon,
    /// It may give an order.
    Order,
    /// Chance: the ordered unit tries to pass the stakes, to move or to take ground.
    Stakes {
        /// Where it means to go.
        to: BoardHex,
        /// How many dice it rolls.
        dice: u8,
        /// Whether it is taking ground.
        advance: bool,
    },
    /// The ordered unit may attack.
    Attack,
    /// Chance: the dice of a blow.
    Roll,
    /// The victim's owner chooses its next hex of retreat.
    Retreat,
    /// Chance: the victim's leader may fall.
    Peril,
    /// The owner of a leader who has lost his unit chooses another.
    Escape,
    /// The owner of a unit about to battle back may inspire it.
    Answer,
    /// The ordered unit may take ground.
    Advance,
    /// The active side takes tokens or a dragon card.
    Reward,
    /// Chance: the active side draws a card at the end of its turn.
    Draw(Pile),
    /// The game is over.
    Over(BattleEnd),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleEnd {
    /// This side met its conditions.
    Won(SideId),
    /// The last turn passed.
    Nightfall,
}

/// The order being carried out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sortie {
    /// The ordered unit.
    pub unit: usize,
    /// Whether it has moved.
    pub moved: bool,
    /// Whether it has taken ground, so that any attack now is its bonus combat.
    pub bonus: bool,
    /// The hex that it attacks.
    pub ground: BoardHex,
}

/// One roll of the dice against a unit, and what is left to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// The unit struck.
    pub victim: usize,
    /// How.
    pub arm: Arm,
    /// With how many dice.
    pub dice: u8,
    /// Hexes of retreat still owed.
    pub flags: u8,
    /// The leader with it, once it has lost a step; otherwise [`NONE`].
    pub imperilled: u8,
}

/// Everything that both players can see. Lists of pieces are in the order of the roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenState {
    /// What the game is waiting for.
    pub phase: BattlePhase,
    /// From 1.
    pub turn: u32,
    /// Whose turn it is.
    pub active: SideId,
    /// Each piece's hex; [`NONE`] once it is eliminated.
    pub cell: [BoardHex; PIECES],
    /// The steps that each unit has left.
    pub steps: [u8; PIECES],
    /// The leader with each unit, or [`NONE`].
    pub leader: [u8; PIECES],
    /// The unit in each hex, or [`NONE`].
    pub unit_at: [u8; 256],
    /// The hexes that each side's units hold.
    pub held: [HexSet; 2],
    /// Each side's units on the board, as bits.
    pub units: [u64; 2],
    /// Each side's leaders on the board, as bits.
    pub leaders: [u64; 2],
    /// By side.
    pub banners: [u8; 2],
    /// By side.
    pub tokens: [u8; 2],
    /// How many cards each side holds, by [`Pile`].
    pub hand_size: [[u8; 2]; 2],
    /// The cards played since their deck was last shuffled.
    pub discards: Cards,
    /// What each side's cards grant until its next turn.
    pub boost: [Boost; 2],
    /// The command card's orders not yet given.
    pub orders: Orders,
    /// Further orders not yet given, which any unit may take.
    pub free_orders: u8,
    /// The pieces ordered this turn, as bits.
    pub ordered: u64,
    /// The order being carried out.
    pub sortie: Sortie,
    /// The blow being resolved.
    pub blow: Blow,
    /// Whether each side has ever had its banners without its units across.
    pub stalled: [bool; 2],
}

/// A whole game. A deck has no order: each draw is a chance among the cards in no hand or discard pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleState {
    /// What both players see.
    pub table: OpenState,
    /// What each side holds.
    pub hands: [Cards; 2],
}

/// What one side may know. The enemy's hand cannot be reached from it.
#[derive(Clone, Copy, Debug)]
pub struct PlayerView<'a> {
    /// What both players see.
    pub table: &'a OpenState,
    /// Its own cards.
    pub hand: &'a Cards,
    /// Whose view it is.
    pub side: SideId,
}

impl PlayerView<'_> {
    /// The kinds of card from one deck that the side holds.
    pub fn holding(self, pile: Pile) -> impl Iterator<Item = u8> {
        (0..).zip(&self.hand[pile as usize]).filter(|&(_, &count)| count > 0).map(|(kind, _)| kind)
    }
}

impl OpenState {
    /// The pieces set up, before any card is dealt.
    pub fn new(rules: &BattleRules) -> Self {
        let mut table = Self {
            phase: BattlePhase::Deal(SideId(0), Pile::Command),
            turn: 1,
            active: rules.first,
            cell: [NONE; PIECES],
            steps: [0; PIECES],
            leader: [NONE; PIECES],
            unit_at: [NONE; 256],
            held: Default::default(),
            units: [0; 2],
            leaders: [0; 2],
            banners: [0; 2],
            tokens: rules.camps.map(|camp| camp.tokens),
            hand_size: [[0; 2]; 2],
            discards: Cards::default(),
            boost: Default::default(),
            orders: Orders::default(),
            free_orders: 0,
            ordered: 0,
            sortie: Sortie::default(),
            blow: Blow { victim: 0, arm: Arm::Close, dice: 1, flags: 0, imperilled: NONE },
            stalled: [false; 2],
        };
        for (unit, piece) in rules.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_leader()) {
            table.units[piece.side.index()] |= 1 << unit;
            table.steps[unit] = piece.stats.steps;
            table.put(unit, piece.side, piece.start);
        }
        for (leader, piece) in rules.pieces.iter().enumerate().filter(|(_, piece)| piece.is_leader()) {
            table.leaders[piece.side.index()] |= 1 << leader;
            table.attach(leader, piece.start);
        }
        table
    }

    /// The unit in a hex that holds one.
    #[inline]
    pub fn unit(&self, cell: BoardHex) -> usize {
        self.unit_at[usize::from(cell)].into()
    }

    /// The leader with a unit.
    #[inline]
    pub fn leader_of(&self, unit: usize) -> Option<usize> {
        (self.leader[unit] != NONE).then_some(self.leader[unit].into())
    }

    /// The hexes that hold a unit.
    pub fn occupied(&self) -> HexSet {
        self.held[0] | self.held[1]
    }

    /// Moves a unit, with its leader, to an empty hex.
    pub fn shift(&mut self, unit: usize, side: SideId, to: BoardHex) {
        self.lift(unit, side);
        self.put(unit, side, to);
    }

    /// Takes a unit out of its hex. Its leader stays there.
    pub(super) fn lift(&mut self, unit: usize, side: SideId) {
        let from = std::mem::replace(&mut self.cell[unit], NONE);
        self.unit_at[usize::from(from)] = NONE;
        self.held[side.index()].remove(from);
    }

    fn put(&mut self, unit: usize, side: SideId, to: BoardHex) {
        self.cell[unit] = to;
        self.unit_at[usize::from(to)] = unit as u8;
        self.held[side.index()].insert(to);
        if let Some(leader) = self.leader_of(unit) {
            self.cell[leader] = to;
        }
    }

    /// Puts a leader with the unit in a hex.
    pub(super) fn attach(&mut self, leader: usize, to: BoardHex) {
        self.cell[leader] = to;
        self.leader[self.unit(to)] = leader as u8;
    }
}
