//! What must hold after every action.

use super::{Battle, BattleEnd, BattlePhase, BattleState};
use crate::play::{SIDES, require};
use crate::systems::banners::rules::{HexSet, NONE, Pile};

impl Battle {
    pub(super) fn inspect(&self, state: &BattleState) -> Result<(), String> {
        let (rules, table) = (&self.rules, &state.table);
        let holds = |holds: bool, breach: &str| require(holds, || breach);
        let unsettled = matches!(table.phase, BattlePhase::Peril | BattlePhase::Escape | BattlePhase::Over(_));
        for side in SIDES {
            let (mut held, mut lost) = (HexSet::default(), 0);
            for (index, piece) in rules.army(side) {
                let cell = table.cell[index];
                let listed =
                    if piece.is_leader() { table.leaders } else { table.units }[side.index()] >> index & 1 == 1;
                holds(listed == (cell != NONE), "a piece is listed but not on the board, or the reverse")?;
                if cell == NONE {
                    lost += 1;
                } else if piece.is_leader() {
                    let attached =
                        table.held[side.index()].has(cell) && table.leader_of(table.unit(cell)) == Some(index);
                    holds(attached || unsettled, "a leader is alone")?;
                } else {
                    holds(table.unit(cell) == index, "two units share a hex")?;
                    holds(rules.field.open.has(cell), "a unit stands where none may")?;
                    holds(
                        (1..=piece.stats.steps).contains(&table.steps[index]),
                        "a unit has too few or too many steps",
                    )?;
                    held.insert(cell);
                }
            }
            let (camp, banners) = (rules.camp(side), table.banners[side.index()]);
            holds(held == table.held[side.index()], "the hexes held are not those of the units")?;
            holds(lost == table.banners[side.enemy().index()], "banners and pieces lost differ")?;
            holds(u32::from(banners) <= rules.most_banners(side), "a side has more banners than its bound")?;
            holds(table.tokens[side.index()] <= rules.hand.most_tokens, "a side has too many tokens")?;
            let victorious = banners >= camp.banners && self.across(table, side) >= camp.across.into();
            holds(
                victorious == (table.phase == BattlePhase::Over(BattleEnd::Won(side))),
                "the game must end exactly when a side has won",
            )?;
            let sizes = state.hands[side.index()].map(|hand| hand.iter().sum::<u8>());
            holds(sizes == table.hand_size[side.index()], "a hand is not the size that the table shows")?;
            holds(sizes[Pile::Dragon as usize] <= rules.hand.most_dragons, "a side holds too many dragon cards")?;
            holds(
                table.phase != BattlePhase::Command || sizes[Pile::Command as usize] == camp.commands,
                "a hand is not full",
            )?;
        }
        for pile in Pile::ALL {
            let places = [&state.hands[0], &state.hands[1], &table.discards];
            for (kind, card) in rules.deck(pile).iter().enumerate() {
                let seen: u8 = places.iter().map(|cards| cards[pile as usize][kind]).sum();
                holds(seen <= card.count, "there are more of a card than were printed")?;
            }
        }
        holds(table.turn <= rules.turns, "the game has passed its last turn")
    }
}
