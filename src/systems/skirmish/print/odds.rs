//! A study as a table and as charts.

use crate::base::Language;
use crate::model::Scenario;
use crate::parts::{Align, Block, Cell, Chart, Column, Figure, Series, Table, Text};
use crate::source::TemplateContext;
use crate::systems::skirmish::odds::{self, Study, StudyPlot, StudyRow};

/// A row for each point of the last axis, under a subheading for each place on the others.
pub fn study_table(scenario: &Scenario, study: &Study) -> Table {
    let shown = || study.columns.iter().enumerate().filter(|(_, column)| column.name.is_some());
    let last = study.axes.split_last();
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    for row in &study.rows {
        let mut cells: Vec<Cell> = Vec::new();
        if let (Some((axis, others)), Some(&point)) = (last, row.place.last()) {
            let place = others.iter().zip(&row.place).map(|(axis, &point)| {
                let names = TemplateContext::default()
                    .with("name", axis.name.as_str())
                    .with("value", axis.points[point].1.as_str());
                scenario.words.fill("skirmish.study_place", &names)
            });
            if point == 0 && !others.is_empty() {
                rows.push(vec![place.collect::<Vec<_>>().join(", ").into()]);
            }
            cells.push(axis.points[point].1.as_str().into());
        }
        cells.extend(shown().map(|(index, column)| cell(column, row.figures[index])));
        rows.push(cells);
    }
    let first = last.map(|(axis, _)| Column::new(axis.name.as_str(), Align::Left));
    let heads = shown().filter_map(|(_, column)| Some(Column::new(column.name.as_deref()?, Align::Right)));
    Table {
        title: Some(study.name.clone()),
        columns: first.into_iter().chain(heads).collect(),
        rows,
        notes: study.note.iter().map(|note| Text::markdown(note, scenario.language())).collect(),
    }
}

fn cell(column: &odds::StudyColumn, (figure, bold): (f64, bool)) -> Cell {
    let decimals = column.decimals;
    // Halves round up, as they do on paper.
    let text = if column.percent {
        format!("{:.decimals$}%", figure * 100.0 + 1e-9)
    } else {
        format!("{:.decimals$}", figure + 1e-11)
    };
    // Only a certainty is printed as one.
    let nearly_sure = column.percent && figure < 1.0 && text.starts_with("100");
    let text = if nearly_sure {
        format!(">{:.decimals$}%", 100.0 - 0.1_f64.powi(decimals as i32))
    } else {
        text.replace('-', "−")
    };
    if bold { Text::bold(text).into() } else { text.into() }
}

/// Lines along a number that is varied, or bars for cases.
pub fn charts(study: &Study, language: Language) -> Vec<Block> {
    study.charts.iter().filter_map(|plot| chart(study, plot, language)).collect()
}

fn chart(study: &Study, plot: &StudyPlot, language: Language) -> Option<Block> {
    let axis = study.axes.last()?;
    let rows: Vec<&StudyRow> = study.rows.iter().filter(|row| row.place.starts_with(&plot.at)).collect();
    let series = |&index: &usize| {
        let column = &study.columns[index];
        let scale = if column.percent { 100.0 } else { 1.0 };
        let point = |(at, row): (usize, &&StudyRow)| {
            (axis.points[at].0.as_f64().unwrap_or(at as f64), row.figures[index].0 * scale)
        };
        let mut points: Vec<(f64, f64)> = rows.iter().enumerate().map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series { name: column.legend.clone(), points, ..Series::default() }
    };
    let of_cases = axis.points.iter().any(|(value, _)| value.is_string());
    let chart = Chart {
        bar_width: of_cases.then_some(0.8),
        x_title: axis.name.clone(),
        y_title: plot.y_title.clone(),
        categories: axis.points.iter().filter(|_| of_cases).map(|(_, name)| name.clone()).collect(),
        series: plot.columns.iter().map(series).collect(),
        ..Chart::default()
    };
    Some(Block::Figure(Figure::Chart(chart), Text::markdown(&plot.caption, language)))
}
