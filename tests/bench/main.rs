//! The figures in docs/benchmarks.md: `cargo bench`, or `cargo bench -- kit preview simulation deep scale size peers` for some.
//!
//! Every figure is of a whole process, as a user would run it. It needs GNU `time`.

mod battle;
mod measure;
mod preview;
mod size;
mod work;

use std::path::Path;

use measure::{Cost, measure};

const HEXPRESS: &str = env!("CARGO_BIN_EXE_hexpress");
/// The last is not played.
const GAMES: [&str; 6] = ["toba-fushimi", "guandu", "second-uji", "marengo", "velgorod", "boshin-skirmish"];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, section) in [
        ("kit", kit as fn(&Path)),
        ("preview", preview),
        ("simulation", simulation),
        ("deep", deep),
        ("scale", scale),
        ("size", size::size),
        ("peers", peers),
    ] {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n## {name}\n\n| Run | Wall | CPU | Peak memory | |\n|---|---|---|---|---|");
            section(folder.path());
        }
    }
}

/// Runs `hexpress` with the words of `line`, and gives the run of median time.
fn hexpress(folder: &Path, runs: usize, line: &str) -> Cost {
    measure(folder, runs, HEXPRESS, line).unwrap_or_else(|error| panic!("hexpress {line}: {error}"))
}

fn row(name: &str, cost: Cost, remark: &str) {
    println!("| `{name}` | {:.2} s | {:.2} s | {:.0} MB | {remark} |", cost.wall, cost.cpu, cost.megabytes);
}

fn kit(folder: &Path) {
    let others =
        ["--profile press", "--profile gamecrafter"].map(|flags| format!("build {} --games 0 {flags}", GAMES[0]));
    for line in GAMES.map(|game| format!("build {game} --games 0")).into_iter().chain(others) {
        row(&line, hexpress(folder, 5, &line), "");
    }
    work::write(&folder.join("60x40"), 60, 40, work::SMALL.2);
    [GAMES[0], "60x40"].into_iter().for_each(|game| pictures(folder, game));
}

/// How large a game's map is, how long poppler takes to draw it, and what it costs as a PNG.
fn pictures(folder: &Path, game: &str) {
    hexpress(folder, 1, &format!("build {game} --only map --out map"));
    let size = std::fs::metadata(folder.join("map/map.pdf")).expect("the map was built").len();
    let line = "-r 100 map/map.pdf map/drawn";
    match measure(folder, 3, "pdftoppm", line) {
        Ok(cost) => row(&format!("pdftoppm {line}"), cost, &format!("map.pdf is {:.2} MB", size as f64 / 1e6)),
        Err(error) => println!("| pdftoppm | | | | not run: {error} |"),
    }
    let line = format!("export {game} --to png --dpi 300 --out png");
    row(&line, hexpress(folder, 1, &line), "");
}

fn preview(folder: &Path) {
    hexpress(folder, 1, &format!("new watched --from {}", GAMES[0]));
    for (edit, simulating) in preview::EDITS.iter().map(|edit| (edit, false)).chain([(&preview::EDITS[0], true)]) {
        let (cost, [loaded, laid_out]) = preview::measure(HEXPRESS, &folder.join("watched"), edit, simulating);
        let name = format!("watch: {}{}", edit.name, if simulating { ", during games" } else { "" });
        row(
            &name,
            cost,
            &format!("loaded at {loaded:.3} s, laid out at {laid_out:.3} s, served at {:.3} s", cost.wall),
        );
    }
}

/// A game as `check` is given it: its longest scenario alone, if it has several.
fn one_scenario(game: &str) -> &str {
    if game == "velgorod" { "velgorod --scenario-id campaign" } else { game }
}

fn simulation(folder: &Path) {
    /// The rate is taken from the difference of two runs, which removes plan search and witness hunts.
    const FEW: u32 = 2_001;
    const MORE: [(usize, u32); 4] = [(0, 10_000), (2, 10_000), (3, 5_000), (4, 2_000)];
    for game in &GAMES[..5] {
        for line in ["quick", "standard"].map(|effort| format!("check {} --effort {effort}", one_scenario(game))) {
            row(&line, hexpress(folder, 1, &line), "");
        }
    }
    battle::write(&folder.join("great-battle"));
    row("check great-battle", hexpress(folder, 1, "check great-battle"), "");
    for (game, more) in MORE.map(|(at, more)| (GAMES[at], more)) {
        for threads in [1, 2] {
            let line =
                |games: u32| format!("check {} --effort quick --threads {threads} --games {games}", one_scenario(game));
            let [few, many] = [FEW, FEW + more].map(|games| hexpress(folder, 1, &line(games)));
            let rate = f64::from(more) / (many.wall - few.wall);
            row(&line(FEW + more), many, &format!("{rate:.0} games a second; {:.0} MB for {FEW} games", few.megabytes));
        }
    }
}

fn deep(folder: &Path) {
    let line = format!("check {} --effort deep", GAMES[0]);
    row(&line, hexpress(folder, 1, &line), "");
}

/// Builds the peers' work at one size.
fn map_and_counters(folder: &Path, (columns, rows, counters): (u32, u32, u32), runs: usize) -> Cost {
    let name = format!("{columns}x{rows}-{counters}");
    work::write(&folder.join(&name), columns, rows, counters);
    let line = format!("build {name} --only map,counters");
    let cost = hexpress(folder, runs, &line);
    row(&line, cost, "");
    cost
}

fn scale(folder: &Path) {
    let [small, large] = [work::SMALL, work::LARGE].map(|size| map_and_counters(folder, size, 9));
    map_and_counters(folder, (200, 200, 10_000), 1);
    println!("\nTen times the work takes {:.1} times as long.", large.wall / small.wall);
}

fn peers(folder: &Path) {
    let ours = map_and_counters(folder, work::SMALL, 9);
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench/peers");
    for script in ["wargame_kit.py", "protograf_kit.py"] {
        std::fs::copy(scripts.join(script), folder.join(script)).expect("the peers' scripts are in the repository");
    }
    let (columns, rows, counters) = work::SMALL;
    let size = format!("{columns} {rows} {counters}");
    let latex = measure(folder, 1, "python3", &format!("wargame_kit.py {size} k.tex"))
        .and_then(|_| measure(folder, 3, "pdflatex", "-interaction=batchmode -halt-on-error k.tex"));
    let python = std::env::var("PROTOGRAF_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let protograf = measure(folder, 1, &python, &format!("protograf_kit.py {size} p.pdf"));
    for (name, cost) in [("LaTeX wargame", latex), ("protograf", protograf)] {
        match cost {
            Ok(cost) => row(
                name,
                cost,
                &format!("hexpress is {:.0} times as fast, {:.0} by CPU", cost.wall / ours.wall, cost.cpu / ours.cpu),
            ),
            Err(error) => println!("| {name} | | | | not run: {error} |"),
        }
    }
}
