//! Faults planted in a small scenario, each of which must be found.

use super::*;
use crate::base::{Level, Rng};
use crate::play::toy::Toy;

const SIDES: &str = r##"
format = 1
title = "Test"
[[side]]
id = "red"
name = "Red"
color = "#aa2222"
[[side]]
id = "blue"
name = "Blue"
color = "#2222aa"
"##;
const LINE: &str = "[victory]\nside = \"red\"\nline = 0\ngrades = { minor = 1, major = 3 }\n";
const BOUNDS: Bounds = Bounds { opening: 0, min: -20, max: 20 };

fn scenario(more: &str) -> Scenario {
    Scenario::inline(&format!("{SIDES}{more}"), "")
}

fn bands(bands: &[(Option<i32>, Option<i32>)]) -> Scenario {
    let band = |(index, (from, to)): (usize, &(Option<i32>, Option<i32>))| {
        let end = |key, end: &Option<i32>| end.map(|end| format!("{key} = {end}\n")).unwrap_or_default();
        format!("[[victory.band]]\nname = \"b{index}\"\nwinner = \"red\"\n{}{}", end("from", from), end("to", to))
    };
    scenario(&format!("[victory]\nside = \"red\"\n{}", bands.iter().enumerate().map(band).collect::<String>()))
}

fn exact(scenario: &Scenario) -> Result<Report, Diagnostics> {
    check(
        scenario,
        Subject { bounds: Some(BOUNDS), ..Subject::default() },
        Circumstances::default(),
        &CheckOptions::exact(),
    )
}

fn played(scenario: &Scenario, payoff: &[&[i32]], games: u32) -> Report {
    let toy = Toy { grades: band_grades(scenario), ..Toy::new(payoff) };
    let subject = Subject { bounds: Some(BOUNDS), game: Some(&toy), ..Subject::default() };
    check(scenario, subject, Circumstances::default(), &CheckOptions { games, ..CheckOptions::default() }).unwrap()
}

fn codes(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_sound_game_raises_nothing() {
    let report = played(&scenario(LINE), &[&[0, -2, 2], &[2, 0, -2], &[-2, 2, 0]], 400);
    assert_eq!(codes(&report), ["rule-idle"]);
    assert!(report.findings[0].message.contains("The group"));
    assert!(report.witnesses().len() == 5 && (report.win_rate("red").unwrap() - 0.457).abs() < 0.1);
}

#[test]
fn a_grade_is_unreachable_from_one_past_the_bound() {
    assert!(exact(&scenario(&LINE.replace("major = 3", "major = 20"))).unwrap().ok());
    let report = exact(&scenario(&LINE.replace("major = 3", "major = 21"))).unwrap();
    assert_eq!(codes(&report), ["grade-unreachable"; 2]);
    let message = &report.findings[1].message;
    assert!(message.contains("`red major` needs a margin of +21 or more") && message.contains("major` to 20 or less"));
}

#[test]
fn gaps_and_overlaps_say_where_and_what_to_change() {
    let report = exact(&bands(&[(None, Some(0)), (Some(3), Some(9)), (Some(9), Some(18))])).unwrap();
    let messages: Vec<&str> = report.findings.iter().map(|finding| finding.message.as_str()).collect();
    assert_eq!(
        messages,
        [
            "a margin from +1 to +2 has no result; set `to = 2` on `red b0`, or add a band",
            "a margin of +9 gives both `red b1` and `red b2`; set `to = 8` on `red b1`",
            "a margin from +19 to +20 has no result; leave out `to` on `red b2`, or add a band",
        ]
    );
}

#[test]
fn gaps_and_overlaps_agree_with_a_count_of_every_margin() {
    let mut rng = Rng::new(9, &[]);
    let scenario = scenario(LINE);
    for _ in 0..500 {
        let band = |rng: &mut Rng| {
            let from = rng.below(50) as i32 - 30;
            let (from, to) = (Some(from), Some(from + rng.below(30) as i32));
            let (from, to) = (from.filter(|_| rng.below(4) > 0), to.filter(|_| rng.below(4) > 0));
            crate::play::Grade { winner: None, name: "".into(), from, to }
        };
        let table: Vec<_> = (0..=rng.below(4)).map(|_| band(&mut rng)).collect();
        let results = |margin| {
            table.iter().filter(|it| it.from.unwrap_or(-99) <= margin && margin <= it.to.unwrap_or(99)).count()
        };
        let found = exact::gaps_and_overlaps(&scenario, &table, Some(BOUNDS));
        let has = |code| found.iter().any(|finding| finding.code == code);
        assert_eq!(has("band-gap"), (-20..=20).any(|margin| results(margin) == 0), "{table:?}");
        assert_eq!(has("band-overlap"), (-20..=20).any(|margin| results(margin) > 1), "{table:?}");
    }
}

#[test]
fn claims_are_true_false_corrected_or_unjudged() {
    let claims = r#"
        [[claim]]
        text = "Five is major."
        holds = "grade(5).name == 'major' and grade(-1).winner == 'blue' and grade(1).rank - grade(0).rank == 1"
        evidence = "{{ range(-4, 5) | select('ne', 0) | list | runs }}"
        [[claim]]
        text = "The line is 2."
        holds = "victory.line == 2"
        correction = "The line is {{ victory.line }}."
        [[claim]]
        text = "Blue wins."
        holds = "win_rate.blue > 0.5 or plan.blue.hand0.worst > 0 or versus.hand0.hand0.win_rate.red < 1"
        evidence = "Red wins {{ win_rate.red | percent }}, at {{ passive.margin | signed }} if idle."
    "#;
    let scenario = scenario(&format!("{LINE}{claims}"));
    let report = played(&scenario, &[&[2]], 0);
    assert_eq!(report.claims.iter().map(|it| it.holds).collect::<Vec<_>>(), [Some(true), Some(false), None]);
    assert_eq!(report.claims[0].evidence.as_deref(), Some("[[-4, -1], [1, 4]]"));
    assert!(report.ok() && report.findings[0].level == Level::Note);
    let printed = format!("{:?}", pages::booklet(&scenario, &report));
    assert!(
        printed.contains("The line is 0.") && !printed.contains("The line is 2.") && !printed.contains("Blue wins")
    );

    let report = played(&scenario, &[&[2]], 400);
    assert_eq!(report.claims[2].evidence.as_deref(), Some("Red wins 100%, at +6 if idle."));
    assert_eq!((report.ok(), report.findings[0].code), (false, "claim-false"));
}

#[test]
fn a_misspelt_name_of_play_is_refused_without_games() {
    let error = exact(&scenario("[[claim]]\ntext = \"x\"\nholds = \"win_rate.rde > 0.5\"")).unwrap_err().to_string();
    assert!(error.contains("unknown name `win_rate.rde`") && error.contains("did you mean `red`?"), "{error}");
}

#[test]
fn each_fault_of_balance_is_found() {
    let scenario = scenario(LINE);
    let report = played(&scenario, &[&[2, 2], &[3, 3]], 200);
    // A side that is simply ahead, whatever it plans, has no dominant plan.
    assert_eq!(codes(&report)[..2], ["passive-win", "one-sided"]);
    assert_eq!(codes(&report)[2..6], ["grade-unseen"; 4]);
    assert!(report.findings[1].message.starts_with("`blue` wins 0.0% of 200 decided games"));
    assert!(codes(&played(&scenario, &[&[0, 0], &[3, 3]], 200)).contains(&"dominant-plan"));
    // A side that must find the right plan does not win by doing nothing.
    assert!(!codes(&played(&scenario, &[&[-2, 2], &[2, 2]], 200)).contains(&"passive-win"));
}

#[test]
fn calibration_finds_the_middle_and_keeps_every_grade_reachable() {
    let scenario = scenario(LINE);
    let toy = Toy { grades: band_grades(&scenario), ..Toy::new(&[&[3]]) };
    let subject = Subject { bounds: Some(BOUNDS), game: Some(&toy), ..Subject::default() };
    let spread =
        Spread::measure(&scenario, &subject, &CheckOptions { effort: Effort::Quick, ..CheckOptions::default() })
            .unwrap();
    // Three dice of −1 to +1 round a mean of 9: 2 throws in 27 land 3 away.
    let proposal = propose(scenario.victory.as_ref().unwrap(), BOUNDS, &spread).unwrap();
    assert_eq!((proposal.line, proposal.grades[0].1), (9, 1));
    assert!((2..=3).contains(&proposal.grades[1].1), "{proposal:?}");
}

#[test]
fn a_roll_table_gives_the_die_the_numbers_and_the_chance_so_far() {
    let table = defection_table(&Scenario::sample("alder-ford@1")).unwrap();
    let rows: Vec<String> =
        table.rows.iter().map(|row| row.iter().map(|cell| cell.text.plain() + " ").collect()).collect();
    assert_eq!(
        rows[1..],
        ["3 d20 1–5 25% 25% ", "4 d20 1–8 40% 55% ", "5 d20 1–11 55% 79.75% ", "6 d20 1–14 70% 93.93% "]
    );
}

#[test]
fn a_kit_is_read_back_across_page_breaks() {
    let scenario = Scenario::sample("alder-ford@1");
    let typeset = |table: crate::parts::Table| {
        let head: String = table.columns.iter().map(|column| column.title.plain().to_uppercase() + " ").collect();
        let mut rows: Vec<String> =
            table.rows.iter().map(|row| row.iter().map(|it| it.text.plain() + " ").collect()).collect();
        rows.insert(2, format!("page 3 Alder Ford {head}"));
        format!("{head}{}{} ", rows.concat(), table.notes[0].plain())
    };
    let text: String =
        [victory_table, defection_table, waking_table].map(|table| typeset(table(&scenario).unwrap())).concat();
    let found = |text: &str| stale_tables(&scenario, &[("tables.pdf".to_owned(), text.to_owned())]);
    assert_eq!(found(&text), []);
    for (old, new, expected) in [
        ("+20 to +34", "+20 to +340", "prints \"Red Army operational victory +20 to +340\""),
        ("1–11 55%", "1–12 55%", "under \"The Reed levy: to Blue Army\""),
        ("93.93% ", "93.93% 7 d20 1–17 85% 99.09% ", "more rows"),
        ("WAKES ON", "", "does not print the scenario's waking table"),
    ] {
        let findings = found(&text.replace(old, new));
        assert!(findings.len() == 1 && findings[0].message.contains(expected), "{old}: {findings:?}");
    }
}

#[test]
fn the_verdict_opens_with_fairness_sureness_and_a_remedy_and_ends_with_tables() {
    let scenario = scenario(LINE);
    let told =
        |payoff: &[&[i32]]| verdict::verdict(&scenario, &played(&scenario, payoff, 400), |level| level.to_string());
    let text = told(&[&[2]]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.starts_with("Test is not fair: it favours Red. Simulated games go 100% to Red and 0% to Blue."),
        "{text}"
    );
    let order =
        ["How sure: 400 games", "is steady", "What to change: move the line towards +6", "[one-sided]", "95% interval"];
    assert!(order.map(|part| text.find(part).expect(part)).is_sorted() && !text.contains('='), "{text}");
    assert!(told(&[&[0]]).starts_with("Test is fair"));
    let wide = self::scenario(&LINE.replace("minor = 1, major = 3", "minor = 3"));
    let drawn = verdict::verdict(&wide, &played(&wide, &[&[0]], 100), |level| level.to_string());
    assert!(drawn.starts_with("Test is seldom won") && drawn.contains("[mostly-drawn]"), "{drawn}");
    let close = told(&[&[-2], &[1], &[1], &[-1]]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        close.contains("\"Hand 1\" and \"Hand 2\" are too close")
            || close.contains("\"Hand 2\" and \"Hand 1\" are too close"),
        "{close}"
    );
}
