//! A drawing context for tests, and a proof-reader that finds what a publisher would reject in a frame.
//!
//! The proof-reader paints the frame item by item, so it knows what is really behind each glyph
//! and whether anything later covers it.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _, Vec2};
use tiny_skia::{FillRule, Mask, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Stroke, Transform};

use super::DrawContext;
use crate::base::{Color, Log, Mm};
use crate::canvas::{Fonts, Frame, Item, Run, Shape};
use crate::model::{Scenario, Theme};

/// Pixels in a millimetre.
const RESOLUTION: f64 = 4.0;

/// What a drawing context borrows.
pub struct Workshop {
    pub scenario: Scenario,
    pub theme: Theme,
    pub fonts: Fonts,
    pub log: Log,
}

impl Workshop {
    pub fn new(scenario: Scenario, theme: &str) -> Self {
        let log = Log::default();
        let theme = Theme::load(theme, &scenario.sources, &log).unwrap_or_else(|| panic!("{:?}", log.finish()));
        Self { fonts: Fonts::bundled(scenario.language.as_deref()), scenario, theme, log }
    }

    pub fn context(&self) -> DrawContext<'_> {
        DrawContext::new(&self.scenario, &self.theme, &self.fonts, &self.log)
    }
}

/// The built-in themes.
pub fn themes() -> Vec<String> {
    crate::source::Sources::bare().template_names("themes")
}

/// Linear red, green and blue as seen in grey, without red cones and without green ones (Machado, Oliveira and Fernandes).
pub const EYES: [(&str, [[f64; 3]; 3]); 3] = [
    ("grey", [[0.2126, 0.7152, 0.0722]; 3]),
    ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
];

/// A colour's linear red, green and blue to one of the [`EYES`].
pub fn seen(color: Color, eye: &[[f64; 3]; 3]) -> [f64; 3] {
    let linear = color.rgb.map(|channel| (f64::from(channel) / 255.0).powf(2.2));
    eye.map(|row| (row[0] * linear[0] + row[1] * linear[1] + row[2] * linear[2]).max(0.0))
}

/// Every fault in `frame`: text that overlaps, is clipped, is under `smallest` points or has a contrast
/// under 4.5, and anything transparent.
pub fn faults(frame: &Frame, smallest: f64) -> BTreeSet<String> {
    let size = (frame.size * RESOLUTION).ceil();
    let mut pixels = Pixmap::new(size.width.max(1.0) as u32, size.height.max(1.0) as u32).unwrap();
    pixels.fill(tiny_skia::Color::WHITE);
    let mut proof = Proof { pixels, runs: Vec::new(), marks: Vec::new(), faults: BTreeSet::new(), smallest };
    let page =
        Rc::new(Clip { paths: vec![frame.size.to_rect().to_path(0.1)], bounds: frame.size.to_rect(), mask: None });
    proof.items(&frame.items, Affine::IDENTITY, &page);
    proof.judge()
}

struct Clip {
    paths: Vec<BezPath>,
    /// Nothing outside this shows.
    bounds: Rect,
    mask: Option<Mask>,
}

/// One glyph on the page.
struct PlacedGlyph {
    run: usize,
    /// The corners of the middle of its ink.
    core: [Point; 4],
    contrast: f64,
}

struct Proof {
    pixels: Pixmap,
    /// What each run says, and its size in points.
    runs: Vec<(String, f64)>,
    marks: Vec<PlacedGlyph>,
    faults: BTreeSet<String>,
    smallest: f64,
}

impl Proof {
    fn items(&mut self, items: &[Item], place: Affine, clip: &Rc<Clip>) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape, place, clip),
                Item::Text(at, run) => self.text(run, place * *at, clip),
                Item::Symbol(at, frame) => {
                    // A small symbol, such as a tree, is passed over where it cannot show.
                    let (place, side) = (place * *at, frame.size.max_side());
                    let reach = place.transform_rect_bbox(Rect::new(-side, -side, 2.0 * side, 2.0 * side));
                    if side == 0.0 || reach.overlaps(clip.bounds) {
                        self.items(&frame.items, place, clip);
                    }
                }
                Item::Group(group) => {
                    if group.opacity < 1.0 {
                        self.faults.insert("something is transparent".to_owned());
                    }
                    let place = place * group.transform;
                    let inner = group
                        .clip
                        .as_ref()
                        .map_or_else(|| Rc::clone(clip), |path| self.clip(clip, place * path.clone()));
                    self.items(&group.items, place, &inner);
                }
                Item::Image(..) | Item::Link(..) | Item::Anchor(..) => {}
            }
        }
    }

    fn clip(&self, outer: &Clip, path: BezPath) -> Rc<Clip> {
        let mut mask = outer.mask.clone();
        match (&mut mask, traced(&path)) {
            (Some(mask), Some(path)) => mask.intersect_path(&path, FillRule::Winding, false, scaled(Affine::IDENTITY)),
            (None, Some(path)) => {
                let mask = mask.insert(Mask::new(self.pixels.width(), self.pixels.height()).unwrap());
                mask.fill_path(&path, FillRule::Winding, false, scaled(Affine::IDENTITY));
            }
            (_, None) => {}
        }
        Rc::new(Clip {
            bounds: outer.bounds.intersect(path.control_box()),
            paths: outer.paths.iter().cloned().chain([path]).collect(),
            mask,
        })
    }

    /// Lines finer than a pixel are left out: they are not what text stands on.
    fn shape(&mut self, shape: &Shape, place: Affine, clip: &Clip) {
        let broad = shape.stroke.as_ref().filter(|pen| pen.width * place.determinant().abs().sqrt() * RESOLUTION > 1.5);
        let shows = || place.transform_rect_bbox(shape.path.control_box()).inset(3.0).overlaps(clip.bounds);
        let Some(path) =
            ((shape.fill.is_some() || broad.is_some()) && shows()).then(|| traced(&shape.path.unpacked())).flatten()
        else {
            return;
        };
        let paint = |Color { rgb: [red, green, blue], .. }| {
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color_rgba8(red, green, blue, 255);
            paint
        };
        if let Some(color) = shape.fill {
            let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
            self.pixels.fill_path(&path, &paint(color), rule, scaled(place), clip.mask.as_ref());
        }
        if let Some(pen) = broad {
            let dash = tiny_skia::StrokeDash::new(pen.dash.iter().map(|&length| length as f32).collect(), 0.0);
            let stroke = Stroke { width: pen.width as f32, dash, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint(pen.color), &stroke, scaled(place), clip.mask.as_ref());
        }
    }

    fn text(&mut self, run: &Run, place: Affine, clip: &Clip) {
        if !place.transform_rect_bbox(Rect::new(0.0, -run.size.0, run.width, run.size.0)).overlaps(clip.bounds) {
            return;
        }
        let [_, _, across, down, ..] = place.as_coeffs();
        self.runs.push((run.text.to_string(), Mm(run.size.0 * across.hypot(down)).in_pt()));
        if run.glyphs.iter().any(|glyph| glyph.id == 0) {
            self.faults.insert(format!("`{}` has a character that no font has", run.text));
        }
        let corners = |ink: Rect| {
            [(ink.x0, ink.y0), (ink.x1, ink.y0), (ink.x1, ink.y1), (ink.x0, ink.y1)]
                .map(|corner| place * Point::from(corner))
        };
        let shown = |point: &Point| clip.paths.iter().all(|path| path.contains(*point));
        let ends = corners(run.ink().inset(-0.05 * run.size.0));
        let whole = ends.iter().all(shown);
        if !whole && run.glyph_inks().any(|ink| shown(&(place * ink.center()))) {
            self.faults.insert(format!("`{}` is clipped near {:.0}", run.text, ends[0]));
        }
        for ink in run.glyph_inks().filter(|_| whole) {
            let core = corners(Rect::from_center_size(ink.center(), ink.size() * 0.72));
            let centre = place * ink.center();
            let behind = |point: &Point| {
                let pixel = self.pixel(*point).map(|index| self.pixels.pixels()[index]);
                pixel
                    .filter(|pixel| pixel.alpha() == 255)
                    .map(|pixel| Color::rgb(pixel.red(), pixel.green(), pixel.blue()))
            };
            let mut grounds: Vec<Color> = core.iter().chain([&centre]).filter_map(behind).collect();
            grounds.sort_by_key(|color| color.rgb.map(u32::from).iter().sum::<u32>());
            // The median passes over a blade of grass, but not a band or a river.
            let ground = run.halo.map(|(color, _)| color).or(grounds.get(grounds.len() / 2).copied());
            self.marks.push(PlacedGlyph {
                run: self.runs.len() - 1,
                core,
                contrast: ground.map_or(21.0, |ground| ground.contrast(run.color)),
            });
        }
        // A clear pixel under each glyph stays clear until something covers it.
        for ink in run.glyph_inks().filter(|_| whole) {
            if let Some(index) = self.pixel(place * ink.center()) {
                self.pixels.pixels_mut()[index] = PremultipliedColorU8::TRANSPARENT;
            }
        }
    }

    fn pixel(&self, point: Point) -> Option<usize> {
        let (x, y, width) =
            ((point.x * RESOLUTION) as usize, (point.y * RESOLUTION) as usize, self.pixels.width() as usize);
        (x < width && y < self.pixels.height() as usize).then_some(y * width + x)
    }

    fn judge(mut self) -> BTreeSet<String> {
        const CELL: f64 = 4.0;
        let mut cells: HashMap<(i32, i32), Vec<usize>> = HashMap::new();
        for (index, mark) in self.marks.iter().enumerate() {
            let centre = mark.core[0].midpoint(mark.core[2]);
            if self.pixel(centre).is_none_or(|pixel| self.pixels.pixels()[pixel].alpha() > 0) {
                continue;
            }
            let (text, size) = &self.runs[mark.run];
            if *size < self.smallest - 0.02 {
                self.faults.insert(format!("`{text}` is only {size:.1} pt"));
            }
            if mark.contrast < 4.5 {
                self.faults.insert(format!("`{text}` has a contrast of only {:.1}", mark.contrast));
            }
            let bounds =
                Rect::from_points(mark.core[0], mark.core[2]).union(Rect::from_points(mark.core[1], mark.core[3]));
            let span = |low: f64, high: f64| (low / CELL) as i32..=(high / CELL) as i32;
            for cell in span(bounds.x0, bounds.x1).flat_map(|x| span(bounds.y0, bounds.y1).map(move |y| (x, y))) {
                let neighbours = cells.entry(cell).or_default();
                // Glyphs that follow each other are kerned on purpose, even across runs.
                for other in neighbours.iter().filter(|&&other| other + 1 < index || !follows(&self.marks[other], mark))
                {
                    let other = &self.marks[*other];
                    if other.run != mark.run && touch(&other.core, &mark.core) {
                        self.faults.insert(format!("`{text}` overlaps `{}`", self.runs[other.run].0));
                    }
                }
                neighbours.push(index);
            }
        }
        self.faults
    }
}

/// Whether `next` lies further along the same line as `last`.
fn follows(last: &PlacedGlyph, next: &PlacedGlyph) -> bool {
    (next.core[1] - last.core[1]).dot(last.core[1] - last.core[0]) > 0.0
        && (next.core[0] - last.core[0]).dot(last.core[1] - last.core[0]) > 0.0
}

/// Whether two rectangles at any angle share ground.
fn touch(a: &[Point; 4], b: &[Point; 4]) -> bool {
    let reach = |corners: &[Point; 4], axis: Vec2| {
        let along = corners.map(|corner| corner.to_vec2().dot(axis));
        (along.into_iter().fold(f64::MAX, f64::min), along.into_iter().fold(f64::MIN, f64::max))
    };
    let axes = [a[1] - a[0], a[3] - a[0], b[1] - b[0], b[3] - b[0]];
    axes.into_iter().all(|axis| reach(a, axis).0 < reach(b, axis).1 && reach(b, axis).0 < reach(a, axis).1)
}

fn scaled(place: Affine) -> Transform {
    let [a, b, c, d, e, f] = (Affine::scale(RESOLUTION) * place).as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn traced(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

#[test]
fn the_proof_reader_finds_each_kind_of_fault() {
    use crate::canvas::{Family, TextStyle};
    let word = |text: &str, points: f64| Fonts::bundled(None).shape(text, &TextStyle::new(Family::Sans, points));
    let mut frame = Frame::new((60.0, 60.0));
    frame.text((2.0, 5.0), &word("sound", 10.0));
    frame.text((2.0, 12.0), &word("first", 10.0));
    frame.text((3.0, 12.5), &word("second", 10.0));
    frame.text((2.0, 20.0), &word("tiny", 4.0));
    frame.text((55.0, 28.0), &word("outside", 10.0));
    frame.fill(Rect::new(0.0, 30.0, 30.0, 40.0), Color::rgb(60, 60, 60));
    frame.text((2.0, 36.0), &word("dark", 10.0));
    frame.text((2.0, 50.0), &word("covered", 3.0));
    frame.fill(Rect::new(0.0, 45.0, 30.0, 55.0), Color::WHITE);
    let expected = [
        "`dark` has a contrast of only 1.9",
        "`outside` is clipped near (55, 25)",
        "`second` overlaps `first`",
        "`tiny` is only 4.0 pt",
    ];
    assert_eq!(Vec::from_iter(faults(&frame, 5.0)), expected);
}
