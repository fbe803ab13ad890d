//! Furnishes the margin, and chooses the smallest usual sheet that holds the map with it.

use kurbo::{Point, Rect, Size, Vec2};

use super::border::{border, border_reach};
use super::brush::{Brush, centred};
use super::cartouche;
use super::key::MapKey;
use crate::base::Color;
use crate::canvas::{Frame, Pen};
use crate::draw::book;
use crate::model::Board;
use crate::model::theme::map::MapLettering;
use crate::parts::MapPart;

/// Sheets that a map is kept within if it can be: what prints on one home sheet, on two,
/// and then 17 × 22 and 22 × 34 inches.
const SHEETS: [(f64, f64); 4] = [(190.0, 250.0), (250.0, 360.0), (431.8, 558.8), (558.8, 863.6)];
/// How far the paper's colour reaches past the sheet.
const BLEED: f64 = 20.0;
/// The narrowest panel under a map, and the usual one beside it.
const PANEL: f64 = 110.0;

/// A sheet with its furniture, and a place for the map.
pub struct FurnishedSheet {
    /// All but the map. Its size is the sheet's.
    pub furniture: Frame,
    /// The map's top left corner.
    pub map: Point,
    /// How many sheets it is parted into, across and down.
    pub sheets: (usize, usize),
    /// How many of the system's tracks it lacks, and whether it lacks any of its boxes.
    pub lacks: (usize, bool),
}

impl FurnishedSheet {
    /// The sheet with `map` in its place. The grid starts `before` the map's corner.
    pub fn around(self, brush: &Brush<'_>, map: Frame, before: Vec2) -> MapSheet {
        let (mut frame, neat) = (Frame::new(self.furniture.size), Rect::from_origin_size(self.map, map.size));
        frame.fill(frame.size.to_rect().inflate(BLEED, BLEED), brush.style.paper);
        frame.place(self.map, map);
        border(&mut frame, brush, neat);
        frame.items.extend(self.furniture.items);
        MapSheet { frame, origin: self.map - before, sheets: self.sheets }
    }
}

/// The width of the sheet's bare edge, the gap between things on it, and the width of a hex in the key.
pub fn spacing(map: Size) -> (f64, f64, f64) {
    if map.width > 300.0 { (12.0, 7.0, 13.0) } else { (5.0, 4.0, 8.0) }
}

/// The sheet for a map of this size.
pub fn furnish(brush: &Brush<'_>, board: &Board, key: &MapKey, part: &MapPart, map: Size) -> FurnishedSheet {
    let (edge, gap, _) = spacing(map);
    let reach = border_reach(brush);
    let panel = |width: f64| Panel::new(brush, board, key, width, gap);
    let below = panel((map.width + 2.0 * reach).max(PANEL));
    let bare = Size::new(below.frame.size.width - 2.0 * reach + 2.0 * edge, map.height + 2.0 * edge + gap);
    let sheets = || SHEETS.into_iter().flat_map(|(short, long)| [Size::new(short, long), Size::new(long, short)]);
    let holds = |sheet: &Size| bare.width <= sheet.width && bare.height + below.frame.size.height <= sheet.height;
    let beside = || {
        let sheet = sheets().nth(2 * SHEETS.len() - 1)?;
        let spare = sheet.width - map.width - 2.0 * edge - gap;
        let panel = (spare >= 0.8 * PANEL).then(|| panel(spare.min(1.6 * PANEL)))?;
        (panel.frame.size.height <= map.height && bare.height - gap <= sheet.height).then_some(panel)
    };
    let (mut panel, room, corner) =
        match (sheets().find(holds), sheets().all(|sheet| !holds(&sheet)).then(beside).flatten()) {
            (None, Some(panel)) => (panel, map.height, Point::new(edge + map.width + reach + gap, edge - reach)),
            (sheet, _) => {
                let room = sheet.map_or(f64::INFINITY, |sheet| sheet.height - bare.height).min(0.62 * map.height);
                (below, room, Point::new(edge - reach, edge + map.height + reach + gap))
            }
        };
    panel.fill(brush, part, room);

    let far = corner + panel.frame.size.to_vec2();
    let size = Size::new(far.x.max(map.width + edge + reach), far.y.max(map.height + edge + reach));
    let mut frame = Frame::new((size.width + edge - reach, size.height + edge - reach));
    let left = if corner.y > edge { (frame.size.width - map.width) / 2.0 } else { edge };
    frame.place(corner, panel.frame);
    let lacks = (part.tracks.len() - panel.held.0, panel.held.1 < part.boxes.len());
    FurnishedSheet { furniture: frame, map: Point::new(left, edge), sheets: (1, 1), lacks }
}

/// The furniture, in rows from the top.
struct Panel {
    frame: Frame,
    gap: f64,
    /// How many tracks it has taken, and how many boxes.
    held: (usize, usize),
}

impl Panel {
    /// The title and the key: side by side, or on a narrow panel one over the other.
    fn new(brush: &Brush<'_>, board: &Board, key: &MapKey, width: f64, gap: f64) -> Self {
        let mut panel = Self { frame: Frame::new((width, -gap)), gap, held: (0, 0) };
        if width < 1.5 * PANEL {
            panel.add(vec![cartouche::draw(brush, board, width, 0.0)]);
            panel.add(vec![key.frame(brush, width, 0.0)]);
        } else {
            let title = (0.33 * width).min(160.0);
            let key = key.frame(brush, width - title - gap, cartouche::draw(brush, board, title, 0.0).size.height);
            panel.add(vec![cartouche::draw(brush, board, title, key.size.height), key]);
        }
        panel
    }

    fn add(&mut self, row: Vec<Frame>) {
        let (top, mut left) = (self.frame.size.height + self.gap, 0.0);
        for frame in row.into_iter().filter(|frame| frame.size.height > 0.0) {
            let size = frame.size;
            self.frame.size.height = self.frame.size.height.max(top + size.height);
            self.frame.place((left, top), frame);
            left += size.width + self.gap;
        }
    }

    /// Adds the tracks, and then the boxes, for which a panel `room` high has space.
    fn fill(&mut self, brush: &Brush<'_>, part: &MapPart, room: f64) {
        let (width, gap) = (self.frame.size.width, self.gap);
        let tallest = |row: &[Frame]| row.iter().map(|frame| frame.size.height).fold(0.0, f64::max);
        let spare = |row: &[Frame]| width - row.iter().map(|frame| frame.size.width + gap).sum::<f64>();
        let mut row: Vec<Frame> = Vec::new();
        for track in part.tracks.iter().map(|track| book::track(brush.context, track, width)) {
            let beside = track.size.width <= spare(&row);
            let above = self.frame.size.height + gap + if beside || row.is_empty() { 0.0 } else { tallest(&row) + gap };
            if above + track.size.height <= room {
                if !beside {
                    self.add(std::mem::take(&mut row));
                }
                row.push(track);
                self.held.0 += 1;
            }
        }
        let (counter, count) = (brush.context.scenario.counter_size.0, part.boxes.len() as f64);
        let (least, title) = (2.0 * counter + 6.0, 2.2 * brush.style.text.heading.size);
        // Boxes share the last track's row only if that leaves them large, or there is room for no other.
        let another = self.frame.size.height + tallest(&row) + 2.0 * gap + title + counter + 3.0 <= room;
        let wide = if another { 2.5 * least } else { least };
        if row.is_empty() || (spare(&row) + gap) / count - gap < wide || tallest(&row) < title + counter + 3.0 {
            self.add(std::mem::take(&mut row));
        }
        let per_row = (((spare(&row) + gap) / (least + gap)) as usize).max(1);
        for boxes in part.boxes.chunks(per_row) {
            let deep = ((room - self.frame.size.height - gap - title - 2.0) / (counter + 1.0)).floor().min(2.0);
            let height = if row.is_empty() { title + 2.0 + deep * (counter + 1.0) } else { tallest(&row) };
            if row.is_empty() && deep < 1.0 {
                break;
            }
            self.held.1 += boxes.len();
            let each = (spare(&row) + gap) / boxes.len() as f64 - gap;
            row.extend(
                boxes.iter().map(|(name, color)| holding_box(brush, name, *color, Size::new(each, height), title)),
            );
            self.add(std::mem::take(&mut row));
        }
    }
}

/// A box for counters, with its name in a band `band` high.
pub fn holding_box(brush: &Brush<'_>, name: &str, color: Option<Color>, size: Size, band: f64) -> Frame {
    let (style, mut frame) = (brush.style, Frame::new(size));
    let fill = color.filter(|_| style.side_colors).unwrap_or(style.panel);
    frame.fill(size.to_rect(), style.panel);
    frame.paint(Rect::new(0.0, 0.0, size.width, band), Some(fill), Some(Pen::new(style.ink, 0.15)));
    frame.stroke(size.to_rect(), Pen::new(style.ink, 0.3));
    let full = MapLettering { color: fill.ink(), ..style.text.heading };
    let fit = ((size.width - 3.0) / brush.line(name, &full).width.max(1.0)).min(1.0);
    let lettering = MapLettering { size: (full.size * fit * 0.99).max(brush.smallest()), ..full };
    let lines = brush.wrap(name, &lettering, size.width - 2.0);
    for (index, line) in lines.iter().enumerate() {
        let down = (index as f64 - (lines.len() - 1) as f64 / 2.0) * 1.1 * lettering.size;
        centred(&mut frame, Point::new(size.width / 2.0, band / 2.0 + down), line);
    }
    frame.named_box(name)
}

/// The printed map.
#[derive(Clone, Debug)]
pub struct MapSheet {
    /// Map and margin. Its background reaches 20 mm past its size, for bleed.
    pub frame: Frame,
    /// Where the grid's top left corner lies: a hex's centre is this plus its grid centre in hex widths.
    pub origin: Point,
    /// How many sheets it is parted into, across and down.
    pub sheets: (usize, usize),
}
