//! `check --records`: games that people have played.

use serde_json::{Value, json};

use crate::support::Desk;

#[test]
fn peoples_games_stand_beside_the_simulated_ones_and_change_none_of_them() {
    let (desk, check) = (Desk::new(), ["check", "alder-ford", "--effort", "quick", "--games", "8"]);
    let alone = desk.run([&check[..], &["--json"]].concat()).json();
    let outcomes = alone["simulation"]["outcomes"].as_array().unwrap();
    let witnesses = outcomes.iter().filter_map(|it| it["witness"].as_str());
    let games: Vec<Value> = witnesses.map(|file| serde_json::from_str(&desk.read(file)).unwrap()).collect();
    let seated = |game: usize, bots: [&str; 2]| {
        let mut game = games[game].clone();
        (0..2).for_each(|side| game["players"][side]["bot"] = json!(bots[side]));
        game
    };
    let (mut unfinished, mut foreign) = (seated(0, ["person"; 2]), seated(0, ["person"; 2]));
    (unfinished["moves"], unfinished["result"]) = (json!([]), Value::Null);
    foreign["scenario"]["name"] = json!("elsewhere");
    desk.write("club/0.json", "{");
    let all = [seated(0, ["person"; 2]), seated(1, ["search", "person"]), seated(0, ["person"; 2]), games[1].clone()];
    for (at, game) in all.into_iter().chain([unfinished, foreign]).enumerate() {
        desk.write(&format!("club/{}.json", at + 1), game.to_string());
    }

    let mut report = desk.run([&check[..], &["--json", "--records", "club"]].concat()).json();
    let people = report.as_object_mut().unwrap().shift_remove("people").unwrap();
    assert_eq!(report, alone);
    let of =
        |list: &str, key: &str| people[list].as_array().unwrap().iter().map(|it| it[key].clone()).collect::<Value>();
    assert_eq!(of("seatings", "games"), json!([1, 0, 1]));
    for key in ["winner", "grade", "margin"] {
        assert_eq!(of("records", key), json!([games[0]["result"][key], games[1]["result"][key]]));
    }
    let whys = ["not a recorded game", "the same game as 1.json", "bots played both", "not over", "`elsewhere`"];
    assert_eq!(of("left_out", "file"), json!(["0.json", "3.json", "4.json", "5.json", "6.json"]));
    assert!((0..5).all(|at| of("left_out", "why")[at].as_str().unwrap().contains(whys[at])), "{people}");

    let text = desk.run([&check[..], &["--records", "club"]].concat()).stdout;
    let head = text.lines().skip_while(|line| !line.starts_with("Played by people: 2 finished games")).nth(1);
    assert_eq!(
        head.unwrap().split_whitespace().collect::<Vec<_>>().join(" "),
        "Result Two people Person as Blue Army Simulated"
    );
    assert!(
        desk.run(["check", "alder-ford", "--records", "nowhere"]).exits(2).stderr.contains("cannot read `nowhere`")
    );
    assert!(desk.run(["replay", "club/5.json"]).stderr.contains("open it in `hexpress play`"));
}
