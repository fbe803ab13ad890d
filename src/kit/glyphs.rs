//! Finds authors' characters that no font of the kit has, before anything is drawn.

use crate::base::{Diagnostic, Level, Log, Span, limits};
use crate::canvas::Fonts;
use crate::model::Scenario;
use crate::source::{Tree, UNIT_COLUMNS};

/// Keys whose text is never printed.
const UNPRINTED: [&str; 12] =
    ["extends", "without", "units", "unit", "notes", "fonts", "file", "grid", "painting", "crest", "holds", "columns"];

/// Notes each text of the scenario that holds a character which cannot be printed.
pub(super) fn check(tree: &Tree, scenario: &Scenario, fonts: &Fonts, log: &Log) {
    let look = |text: &str, span: &Span, level: Level| {
        let (mut start, mut found) = (0, 0);
        for line in text.split('\n') {
            let control = line.chars().find(|&c| c.is_control() && c != '\t');
            if let Some(c) = control.or_else(|| fonts.missing(line)).filter(|_| found <= limits::DIAGNOSTICS) {
                found += 1;
                let at = start + line.find(c).unwrap_or(0);
                log.push(unprintable(c, &span.inner(text, at..at + c.len_utf8())).with_level(level));
            }
            start += line.len() + 1;
        }
    };
    tree.each_text(&UNPRINTED, &mut |text, span| {
        if text.chars().count() > limits::PRINTED_CHARS {
            let hint = format!("the limit is {} characters; long text belongs in the notes", limits::PRINTED_CHARS);
            log.push(Diagnostic::error(span, "this text is too long").with_hint(hint));
        }
        look(text, span, Level::Error);
    });
    for template in scenario.notes.iter().chain(scenario.words.own()) {
        look(&template.text, &template.span, Level::Error);
    }
    for unit in &scenario.roster.units {
        for (column, text) in unit.columns.iter().filter(|(column, _)| *column != "id") {
            // A column of the author's own may be only for the author's eyes.
            let is_printed = UNIT_COLUMNS.contains(&column.strip_prefix("back_").unwrap_or(column));
            look(text, unit.cell(column), if is_printed { Level::Error } else { Level::Warning });
        }
    }
}

fn unprintable(c: char, span: &Span) -> Diagnostic {
    let code = u32::from(c);
    if c.is_control() {
        return Diagnostic::error(span, format!("this text holds a control character, U+{code:04X}"))
            .with_hint("type it again");
    }
    Diagnostic::error(span, format!("no font has `{c}` (U+{code:04X})")).with_hint(
        "use another character, or put a font that has it in the scenario's folder and name it under `fonts`",
    )
}
