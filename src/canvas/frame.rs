//! The display list.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::{Line, PackedPath, Run};
use crate::base::Color;

/// How far a flattened or converted curve may stray, in millimetres.
const TOLERANCE: f64 = 0.005;

/// A drawing. Items may reach past its size, as bleed does.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Its trimmed size.
    pub size: Size,
    /// Back to front.
    pub items: Vec<Item>,
}

/// One thing in a frame.
#[derive(Clone, Debug)]
pub enum Item {
    /// A filled or stroked path.
    Shape(Shape),
    /// Glyphs, with the start of their baseline placed by the transform.
    Text(Affine, Run),
    /// A picture that fills the unit square under the transform, its top left corner at the origin.
    Image(Affine, Arc<Image>),
    /// Items moved, clipped or faded together.
    Group(Group),
    /// A frame that a file holds once however often it is placed, such as a tree or a whole map.
    Symbol(Affine, Arc<Frame>),
    /// An area that leads somewhere when clicked.
    Link(Rect, Link),
    /// A place that links and bookmarks lead to.
    Anchor(Point, Anchor),
}

/// A path with its paint.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// The outline.
    pub path: PackedPath,
    /// The colour inside it.
    pub fill: Option<Color>,
    /// Whether the inside is found by the even-odd rule, not by winding.
    pub even_odd: bool,
    /// The line along it, drawn over the fill.
    pub stroke: Option<Pen>,
}

/// How a line ends. Round ends have round joins, and the others mitred ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// At its end point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Half its width past the end point.
    Square,
}

/// How a line is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    /// Its colour.
    pub color: Color,
    /// Its width.
    pub width: f64,
    /// Its ends and joins.
    pub cap: Cap,
    /// Lengths on and off; empty for a solid line.
    pub dash: Vec<f64>,
}

impl Pen {
    /// A solid line with square-cut ends.
    pub fn new(color: Color, width: f64) -> Self {
        Self { color, width, cap: Cap::Butt, dash: Vec::new() }
    }

    /// This pen with round ends and joins.
    pub fn round(self) -> Self {
        Self { cap: Cap::Round, ..self }
    }

    /// This pen, dashed.
    pub fn dashed(self, dash: &[f64]) -> Self {
        Self { dash: dash.to_vec(), ..self }
    }
}

/// Items that share a transform, a clip or an opacity.
#[derive(Clone, Debug)]
pub struct Group {
    /// From the group's coordinates to its parent's.
    pub transform: Affine,
    /// In the group's coordinates, by the winding rule.
    pub clip: Option<BezPath>,
    /// From 0 to 1. Only authors' art goes below 1: our own mixes its tints, as PDF/X-1a needs.
    pub opacity: f64,
    /// What preflight and layout tests call it, such as "unit `r1`" or "label `Crow Hill`".
    pub name: Option<Arc<str>>,
    /// Back to front.
    pub items: Vec<Item>,
}

impl Group {
    /// Items under a transform alone.
    pub fn new(transform: Affine, mut items: Vec<Item>) -> Self {
        // Most groups hold one item, in a list that has room for four.
        items.shrink_to_fit();
        Self { transform, clip: None, opacity: 1.0, name: None, items }
    }
}

/// How a picture's bytes are encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// PNG.
    Png,
    /// JPEG.
    Jpeg,
}

/// A raster picture, as its file holds it.
#[derive(Debug)]
pub struct Image {
    /// The file's name.
    pub name: String,
    /// How `bytes` are encoded.
    pub format: ImageFormat,
    /// Width and height in pixels.
    pub pixels: (u32, u32),
    /// The file.
    pub bytes: Arc<[u8]>,
}

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// To the anchor with this id in the same document.
    Anchor(String),
    /// To a web address.
    Url(String),
}

/// A named place in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// What links call it.
    pub id: String,
    /// Its depth, from 1, and title among the bookmarks.
    pub bookmark: Option<(u8, String)>,
}

impl Frame {
    /// An empty frame.
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), items: Vec::new() }
    }

    /// Fills a shape.
    pub fn fill(&mut self, shape: impl kurbo::Shape, color: Color) {
        self.paint(shape, Some(color), None);
    }

    /// Draws a line along a shape.
    pub fn stroke(&mut self, shape: impl kurbo::Shape, pen: Pen) {
        self.paint(shape, None, Some(pen));
    }

    /// Fills a shape and draws a line along it.
    pub fn paint(&mut self, shape: impl kurbo::Shape, fill: Option<Color>, stroke: Option<Pen>) {
        self.items.push(Item::Shape(Shape { path: shape.into_path(TOLERANCE).into(), fill, even_odd: false, stroke }));
    }

    /// Sets a line of text with its baseline starting at `start`.
    pub fn text(&mut self, start: impl Into<Point>, line: &Line) {
        self.text_under(Affine::translate(start.into().to_vec2()), line);
    }

    /// Sets a line of text with the start of its baseline placed by `transform`.
    pub fn text_under(&mut self, transform: Affine, line: &Line) {
        let placed = |(x, run): &(f64, Run)| Item::Text(transform * Affine::translate((*x, 0.0)), run.clone());
        self.items.extend(line.runs.iter().map(placed));
    }

    /// Places another frame with its top left corner at `corner`.
    pub fn place(&mut self, corner: impl Into<Point>, frame: Self) {
        self.items.push(Item::Group(Group::new(Affine::translate(corner.into().to_vec2()), frame.items)));
    }

    /// Places a frame that is drawn many times.
    pub fn symbol(&mut self, transform: Affine, frame: &Arc<Self>) {
        self.items.push(Item::Symbol(transform, Arc::clone(frame)));
    }

    /// This frame at `factor` times its size.
    pub fn scaled(self, factor: f64) -> Self {
        Self { size: self.size * factor, items: vec![Item::Group(Group::new(Affine::scale(factor), self.items))] }
    }

    /// This frame, showing only what lies inside `shape`.
    pub fn clipped(self, shape: impl kurbo::Shape) -> Self {
        let group = Group { clip: Some(shape.into_path(TOLERANCE)), ..Group::new(Affine::IDENTITY, self.items) };
        Self { size: self.size, items: vec![Item::Group(group)] }
    }

    /// This frame under a name for preflight and layout tests.
    pub fn named(self, name: &str) -> Self {
        let group = Group { name: Some(name.into()), ..Group::new(Affine::IDENTITY, self.items) };
        Self { size: self.size, items: vec![Item::Group(group)] }
    }

    /// This frame, named as a box in which counters are put.
    pub fn named_box(self, name: &str) -> Self {
        self.named(&format!("box `{name}`"))
    }

    /// The name and the place of each such box in this frame, in the order drawn.
    pub fn boxes(&self) -> Vec<(String, Rect)> {
        let mut boxes = Vec::new();
        self.walk(&mut |item, place, _| {
            if let Item::Group(group) = item
                && let Some(name) = group.name.as_deref().and_then(|name| name.strip_prefix("box `")?.strip_suffix('`'))
                && let Some(Item::Shape(outline)) = group.items.first()
            {
                let area = outline.path.control_box();
                boxes.push((name.to_owned(), (place * group.transform).transform_rect_bbox(area)));
            }
        });
        boxes
    }

    /// Calls `visit` on every item inside groups and symbols, back to front, with the transform
    /// from its parent to this frame and the innermost name round it.
    pub fn walk(&self, visit: &mut impl FnMut(&Item, Affine, Option<&str>)) {
        walk(&self.items, Affine::IDENTITY, None, visit);
    }
}

fn walk(items: &[Item], transform: Affine, name: Option<&str>, visit: &mut impl FnMut(&Item, Affine, Option<&str>)) {
    for item in items {
        visit(item, transform, name);
        match item {
            Item::Group(group) => {
                walk(&group.items, transform * group.transform, group.name.as_deref().or(name), visit)
            }
            Item::Symbol(place, frame) => walk(&frame.items, transform * *place, name, visit),
            _ => {}
        }
    }
}
