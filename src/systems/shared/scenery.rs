//! The note under a terrain chart that accounts for whatever the map shows and the chart has no row for.

use crate::model::{Board, Scenario};
use crate::parts::{Figure, Table};
use crate::source::TemplateContext;

/// A terrain `chart`, with a note that names each kind of path, hexside and site on `board` that has no row.
pub fn with_scenery_note(mut chart: Table, scenario: &Scenario, board: &Board) -> Table {
    let paths = board.paths.iter().map(|path| &board.path_kinds[path.kind]);
    let edges = board.edges.iter().map(|edge| &board.edge_kinds[edge.kind]);
    let sites = board.sites.iter().map(|site| &board.site_kinds[site.kind]);
    let pictured = chart.rows.iter().filter_map(|row| row.first());
    let pictured = pictured.filter(|cell| matches!(cell.figure.as_deref(), Some(Figure::Swatch(_))));
    let (listed, mut names): (Vec<String>, Vec<&str>) = (pictured.map(|cell| cell.text.plain()).collect(), Vec::new());
    for kind in paths.chain(edges).chain(sites) {
        if !listed.contains(&kind.name) && !names.contains(&kind.name.as_str()) {
            names.push(&kind.name);
        }
    }
    if !names.is_empty() {
        let names = TemplateContext::default().with("names", names);
        chart.notes.push(scenario.words.fill("components.scenery", &names).into());
    }
    chart
}
