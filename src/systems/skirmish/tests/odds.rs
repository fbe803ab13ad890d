//! Every exact table against reference values, and against dice rolled by rules written afresh here.

use serde_json::Value;

use super::shipped;
use crate::base::Rng;

fn rows(study: &str) -> Vec<Value> {
    shipped().studies.iter().find(|it| it.id == study).unwrap().rows_json().as_array().unwrap().clone()
}

#[test]
fn the_six_reference_rows_come_out() {
    for (house, leadership, expected) in [
        ("house_5", 5, [0.5148, 0.5177, 0.6667]),
        ("house_5", 6, [0.6457, 0.7279, 1.1111]),
        ("house_5", 7, [0.7584, 0.8842, 1.6667]),
        ("house_4", 5, [0.6962, 0.5177, 0.6667]),
        ("house_4", 6, [0.8047, 0.7279, 1.1111]),
        ("house_4", 7, [0.8874, 0.8842, 1.6667]),
    ] {
        let row =
            rows("rockets").into_iter().find(|row| row["discipline"] == 0 && row["leadership"] == leadership).unwrap();
        let found = [house, "book_any", "book_mean"].map(|id| (row[id].as_f64().unwrap() * 1e4).round() / 1e4);
        assert_eq!(found, expected, "{house} at {leadership}");
    }
}

#[test]
fn five_hits_at_long_range_are_one_casualty_and_a_test_at_minus_five() {
    assert_eq!(rows("rocket_example"), [serde_json::json!({ "scored": 5, "casualties": 1, "modifier": -5 })]);
}

struct Table(Rng);

impl Table {
    fn die(&mut self) -> i64 {
        i64::from(self.0.below(6)) + 1
    }

    fn hits(&mut self, dice: i64, need: i64) -> i64 {
        (0..dice).filter(|_| self.die() >= need).count() as i64
    }

    fn fails(&mut self, modifier: i64, leadership: i64) -> bool {
        self.die() + self.die() + modifier < leadership
    }

    /// The crew after a shot from a `single` gun or a battery of `several`.
    fn after_shot(&mut self, gun: &str, crew: i64) -> i64 {
        match (gun, self.die()) {
            ("single", 1) => 0,
            ("several", 1 | 2) => (crew - 1).max(0),
            _ => crew,
        }
    }

    /// The figure `id` of `row` lies within 4.5 standard errors of the mean of `trial`.
    #[track_caller]
    fn agrees(&mut self, row: &Value, id: &str, trial: impl Fn(&mut Self) -> f64) {
        const TRIALS: u32 = 3000;
        let results: Vec<f64> = (0..TRIALS).map(|_| trial(self)).collect();
        let mean = results.iter().sum::<f64>() / f64::from(TRIALS);
        let error = results.iter().map(|result| (result - mean).powi(2)).sum::<f64>().sqrt() / f64::from(TRIALS);
        assert!((row[id].as_f64().unwrap() - mean).abs() < 4.5 * error + 0.002, "{id} of {row}: rolled {mean}");
    }
}

#[test]
fn rolled_dice_agree_with_every_table() {
    let printed: Vec<&str> = shipped().studies.iter().filter(|it| it.is_printed()).map(|it| it.id.as_str()).collect();
    assert_eq!(printed, ["rockets", "armstrong_life", "armstrong_worth", "la_hitte", "mixed", "armour"]);
    let mut table = Table(Rng::new(1868, &[]));
    let number = |row: &Value, key: &str| row[key].as_i64().unwrap();
    for row in &rows("rockets") {
        let (discipline, leadership) = (number(row, "discipline"), number(row, "leadership"));
        let pins = |table: &mut Table| (0..4).filter(|_| table.fails(discipline, leadership)).count() as f64;
        table.agrees(row, "book_mean", pins);
        table.agrees(row, "book_any", |table| pins(table).min(1.0));
        for need in 4..=6 {
            table.agrees(row, &format!("house_{need}"), |table| {
                let hits = table.hits(8, need);
                f64::from(hits > 0 && table.fails(discipline - hits, leadership))
            });
        }
    }
    for row in &rows("armstrong_life") {
        let crew =
            |table: &mut Table, gun| (0..number(row, "turns")).fold(4, |crew, _| table.after_shot(gun, crew)) as f64;
        table.agrees(row, "single", |table| crew(table, "single").min(1.0));
        table.agrees(row, "several", |table| crew(table, "several").min(1.0));
        table.agrees(row, "crew", |table| crew(table, "several"));
    }
    for row in &rows("armstrong_worth") {
        for (gun, bonus) in [("plain", 0), ("single", 2), ("several", 2)] {
            table.agrees(row, gun, |table| {
                let (mut crew, mut hits) = (4, 0);
                for _ in 0..number(row, "turns") {
                    if !table.fails(bonus, number(row, "leadership")) {
                        hits += table.hits(crew, 5);
                        crew = table.after_shot(gun, crew);
                    }
                }
                hits as f64
            });
        }
    }
    let shooters = [(4, 5, 4.0), (4, 4, 4.0), (4, 6, 4.0), (12, 5, 6.0), (6, 5, 5.0), (6, 5, 3.0), (12, 6, 5.0)];
    for (row, (dice, need, cost)) in [rows("la_hitte"), rows("mixed")].concat().iter().zip(shooters) {
        for (id, hits_each, points) in
            [("near", 1, 1.0), ("near_each", 1, cost), ("far_off", 2, 1.0), ("far_each", 2, cost)]
        {
            table.agrees(row, id, |table| (table.hits(dice, need) / hits_each) as f64 / points);
        }
    }
    for (row, (hits_each, cost)) in rows("armour").iter().zip([(1, 3.0), (1, 2.0), (2, 4.0)]) {
        for (id, scale) in [("lost", 1.0), ("lost_each", 1.0 / cost), ("points_lost", cost / 16.0)] {
            table.agrees(row, id, |table| (table.hits(12, 5) / hits_each) as f64 * scale);
        }
    }
}
