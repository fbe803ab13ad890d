//! Text Mapper's maps: a line for each hex, such as `0101 forest "Name"`, and for each path.
//!
//! The `option` lines and linked labels of its Obsidian plugin are read too.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draft::{DraftLine, DraftTile, MapDraft, hex_at, left_out};
use crate::base::{Diagnostic, Dir, Grid, Hex, Log, Orientation, SourceText, Span, Stagger, limits};

const QUOTES: [char; 3] = ['"', '“', '”'];
/// The first or second word of a line that only says how things look.
const STYLE_WORDS: [&str; 10] = ["attributes", "lib", "xml", "path", "text", "glow", "label", "other", "url", "option"];

/// A column, a row and a level, as written.
type MapperPoint = (i64, i64, i64);

/// Whether some line of `text` describes a hex.
pub fn has_hexes(text: &str) -> bool {
    let describes = |(first, rest): (&str, &str)| {
        points(first).is_some_and(|points| points.len() == 1) && rest.starts_with(char::is_alphabetic)
    };
    !text.trim_start().starts_with('{') && text.lines().filter_map(|line| line.split_once(' ')).any(describes)
}

/// Whether some line of `text` gives a style or a path, or includes another file.
pub fn has_styles_or_paths(text: &str) -> bool {
    text.lines().any(|line| match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["include", _] | [_, "attributes" | "lib" | "xml", _] | [_, "path", "attributes"] => true,
        [first, ..] => points(first).is_some_and(|points| points.len() > 1) && !line.contains(['\t', ',', ';']),
        [] => false,
    })
}

/// Which hexes touch. An option holds for the whole file, wherever it stands.
fn grid(text: &str) -> Grid {
    let has = |option| text.lines().any(|line| line.split_whitespace().take(2).eq(["option", option]));
    Grid {
        orientation: if has("horizontal") { Orientation::Pointy } else { Orientation::Flat },
        stagger: if has("swap-even-odd") { Stagger::Odd } else { Stagger::Even },
        ..Grid::default()
    }
}

/// The map. An `include` is reported, and never followed.
pub fn read(file: &Arc<SourceText>, log: &Log) -> Option<MapDraft> {
    let mut reader = TextMapperReader {
        draft: MapDraft::new(grid(&file.text), Span::whole(&file.name)),
        types: BTreeMap::new(),
        steps: 0,
        log,
    };
    reader.draft.keeps_names = true;
    let mut start = 0;
    for line in file.text.split('\n') {
        log.keep(reader.line(line.trim(), &Span::new(file, start..start + line.len())))?;
        start += line.len() + 1;
    }
    Some(reader.draft)
}

struct TextMapperReader<'a> {
    draft: MapDraft,
    /// Each type's place among the draft's things.
    types: BTreeMap<String, usize>,
    /// The hexes of all paths so far.
    steps: usize,
    log: &'a Log,
}

impl TextMapperReader<'_> {
    fn line(&mut self, line: &str, span: &Span) -> Result<(), Diagnostic> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Some(points) = points(first) else {
            let is_style =
                line.starts_with('<') || line.split_whitespace().take(2).any(|word| STYLE_WORDS.contains(&word));
            match first {
                "include" => left_out(
                    format!("`{line}`"),
                    "an included file is never read; paste in any hexes that it has",
                    span,
                    self.log,
                ),
                "license" => left_out("the map's licence", "credit it under `author`, or in the notes", span, self.log),
                "option" if matches!(rest.split_whitespace().next(), Some("horizontal" | "swap-even-odd")) => {}
                _ if line.is_empty() || line.starts_with('#') => {}
                _ if is_style => {
                    left_out("the lines that set styles", "a theme sets the look", &self.draft.span, self.log)
                }
                _ => left_out(
                    "a line that is neither a hex nor a path",
                    "write `0101 forest` or `0101-0203 road`",
                    span,
                    self.log,
                ),
            }
            return Ok(());
        };
        if points.iter().any(|&(.., level)| level != 0) {
            left_out("the levels below the first", "import each from a file of its own", &self.draft.span, self.log);
            return Ok(());
        }
        let hexes: Vec<Hex> = points.iter().map(|&(x, y, _)| hex_at(x - 1, y - 1, span)).collect::<Result<_, _>>()?;
        let (words, mut labels) = words_and_labels(rest);
        labels.sort_by_key(|&(role, _)| role);
        let label = labels.first().filter(|(role, _)| *role != LabelRole::Fact).map(|(_, label)| shown(label));
        for (_, other) in &labels[usize::from(label.is_some())..] {
            left_out(format!("the further text `{}`", shown(other)), "add it as a `[[map.label]]`", span, self.log);
        }
        if let [hex] = hexes[..] {
            let things: Vec<usize> = words.iter().map(|word| self.thing(word)).collect();
            self.draft.labels.extend(label.map(|label| (hex, label, span.clone())));
            return self.draft.lay(hex, things, span);
        }
        let (kind, hexes) = (words.first().copied().unwrap_or("").to_owned(), self.chain(&hexes, span)?);
        self.draft.lines.push(DraftLine { kind, name: label, hexes, span: span.clone() });
        Ok(())
    }

    fn thing(&mut self, word: &str) -> usize {
        *self.types.entry(word.to_owned()).or_insert_with(|| {
            self.draft.things.push(DraftTile { name: word.to_owned(), clues: vec![word.to_owned()] });
            self.draft.things.len() - 1
        })
    }

    /// Joins waypoints as Text Mapper does: each step takes the neighbour whose column and row are
    /// nearest, and of two as near, the first clockwise from north-west.
    fn chain(&mut self, stops: &[Hex], span: &Span) -> Result<Vec<Hex>, Diagnostic> {
        let (mut here, mut chain) = (stops[0], vec![stops[0]]);
        for &stop in &stops[1..] {
            while here != stop {
                self.steps += 1;
                if self.steps > limits::MAP_STEPS {
                    let hint = format!("the limit is {} hexes in all", limits::MAP_STEPS);
                    return Err(Diagnostic::error(span, "the map's paths are too long").with_hint(hint));
                }
                let around = Dir::ALL.into_iter().map(|dir| self.draft.grid.neighbour(here, dir.turned(-1)));
                here = around
                    .min_by_key(|hex| i64::from(hex.col - stop.col).pow(2) + i64::from(hex.row - stop.row).pow(2))
                    .unwrap_or(stop);
                chain.push(here);
            }
        }
        Ok(chain)
    }
}

/// The points of `0101`, `-01-02`, `010203`, `100.101`, or several joined by hyphens.
fn points(mut text: &str) -> Option<Vec<MapperPoint>> {
    let is_dotted = text.contains('.');
    let number = |text: &mut &str| {
        let sign = usize::from(text.starts_with('-'));
        let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).take(if is_dotted { 9 } else { 2 }).count();
        let (number, rest) = text.split_at(sign + digits);
        *text = rest;
        number.parse::<i64>().ok().filter(|_| digits >= 2)
    };
    let mut points = Vec::new();
    loop {
        let x = number(&mut text)?;
        text = if is_dotted { text.strip_prefix('.')? } else { text };
        let y = number(&mut text)?;
        let has_level = !text.is_empty() && !text.starts_with('-');
        text = text.strip_prefix('.').unwrap_or(text);
        points.push((x, y, if has_level { number(&mut text)? } else { 0 }));
        if text.is_empty() {
            return Some(points);
        }
        text = text.strip_prefix('-')?;
    }
}

/// What a quoted text on a hex's line is. The first of these that a hex has is its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LabelRole {
    /// `name="Hamlet"`.
    Named,
    Plain,
    /// One that is moved or turned, as in `"Big Region" 40 rotate(30)`.
    Moved,
    /// One under another tag, such as `pop="1200"`, which is never a name.
    Fact,
}

/// The types outside quotes, without tags, sizes and transforms, and the texts inside them.
fn words_and_labels(text: &str) -> (Vec<&str>, Vec<(LabelRole, &str)>) {
    let parts: Vec<&str> = text.split(QUOTES).collect();
    let outside = parts.iter().step_by(2).flat_map(|part| part.split_whitespace());
    let words = outside.filter(|word| word.starts_with(char::is_alphabetic) && !word.contains(['=', '(']));
    let label = |place: usize| {
        let after = parts.get(place + 1).unwrap_or(&"").trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        let role = match parts[place - 1].rsplit(char::is_whitespace).next() {
            Some("name=") => LabelRole::Named,
            Some(tag) if tag.ends_with('=') => LabelRole::Fact,
            _ if after.trim_start_matches(char::is_alphabetic).starts_with('(') => LabelRole::Moved,
            _ => LabelRole::Plain,
        };
        (role, parts[place].trim())
    };
    (words.collect(), (1..parts.len()).step_by(2).map(label).filter(|(_, label)| !label.is_empty()).collect())
}

/// A label as it is drawn. Text Mapper puts it into SVG as it stands, and the plugin links `target|label`.
fn shown(label: &str) -> String {
    let label = label.split_once('|').map_or(label, |(_, label)| label.trim());
    match roxmltree::Document::parse(&format!("<text>{label}</text>")) {
        Ok(xml) => xml.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect(),
        Err(_) => label.to_owned(),
    }
}
