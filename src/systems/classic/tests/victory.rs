//! Points, wins, and the exact checks of both.

use super::*;
use crate::model::FinalCount;

#[test]
fn an_objective_is_held_by_passing_through_or_by_standing_in_it() {
    for (control, margin, printed) in
        [("passing", 10, "even in passing"), ("standing", -10, "while you have a unit in it")]
    {
        let more = format!("victory.control = '{control}'\n{}", objective("keep", "0102"));
        let mut table = Table::new(COLUMN, &["r 0101 4"], &more);
        assert_eq!(table.prints(printed).play("move r to 0102").margin(), 10);
        assert_eq!(table.play("move r to 0103").margin(), margin);
    }
}

#[test]
fn objectives_score_at_the_end_or_in_each_turn() {
    // Blue holds it in turn 1, and red in the other two.
    for (when, printed) in [("end", "holds when the game ends"), ("each-turn", "holds in each of its scoring phases")] {
        let more = format!("turns.count = 4\nvictory.objectives = '{when}'\n{}", objective("keep", "0102"));
        let mut table = Table::new(COLUMN, &["r 0101 4"], &more);
        table.prints(printed).pass_to(2).play("move r to 0102").pass_to(5);
        assert_eq!(table.margin(), if when == "end" { 10 } else { 30 - 10 });
    }
}

/// On turn 1 red kills `b`, an armoured 4 of two steps, and on turn 2 `r2`, a cavalry 3, leaves from 0101.
/// `r`, a 6, stays in the area, and so does `b2` if it `lurks`.
fn campaign(more: &str, lurks: bool) -> Table {
    let units = [
        "r 0303 6",
        "r2 0101 3 type=cavalry",
        "b 0403 4 reduced=2 type=armour",
        if lurks { "b2 0305 1" } else { "b2 0705 1" },
    ];
    let exit = "[[exit]]\nside = 'red'\nname = 'home'\nhexes = '0101'\npoints_per_strength = 0\n";
    let mut table = Table::fighting(&units, &format!("area.middle.hexes = '0301..0305'\n{more}\n{exit}"));
    table.attack("0403", "r", 6);
    if table.winner() == "playing" {
        table.play("stay").pass_to(2).play("exit r2").pass_to(4);
    }
    table
}

#[test]
fn points_are_scored_for_kills_exits_and_areas() {
    for (keys, lurks, margin, printed) in [
        ("count = 'kills'", false, 4, "Red scores 1 VP for each point of strength that Blue loses"),
        ("count = 'kills', per = 'step', each = 3", false, 6, "3 VP for each step that Blue loses"),
        ("count = 'kills', per = 'unit', types = 'cavalry'", false, 0, "each Cavalry unit that Blue loses"),
        ("count = 'kills', from_turn = 2", false, 0, "loses from turn 2 on"),
        ("count = 'exited', each = 2", false, 6, "each point of strength that Red takes off the map"),
        (
            "count = 'exited', per = 'unit', types = 'cavalry', exit = 'home'",
            false,
            1,
            "each Cavalry unit that Red takes off the map by home",
        ),
        ("count = 'exited', until_turn = 1", false, 0, "off the map by turn 1"),
        ("count = 'inside', area = 'middle'", false, 6, "each point of strength that Red has in middle"),
        (
            "count = 'inside', area = 'middle', per = 'unit', when = 'each-turn'",
            false,
            3,
            "in each of its scoring phases",
        ),
        ("count = 'clear', area = 'middle', each = 5", false, 5, "there being no unit of Blue in middle"),
        ("count = 'clear', area = 'middle', each = 5", true, 0, "there being no unit of Blue in middle"),
    ] {
        assert_eq!(
            campaign(&format!("points = [{{ side = 'red', {keys} }}]"), lurks).prints(printed).margin(),
            margin,
            "{keys}"
        );
    }
    let penalty = "points = [{ side = 'blue', count = 'losses', each = -2 }]";
    assert_eq!(campaign(penalty, false).prints("Blue loses 2 VP").margin(), 8);
}

#[test]
fn points_are_judged_by_difference_ratio_or_total() {
    // Red has 4, and blue 3.
    let points =
        "points = [{ side = 'red', count = 'kills' }, { side = 'blue', count = 'inside', area = 'middle', each = 3 }]";
    for (judge, margin, printed) in [
        ("difference", 1, "VP of Red less those of Blue"),
        ("ratio", 133, "as a percentage of those of Blue"),
        ("total", 4, "margin is the VP of Red."),
    ] {
        assert_eq!(campaign(&format!("victory.judge = '{judge}'\n{points}"), true).prints(printed).margin(), margin);
    }
}

#[test]
fn wins_need_all_their_tests_and_are_tested_in_order() {
    let (kills, exits) = ("{ count = 'kills', at_least = 4 }", "{ count = 'exited', per = 'unit' }");
    let blue = "{ side = 'blue', if = { count = 'losses', at_least = 4 } }";
    for (wins, winner, turn, printed) in [
        (format!("{{ side = 'red', if = {kills} }}"), "red", 1, "if Blue has lost 4 or more points of strength."),
        (
            format!("{{ side = 'red', if = [{kills}, {exits}] }}"),
            "red",
            2,
            "strength and Red has taken 1 or more units off",
        ),
        (format!("{{ side = 'red', when = 'end', if = {kills} }}"), "red", 3, "After turn 3, test for this"),
        (format!("{blue}, {{ side = 'red', if = {kills} }}"), "blue", 1, "in that order"),
        ("{ side = 'red', when = 'end', if = { count = 'kills', at_most = 3 } }".into(), "draw", 3, "lost at most 3"),
    ] {
        let (units, more) = (
            ["r 0303 6", "r2 0101 3", "b 0403 4"],
            format!("win = [{wins}]\n[[exit]]\nside = 'red'\nhexes = '0101'\npoints_per_strength = 0"),
        );
        let mut table = Table::fighting(&units, &more);
        for lines in [
            "attack 0403 with r; resolve; die 6",
            "stay; done; done; done; exit r2",
            "done; done; done; done; done; done; done; done",
        ] {
            if table.winner() == "playing" {
                table.play(lines);
            }
        }
        assert_eq!((table.winner(), table.state.turn), (winner, turn), "{wins}");
        table.prints(printed);
    }
}

#[test]
fn a_side_may_need_to_hold_some_of_a_list() {
    let towns = ["0102", "0103", "0104"].map(|hex| objective(&format!("t{hex}"), hex)).concat();
    let mut table = Table::new(
        COLUMN,
        &["r 0101 4"],
        &format!("win = [{{ side = 'red', if = {{ count = 'held', at_least = 2 }} }}]\n{towns}"),
    );
    assert_eq!(
        table
            .prints("Red wins at once if it holds 2 or more of t0102, t0103 and t0104")
            .play("move r to 0102")
            .winner(),
        "playing"
    );
    assert_eq!(table.play("move r to 0103").winner(), "red");
}

#[test]
fn points_and_wins_that_cannot_be_had_are_found_without_play() {
    let far = "area.far.hexes = '0108'\nturns.count = 1\n";
    let inside = "count = 'inside', area = 'far'";
    for (more, code, says) in [
        ("win = [{ side = 'red', if = { count = 'kills', at_least = 5 } }]".into(), "win-impossible", "the most there can be is 4"),
        ("win = [{ side = 'red', if = { count = 'kills', at_least = 2 } }, { side = 'blue', if = { count = 'kills', side = 'red', at_least = 3 } }]".into(), "win-impossible", "which is tested first"),
        (format!("{far}win = [{{ side = 'red', if = {{ {inside} }} }}]"), "win-unreachable", "is out of reach"),
        (format!("{far}points = [{{ side = 'red', {inside} }}]"), "points-unreachable", "Red can never score for"),
        (format!("{far}{}", objective("keep", "0108")), "objective-unreachable", "can reach keep"),
        ("own_rule = [{ name = 'Overruns', text = 'As you please.' }]".into(), "rule-unplayed", "\"Overruns\""),
    ] {
        let report = Table::new(COLUMN, &["r 0101 4 move=1", "b 0103 4"], &more).report();
        assert!(report.findings().iter().any(|it| it.code == code && it.message.contains(says)), "{more}: {:?}", report.findings());
    }
}

#[test]
fn a_finished_game_is_scored_by_the_same_rules() {
    let more = format!(
        "points = [{{ side = 'red', count = 'kills', each = 2 }}]\nwin = [{{ side = 'blue', if = {{ count = 'kills', at_least = 6 }} }}]\n{}",
        objective("keep", "0102")
    );
    let game = Table::new(COLUMN, &["r 0101 6", "b 0108 8 reduced=2"], &more).game;
    let scored = |lost: [u32; 2]| {
        let finish = FinalCount { lost, ..FinalCount::opening(&game.scenario) };
        let (margin, grade) = game.score(&finish, &Log::default()).unwrap();
        (margin, grade.unwrap().winner.unwrap().index())
    };
    assert_eq!([scored([0, 6]), scored([0, 0]), scored([6, 8])], [(2, 0), (-10, 1), (6, 1)]);
}

#[test]
fn an_author_may_call_the_points_something_else() {
    let scored = format!("[[points]]\nside = 'red'\ncount = 'kills'\n{}", objective("keep", "0102"));
    let units = ["r 0101 4", "b 0108 4"];
    Table::new(COLUMN, &units, &scored).prints("Red scores 1 VP for").prints("victory points (VP)");
    let mut table = Table::new(COLUMN, &units, &format!("victory.word = 'glory'\n{scored}"));
    table
        .prints("Red scores 1 glory for")
        .prints("The margin is the glory of Red")
        .prints("!VP")
        .prints("!ictory points");
}
