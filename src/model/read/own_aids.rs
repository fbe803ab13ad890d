//! The author's own charts, tracks and holding boxes.

use super::ids::identified;
use crate::base::{Diagnostic, Log, limits, suggest};
use crate::model::{AidForm, AidPlace, ChartCell, OwnAid, Scenario, Tints};
use crate::source::{Entry, SheetCell, plain_rows};

/// Starts a cell that shows a hex of some ground.
const GROUND: &str = "terrain:";

/// Every `[[chart]]`, `[[track]]` and `[[holding_box]]`.
pub fn read(root: Entry<'_>, scenario: &Scenario) -> Vec<OwnAid> {
    type FormReader = fn(Entry<'_>, &Scenario) -> Option<AidForm>;
    let places = [("map", AidPlace::Map), ("aids", AidPlace::Aids), ("booklet", AidPlace::Booklet)];
    let mut aids: Vec<OwnAid> = Vec::new();
    for (key, form) in [("chart", chart as FormReader), ("track", track), ("holding_box", holding_box)] {
        let more = identified(root, key, limits::OWN_AIDS, |table, id| {
            let (title, form) = (table.optional("title").unwrap_or_else(|| id.clone()), form(table, scenario));
            let place = |entry: Entry<'_>| match entry.choice(&places)? {
                AidPlace::Map if root.get("map").is_none() => {
                    entry.reject("this scenario has no map to print it on", "add a `[map]`, or choose `aids`")
                }
                place => Some(place),
            };
            let on =
                table.get("on").map_or(vec![AidPlace::Aids], |on| on.items().into_iter().filter_map(place).collect());
            if let Some(other) = aids.iter().find(|other| other.id == id) {
                return table.reject(format!("two aids have the id `{id}`"), format!("the other is at {}", other.span));
            }
            Some(OwnAid { id, title, form: form?, on, span: table.span().clone() })
        });
        aids.extend(more);
    }
    aids
}

/// The `tints` of `table`, each of which must colour one of `texts`.
pub fn tints<'t>(table: Entry<'_>, texts: impl Iterator<Item = &'t String> + Clone) -> Tints {
    let tint = |entry: Entry<'_>| {
        if texts.clone().all(|text| text != entry.key()) {
            let known: std::collections::BTreeSet<&String> = texts.clone().collect();
            return entry.reject(format!("nothing here says `{}`", entry.key()), suggest(entry.key(), known));
        }
        Some((entry.key().to_owned(), entry.read()?))
    };
    table.entries_up_to("tints", limits::ITEMS).into_iter().filter_map(tint).collect()
}

fn chart(table: Entry<'_>, scenario: &Scenario) -> Option<AidForm> {
    let meaning = |entry: Entry<'_>| Some((entry.key().to_owned(), entry.read()?));
    let key = table.entries_up_to("key", limits::ITEMS).into_iter().filter_map(meaning).collect();
    let notes = table.list_up_to("notes", limits::ITEMS).into_iter().filter_map(Entry::read).collect();
    let (tab, _) = (table.get("sheet"), table.get("tints"));
    let (source, written) = match (table.get("file"), table.get("columns"), table.get("rows")) {
        (Some(file), None, None) => (file, plain_rows(file, tab, &scenario.sources)?),
        (None, Some(columns), Some(rows)) if tab.is_none() => {
            let all: Vec<_> = [columns].into_iter().chain(rows.items()).map(written_row).collect();
            (rows, all.into_iter().collect::<Option<_>>()?)
        }
        _ => return table.reject("this chart needs one source", "give `columns` and `rows`, or else a `file`"),
    };
    let Some((head, body)) = written.split_first().filter(|(_, body)| (1..=limits::CHART_ROWS).contains(&body.len()))
    else {
        let message = format!("a chart cannot have {} rows", written.len().saturating_sub(1));
        return source.reject(message, format!("give from 1 to {} under its headings", limits::CHART_ROWS));
    };
    let is_filed = table.get("file").is_some();
    let width = if is_filed { written.iter().map(Vec::len).max().unwrap_or(0) } else { head.len() };
    if !(1..=limits::CHART_COLUMNS).contains(&width) {
        let hint = format!("give from 1 to {}", limits::CHART_COLUMNS);
        return source.reject(format!("a chart cannot have {width} columns"), hint);
    }
    let mut rows: Vec<Vec<ChartCell>> = Vec::new();
    for row in body {
        if !is_filed && row.len() != width && row.len() != 1 {
            let message = format!("this row has {} cells, but the chart has {width} columns", row.len());
            let fault = Diagnostic::error(row.first().map_or(source.span(), |cell| &cell.span), message);
            table
                .log()
                .push(fault.with_hint("give one for each column; if one has a space in it, write the row as a list"));
        }
        let mut cells: Vec<ChartCell> = row.iter().map(|written| cell(written, scenario, table.log())).collect();
        cells.resize(if row.len() == 1 { 1 } else { width }, ChartCell::default());
        rows.push(cells);
    }
    let mut columns: Vec<String> = head.iter().map(|cell| cell.text.clone()).collect();
    columns.resize(width, String::new());
    let tints = tints(table, rows.iter().flatten().map(|cell| &cell.text));
    Some(AidForm::Chart { columns, rows, tints, key, notes })
}

/// A list of cells, or one text with spaces between them.
fn written_row(row: Entry<'_>) -> Option<Vec<SheetCell>> {
    if !row.is_list() {
        return Some(row.text()?.split_whitespace().map(|text| SheetCell::new(text, row.span())).collect());
    }
    let cells: Vec<_> = row.items().into_iter().map(|cell| Some(SheetCell::new(cell.shown()?, cell.span()))).collect();
    cells.into_iter().collect()
}

fn cell(written: &SheetCell, scenario: &Scenario, log: &Log) -> ChartCell {
    let Some(id) = written.text.strip_prefix(GROUND) else {
        return ChartCell { text: written.text.clone(), look: None };
    };
    let lists = scenario.board.iter().flat_map(|it| [&it.terrains, &it.path_kinds, &it.edge_kinds, &it.site_kinds]);
    let unknown = || {
        let hint = match scenario.board {
            Some(_) => suggest(id, lists.clone().flatten().map(|kind| &kind.id)),
            None => "add a `[map]`".to_owned(),
        };
        written.reject(format!("unknown terrain `{id}`"), hint, log)
    };
    let kind = lists.clone().flatten().find(|kind| kind.id == id).or_else(unknown);
    kind.map_or_else(ChartCell::default, |kind| ChartCell { text: kind.name.clone(), look: Some(kind.look.clone()) })
}

fn track(table: Entry<'_>, _: &Scenario) -> Option<AidForm> {
    let (note, _) = (table.optional("note"), table.get("tints"));
    let end = |entry: Entry<'_>| entry.within(-9_999..=9_999_i32);
    let boxes: Vec<String> = match (table.get("boxes"), table.get("from"), table.get("to")) {
        (Some(boxes), None, None) => written_row(boxes)?.into_iter().map(|cell| cell.text).collect(),
        (None, from, Some(to)) => {
            let (from, to) = (from.map_or(Some(0), end), end(to));
            (from?..=to?).map(|number| number.to_string().replace('-', "−")).collect()
        }
        _ => {
            return table.reject("this track needs one set of boxes", "list its `boxes`, or else give `from` and `to`");
        }
    };
    if !(1..=limits::TRACK_BOXES).contains(&boxes.len()) {
        let hint = format!("give from 1 to {}, counting upwards", limits::TRACK_BOXES);
        return table.reject(format!("a track cannot have {} boxes", boxes.len()), hint);
    }
    // A minus may be typed as a hyphen.
    let typed: Vec<String> = boxes.iter().map(|label| label.replace('−', "-")).collect();
    let tints = tints(table, boxes.iter().chain(&typed));
    let tint = |(label, typed): (&String, &String)| Some((label.clone(), *tints.get(label).or(tints.get(typed))?));
    Some(AidForm::Track { tints: boxes.iter().zip(&typed).filter_map(tint).collect(), boxes, note })
}

fn holding_box(table: Entry<'_>, scenario: &Scenario) -> Option<AidForm> {
    let side = table.get("side").and_then(|side| scenario.read_side(side));
    Some(AidForm::HoldingBox(table.optional("color").or(side.map(|side| scenario.side(side).color))))
}
