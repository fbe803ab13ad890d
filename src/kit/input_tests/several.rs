//! A game of several scenarios: what each may change, and what they share.

use crate::base::Log;
use crate::base::limits::SCENARIOS;
use crate::check::CheckOptions;
use crate::kit::Project;
use crate::parts::{Block, Contents, Counter, MapView};
use crate::source::testing::{Files, holds_up_to, numbered};

const SHARED: &str = "title = 'Ridge'\nunits = 'units.csv'\nturns.count = 6\n\
    side = [{ id = 'red', name = 'Red' }, { id = 'blue', name = 'Blue' }]\n\
    map = { grid = \"......\\n......\\n......\", legend = { '.' = 'clear' } }\n\
    objective = [{ id = 'mill', hexes = ['0302'], points = 3, holder = 'blue' }]\n";
const UNITS: &str = "id,side,name,strength,reduced,count\nr1,red,Ames,4,2,\nr2,red,Levy,1,,3\nb1,blue,Boyd,4,2,\n";
const TWO: &str = "[[scenario]]\nid = 'dawn'\ntitle = 'Dawn'\nlast_turn = 2\nvictory.grades = { narrow = 1 }\n\
    set_up = { r1 = '0101', b1 = '0603' }\n\
    [[scenario]]\nid = 'dusk'\ntitle = 'Dusk'\nfirst_turn = 4\nvictory.grades = { narrow = 2 }\nset_up = 'dusk.csv'\n\
    objective = [{ id = 'mill', holder = 'red' }]\n";
const DUSK: &str = "name,hex,arrives,start\nAmes,0302,,reduced\nLevy,0201,,\nLevy,0102,5,\nBoyd,0601,,\n";

fn game(system: &str, scenarios: &str) -> Files {
    let toml = format!("system = '{system}'\n{SHARED}{scenarios}");
    Files::default().with("scenario.toml", toml).with("units.csv", UNITS).with("dusk.csv", DUSK)
}

fn contents(project: &Project) -> Contents {
    let log = Log::default();
    let contents = project.contents(&project.check(&CheckOptions::exact()).unwrap(), &log);
    assert!(log.finish().unwrap_or_else(|errors| panic!("{errors}")).is_empty());
    contents
}

/// Each side's groups on a card, as `At the start: Ames 4 0101`.
fn forces(blocks: &[Block]) -> Vec<String> {
    let of_block = |block: &Block| match block {
        Block::Wide(inside) => forces(inside),
        Block::Force(force) => {
            let each = force.groups.iter().flat_map(|(when, faces)| faces.iter().map(move |face| (when, face)));
            each.map(|(when, (face, at))| format!("{when}: {} {} {at}", face.fields["name"], face.fields["strength"]))
                .collect()
        }
        _ => Vec::new(),
    };
    blocks.iter().flat_map(of_block).collect()
}

#[test]
fn a_counter_shows_a_start_on_which_its_scenarios_agree_wherever_it_is_pictured() {
    let project = game("classic", &TWO.replace("b1 = '0603'", "b1 = '0601'")).load();
    let start = |counters: &[Counter], id: &str| {
        counters.iter().find(|counter| counter.id == id).unwrap().front.fields.get("setup").cloned()
    };
    let kit = contents(&project);
    for counters in [&kit.counters, &kit.set_ups[0].counters, &kit.set_ups[1].counters] {
        assert_eq!((start(counters, "r1"), start(counters, "b1")), (None, Some("0601".to_owned())));
    }
}

#[test]
fn each_scenario_has_its_own_card_and_all_have_the_same_counters() {
    for system in ["classic", "none"] {
        let project = game(system, TWO).load();
        assert_eq!(project.scenario_titles(), [("dawn", "Dawn"), ("dusk", "Dusk")]);
        let whole = contents(&project);
        assert_eq!(forces(&whole.set_ups[0].blocks), ["At the start: Ames 4 0101", "At the start: Boyd 4 0603"]);
        assert_eq!(
            forces(&whole.set_ups[1].blocks),
            [
                "At the start: Levy 1 0201",
                "At the start: Ames 2 0302, reduced",
                "Turn 5: Levy 1 0102",
                "At the start: Boyd 4 0601"
            ]
        );
        let faces = |kit: &Contents| kit.counters.iter().map(|it| (it.front.clone(), it.count)).collect::<Vec<_>>();
        for id in project.scenario_ids() {
            let one = contents(&project.in_scenario(id).unwrap());
            assert_eq!((faces(&one), one.set_ups.len(), one.set_ups[0].id.as_str()), (faces(&whole), 1, id));
        }
        assert_eq!(whole.counters.iter().filter(|counter| !counter.is_for_the_rules).count(), 5);
        // The scenarios set Ames and Boyd up in different hexes, and only one uses the levies.
        let starts = whole.counters.iter().filter_map(|counter| counter.front.fields.get("setup"));
        assert_eq!(Vec::from_iter(starts), ["0201", "T5"]);
        assert_eq!(MapView::opening(project.printed(), None).counters.len(), 3, "the cover shows the larger set-up");
        let (_, ames) = &MapView::opening(project.printed(), None).counters[0];
        assert_eq!(ames.fields["strength"], "2", "and its units with the side up that they start with");
        super::draw(&project).unwrap();
    }
}

#[test]
fn a_rule_or_a_marker_that_only_a_later_scenario_needs_is_printed() {
    let text = |files: Files| {
        let kit = contents(&files.load());
        (format!("{:?}", kit.book.unwrap().body), kit.counters.iter().any(|it| it.id.starts_with("marker-losses")))
    };
    let win = "win = [{ side = 'red', if = { count = 'kills', at_least = 4 } }]\n";
    let (plain, with_marker) = text(game("classic", TWO).with("dusk.csv", DUSK.replace(",5,", ",,")));
    assert!(!with_marker && !plain.contains("\"Arrivals\"") && !plain.contains("Counting losses"));
    let (fuller, with_marker) = text(game("classic", &format!("{TWO}{win}")));
    assert!(with_marker && fuller.contains("\"Arrivals\"") && fuller.contains("Counting losses"));
}

#[test]
fn what_the_author_says_is_due_on_a_turn_is_on_every_track_that_has_the_turn() {
    let kit = contents(&game("none", &format!("turns.labels = {{ 5 = 'Roll to rally' }}\n{TWO}")).load());
    let parts = [&kit.aids, &kit.set_ups[0].blocks, &kit.set_ups[1].blocks];
    assert_eq!(parts.map(|blocks| format!("{blocks:?}").contains("Roll to rally")), [true, false, true]);
    assert_eq!(kit.map.unwrap().tracks[0].boxes[4].caption.as_deref(), Some("Roll to rally"));
}

#[test]
fn the_summary_gives_a_win_at_once_only_if_every_scenario_has_it() {
    let summary = |toml: String| format!("{:?}", contents(&game("classic", &toml).load()).book.unwrap().back);
    let win = "win = [{ side = 'red', if = { count = 'kills', at_least = 4 } }]\n";
    assert!(summary(format!("{win}{TWO}")).contains("Red wins at once"));
    let in_one = summary(format!("{TWO}{win}"));
    assert!(!in_one.contains("wins at once") && in_one.contains("whether a side can win sooner"));
}

#[test]
fn a_scenario_is_played_on_its_own_turns_from_its_own_holders() {
    let project = game("classic", TWO).load();
    for (id, turns, opening) in [("dawn", vec![1, 2], -3), ("dusk", vec![4, 5, 6], 3)] {
        let one = project.in_scenario(id).unwrap();
        let report = one.check(&CheckOptions { games: 4, effort: crate::Effort::Quick, ..Default::default() }).unwrap();
        assert_eq!(report.bounds().unwrap().opening, opening);
        assert_eq!(serde_json::json!(report)["simulation"]["mean_turns"], turns.len() as f64);
        let game = one.subject().game.unwrap();
        let replay = game.replay(&game.record(&report.witnesses()[0].2)).unwrap();
        assert_eq!(replay.turns.iter().map(|it| it.turn).collect::<Vec<_>>(), turns);
    }
}

#[test]
fn a_change_for_one_run_reaches_past_a_scenarios_own() {
    let set = ["victory.grades.narrow=3", "unit.r1.hex=0103", "scenario.dawn.last_turn=3", "rules.stacking=2"];
    let project = game("classic", TWO).load_with(&set).unwrap();
    let scenario = &project.scenario;
    assert_eq!(scenario.victory.as_ref().unwrap().bands.last().unwrap().from, Some(3));
    assert_eq!((scenario.roster.units[0].columns["hex"].as_str(), scenario.schedule.turns), ("0103", 3));
    assert!(format!("{:?}", contents(&project).book.unwrap().body).contains("2 units of one side"));
}

#[test]
fn a_scenario_may_not_change_what_is_printed_once() {
    for (change, said) in [
        ("map.scale = '1 km'", "`map` is the same in every scenario"),
        ("rules.stacking = 3", "`rules.stacking` is the same in every scenario"),
        ("victory.control = 'standing'", "`victory.control` is the same"),
        ("turns.count = 2", "`first_turn` and a `last_turn`"),
        ("unit.r1.strength = 9", "give the scenario a `set_up`"),
        ("without = ['objective.mill']", "`points = 0`"),
        ("last_trun = 5", "did you mean `last_turn`?"),
        ("last_turn = 3", "in scenario `dusk`: `last_turn` cannot be 3"),
        ("victory.lien = 3", "`victory.lien` is the same"),
        (
            "win = [{ side = 'red', iff = 1, if = { count = 'held' }, when = 'end' }]",
            "in scenario `dusk`: unknown key `iff`",
        ),
    ] {
        let error = game("classic", &format!("{TWO}{change}")).error();
        assert!(error.contains(said) && error.contains("scenario.toml:"), "{change}: {error}");
    }
    let renamed = game("classic", &TWO.replace("id = 'mill'", "id = 'mil'")).error();
    assert!(renamed.contains("did you mean `mill`?"), "{renamed}");
    let starter = Files::starter();
    let error = starter.clone().with("scenario.toml", starter.text("scenario.toml") + "[[scenario]]\nid = 'a'").error();
    assert!(error.contains("these rules print one scenario to a game"), "{error}");
}

#[test]
fn a_faulty_set_up_is_refused_at_its_row() {
    for (old, new, said) in [
        ("Boyd,", "Boyt,", "unknown unit `Boyt`"),
        ("Levy,0201", "Ames,0201", "more often than the game has counters"),
        ("0102,5", "0102,3", "`Levy` arrives before turn 4"),
        ("0601", "0909", "0909"),
        ("reduced", "tired", "cannot start `tired`"),
    ] {
        let error = game("none", TWO).with("dusk.csv", DUSK.replace(old, new)).error();
        assert!(error.contains(said) && error.contains("in scenario `dusk`") && error.contains("dusk.csv:"), "{error}");
    }
    let misspelt = game("none", TWO).with("dusk.csv", DUSK.replace("start", "state")).load();
    assert!(misspelt.warnings.to_string().contains("the column `state` is not read"));
}

#[test]
fn a_game_has_only_so_many_scenarios() {
    holds_up_to(SCENARIOS, |count| game("none", &numbered(count, |at| format!("[[scenario]]\nid = 's{at}'\n"))));
}

#[test]
fn the_play_aids_of_one_scenario_keep_their_sheets_and_those_of_several_share_one() {
    let breaks = |files: Files| contents(&files.load()).aids.iter().filter(|it| matches!(it, Block::PageBreak)).count();
    let alone = game("classic", "victory.grades = { narrow = 1 }")
        .with("units.csv", "side,name,strength,hex\nred,Ames,4,0101\nblue,Boyd,4,0603\n");
    assert_eq!([breaks(alone), breaks(game("classic", TWO))], [2, 0]);
}

#[test]
fn marks_in_an_id_or_a_title_are_only_text() {
    for system in ["classic", "none"] {
        let odd = TWO.replace("'dusk'", "'at_dusk'").replace("'Dusk'", "'*Dusk* <b>'");
        let files = game(system, &format!("notes = 'n.md'\n{odd}")).with("n.md", "See [](#scenario-at_dusk).");
        let project = files.load();
        let [Block::Heading { text, numbered: false, .. }, ..] = &contents(&project).set_ups[1].blocks[..] else {
            panic!("the card has no title")
        };
        assert_eq!(text.plain(), "*Dusk* <b>");
        super::draw(&project).unwrap();
    }
}

#[test]
fn a_card_has_a_score_sheet_however_many_its_units() {
    let project = Project::load("velgorod", &Default::default()).unwrap();
    for card in contents(&project).set_ups {
        let words = format!("{:?}", card.blocks);
        assert!(words.contains("Score sheet") && words.contains("\"Margin\""), "{}", card.id);
    }
}
