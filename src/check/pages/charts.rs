//! The pictures of a report.

use std::collections::BTreeMap;

use super::Pages;
use crate::base::{Color, signed};
use crate::check::simulation::Simulation;
use crate::check::stats::quantile;
use crate::model::SideId;
use crate::parts::{Block, Chart, Figure, HexMark, MapView, Series};

/// Draws, and whatever else belongs to neither side.
const NEUTRAL: Color = Color::rgb(0x80, 0x80, 0x80);
/// Fighting, on a map.
pub(super) const FIGHTING: Color = Color::rgb(0xc8, 0x32, 0x14);

impl Pages<'_> {
    /// Each final margin with its share, and who won there.
    fn endings(self) -> Vec<(i32, Option<SideId>, f64)> {
        let Self { scenario, report, .. } = self;
        let winner = |grade: Option<usize>| report.grades.get(grade?)?.winner;
        let simulated = report.played.iter().flat_map(|played| {
            let share = |games: u64| games as f64 / played.tally.score.games as f64;
            played.tally.results.iter().map(move |(&(margin, grade), &games)| (margin, winner(grade), share(games)))
        });
        let band = |margin| scenario.victory.as_ref()?.band(margin);
        let foreseen = report
            .forecast
            .iter()
            .flat_map(|it| it.margins())
            .map(|(margin, chance)| (margin, winner(band(margin)), chance));
        simulated.chain(foreseen).collect()
    }

    /// The final margins, with the thresholds drawn on them.
    pub(super) fn histogram(self) -> Option<Block> {
        /// The most bars across the chart.
        const BARS: i32 = 48;
        let endings = self.endings();
        let (lowest, highest) = (endings.first()?.0, endings.last()?.0);
        // A threshold far from every game would squeeze the bars into a corner.
        let near = (lowest - (highest - lowest) / 2 - 2)..=(highest + (highest - lowest) / 2 + 2);
        let starts =
            self.scenario.victory.iter().flat_map(|victory| victory.bands.iter().skip(1)).filter_map(|band| band.from);
        let starts: Vec<i32> = starts.filter(|from| near.contains(from)).collect();
        let span = highest.max(starts.last().copied().unwrap_or(highest))
            - lowest.min(starts.first().copied().unwrap_or(lowest));
        let width = span / BARS + 1;
        // Bars are counted from the line, and each is shared among those who won its games.
        let origin =
            self.scenario.victory.as_ref().and_then(|victory| victory.line).map_or(0, |line| line - (width - 1) / 2);
        let mut bars = BTreeMap::<i32, [f64; 3]>::new();
        for (margin, winner, share) in endings {
            bars.entry((margin - origin).div_euclid(width)).or_default()[winner.map_or(2, SideId::index)] += share;
        }
        let side = |side: usize| {
            let (name, color) =
                self.scenario.sides.get(side).map(|side| (side.name.clone(), side.color)).unwrap_or_default();
            Series { name, color: Some(color), ..Series::default() }
        };
        let mut series =
            vec![side(0), side(1), Series { name: self.say("drawn"), color: Some(NEUTRAL), ..Series::default() }];
        for (bar, shares) in bars {
            let centre = f64::from(origin + bar * width) + f64::from(width - 1) / 2.0;
            let won = series.iter_mut().zip(shares).filter(|(_, share)| *share > 0.0);
            won.for_each(|(series, share)| series.points.push((centre, 100.0 * share)));
        }
        series.retain(|series| !series.points.is_empty());
        // A threshold is named by the end of its band that is nearer the line.
        let victory = self.scenario.victory.as_ref();
        let mark = |from: i32| {
            let above = victory.and_then(|it| Some(it.bands[it.band(from)?].winner == Some(it.side))).unwrap_or(true);
            (f64::from(from) - 0.5, signed(if above { from } else { from - 1 }))
        };
        let chart = Chart {
            bar_width: Some(width.into()),
            stacked: true,
            x_title: self.say("final_margin_axis"),
            y_title: self.say("share_axis"),
            series,
            marks: starts.into_iter().map(mark).collect(),
            ..Chart::default()
        };
        let sudden = self.scenario.objectives.iter().any(|objective| objective.sudden_death.is_some());
        let caption = self.say(match (chart.marks.is_empty(), sudden) {
            (true, _) => "histogram_plain",
            (false, false) => "histogram",
            (false, true) => "histogram_sudden",
        });
        Some(Block::Figure(Figure::Chart(chart), caption.into()))
    }

    /// The middle margin after each turn, and the range of four games in five.
    pub(super) fn margin_by_turn(self, played: &Simulation) -> Option<Block> {
        let mut series = Series::default();
        if let Some(opening) = self.report.bounds.map(|bounds| f64::from(bounds.opening)) {
            series.points.push((0.0, opening));
            series.spread.push((opening, opening));
        }
        // The few games that last longest would only show noise.
        let common = |margins: &&BTreeMap<i32, u64>| margins.values().sum::<u64>() * 20 >= played.tally.score.games;
        for (turn, margins) in
            (self.scenario.schedule.first_turn()..).zip(played.tally.by_turn.iter().take_while(common))
        {
            let weights: Vec<(i32, f64)> = margins.iter().map(|(&margin, &games)| (margin, games as f64)).collect();
            let at = |share| quantile(&weights, share).map(f64::from);
            series.points.push((f64::from(turn), at(0.5)?));
            series.spread.push((at(0.1)?, at(0.9)?));
        }
        let chart =
            Chart { x_title: self.say("turn"), y_title: self.say("margin"), series: vec![series], ..Chart::default() };
        Some(Block::Figure(Figure::Chart(chart), self.say("by_turn").into()))
    }

    /// Where the fighting was.
    pub(super) fn heat_map(self, played: &Simulation) -> Option<Block> {
        let fights = &played.tally.fights;
        let most = *self.scenario.board.as_ref().and(fights.values().max())? as f64;
        let mark =
            |(&hex, &count): (_, &u64)| HexMark { hex, color: FIGHTING, weight: Some(count as f64 / most), text: None };
        let marks = fights.iter().filter(|&(_, &count)| count as f64 >= most / 100.0).map(mark).collect();
        let caption = self.fill("heat_map", [("most", format!("{:.1}", most / played.tally.score.games as f64))]);
        Some(Block::Wide(vec![Block::Figure(Figure::Map(MapView { marks, ..MapView::default() }), caption.into())]))
    }
}
