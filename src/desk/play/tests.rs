//! Games played through the page's requests alone.

use serde_json::{Value, json};

use super::answer;
use crate::base::Rng;
use crate::kit::{LoadOptions, Project};

/// Every built-in game that is played.
fn games() -> Vec<Project> {
    let names = crate::source::Sources::built_in_names();
    let load = |name: &String| Project::load(name, &LoadOptions::default()).unwrap();
    names.iter().map(load).filter(|project| project.subject().game.is_some()).collect()
}

fn ask(project: &Project, request: Value) -> Result<Value, String> {
    answer(project, serde_json::from_value(request).unwrap()).map_err(|faults| faults.to_string())
}

/// What a page keeps.
struct Visitor<'a> {
    project: &'a Project,
    game: Value,
    log: Vec<Value>,
    last: Value,
}

impl<'a> Visitor<'a> {
    fn new(project: &'a Project, who: [&str; 2], seed: u32) -> Self {
        let game = json!({ "chairs": who.map(|who| json!({ "who": who })), "seed": seed, "moves": [] });
        let mut visitor = Self { project, game, log: Vec::new(), last: Value::Null };
        visitor.go(&[], None);
        visitor
    }

    fn go(&mut self, lines: &[&Value], viewer: Option<u64>) {
        let told = self.log.len();
        let request =
            json!({ "do": "go", "game": self.game, "lines": lines, "run": "bots", "viewer": viewer, "told": told });
        self.last = ask(self.project, request).unwrap();
        self.game["moves"].as_array_mut().unwrap().extend(list(&self.last["added"]).to_vec());
        self.log.extend(list(&self.last["log"]).to_vec());
    }

    fn table(&self) -> &Value {
        &self.last["table"]
    }

    fn decider(&self) -> Option<u64> {
        self.table()["decider"].as_u64()
    }

    /// What is offered, with the hand uncovered.
    fn offers(&mut self) -> Vec<Value> {
        if self.table()["covered"] == true {
            self.go(&[], self.decider());
        }
        list(&self.table()["offers"]).to_vec()
    }

    fn ask(&self, what: &str) -> Value {
        ask(self.project, json!({ "do": what, "game": self.game })).unwrap()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Every value under a key, at any depth.
fn all_under<'a>(value: &'a Value, key: &str, found: &mut Vec<&'a Value>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| all_under(item, key, found)),
        Value::Object(fields) => {
            found.extend(fields.get(key).filter(|it| !it.is_null()));
            fields.values().for_each(|field| all_under(field, key, found));
        }
        _ => {}
    }
}

/// Every case and picture that an answer names is one of the kit's.
#[track_caller]
fn names_only_what_is_printed(about: &Value, answer: &Value) {
    for (key, known) in [("case", "cases"), ("face", "faces"), ("card", "faces")] {
        let mut found = Vec::new();
        all_under(answer, key, &mut found);
        for name in found {
            assert!(about[known].get(text(name)).is_some(), "{} has no {key} {name}", about["name"]);
        }
    }
    for unit in [&answer["units"], &answer["scene"]["reserves"]].into_iter().filter_map(Value::as_array).flatten() {
        let key = format!("{}/{}/{}", unit["unit"], unit["owner"], unit["lost"]);
        assert!(about["faces"].get(&key).is_some(), "{} has no face {key}", about["name"]);
    }
}

#[test]
fn offers_taken_at_random_lead_to_the_end_and_to_a_record_that_replays() {
    for project in games() {
        let (about, mut rng) = (ask(&project, json!({ "do": "about" })).unwrap(), Rng::new(20, &[]));
        let mut visitor = Visitor::new(&project, ["person"; 2], 20);
        // Each click plays the game again from its start, so the bots finish a long one.
        for _ in crate::source::testing::rounds(60) {
            if !visitor.table()["result"].is_null() {
                break;
            }
            let (offers, place) = (visitor.offers(), format!("{} after {}", about["name"], visitor.log.len()));
            let table = visitor.table().clone();
            assert!(!offers.is_empty() && !text(&table["scene"]["prompt"]).is_empty(), "a dead end in {place}");
            names_only_what_is_printed(&about, &table);
            // A click that is offered nothing is told why, unless the prompt says it all.
            let (unit, hex) = (rng.choose(list(&table["units"])), &rng.choose(list(&table["units"]))["hex"]);
            let hex = if rng.chance(50) { hex } else { &rng.choose(&offers)["hex"] };
            let is_offered = |it: &Value| it["unit"] == unit["unit"] && (hex.is_null() || it["hex"] == *hex);
            if rng.chance(30) && !offers.iter().any(is_offered) {
                let why = json!({ "do": "why", "game": visitor.game, "unit": unit["unit"], "hex": hex });
                names_only_what_is_printed(&about, &ask(&project, why).unwrap());
            }
            // A kind is drawn first, or a phase with a thousand moves would take every one of its units to end.
            let mut kinds: Vec<&Value> = offers.iter().map(|offer| &offer["kind"]).collect();
            kinds.sort_by_key(|kind| text(kind));
            kinds.dedup();
            let kind = *rng.choose(&kinds);
            let offer = *rng.choose(&offers.iter().filter(|it| it["kind"] == *kind).collect::<Vec<_>>());
            visitor.go(&[&offer["line"]], visitor.decider());
            names_only_what_is_printed(&about, &visitor.last["log"]);
        }
        visitor.game["chairs"] = json!([{ "who": "planner" }, { "who": "planner" }]);
        while visitor.table()["result"].is_null() {
            visitor.go(&[], None);
        }
        let scene = &visitor.table()["scene"];
        assert!(scene["case"] == "winning" && text(&scene["prompt"]).ends_with('.'), "no reason is given in {scene}");
        assert!(list(&scene["owed"]).is_empty() && list(&scene["notes"]).iter().all(|it| it["urgent"] == false));
        names_only_what_is_printed(&about, visitor.table());
        let saved: crate::check::Record = serde_json::from_str(text(&visitor.ask("save")["text"])).unwrap();
        let game = project.subject().game.unwrap();
        let ending = crate::check::Ending::of(&project.scenario, game, &game.replay(&saved.moves).unwrap());
        assert_eq!(saved.result, Some(ending));
        assert_eq!(visitor.log.len(), saved.moves.len());
    }
}

/// Follows the hints to the end, or up to `turn`.
fn follow_hints(visitor: &mut Visitor<'_>, turn: u64) {
    while visitor.table()["result"].is_null() && visitor.table()["turn"].as_u64() < Some(turn) {
        let hint = visitor.ask("hint");
        assert!(!list(&hint).is_empty(), "no hint in {} after {}", visitor.project.name(), visitor.log.len());
        visitor.go(&list(&hint).iter().map(|offer| &offer["line"]).collect::<Vec<_>>(), None);
    }
}

#[test]
fn hints_and_a_bots_moves_are_legal_and_each_roll_is_told() {
    for project in games() {
        let mut visitor = Visitor::new(&project, ["person", "planner"], 3);
        follow_hints(&mut visitor, 3);
        for (line, entry) in list(&visitor.game["moves"]).iter().zip(&visitor.log) {
            let is_roll = ["die ", "roll ", "weather "].iter().any(|verb| text(line).starts_with(verb));
            assert!(!is_roll || (entry["roll"].is_string() && entry["text"] != ""), "{line} is told as {entry}");
        }
    }
}

#[test]
fn a_move_can_be_taken_back_until_the_dice_are_rolled_and_they_fall_the_same() {
    let project = duel("");
    let mut visitor = Visitor::new(&project, ["person"; 2], 5);
    assert_eq!(visitor.last["undo"], Value::Null);
    visitor.go(&[&json!("move r to 0102"), &json!("done"), &json!("attack b with r")], None);
    assert_eq!(visitor.last["undo"], 2);
    visitor.go(&[&json!("resolve")], None);
    assert_eq!(visitor.last["undo"], Value::Null);
    let mut again = Visitor::new(&project, ["person"; 2], 5);
    again.go(&["move r to 0102", "done", "attack b with r", "resolve"].map(Value::from).each_ref(), None);
    assert_eq!(again.game["moves"], visitor.game["moves"]);
}

/// Two units in a column of hexes, of the first system that is played, and with `more` after the scenario's text.
fn duel(more: &str) -> Project {
    let scenario = format!(
        "format = 1\ntitle = 'Duel'\nsystem = '{}'\nunits = 'units.csv'\nturns.count = 6\n\
         side = [{{ id = 'red', name = 'Red' }}, {{ id = 'blue', name = 'Blue' }}]\n\
         victory = {{ side = 'red', line = 0, grades = {{ tactical = 1 }} }}\n\
         objective = [{{ id = 'mill', name = 'the mill', hexes = ['0103'], points = 2, holder = 'blue' }}]\n\
         map = {{ legend = {{ '.' = 'clear' }}, grid = '''\n{}''' }}\n{more}",
        crate::systems::SYSTEMS[0].0,
        ".\n".repeat(20),
    );
    let units = "id,name,side,hex,strength,reduced\nr,Guards,red,0101,8,\nb,Militia,blue,0103,2,1";
    Project::inline(&[("scenario.toml", &scenario), ("units.csv", units)]).unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn the_log_reads_as_prose() {
    let moves = ["move r to 0102", "done", "attack b with r", "resolve", "die 2", "advance"];
    let game = json!({ "chairs": [{ "who": "person" }, { "who": "person" }], "seed": 1, "moves": moves });
    let shown = ask(&duel(""), json!({ "do": "go", "game": game })).unwrap();
    let told: Vec<&str> = list(&shown["log"]).iter().map(|it| text(&it["text"])).filter(|it| !it.is_empty()).collect();
    assert_eq!(
        told.join(" "),
        "Guards moved from 0101 to 0102. Guards attacked Militia in 0103. At 4:1 the die showed 2 (DL). The defender \
         loses a step, then retreats. Militia lost a step. Militia retreated to 0104. Guards advanced into 0103. Red \
         took the mill."
    );
}

#[test]
fn a_bot_that_is_made_afresh_for_each_turn_remembers_the_waypoints_that_it_has_passed() {
    let project =
        duel("[[plan]]\nid = 'tour'\nside = 'blue'\nname = 'Tour'\ngoal = [{ via = ['0107'], hold = ['0120'] }]");
    let mut visitor = Visitor::new(&project, ["person", "planner"], 1);
    visitor.game["chairs"][1]["plan"] = json!("tour");
    while visitor.table()["result"].is_null() {
        visitor.go(&[&json!("done")], None);
    }
    assert_eq!(visitor.table()["units"][1]["hex"], "0120", "{}", visitor.game["moves"]);
}

#[test]
fn nothing_that_a_person_is_shown_depends_on_the_other_hand() {
    let has_cards =
        |project: &Project| !list(&Visitor::new(project, ["person"; 2], 1).table()["scene"]["cards"]).is_empty();
    let with_cards: Vec<Project> = games().into_iter().filter(has_cards).collect();
    assert!(!with_cards.is_empty());
    for project in &with_cards {
        let [one, other] = [1, 2].map(|seed| Visitor::new(project, ["person"; 2], seed));
        assert_ne!(one.game["moves"], other.game["moves"]);
        assert_eq!((&one.log, one.table()), (&other.log, other.table()));
        assert_eq!((&one.table()["covered"], &one.table()["offers"]), (&json!(true), &json!([])));
        let (mut visitor, decider) = (one, other.decider().unwrap());
        for viewer in [1 - decider, decider] {
            visitor.go(&[], Some(viewer));
            assert_eq!(list(&visitor.table()["offers"]).is_empty(), viewer != decider);
            for card in list(&visitor.table()["scene"]["cards"]) {
                assert_eq!(text(&card["face"]).ends_with("/back"), card["side"] != viewer, "{card}");
            }
        }
    }
}

#[test]
fn a_saved_game_opens_and_a_damaged_or_foreign_one_says_what_is_wrong() {
    let project = duel("");
    let mut visitor = Visitor::new(&project, ["person", "search"], 1);
    visitor.go(&[&json!("move r to 0102")], None);
    let saved = visitor.ask("save");
    assert_eq!(saved["name"], "test-turn-1.json");
    let record = text(&saved["text"]);
    let open = |project: &Project, text: &str| ask(project, json!({ "do": "open", "name": "g.json", "text": text }));
    let opened = open(&project, record).unwrap();
    assert_eq!([&opened["moves"], &opened["notice"]], [&visitor.game["moves"], &Value::Null]);
    assert_eq!([&opened["chairs"][0]["who"], &opened["chairs"][1]["who"]], ["person", "search"]);

    let edited = duel("# A remark.");
    assert!(text(&open(&edited, record).unwrap()["notice"]).contains("before it was changed"));
    let illegal = record.replace("to 0102", "to 0109");
    let ended = record.replace("\"result\": null", "\"result\": {\"margin\": 1, \"winner\": null, \"grade\": null}");
    for (project, text, message) in [
        (&project, &record[..40], "this is not a recorded game"),
        (&project, &record.replace("\"format\": 1", "\"format\": 9"), "recorded in format 9"),
        (&project, &illegal, "this record is damaged: its move 1 is not allowed here: `r` cannot reach 0109"),
        (&project, &ended, "its moves stop before the end"),
        (&edited, &illegal, "was played in another edition of Duel, or before it was changed, and its move 1"),
        (&project, &illegal.replace("\"test\"", "\"raid\""), "was played in `raid`, not in `test`"),
    ] {
        let fault = open(project, text).unwrap_err();
        assert!(fault.contains(message) && fault.contains("hint:"), "{fault}");
    }
}

#[test]
fn a_request_that_does_not_fit_the_game_is_refused() {
    let project = duel("");
    let game = |who: &str, plan: Value, moves: &[&str]| json!({ "chairs": [{ "who": who, "plan": plan }, { "who": "person" }], "seed": 1, "moves": moves });
    let fresh = game("person", Value::Null, &[]);
    for (request, message) in [
        (
            json!({ "do": "go", "game": game("planner", Value::Null, &[]), "lines": ["done"] }),
            "not a person’s decision",
        ),
        (json!({ "do": "go", "game": fresh, "lines": ["die 6"] }), "`die 6` cannot be played"),
        (json!({ "do": "go", "game": game("planner", json!("x"), &[]) }), "Red has no plan `x`"),
        (json!({ "do": "go", "game": game("person", Value::Null, &["stay"]) }), "move 1 of this game does not fit"),
        (json!({ "do": "why", "game": fresh, "unit": 2 }), "there is no unit 2"),
        (json!({ "do": "why", "game": fresh, "unit": 0, "hex": "x" }), "there is no hex x"),
    ] {
        let fault = ask(&project, request).unwrap_err();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_case_has_its_number_and_its_page_and_each_side_a_plan() {
    let project = duel("");
    let about = ask(&project, json!({ "do": "about" })).unwrap();
    assert_eq!(about["cases"]["zone-effects"], "5.2 Entering and leaving");
    let page = |case: &str| ask(&project, json!({ "do": "page", "case": case })).map(|place| place["page"].as_u64());
    assert!(Some(0) < page("units").unwrap() && page("units").unwrap() < page("winning").unwrap());
    assert!(page("no-such-case").is_err());
    let (drawn, plans) =
        (ask(&project, json!({ "do": "plans", "seed": 1 })).unwrap(), project.subject().game.unwrap().facts().plans);
    assert!((0..2).all(|side| plans[side].iter().any(|plan| drawn[side] == plan.id.as_str())), "{drawn}");
}
