//! The largest kit, and the most labels.

use std::fmt::Write;
use std::path::Path;

use super::{hexpress, row, work};

/// Columns, rows and counters.
const LARGEST: (u32, u32, u32) = (250, 250, 19_900);
/// The columns, and the rows, of the map that is labelled.
const LABELLED: u32 = 100;

pub fn size(folder: &Path) {
    largest(folder);
    labels(folder);
}

/// Every file of a kit that has a booklet, and a hex for each unit to set up in.
fn largest(folder: &Path) {
    let ((columns, rows, counters), scenario) = (LARGEST, folder.join("largest"));
    work::write(&scenario, columns, rows, counters);
    write(&scenario.join("notes.md"), "# Rules\n\nBring your own.\n");
    let (toml, units) = (scenario.join("scenario.toml"), scenario.join("units.csv"));
    write(&toml, &format!("notes = \"notes.md\"\n{}", read(&toml)));
    let hexes = (0..counters).map(|unit| format!("{:03}{:03}", 3 * unit / rows + 1, 3 * unit % rows + 1));
    let hexes = ["hex".to_owned()].into_iter().chain(hexes);
    write(&units, &read(&units).lines().zip(hexes).map(|(line, hex)| format!("{line},{hex}\n")).collect::<String>());
    row(
        "build largest",
        hexpress(folder, 1, "build largest"),
        "250 × 250 hexes and 19,900 counters; the aim is 1,200 MB",
    );
}

/// One map with no labels, with a thousand and with ten thousand, spread evenly over it.
fn labels(folder: &Path) {
    let [none, few, many] = [0, 1_000, 10_000].map(|count: u32| {
        let name = format!("labels-{count}");
        work::write(&folder.join(&name), LABELLED, LABELLED, 1);
        let toml = folder.join(&name).join("scenario.toml");
        let mut text = read(&toml);
        for label in 0..count {
            let hex = label * (LABELLED * LABELLED / count);
            let (column, row) = (hex / LABELLED + 1, hex % LABELLED + 1);
            write!(text, "[[map.label]]\ntext = \"Place {label}\"\nhex = \"{column:03}{row:03}\"\n")
                .expect("text takes text");
        }
        write(&toml, &text);
        let line = format!("build {name} --only map");
        let cost = hexpress(folder, 5, &line);
        row(&line, cost, "");
        cost.wall
    });
    let (whole, labelling) = (many / few, (many - none) / (few - none));
    println!("\nTen times the labels take {whole:.1} times as long in all, and {labelling:.1} times as long to label.");
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).expect("the scenario was just written")
}

fn write(path: &Path, text: &str) {
    std::fs::write(path, text).expect("the temporary folder is writable");
}
