//! A draft as the text of a `scenario.toml`.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{DraftLine, MapDraft, changed, left_out};
use super::meaning::{EDGES, Meanings, PATHS, SITES, TERRAINS, meaning};
use crate::base::{Diagnostic, Grid, Hex, Log, Numbering, Orientation, Span, Stagger, limits};
use crate::source::starter_text::{quoted, scenario_head};

/// The mark of a place outside the map's outline.
const HOLE: char = '_';

/// The scenario, with a mark in its legend for each different tile.
pub fn scenario(draft: &MapDraft, title: &str, printable: &dyn Fn(&str) -> bool, log: &Log) -> Option<String> {
    let Some((low, high)) = draft.bounds() else {
        return log
            .keep(Err(Diagnostic::error(&draft.span, "this map has no hexes")
                .with_hint("draw some, on a layer that is visible")));
    };
    let lines_skipped = if draft.grid.orientation == Orientation::Flat { low.col } else { low.row };
    let stagger = if (draft.grid.stagger == Stagger::Even) == (lines_skipped.rem_euclid(2) == 0) {
        Stagger::Even
    } else {
        Stagger::Odd
    };
    let keeps_names = draft.keeps_names && low.col.min(low.row) >= 0 && low.col.max(low.row) < 99;
    let numbering =
        Numbering { origin: if keeps_names { (low.col + 1, low.row + 1) } else { (1, 1) }, ..Numbering::default() };
    let grid =
        Grid { cols: high.col - low.col + 1, rows: high.row - low.row + 1, stagger, numbering, ..draft.grid.clone() };
    let mut writer = ScenarioWriter { draft, grid, low, printable, log, text: String::new() };
    if !keeps_names && low != Hex::default() {
        let first = i32::from(draft.keeps_names);
        let message = format!(
            "the map is renumbered: column {}, row {} is now {}",
            low.col + first,
            low.row + first,
            writer.name(low)
        );
        changed(message, "every hex keeps its neighbours; `map.numbering` gives other names", &draft.span, log);
    }
    writer.say(format!("{}\n[map]\nhex = \"19mm\"", scenario_head(title)));
    writer.ground();
    draft.lines.iter().for_each(|line| writer.line(line));
    writer.sites();
    writer.labels();
    Some(writer.text)
}

struct ScenarioWriter<'a> {
    draft: &'a MapDraft,
    grid: Grid,
    /// The draft's hex that becomes the top left one.
    low: Hex,
    printable: &'a dyn Fn(&str) -> bool,
    log: &'a Log,
    text: String,
}

/// One line of the legend.
struct LegendMark {
    mark: char,
    terrain: Option<&'static str>,
    hexes: usize,
}

impl ScenarioWriter<'_> {
    fn say(&mut self, line: impl AsRef<str>) {
        self.text.push_str(line.as_ref());
        self.text.push('\n');
    }

    /// Our name for a hex of the draft, in quotes.
    fn name(&self, hex: Hex) -> String {
        quoted(&self.grid.name(Hex { col: hex.col - self.low.col, row: hex.row - self.low.row }))
    }

    fn names(&self, hexes: &[Hex]) -> String {
        let names: Vec<String> = hexes.iter().map(|&hex| self.name(hex)).collect();
        format!("[{}]", names.chunks(12).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n         "))
    }

    /// What each of the draft's things means among `meanings`.
    fn meanings(&self, meanings: &Meanings) -> Vec<Option<&'static str>> {
        self.draft.things.iter().map(|thing| thing.clues.iter().find_map(|clue| meaning(clue, meanings))).collect()
    }

    fn ground(&mut self) {
        let (draft, grid, terrains) = (self.draft, self.grid.clone(), self.meanings(TERRAINS));
        if grid.orientation == Orientation::Pointy {
            self.say("orientation = \"pointy\"");
        }
        if grid.stagger == Stagger::Odd {
            self.say("stagger = \"odd\"");
        }
        if grid.numbering != Numbering::default() {
            self.say(format!("numbering = {}", self.name(self.low)));
        }
        let mut keys: BTreeMap<&[usize], LegendMark> = BTreeMap::new();
        let mut rows = String::new();
        for hex in grid.hexes() {
            let stack = draft.cells.get(&Hex { col: hex.col + self.low.col, row: hex.row + self.low.row });
            rows.push(
                stack.map_or(HOLE, |stack| {
                    mark(&mut keys, stack, stack.iter().rev().find_map(|&thing| terrains[thing]))
                }),
            );
            rows.push(if hex.col + 1 == grid.cols { '\n' } else { ' ' });
        }
        self.say(format!("grid = \"\"\"\n{rows}\"\"\"\n\n[map.legend]"));
        if draft.cells.len() < grid.count() {
            self.say(format!("\"{HOLE}\" = \"none\" # outside the map"));
        }
        for (stack, key) in &keys {
            let names: Vec<&str> = stack.iter().map(|&thing| draft.things[thing].name.as_str()).collect();
            let source: String = names.join(", ").chars().filter(|c| !c.is_control()).take(80).collect();
            let (todo, plural) =
                (if key.terrain.is_none() { "FILL IN: " } else { "" }, if key.hexes == 1 { "" } else { "es" });
            self.say(format!(
                "\"{}\" = \"{}\" # {todo}{source} ({} hex{plural})",
                key.mark,
                key.terrain.unwrap_or("clear"),
                key.hexes
            ));
        }
        let over_terrain = keys
            .iter()
            .filter(|(_, key)| key.terrain.is_some())
            .flat_map(|(stack, _)| stack.iter().rev().take_while(|&&thing| terrains[thing].is_none()));
        let sites = self.meanings(SITES);
        let lost: BTreeSet<&str> = over_terrain
            .filter(|&&thing| sites[thing].is_none())
            .map(|&thing| draft.things[thing].name.as_str())
            .collect();
        if !lost.is_empty() {
            let what = format!("what lies over other terrain and names none: {}", Vec::from_iter(lost).join(", "));
            left_out(
                what,
                "each has its own mark in `[map.legend]`, to which you can give a terrain",
                &draft.span,
                self.log,
            );
        }
        let unknown = keys.values().filter(|key| key.terrain.is_none()).count();
        if unknown > 0 {
            let message = format!(
                "the file names no known terrain for {unknown} of the legend's {} marks, so they are `clear`",
                keys.len()
            );
            let all: Vec<&str> = TERRAINS.iter().map(|(terrain, _)| *terrain).collect();
            let hint = format!("in `[map.legend]`, change each line marked FILL IN to one of {}", all.join(", "));
            self.log.push(Diagnostic::warning(&draft.span, message).with_hint(hint));
        }
    }

    fn line(&mut self, line: &DraftLine) {
        let (path, edge) = (meaning(&line.kind, PATHS), meaning(&line.kind, EDGES));
        let Some(kind) = path.or(edge) else {
            return left_out(
                format!("a line of the kind `{}`", line.kind),
                "add it as a `[[map.path]]` or a `[[map.edge]]`",
                &line.span,
                self.log,
            );
        };
        let runs = runs(&line.hexes, |hex| self.draft.cells.contains_key(&hex));
        if runs.is_empty() {
            return left_out(
                format!("a {kind} that joins no two hexes of the map"),
                "check where it runs",
                &line.span,
                self.log,
            );
        }
        if path.is_none() {
            let hint =
                "check each `[[map.edge]]`: `on = \"right\"` takes the other side, and a river needs bridges or fords";
            changed(
                format!("each {kind} ran through hexes, and now runs along their sides"),
                hint,
                &self.draft.span,
                self.log,
            );
        }
        // A line that is only called `road` has no name to print.
        let mut name =
            line.name.as_ref().filter(|name| !name.eq_ignore_ascii_case(kind) && self.can_print(name, &line.span));
        for run in runs {
            self.say(format!("\n[[map.{}]]\nkind = \"{kind}\"", if path.is_some() { "path" } else { "edge" }));
            name.take().into_iter().for_each(|name| self.say(format!("name = {}", quoted(name))));
            self.say(format!("hexes = {}{}", self.names(&run), if path.is_some() { "" } else { "\non = \"left\"" }));
        }
    }

    fn sites(&mut self) {
        let meanings = self.meanings(SITES);
        for (kind, _) in SITES {
            let having =
                self.draft.cells.iter().filter(|(_, stack)| stack.iter().any(|&thing| meanings[thing] == Some(kind)));
            let hexes: Vec<Hex> = having.map(|(&hex, _)| hex).collect();
            if !hexes.is_empty() {
                self.say(format!("\n[[map.site]]\nkind = \"{kind}\"\nhexes = {}", self.names(&hexes)));
            }
        }
    }

    fn labels(&mut self) {
        for (hex, text, span) in &self.draft.labels {
            if !self.draft.cells.contains_key(hex) {
                left_out(
                    format!("the name `{text}`, which lies off the map"),
                    "add it as a `[[map.label]]`",
                    span,
                    self.log,
                );
            } else if self.can_print(text, span) {
                self.say(format!("\n[[map.label]]\ntext = {}\nhex = {}", quoted(text), self.name(*hex)));
            }
        }
    }

    fn can_print(&self, text: &str, span: &Span) -> bool {
        let can = (self.printable)(text);
        if !can {
            left_out(
                format!("the name `{text}`, which no bundled font can print"),
                "add a font under `[fonts]`, then the name",
                span,
                self.log,
            );
        }
        can
    }
}

/// The mark for a hex that holds `stack`: its own, until there are so many that it shares its terrain's.
fn mark<'s>(keys: &mut BTreeMap<&'s [usize], LegendMark>, stack: &'s [usize], terrain: Option<&'static str>) -> char {
    let is_crowded = keys.len() + TERRAINS.len() + 1 >= limits::ITEMS && !keys.contains_key(stack);
    let shared = is_crowded.then(|| keys.iter().find(|(_, key)| key.terrain == terrain)).flatten();
    let stack = shared.map_or(stack, |(&stack, _)| stack);
    if !keys.contains_key(stack) {
        let natural = terrain.and_then(|terrain| if terrain == "clear" { Some('.') } else { terrain.chars().next() });
        let spare = ('A'..='Z').chain('0'..='9').chain('a'..='z').chain(('À'..).filter(|c| c.is_alphabetic()));
        let mark =
            natural.into_iter().chain(spare).find(|&mark| keys.values().all(|key| key.mark != mark)).unwrap_or('?');
        keys.insert(stack, LegendMark { mark, terrain, hexes: 0 });
    }
    keys.get_mut(stack).map_or('?', |key| {
        key.hexes += 1;
        key.mark
    })
}

/// The stretches of a chain that stay on the map and meet no hex twice.
fn runs(chain: &[Hex], on_map: impl Fn(Hex) -> bool) -> Vec<Vec<Hex>> {
    let mut runs = Vec::new();
    for stretch in chain.split(|&hex| !on_map(hex)) {
        let (mut run, mut seen): (Vec<Hex>, _) = (Vec::new(), BTreeSet::new());
        for &hex in stretch {
            if !seen.insert(hex) {
                let last = run[run.len() - 1];
                seen = BTreeSet::from([last, hex]);
                runs.push(std::mem::replace(&mut run, vec![last]));
            }
            run.extend(Some(hex).filter(|hex| run.last() != Some(hex)));
        }
        runs.push(run);
    }
    runs.retain(|run| run.len() > 1);
    runs
}
