//! Bars and lines over two axes. Series differ in pattern as well as colour, so they can be told apart in grey.

mod axis;
mod key;

use kurbo::{Affine, Point, Rect};

use super::paragraph::Flush;
use super::setter::{HAIRLINE, Setter, across, down};
use super::stack::append;
use crate::base::Color;
use crate::canvas::{Frame, Pen, TextStyle, polygon, polyline};
use crate::parts::{Chart, Series};
use axis::ChartAxis;
use key::{SeriesInk, key};

/// Where values are drawn.
struct PlotArea {
    area: Rect,
    x: ChartAxis,
    y: ChartAxis,
}

impl PlotArea {
    fn at(&self, x: f64, y: f64) -> Point {
        Point::new(
            self.area.x0 + self.x.share(x) * self.area.width(),
            self.area.y1 - self.y.share(y) * self.area.height(),
        )
    }
}

/// A chart `width` wide.
pub fn draw(setter: Setter<'_>, chart: &Chart, width: f64) -> Frame {
    let (style, fonts) = (setter.small(0.75), setter.context.fonts);
    let (em, titles) = (style.size.0, setter.label(0.75, setter.style.ink));
    let points = chart.series.iter().flat_map(|series| &series.points);
    let spreads = chart.series.iter().flat_map(|series| &series.spread).flat_map(|&(low, high)| [low, high]);
    let stacked = if chart.stacked { &chart.series[..] } else { &[] };
    let tops = points.clone().map(|&(x, y)| y.max(height(stacked, x)));
    let y = ChartAxis::over(tops.chain(spreads), &[0.0], 5.0).rounded();
    let xs = points.map(|point| point.0);
    let marks: Vec<f64> = chart.marks.iter().map(|mark| mark.0).collect();
    let x = ChartAxis::over(xs.chain((0..chart.categories.len()).map(|index| index as f64)), &marks, width / 9.0);
    let x = x.padded(match chart.bar_width {
        _ if !chart.categories.is_empty() => 0.5,
        Some(bar) => bar * 0.6,
        None => (x.high - x.low) * 0.02,
    });
    let left = y.ticks().iter().map(|(_, text)| fonts.width(text, &style)).fold(0.0, f64::max) + 1.4;
    let mut frame = setter.lines(&chart.y_title, titles, width, Flush::Left);
    let mut plot = PlotArea { area: Rect::new(left, 0.0, width - 1.0, (width * 0.45).clamp(30.0, 52.0)), x, y };
    let names = mark_names(setter, chart, &plot, &style);
    let lanes = names.iter().map(|name| name.lane + 1).max().unwrap_or(0);
    plot.area = plot.area + kurbo::Vec2::new(0.0, frame.size.height + 0.8 * em + lanes as f64 * 1.25 * em);
    let area = plot.area;

    let inks: Vec<SeriesInk> =
        chart.series.iter().enumerate().map(|(index, series)| SeriesInk::new(setter, index, series)).collect();
    for (series, ink) in chart.series.iter().zip(&inks).filter(|_| chart.bar_width.is_none()) {
        spread(setter, &plot, series, ink, &mut frame);
    }
    for (value, text) in y.ticks() {
        let (y, dotted) = (plot.at(0.0, value).y, setter.style.tint == 0.0);
        across(&mut frame, area.x0, area.x1, y, setter.hairline().dashed(if dotted { &[0.15, 0.9] } else { &[] }));
        setter.put(&mut frame, (area.x0 - 1.2, y + 0.34 * em), &text, &style, Flush::Right);
    }
    match chart.bar_width {
        Some(bar) => bars(&plot, chart, &inks, bar, &mut frame),
        None => {
            for (series, ink) in chart.series.iter().zip(&inks) {
                ink.line(&series.points.iter().map(|&(x, y)| plot.at(x, y)).collect::<Vec<_>>(), &mut frame);
            }
        }
    }
    across(&mut frame, area.x0, area.x1, plot.at(0.0, 0.0).y, Pen::new(setter.style.ink, 0.25));
    for name in names {
        let y = area.y0 - (0.5 + 1.25 * name.lane as f64) * em;
        down(&mut frame, name.rule, area.y0 - 0.2 * em, area.y1, Pen::new(Color::BLACK, 0.18).dashed(&[0.9, 0.6]));
        setter.put(&mut frame, (name.start, y), &name.text, &style, Flush::Left);
    }

    frame.size.height = area.y1;
    let below = if chart.categories.is_empty() {
        numbers(setter, &plot, &style)
    } else {
        categories(setter, chart, &plot, style)
    };
    append(&mut frame, 0.0, 0.0, below);
    append(&mut frame, left, 0.4, setter.lines(&chart.x_title, titles, area.width(), Flush::Centre));
    append(&mut frame, left, 0.0, key(setter, chart, &inks, area.width()));
    frame
}

/// The name of an upright rule.
struct MarkName {
    rule: f64,
    text: String,
    start: f64,
    end: f64,
    /// Its line above the plot, from 0.
    lane: usize,
}

fn mark_names(setter: Setter<'_>, chart: &Chart, plot: &PlotArea, style: &TextStyle) -> Vec<MarkName> {
    let mut names: Vec<MarkName> = Vec::new();
    for (x, text) in &chart.marks {
        let (rule, text) = (plot.at(*x, 0.0).x, setter.shorten(text, style, plot.area.width()));
        let width = setter.context.fonts.width(&text, style);
        // The names of two rules that stand close together go one to each side.
        let is_crowded = |towards: f64| {
            let gap = |mark: &(f64, String)| towards * (plot.at(mark.0, 0.0).x - rule);
            chart.marks.iter().map(gap).any(|gap| gap > 0.0 && gap < width + 1.0)
        };
        let start = match (is_crowded(-1.0), is_crowded(1.0)) {
            (false, true) => rule - width - 0.5,
            (true, false) => rule + 0.5,
            _ => rule - width / 2.0,
        };
        let start = start.min(plot.area.x1 - width).max(plot.area.x0);
        let clear = |lane: &usize| {
            names.iter().all(|name| name.lane != *lane || name.end + 1.0 < start || start + width + 1.0 < name.start)
        };
        let lane = (0..names.len()).find(clear).unwrap_or(names.len());
        names.push(MarkName { rule, text, start, end: start + width, lane });
    }
    names
}

/// The height of the bars of `series` at `x`, one on another.
fn height(series: &[Series], x: f64) -> f64 {
    series.iter().flat_map(|series| &series.points).filter(|point| point.0 == x).map(|point| point.1).sum()
}

/// The bars of the series at `index`, in the chart's own units.
fn columns(chart: &Chart, index: usize, bar: f64) -> impl Iterator<Item = Rect> {
    let (below, place, width) =
        if chart.stacked { (index, 0, bar) } else { (0, index, bar / chart.series.len() as f64) };
    chart.series[index].points.iter().map(move |&(x, y)| {
        let (left, foot) = (x - bar / 2.0 + place as f64 * width, height(&chart.series[..below], x));
        Rect::new(left, foot, left + width, foot + y)
    })
}

fn bars(plot: &PlotArea, chart: &Chart, inks: &[SeriesInk], bar: f64, frame: &mut Frame) {
    for (index, ink) in inks.iter().enumerate() {
        for column in columns(chart, index, bar) {
            let area = Rect::from_points(plot.at(column.x0, column.y0), plot.at(column.x1, column.y1));
            if area.height() > 0.02 {
                ink.bar(area.inflate(-(area.width() * 0.06).min(0.2), 0.0), frame);
            }
        }
    }
}

/// The band round a line: a tint, or two fine lines where the theme has none.
fn spread(setter: Setter<'_>, plot: &PlotArea, series: &Series, ink: &SeriesInk, frame: &mut Frame) {
    let pairs = || series.points.iter().zip(&series.spread);
    let low: Vec<Point> = pairs().map(|(point, spread)| plot.at(point.0, spread.0)).collect();
    let high: Vec<Point> = pairs().map(|(point, spread)| plot.at(point.0, spread.1)).collect();
    match setter.tint(Some(ink.color)) {
        _ if low.is_empty() => {}
        Some(tint) => frame.fill(polygon(low.into_iter().chain(high.into_iter().rev())), tint),
        None => [low, high].into_iter().for_each(|edge| frame.stroke(polyline(edge), Pen::new(ink.color, HAIRLINE))),
    }
}

fn numbers(setter: Setter<'_>, plot: &PlotArea, style: &TextStyle) -> Frame {
    let (mut frame, mut taken) = (Frame::new((plot.area.x1, 1.2 + 1.15 * style.size.0)), f64::MIN);
    for (value, text) in plot.x.ticks() {
        let (x, half) = (plot.at(value, 0.0).x, setter.context.fonts.width(&text, style) / 2.0);
        down(&mut frame, x, 0.0, 0.8, Pen::new(setter.style.ink, 0.15));
        if x - half > taken + 1.0 && x + half <= plot.area.x1 + 1.0 {
            setter.put(&mut frame, (x, 1.2 + 0.85 * style.size.0), &text, style, Flush::Centre);
            taken = x + half;
        }
    }
    frame
}

/// Names under their bars: wrapped if their words fit, and otherwise turned on end.
fn categories(setter: Setter<'_>, chart: &Chart, plot: &PlotArea, style: TextStyle) -> Frame {
    let (mut frame, em) = (Frame::new((plot.area.x1, 0.0)), style.size.0);
    let pitch = plot.area.width() / (plot.x.high - plot.x.low);
    let level =
        chart.categories.iter().all(|name| setter.phrase(&name.as_str().into(), style).narrowest() <= pitch - 0.6);
    let every = if level { 1 } else { (1.2 * em / pitch).ceil() as usize };
    for (index, name) in chart.categories.iter().enumerate().step_by(every.max(1)) {
        let x = plot.at(index as f64, 0.0).x;
        let depth = if level {
            let words = setter.lines(name, style, pitch - 0.6, Flush::Centre);
            let depth = words.size.height;
            frame.place((x - words.size.width / 2.0, 0.8), words);
            depth
        } else {
            let line = setter.context.fonts.shape(&setter.shorten(name, &style, 30.0), &style);
            frame.text_under(Affine::new([0.0, -1.0, 1.0, 0.0, x + 0.3 * em, 0.8 + line.width]), &line);
            line.width
        };
        frame.size.height = frame.size.height.max(0.8 + depth);
    }
    frame
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_parts_of_a_whole_are_stacked() {
        let series = [6.0, 4.0].map(|y| Series { points: vec![(1.0, y)], ..Series::default() }).to_vec();
        let second = |stacked| columns(&Chart { stacked, series: series.clone(), ..Chart::default() }, 1, 1.0).next();
        assert_eq!(second(true), Some(Rect::new(0.5, 6.0, 1.5, 10.0)));
        assert_eq!(second(false), Some(Rect::new(1.0, 0.0, 1.5, 4.0)));
    }
}
