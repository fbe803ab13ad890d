//! What is counted in each game.

use super::{BattleEnd, OpenState};
use crate::model::{Scenario, SideId};
use crate::play::{Event, Measure, Observer, SIDES};
use crate::source::TemplateContext;
use crate::systems::banners::rules::BattleRules;

/// Something counted for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideMeasure {
    /// Its banners at the end.
    Banners,
    /// Its units that the river carried off the board.
    Swept,
    /// Its leaders who went with them.
    SweptLeaders,
    /// Its rolls against the stakes.
    StakesRolls,
    /// Those of them that failed.
    StakesHeld,
    /// Whether it ever had its banners without its units across.
    Stalled,
    /// Whether it had its banners at the end, and still did not win.
    Denied,
    /// Whether it won with too few units across, which the rules forbid.
    WonShort,
}

impl SideMeasure {
    /// Each by its name in claims.
    const ALL: [(&'static str, Self); 8] = [
        ("banners", Self::Banners),
        ("swept", Self::Swept),
        ("swept_leaders", Self::SweptLeaders),
        ("stakes_rolls", Self::StakesRolls),
        ("stakes_held", Self::StakesHeld),
        ("stalled", Self::Stalled),
        ("denied", Self::Denied),
        ("won_short", Self::WonShort),
    ];

    /// Whether it can arise for a side under these rules.
    fn applies(self, rules: &BattleRules, side: SideId) -> bool {
        match self {
            Self::Banners => true,
            Self::Swept | Self::SweptLeaders => rules.river.flood,
            Self::StakesRolls | Self::StakesHeld => rules.river.stakes.is_some(),
            Self::Stalled | Self::Denied | Self::WonShort => rules.camp(side).across > 0,
        }
    }
}

/// The measures of one battle.
#[derive(Clone, Debug)]
pub struct SideMeasures {
    /// The length of the game, and then each tally that applies to each side.
    pub measures: Vec<Measure>,
    places: [[Option<usize>; 2]; SideMeasure::ALL.len()],
}

impl SideMeasures {
    pub(super) fn new(rules: &BattleRules, scenario: &Scenario) -> Self {
        let name = scenario.words.say("banners.measure_length");
        let mut measures = vec![Measure { id: Measure::LENGTH.to_owned(), name, share: false }];
        let places = SideMeasure::ALL.map(|(id, tally)| {
            SIDES.map(|side| {
                tally.applies(rules, side).then(|| {
                    let (camp, side) = (rules.camp(side), scenario.side(side));
                    let names = TemplateContext::default()
                        .with("side", side.name.as_str())
                        .with("banners", camp.banners)
                        .with("across", camp.across);
                    measures.push(Measure {
                        id: format!("{id}.{}", side.id),
                        name: scenario.words.fill(&format!("banners.measure_{id}"), &names),
                        share: matches!(tally, SideMeasure::Stalled | SideMeasure::Denied | SideMeasure::WonShort),
                    });
                    measures.len() - 1
                })
            })
        });
        Self { measures, places }
    }

    pub(super) fn count(&self, tally: SideMeasure, side: SideId, amount: u8, observer: &mut impl Observer) {
        if let Some(measure) = self.places[tally as usize][side.index()] {
            observer.see(Event::Counted(measure, amount.into()));
        }
    }

    pub(super) fn count_the_end(
        &self,
        rules: &BattleRules,
        table: &OpenState,
        ending: BattleEnd,
        observer: &mut impl Observer,
    ) {
        observer.see(Event::Counted(0, table.turn as i32));
        for side in SIDES {
            let (camp, banners, won) = (rules.camp(side), table.banners[side.index()], ending == BattleEnd::Won(side));
            // Counted from each unit's own hex, so that it checks the test that ended the game.
            let units = rules.army(side).filter(|(_, piece)| !piece.is_leader());
            let across = units.filter(|&(unit, _)| rules.river.far_bank[side.index()].has(table.cell[unit])).count();
            self.count(SideMeasure::Banners, side, banners, observer);
            self.count(SideMeasure::Stalled, side, table.stalled[side.index()].into(), observer);
            self.count(SideMeasure::Denied, side, (banners >= camp.banners && !won).into(), observer);
            self.count(SideMeasure::WonShort, side, (won && across < camp.across.into()).into(), observer);
        }
    }
}
