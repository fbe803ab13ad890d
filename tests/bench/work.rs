//! The map and counters that the peers' scripts draw, as a scenario.

use std::path::Path;

/// Columns, rows and counters.
pub const SMALL: (u32, u32, u32) = (30, 22, 176);
/// Ten times as much.
pub const LARGE: (u32, u32, u32) = (95, 70, 1_760);

/// Five terrains in the peers' pattern, a river, a road, and double-sided counters for two sides.
pub fn write(folder: &Path, columns: u32, rows: u32, counters: u32) {
    let terrain = |col: u32, row: u32| {
        [".", "w", "h", "m", "t"].get((((col / 2) * 7 + (row / 2) * 13 + col * row / 5) % 9) as usize).unwrap_or(&".")
    };
    let grid: Vec<String> = (0..rows).map(|row| (0..columns).map(|col| *terrain(col, row)).collect()).collect();
    let digits = if columns.max(rows) > 99 { 3 } else { 2 };
    let ends = |hexes: [(u32, u32); 2]| hexes.map(|(col, row)| format!("{col:0digits$}{row:0digits$}"));
    let (road, river) = (ends([(1, rows / 2), (columns, rows / 2)]), ends([(columns / 2, 1), (columns / 2, rows)]));
    let scenario = format!(
        r##"format = 1
title = "Benchmark"
system = "none"
units = "units.csv"
side = [{{ id = "blue", name = "Blue", color = "#9db7e0" }}, {{ id = "red", name = "Red", color = "#e0a39d" }}]
counters.size = "5/8in"

[map]
hex = "19mm"
legend = {{ "." = "clear", w = "woods", h = "hill", m = "marsh", t = "town" }}
path = [{{ kind = "road", hexes = {road:?} }}]
edge = [{{ kind = "river", hexes = {river:?}, on = "left" }}]
grid = """
{}
"""
"##,
        grid.join("\n")
    );
    let unit = |n: u32| {
        let (side, strength) = (if n < counters / 2 { "blue" } else { "red" }, 2 + n % 7);
        format!("{side},{} Div,infantry,{strength},{},{}\n", n + 1, strength / 2, 3 + n % 4)
    };
    let units: String =
        ["side,name,type,strength,reduced,move\n".to_owned()].into_iter().chain((0..counters).map(unit)).collect();
    std::fs::create_dir_all(folder).expect("the temporary folder is writable");
    for (name, text) in [("scenario.toml", scenario), ("units.csv", units)] {
        std::fs::write(folder.join(name), text).expect("the temporary folder is writable");
    }
}
