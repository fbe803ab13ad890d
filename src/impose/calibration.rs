//! The sheet that measures how far a printer's backs drift from its fronts.
//!
//! The front has a cross through the middle of the page. The back has a stair of short marks on
//! each arm, each a little further right or down than the last. Against the light the cross covers
//! one mark of each stair, and that mark's number is how far the back must move.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::{Document, Flip, Imposer, PrintSheet, marks};
use crate::base::Color;
use crate::canvas::{Family, Frame, Pen, TextStyle};

/// The marks on either side of zero, and how far each stands from the last.
const STAIR: (i32, f64) = (10, 0.5);

impl Imposer<'_> {
    /// The front and the back. The profile's own offset is not applied, so the readings replace it.
    pub fn calibration(&self) -> Document {
        let size = self.profile.paper.size();
        let area = size.to_rect().inflate(-self.profile.margin.0, -self.profile.margin.0);
        let centre = area.center();
        let mut front = Frame::new(size);
        let mut cross = BezPath::new();
        marks::line(&mut cross, (centre.x, area.y0), (centre.x, area.y1));
        marks::line(&mut cross, (area.x0, centre.y), (area.x1, centre.y));
        front.stroke(cross, Pen::new(Color::BLACK, 0.3));
        front.text((area.x0, area.y0 + 3.0), &self.caption(&self.words.say("print.calibration_front"), true, centre.x));

        let mut back = Frame::new(size);
        let (up, across) = (Vec2::new(0.0, -1.0), Vec2::new(1.0, 0.0));
        self.stair(&mut back, "X", Point::new(centre.x, area.y0), -up, across, (centre.y - area.y0 - 20.0).min(110.0));
        self.stair(&mut back, "Y", Point::new(area.x0, centre.y), across, -up, area.width());
        let text = Rect::new(area.x0, centre.y + 22.0, area.x1, area.y1);
        self.prose(&mut back, text, "print.calibration", &self.words.say("print.calibration_steps"));
        let mut pages = [front, back];
        pages.iter_mut().for_each(|page| self.foot(page, &self.words.say("print.calibration")));
        let duplex = self.flip().or(Some(Flip::LongEdge));
        Document { sheets: pages.into_iter().map(PrintSheet::new).collect(), duplex }
    }

    /// Marks spread over `length` from `start`, heading `along`, each further towards `aside` than the last.
    fn stair(&self, page: &mut Frame, name: &str, start: Point, along: Vec2, aside: Vec2, length: f64) {
        let (steps, rise) = STAIR;
        let (pitch, style) = (length / f64::from(2 * steps + 2), TextStyle::new(Family::Sans, 8.0));
        let label = |page: &mut Frame, text: &str, style: &TextStyle, centre: Point| {
            let line = self.fonts.shape(text, style);
            page.text(centre + Vec2::new(-line.width / 2.0, line.cap_height / 2.0), &line);
        };
        label(page, name, &TextStyle { bold: true, ..TextStyle::new(Family::Sans, 14.0) }, start + along * pitch / 2.0);
        let mut path = BezPath::new();
        for step in -steps..=steps {
            let drift = f64::from(step) * rise;
            let middle = start + along * pitch * (f64::from(step + steps) + 1.5) + aside * drift;
            marks::line(&mut path, middle - along * pitch * 0.4, middle + along * pitch * 0.4);
            label(page, &drift.to_string().replace('-', "−"), &style, middle + aside * 5.0);
        }
        page.stroke(path, Pen::new(Color::BLACK, 0.3));
    }
}
