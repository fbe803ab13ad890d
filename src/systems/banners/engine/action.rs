//! Decisions and results of chance, and how a recorded game writes them.

use crate::systems::banners::rules::{BattleRules, BoardHex, DiceScore, Pile};

/// One decision, or one result of chance. Units are named by their hexes, and cards by their kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleAction {
    /// Declines: no dragon card, no more orders, no attack, no inspiration or no ground taken.
    Pass,
    /// Plays a command card for its orders.
    Command(u8),
    /// Plays a command card face down.
    FaceDown(u8),
    /// Pays for a dragon card and plays it.
    Dragon(u8),
    /// Orders a unit, which stays if `to` is `from`.
    Move {
        /// Its hex.
        from: BoardHex,
        /// Where it means to go.
        to: BoardHex,
        /// Whether its leader inspires it against the stakes.
        inspire: bool,
    },
    /// Orders the leader in one hex to ride to the unit in another.
    Ride(BoardHex, BoardHex),
    /// The ordered unit shoots at a hex, or attacks it hand to hand if it is next to it.
    Attack {
        /// The enemy's hex.
        target: BoardHex,
        /// Whether its leader inspires it.
        inspire: bool,
    },
    /// A leader inspires his unit as it battles back.
    Inspire,
    /// One hex of a retreat.
    Retreat(BoardHex),
    /// A leader who has lost his unit joins the one in this hex.
    Escape(BoardHex),
    /// The ordered unit takes ground.
    Advance {
        /// Whether its leader inspires it against the stakes.
        inspire: bool,
    },
    /// Ends the turn by taking tokens.
    TakeTokens,
    /// Ends the turn by taking a dragon card.
    TakeDragon,
    /// Chance: a card is drawn.
    Draw(Pile, u8),
    /// Chance: the dice of a blow.
    Roll(DiceScore),
    /// Chance: whether a unit passes the stakes.
    Stakes(bool),
    /// Chance: whether a leader falls.
    Peril(bool),
}

/// The actions that are always written the same way.
const FIXED: [(&str, BattleAction); 10] = [
    ("pass", BattleAction::Pass),
    ("inspire", BattleAction::Inspire),
    ("take ground", BattleAction::Advance { inspire: false }),
    ("take ground inspired", BattleAction::Advance { inspire: true }),
    ("take tokens", BattleAction::TakeTokens),
    ("take dragon", BattleAction::TakeDragon),
    ("stakes cut", BattleAction::Stakes(true)),
    ("stakes hold", BattleAction::Stakes(false)),
    ("leader falls", BattleAction::Peril(true)),
    ("leader lives", BattleAction::Peril(false)),
];

impl BattleAction {
    /// As a line of a recorded game.
    pub fn write(self, rules: &BattleRules) -> String {
        let hex = |cell| rules.field.name(cell);
        let card = |pile, kind: u8| &rules.deck(pile)[usize::from(kind)].id;
        let inspired = |inspire| if inspire { " inspired" } else { "" };
        match self {
            Self::Command(kind) => format!("command {}", card(Pile::Command, kind)),
            Self::FaceDown(kind) => format!("command {} face down", card(Pile::Command, kind)),
            Self::Dragon(kind) => format!("dragon {}", card(Pile::Dragon, kind)),
            Self::Move { from, to, inspire: false } if from == to => format!("order {}", hex(from)),
            Self::Move { from, to, inspire } => format!("move {} {}{}", hex(from), hex(to), inspired(inspire)),
            Self::Ride(from, to) => format!("ride {} {}", hex(from), hex(to)),
            Self::Attack { target, inspire } => format!("attack {}{}", hex(target), inspired(inspire)),
            Self::Retreat(to) => format!("retreat {}", hex(to)),
            Self::Escape(to) => format!("escape {}", hex(to)),
            Self::Draw(pile, kind) => format!("draw {} {}", pile.id(), card(pile, kind)),
            Self::Roll(DiceScore { hits, flags, tokens }) => format!("roll hits {hits} flags {flags} tokens {tokens}"),
            Self::Pass
            | Self::Inspire
            | Self::Advance { .. }
            | Self::TakeTokens
            | Self::TakeDragon
            | Self::Stakes(_)
            | Self::Peril(_) => FIXED.iter().filter(|(_, action)| *action == self).map(|(line, _)| *line).collect(),
        }
    }

    /// The reverse of [`Self::write`].
    pub fn read(line: &str, rules: &BattleRules) -> Result<Self, String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some((_, action)) = FIXED.iter().find(|(fixed, _)| fixed.split(' ').eq(words.iter().copied())) {
            return Ok(*action);
        }
        let field = &rules.field;
        let hex = |name: &str| {
            field.grid.parse(name).and_then(|hex| field.cell(hex)).ok_or(format!("there is no hex `{name}`"))
        };
        let card = |pile: Pile, id: &str| {
            let kind = rules.deck(pile).iter().position(|card| card.id == id);
            kind.map(|kind| kind as u8).ok_or(format!("there is no {} card `{id}`", pile.id()))
        };
        let count = |word: &str| word.parse::<u8>().map_err(|_| format!("`{word}` is not a number of dice"));
        let inspire = words.last() == Some(&"inspired");
        Ok(match words[..] {
            ["command", id] => Self::Command(card(Pile::Command, id)?),
            ["command", id, "face", "down"] => Self::FaceDown(card(Pile::Command, id)?),
            ["dragon", id] => Self::Dragon(card(Pile::Dragon, id)?),
            ["order", at] => Self::Move { from: hex(at)?, to: hex(at)?, inspire },
            ["move", from, to] | ["move", from, to, "inspired"] => {
                Self::Move { from: hex(from)?, to: hex(to)?, inspire }
            }
            ["ride", from, to] => Self::Ride(hex(from)?, hex(to)?),
            ["attack", target] | ["attack", target, "inspired"] => Self::Attack { target: hex(target)?, inspire },
            ["retreat", to] => Self::Retreat(hex(to)?),
            ["escape", to] => Self::Escape(hex(to)?),
            ["draw", "command", id] => Self::Draw(Pile::Command, card(Pile::Command, id)?),
            ["draw", "dragon", id] => Self::Draw(Pile::Dragon, card(Pile::Dragon, id)?),
            ["roll", "hits", hits, "flags", flags, "tokens", tokens] => {
                Self::Roll(DiceScore { hits: count(hits)?, flags: count(flags)?, tokens: count(tokens)? })
            }
            _ => return Err(format!("`{line}` is not an action of this game")),
        })
    }
}
