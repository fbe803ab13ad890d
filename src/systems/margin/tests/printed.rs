//! Each number that the booklet prints is the one that the engine plays. Both are compared with a value worked on paper.

use super::*;
use crate::check::CheckOptions;
use crate::systems::System;
pub use crate::systems::shared::testing::words;

impl Table {
    /// The words of the booklet and of the play aids, with a bar between the cells of a table, and then what each
    /// counter shows as `id:strength-range-move`.
    fn printed(&self) -> String {
        let (mut scenario, log) = (self.game.scenario.clone(), Log::default());
        self.game.complete(&mut scenario.roster);
        let report =
            crate::check::check(&scenario, self.game.subject(&scenario), Default::default(), &CheckOptions::exact());
        let contents = self.game.contents(&scenario, &report.unwrap(), &log);
        let counters = contents.counters.iter().map(|counter| {
            let shown = ["strength", "range", "move"].map(|field| counter.front.fields.get(field).cloned());
            format!(" {}:{}", counter.id, shown.map(Option::unwrap_or_default).join("-"))
        });
        words(&[contents.book.unwrap().body, contents.aids].concat()) + &counters.collect::<String>()
    }

    #[track_caller]
    fn prints(&mut self, text: &str) -> &mut Self {
        assert!(self.printed().contains(text), "`{text}` is not in:\n{}", self.printed());
        self
    }
}

const COLUMN: &str = "./././././././.";
const DOWN: &str = "0102 0103 0104 0105 0106 0107 0108";

#[test]
fn a_movement_allowance_comes_from_the_unit_its_type_or_the_rules() {
    for (unit, more, points, furthest) in [
        ("r 0101 4 move=2", "", 2, "0103"),
        ("r 0101 4 type=cavalry", "", 6, "0107"),
        ("r 0101 4 type=cavalry", "[troop.cavalry]\nmove = 5", 5, "0106"),
        ("r 0101 4", "[rules]\nmove = 3", 3, "0104"),
    ] {
        let mut table = Table::new(COLUMN, &[unit], more);
        assert!(table.prints(&format!("r:4--{points}")).reaches("r", DOWN).ends_with(furthest), "{unit} {more}");
    }
}

#[test]
fn a_gun_fires_as_far_as_its_counter_says() {
    for (range, hit, missed) in [(2, "0103", "0104"), (4, "0105", "0106")] {
        let units = ["r 0101 4 type=artillery", &format!("b {hit} 2"), &format!("b2 {missed} 2")];
        let mut table = Table::new(COLUMN, &units, &format!("[troop.artillery]\nrange = {range}"));
        table.prints(&format!("r:4-{range}-3")).play("move r to 0101; done");
        assert!(table.allows("attack b with r") && !table.allows("attack b2 with r"), "{range}");
    }
}

#[test]
fn a_path_costs_what_the_terrain_table_says() {
    // Six points go 6, 3 and 2 hexes along the road; the marsh alone would cost 3 a hex.
    for (cost, furthest) in [(1, "0107"), (2, "0104"), (3, "0103")] {
        let road = format!("[[map.path]]\nkind = 'road'\nhexes = ['0101', '0108']\n[path.road]\ncost = {cost}");
        let mut table = Table::new(&COLUMN.replace('.', "m"), &["r 0101 4 move=6"], &road);
        assert!(table.prints(&format!("Road|{cost}")).reaches("r", DOWN).ends_with(furthest), "{cost}");
    }
}

#[test]
fn a_crossing_costs_and_covers_what_the_terrain_table_says() {
    // Of four points, 1 and the ford's cost go on 0403. What is left goes east along the row.
    for (cost, cover, reached, odds) in [(1, 1, "0403 0503 0603", "2:1"), (2, 2, "0403 0503", "3:2")] {
        let ford = format!("[edge.ford]\ncost = {cost}\ncover = {cover}\n");
        let more = down_column_three("river") + &crossing("ford") + &ford;
        let mut table = Table::new(PLAIN, &["r 0303 6"], &more);
        table.prints(&format!("Ford|+{cost}")).prints(&format!("Shift {cover} left if all attack across it"));
        assert_eq!(table.reaches("r", "0403 0503 0603 0703"), reached);
        // 6 against 2 is 3:1 before the shift.
        assert_eq!(Table::new(PLAIN, &["r 0303 6", "b 0403 2"], &more).odds("r", "b"), odds);
    }
}

#[test]
fn an_exit_is_where_the_booklet_says_and_pays_what_it_says() {
    for (hex, points, margin) in [("0102", 2, 8), ("0103", 3, 12)] {
        let exit = format!("[[exit]]\nside = 'red'\nhexes = ['{hex}']\npoints_per_strength = {points}");
        let mut table = Table::new(COLUMN, &["r 0101 4"], &exit);
        assert!(table.game.read("exit r from 0104").is_err());
        table.prints(&format!("from {hex}")).prints(&format!("{points} points")).play(&format!("exit r from {hex}"));
        assert_eq!(table.margin(), margin);
    }
}
