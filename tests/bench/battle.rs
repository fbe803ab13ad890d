//! A battle far larger than any that ships, for timing the checker.

use std::path::Path;

/// 120 × 80 hexes, a stream with four bridges, eight towns, and 1,000 units a side with no limit on activations.
pub fn write(folder: &Path) {
    let terrain =
        |col: u32, row: u32| ["w", "h", "m"].get((((col / 3) * 7 + (row / 3) * 13) % 11) as usize).unwrap_or(&".");
    let grid: Vec<String> = (0..80).map(|row| (0..120).map(|col| *terrain(col, row)).collect()).collect();
    let mut scenario = format!(
        r#"format = 1
title = "Great battle"
system = "margin"
units = "units.csv"
turns.count = 12
side = [{{ id = "red" }}, {{ id = "blue" }}]
victory = {{ side = "red", line = 0, grades = {{ minor = 1, major = 300 }} }}

[map]
legend = {{ "." = "clear", w = "woods", h = "hill", m = "marsh" }}
grid = """
{}
"""

[[map.edge]]
kind = "stream"
hexes = ["060001", "060080"]
on = "left"
"#,
        grid.join("\n")
    );
    for row in [10, 30, 50, 70] {
        scenario += &format!("[[map.edge]]\nkind = 'bridge'\nbetween = ['060{row:03}', '061{row:03}']\n");
        for (holder, col) in [("red", 45), ("blue", 76)] {
            scenario += &format!(
                "[[objective]]\nid = '{holder}-{row}'\nname = 'Town {col}-{row}'\nhexes = ['{col:03}{row:03}']\n"
            );
            scenario += &format!("points = 100\nholder = '{holder}'\n");
        }
    }
    let unit = |n: u32| {
        let (rank, row) = (n % 1_000 / 80, n % 1_000 % 80 + 1);
        let (side, col) = if n < 1_000 { ("red", 54 - 2 * rank) } else { ("blue", 67 + 2 * rank) };
        let troop = ["infantry", "infantry", "infantry", "cavalry", "artillery"][n as usize % 5];
        format!("u{n},{side},Unit {n},{troop},{},{},{col:03}{row:03}\n", 2 + n % 7, 1 + n % 7 / 2)
    };
    let units: String = (0..2_000).map(unit).collect();
    std::fs::create_dir_all(folder).expect("the temporary folder is writable");
    for (name, text) in
        [("scenario.toml", scenario), ("units.csv", format!("id,side,name,type,strength,reduced,hex\n{units}"))]
    {
        std::fs::write(folder.join(name), text).expect("the temporary folder is writable");
    }
}
