//! What is printed is what is played.

use super::*;
use crate::check::{CheckOptions, check};
use crate::parts::{Block, Contents, CounterKind};
use crate::play::{MatchSpec, Playout, Skill};

fn contents(battle: &BattleBots, scenario: &Scenario) -> Contents {
    let (report, log) = (
        check(scenario, battle.subject(scenario), Default::default(), &CheckOptions::exact()).unwrap(),
        Log::default(),
    );
    let contents = battle.contents(scenario, &report, &log);
    assert!(log.finish().unwrap_or_else(|errors| panic!("{errors}")).is_empty());
    scenario.words.finish().unwrap();
    contents
}

/// The words of some blocks, with their tables and without their pictures.
fn words(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading { text, .. } | Block::Paragraph(text) => text.plain(),
        Block::List { items, .. } => items.iter().map(|item| words(item)).collect(),
        Block::Table(table) => table.rows.iter().flatten().map(|cell| cell.text.plain() + "|").collect(),
        Block::Aside(inner) | Block::Wide(inner) => words(inner),
        _ => String::new(),
    };
    blocks.iter().map(|each| block(each) + "\n").collect()
}

fn is_heading(block: &Block, wanted: &str) -> bool {
    matches!(block, Block::Heading { id: Some(id), .. } if id == wanted)
}

/// The booklet without its worked example, which changes whenever play does.
fn rules_text(battle: &BattleBots, scenario: &Scenario) -> String {
    let mut body = contents(battle, scenario).book.unwrap().body;
    let [example, next] = ["example", "armies"].map(|id| body.iter().position(|block| is_heading(block, id)).unwrap());
    body.drain(example..next);
    words(&body)
}

/// Every position of a few games, with the choices or chances that each offers.
fn play(battle: &BattleBots) -> impl Iterator<Item = String> {
    (0..12).flat_map(|index| {
        let mut steps = Vec::new();
        let skills = [[Skill::Planner; 2], [Skill::Random, Skill::Planner], [Skill::Passive; 2]][index as usize % 3];
        let mut game = Playout::new(battle, &MatchSpec::between(skills, 2, index));
        while let Some(action) = game.choose() {
            let (mut results, mut actions, table) = (Vec::new(), Vec::new(), &game.state.table);
            match battle.node(&game.state) {
                Node::Decide(side) => battle.legal(battle.view(&game.state, side), &mut actions),
                _ => battle.chances(&game.state, &mut results),
            }
            let ways: Vec<u32> = results.iter().map(|&(_, ways)| ways).collect();
            steps.push(format!("{action:?} {} {ways:?} {:?} {:?}", actions.len(), table.tokens, &table.steps[..16]));
            game.apply(action);
        }
        steps
    })
}

#[test]
fn changing_any_number_changes_both_the_booklet_and_play() {
    let (usual, scenario) = ford(ARMIES, &[]);
    let file = scenario.sources.template("systems/banners/defaults.toml", &Log::default()).unwrap();
    let defaults: toml::Table = file.text.parse().unwrap();
    let mut changes: Vec<String> = [
        "river.flood=false",
        "river.face=flag",
        "dice.faces=[\"sword\", \"sword\", \"flag\", \"arrow\", \"honour\", \"horse\"]",
        "face.arrow.close=foot",
        "terrain.woods.close=-2",
        "terrain.woods.screens=false",
        "terrain.shallows.stop=false",
        "terrain.shallows.most_dice=1",
        "terrain.clear.steady=1",
        "command.all.anywhere=1",
        "dragon.knives.count=9",
        "side.south.across=1",
        "sides.dragons=1",
        "dice.count=4",
        "first=north",
    ]
    .map(str::to_owned)
    .into();
    let tables = ["turns", "sides", "hand", "combat", "leaders"].map(|name| (name, &defaults[name]));
    for (name, table) in tables.into_iter().chain([("troop.archers", &defaults["troop"]["archers"])]) {
        for (key, number) in
            table.as_table().unwrap().iter().filter_map(|(key, value)| Some((key, value.as_integer()?)))
        {
            let other = if number > 1 && key != "peril_dice" { number - 1 } else { number + 1 };
            changes.push(format!("{name}.{key}={other}"));
        }
    }
    // A game of one turn leaves little to search for the example.
    let printed = |change: &str| {
        let (battle, scenario) = ford(ARMIES, &["turns.count=1", change]);
        rules_text(&battle, &scenario)
    };
    let unchanged = printed("first=south");
    for change in &changes {
        assert!(printed(change) != unchanged, "the booklet ignores {change}");
        let battle = ford(ARMIES, &[change]).0;
        // The die has as many swords as flags, so the face that cuts the stakes changes only the words.
        assert!(change == "river.face=flag" || play(&battle).ne(play(&usual)), "play ignores {change}");
    }
}

#[test]
fn each_rule_has_a_case_and_a_rule_not_in_force_has_none() {
    let always = [
        "command",
        "face-down",
        "orders",
        "draw",
        "move",
        "close",
        "dice",
        "retreat",
        "steady",
        "battle-back",
        "ground",
        "bonus",
        "banners",
        "nightfall",
    ];
    let optional = ["shooting", "inspire", "ride", "peril", "stakes", "flood"];
    let bare = ["river.flood=false", "river.stakes=false", "dragon.knives.count=0", "side.south.across=0"];
    for (units, set, in_force) in [(ARMIES, &[][..], true), ("north spearmen 0101, south cavalry 0107", &bare, false)] {
        let (battle, scenario) = ford(units, set);
        let book = contents(&battle, &scenario).book.unwrap();
        let has = |id: &&str| book.body.iter().any(|block| is_heading(block, id));
        assert!(always.iter().all(has));
        assert!(optional.iter().all(|id| has(id) == in_force));
        assert_eq!(words(&book.back).contains("stakes"), in_force);
    }
}

#[test]
fn the_play_aid_prints_the_odds_worked_on_paper() {
    let (battle, scenario) = ford(ARMIES, &[]);
    let aids = words(&contents(&battle, &scenario).aids);
    // Two dice that each hit on two faces: 1 − (2/3)², then (1/3)², and a flag 1 − (5/6)².
    for row in
        ["2|11/36|30.6%|3|91/216|42.1%|", "2|55.6%\n5/9|11.1%\n1/9|–|–|30.6%\n11/36|", "6|Sword|Hits any unit|Misses|"]
    {
        assert!(aids.contains(row), "{row} in {aids}");
    }
}

#[test]
fn a_card_says_what_it_does() {
    let (battle, scenario) = ford(ARMIES, &["command.drums.right=3", "dragon.knives.move=2"]);
    let decks = contents(&battle, &scenario).decks;
    let text = |title: &str| {
        &decks.iter().flat_map(|deck| &deck.cards).find(|(card, _)| card.fields["title"] == title).unwrap().0.fields["text"]
    };
    assert_eq!(
        text("Drums Down the Line"),
        "Order **1** unit on your left, **1** in the centre and **3** on your right."
    );
    assert_eq!(
        text("Knives"),
        "Ordered units move **2** hexes further.\nOrdered units roll **2**\u{a0}more dice against the stakes."
    );
}

#[test]
fn the_kit_holds_enough_of_everything() {
    let (battle, scenario) = ford(ARMIES, &[]);
    let contents = contents(&battle, &scenario);
    let count = |id: &str| contents.counters.iter().find(|counter| counter.id == format!("marker:{id}")).unwrap().count;
    // Eight units of four steps carry one marker at most, and five of five steps carry two.
    assert_eq!(["loss", "token", "banner-north", "banner-south", "die-sword"].map(count), [18, 12, 6, 7, 6]);
    let units = contents.counters.iter().filter(|counter| counter.kind == CounterKind::Unit);
    assert_eq!(units.filter(|counter| counter.back.is_some() && counter.hex.is_some()).count(), 16);
    let map = contents.map.unwrap();
    assert_eq!((map.dividers.len(), map.sections.len(), map.flow.len()), (2, 6, 9));
    assert!(map.dividers.iter().all(|chain| chain.len() == 13), "seven rows, and the six steps between them");
}
