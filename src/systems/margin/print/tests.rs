//! What is printed is what is played.

use crate::base::Log;
use crate::check::CheckOptions;
use crate::kit::{LoadOptions, Project};
use crate::parts::{Block, Contents, CounterKind};
use crate::play::{MatchSpec, Skill};
use crate::systems::margin::tests::printed::words as text;

fn load(name: &str, changes: &[&str]) -> Project {
    let options =
        LoadOptions { set: changes.iter().map(|&change| change.to_owned()).collect(), ..LoadOptions::default() };
    Project::load(name, &options).unwrap_or_else(|faults| panic!("{faults}"))
}

fn contents(project: &Project) -> Contents {
    let (report, log) = (project.check(&CheckOptions::exact()).unwrap(), Log::default());
    let contents = project.system.contents(&project.scenario, &report, &log);
    assert_eq!(log.finish().unwrap_or_else(|faults| panic!("{faults}")).to_string(), "");
    contents
}

/// The booklet's rules, less the example of play, which any change to the engine would alter.
fn rules_text(project: &Project) -> String {
    let book = contents(project).book.unwrap();
    let mut body = [book.body, book.back].concat();
    body.retain(|block| !matches!(block, Block::Aside(_)));
    text(&body)
}

/// Every action of some games of random play, and how each ended.
fn played(project: &Project) -> String {
    let subject = project.system.subject(&project.scenario);
    let game = subject.game.unwrap();
    let game = |index| {
        let lines = game.record(&MatchSpec::between([Skill::Random; 2], 1, index));
        format!("{:?} {lines:?}", game.replay(&lines).ok().unwrap().outcome)
    };
    (0..40).map(game).collect()
}

#[test]
fn a_changed_rule_changes_both_the_booklet_and_play() {
    // A late arrival in the middle of the enemy, so that its entry hex is often blocked.
    // Exposed ground, so that it matters whether a road is firm.
    let base = ["unit.r5.hex=0803", "terrain.clear.exposure=1"];
    let before = load("alder-ford@1", &base);
    let (printed_before, played_before) = (rules_text(&before), played(&before));
    for (change, printed) in [
        ("rules.first=blue", "Blue Army moves, activating"),
        ("rules.entry_spread=1", "up to 1 hex away"),
        ("side.blue.activations=2", "Blue Army may activate 2."),
        ("terrain.woods.cost=4", "Woods|4|"),
        ("terrain.town.cover=3", "Shift 3 left"),
        ("terrain.clear.exposure=2", "shift 2 right"),
        ("path.road.single_file=true", "in file when"),
        ("edge.stream.cost=3", "Stream|+3|"),
        ("edge.stream.cover=2", "Shift 2 left if all attack across it"),
        ("edge.stream.doubles=true", "across a Stream, double"),
        ("edge.stream.closed=true", "No unit may cross a Stream except at a Bridge"),
        ("edge.stream.one_sided=true", "A Stream has a front"),
        ("combat.columns=['1:3','1:2','1:1','2:1','3:1','4:1','6:1']", "An attack worse than 1:3"),
        ("combat.results=['AL AL AL AL AL AL AL','DE DE DE DE DE DE DE']", "one 2-sided die"),
        ("objective.mill.points=9", "The Mill|0306 (Hill)|9|"),
        ("objective.mill.burns=true", "The Mill burns when first taken"),
        ("objective.mill.sudden_death=blue", "Blue Army wins at once"),
        ("objective.beacon.costs_activations=3", "Blue Army has 3 fewer"),
        ("defection.levy.chance=90", "3|d20|1–18|90%|90%"),
        ("defection.levy.idle=false", "its units fight as usual"),
        ("waiting.militia.from_turn=5", "from turn 5: Kestrel"),
        ("victory.line=0", "+3 to +14"),
    ] {
        let after = load("alder-ford@1", &[base[0], base[1], change]);
        assert!(!printed_before.contains(printed), "`{printed}` was printed before {change}");
        assert!(rules_text(&after).contains(printed), "{change} does not print `{printed}`");
        assert!(played(&after) != played_before, "{change} does not change play");
    }
}

#[test]
fn each_special_rule_in_force_has_a_case_and_no_other_does() {
    let cases = |name: &str| {
        let body = contents(&load(name, &[])).book.unwrap().body;
        let ids = body.into_iter().filter_map(|block| if let Block::Heading { id, .. } = block { id } else { None });
        let special = "lost-activations fixed arrivals guns flank file waiting defection burning exits";
        ids.filter(|id| special.split(' ').any(|case| case == id)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(cases("alder-ford@1"), "lost-activations arrivals guns flank waiting defection exits");
    assert_eq!(cases("toba-fushimi"), "lost-activations fixed guns flank file waiting defection exits");
    assert_eq!(cases("guandu"), "lost-activations arrivals guns flank defection burning");
}

#[test]
fn a_kit_has_the_markers_that_its_rules_need() {
    let counters = contents(&load("alder-ford@1", &[])).counters;
    let markers = counters.iter().filter(|counter| counter.kind == CounterKind::Marker);
    let listed: Vec<String> = markers.map(|marker| format!("{} {}", marker.count, marker.id)).collect();
    assert_eq!(
        listed.join(", "),
        "1 marker-turn, 1 marker-margin-1, 1 marker-margin-10, 4 marker-control, 4 marker-activated, 1 marker-waiting"
    );
}

#[test]
fn a_defector_of_two_steps_gets_a_replacement_in_its_new_colours() {
    let project = load("alder-ford@1", &["unit.r6.reduced=1"]);
    let counters = contents(&project).counters;
    let replacement = counters.iter().find(|counter| counter.id == "r6-defected").unwrap();
    assert_eq!(replacement.front.color, Some(project.scenario.sides[1].color));
    assert_eq!(replacement.back.as_ref().unwrap().fields["strength"], "1");
}

#[test]
fn counters_show_the_movement_and_range_that_their_type_gives() {
    let counters =
        contents(&load("alder-ford@1", &["unit.r3.move=''", "troop.cavalry.move=7", "troop.cavalry.range=2"])).counters;
    let fields = &counters.iter().find(|counter| counter.id == "r3").unwrap().front.fields;
    assert_eq!((fields["move"].as_str(), fields["range"].as_str()), ("7", "2"));
}

#[test]
fn none_prints_the_authors_rules_and_no_number_of_ours() {
    let contents = contents(&load("alder-ford@1", &["system=none"]));
    let (aids, book) = (text(&contents.aids), text(&contents.book.unwrap().body));
    assert!(aids.contains("+8 to +19") && aids.contains("3|d20|1–5|25%|25%") && !aids.contains("Woods"), "{aids}");
    assert!(book.contains("Red opens at 10 against") && !book.contains("zone of control"), "{book}");
}

#[test]
fn none_with_only_names_gives_only_counters() {
    let toml = "format = 1\ntitle = \"Club\"\nsystem = \"none\"\nunits = \"units.csv\"";
    let contents =
        contents(&Project::inline(&[("scenario.toml", toml), ("units.csv", "name\nFirst\nSecond\n")]).unwrap());
    assert_eq!(contents.counters.len(), 2);
    assert!(contents.map.is_none() && contents.aids.is_empty() && contents.book.is_none());
}
