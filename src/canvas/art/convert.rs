//! A parsed SVG as a frame. What a frame cannot say (gradients, masks, filters) becomes pixels.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};
use tiny_skia::{PathSegment, Pixmap, Transform};
use usvg::{ImageKind, LineCap, LineJoin, Node, Paint};

use super::bounds;
use super::picture::{Art, ArtFault};
use super::survey::{ArtSurvey, affine, rect};
use crate::base::{Color, Mm};
use crate::canvas::{Cap, Frame, Group, Image, ImageFormat, Item, Pen, Shape, stroke_outline};

/// An SVG pixel, in millimetres.
const PIXEL: f64 = Mm::INCH.0 / 96.0;
/// With more parts than this that need pixels, the whole picture becomes one image.
const MOST_PATCHES: usize = 8;
/// The fewest and the most pixels along a picture's longer side; between them, 300 to the inch.
pub(super) const PATCH_PIXELS: (f64, f64) = (1200.0, 4000.0);

pub(super) fn tree(name: &str, tree: &usvg::Tree, pixels: (f64, f64)) -> Result<Art, ArtFault> {
    let sheet = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
    let drawn =
        tree.root().abs_layer_bounding_box().map(|drawn| rect(drawn.to_rect())).filter(|_| tree.root().has_children());
    let stray = drawn.filter(|&drawn| is_stray(drawn, sheet));
    let page = stray.unwrap_or(sheet);
    let (survey, side) = (ArtSurvey::new(tree.root(), page)?, page.size().max_side());
    let mut effects = Vec::new();
    find_effects(tree.root(), &mut effects);
    let is_whole = effects.len() > MOST_PATCHES || effects.contains(&BLEND);
    let density = (side * 300.0 / 96.0).clamp(pixels.0, pixels.1) / side;
    bounds::patterns(tree.root(), density)?;
    let converter = Converter { name, page, density: survey.affordable(density, pixels.1, is_whole)? };
    let items = if is_whole {
        converter.patch(page, |to_pixels, pixmap| resvg::render(tree, to_pixels, pixmap)).into_iter().collect()
    } else {
        converter.children(tree.root(), Affine::IDENTITY)
    };
    let mut frame = Frame { size: page.size(), items };
    if stray.is_some() {
        frame.items = vec![Item::Group(Group::new(Affine::translate(-page.origin().to_vec2()), frame.items))];
    } else if drawn.is_some_and(|drawn| !page.inflate(0.01, 0.01).contains_rect(drawn)) {
        frame = frame.clipped(page);
    }
    let note = |effect| {
        let message = format!("uses `{effect}`, so that part is printed as pixels and keeps its colours");
        (message, "for the sharpest print, draw it with plain fills and lines")
    };
    let mut notes: Vec<_> = BTreeSet::from_iter(effects).into_iter().map(note).collect();
    if stray.is_some() {
        let hint = "in Inkscape, choose Edit > Resize Page to Selection";
        notes.push(("has little or nothing on its page, so it is cropped to its drawing".to_owned(), hint));
    }
    Ok(Art { frame: frame.scaled(PIXEL), notes })
}

/// Whether a page was never meant as the picture's edge: the drawing lies off it, or in a corner of
/// the sheet of paper that a drawing program starts with.
fn is_stray(drawn: Rect, page: Rect) -> bool {
    let (short, long) = (page.size().min_side() * PIXEL, page.size().max_side() * PIXEL);
    let is_paper = [(210.0, 297.0), (215.9, 279.4)].iter().any(|paper| (short - paper.0).hypot(long - paper.1) < 1.0);
    drawn.intersect(page).area() <= if is_paper { page.area() / 4.0 } else { 0.0 }
}

/// An effect that depends on what lies under it, so that no patch can show it.
const BLEND: &str = "mix-blend-mode";

fn find_effects(group: &usvg::Group, found: &mut Vec<&'static str>) {
    for node in group.children() {
        match (effect(node), node) {
            (Some(effect), _) => found.push(effect),
            (None, Node::Group(group)) => find_effects(group, found),
            _ => {}
        }
    }
}

/// The name of what keeps this node from being drawn as shapes.
fn effect(node: &Node) -> Option<&'static str> {
    match node {
        Node::Group(group) if group.blend_mode() != usvg::BlendMode::Normal => Some(BLEND),
        Node::Group(group) if !group.filters().is_empty() => Some("filter"),
        Node::Group(group) if group.mask().is_some() => Some("mask"),
        Node::Group(group) => group.clip_path().filter(|clip| clip_outline(clip).is_none()).map(|_| "clipPath"),
        Node::Path(path) => {
            let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
            paints.into_iter().flatten().find_map(|paint| match paint {
                Paint::Color(_) => None,
                Paint::LinearGradient(_) => Some("linearGradient"),
                Paint::RadialGradient(_) => Some("radialGradient"),
                Paint::Pattern(_) => Some("pattern"),
            })
        }
        Node::Text(text) => {
            let mut found = Vec::new();
            find_effects(text.flattened(), &mut found);
            found.pop()
        }
        Node::Image(_) => None,
    }
}

/// A clip as one path, if it is one shape.
fn clip_outline(clip: &usvg::ClipPath) -> Option<BezPath> {
    let (mut group, mut transform) = (clip.root(), affine(clip.transform()));
    while let [Node::Group(inner)] = group.children() {
        inner.clip_path().is_none().then_some(())?;
        (group, transform) = (inner, transform * affine(inner.transform()));
    }
    let ([Node::Path(path)], None) = (group.children(), clip.clip_path()) else { return None };
    let pieces = path.data().segments().filter(|segment| matches!(segment, PathSegment::MoveTo(_))).count();
    (pieces == 1 || !is_even_odd(path)).then(|| transform * outline(path.data()))
}

struct Converter<'a> {
    name: &'a str,
    page: Rect,
    /// Pixels of a patch to each unit of the page.
    density: f64,
}

impl Converter<'_> {
    /// `to_page` takes the group's coordinates to the page's.
    fn children(&self, group: &usvg::Group, to_page: Affine) -> Vec<Item> {
        let mut items = Vec::new();
        for node in group.children() {
            match node {
                _ if effect(node).is_some() => items.extend(self.as_pixels(node, to_page)),
                Node::Group(group) => items.push(self.group(group, to_page)),
                Node::Text(text) => items.push(self.group(text.flattened(), to_page)),
                Node::Path(path) if path.is_visible() => items.extend(shapes(path)),
                Node::Image(image) if image.is_visible() => items.extend(self.image(image)),
                Node::Path(_) | Node::Image(_) => {}
            }
        }
        items
    }

    fn group(&self, group: &usvg::Group, to_page: Affine) -> Item {
        let transform = affine(group.transform());
        Item::Group(Group {
            clip: group.clip_path().and_then(clip_outline),
            opacity: group.opacity().get().into(),
            ..Group::new(transform, self.children(group, to_page * transform))
        })
    }

    fn image(&self, image: &usvg::Image) -> Option<Item> {
        let (format, bytes) = match image.kind() {
            ImageKind::PNG(bytes) => (ImageFormat::Png, bytes),
            ImageKind::JPEG(bytes) => (ImageFormat::Jpeg, bytes),
            _ => return None,
        };
        let (width, height) = (image.size().width(), image.size().height());
        let pixels = (width as u32, height as u32);
        let image = Image { name: self.name.to_owned(), format, pixels, bytes: bytes[..].into() };
        Some(Item::Image(Affine::scale_non_uniform(width.into(), height.into()), Arc::new(image)))
    }

    fn as_pixels(&self, node: &Node, to_page: Affine) -> Option<Item> {
        let bounds = node.abs_layer_bounding_box()?;
        let layer = rect(bounds.to_rect());
        let area = node.abs_stroke_bounding_box().map_or(layer, |lines| rect(lines).union(layer));
        let [a, b, c, d, e, f] = to_page.as_coeffs().map(|value| value as f32);
        let patch = self.patch(area.intersect(self.page), |to_pixels, pixmap| {
            // The renderer moves a node to its own corner, and knows nothing of its parents.
            let placed = to_pixels.pre_concat(Transform::from_row(a, b, c, d, e, f));
            resvg::render_node(node, placed.pre_translate(bounds.x(), bounds.y()), pixmap);
        })?;
        to_page.inverse().is_finite().then(|| Item::Group(Group::new(to_page.inverse(), vec![patch])))
    }

    /// An image of `area` of the page.
    fn patch(&self, area: Rect, render: impl FnOnce(Transform, &mut tiny_skia::PixmapMut<'_>)) -> Option<Item> {
        let size = (area.size() * self.density).ceil();
        let mut pixmap = Pixmap::new(size.width as u32, size.height as u32)?;
        let to_pixels = Transform::from_scale(self.density as f32, self.density as f32);
        render(to_pixels.pre_translate(-area.x0 as f32, -area.y0 as f32), &mut pixmap.as_mut());
        let (pixels, bytes) = ((pixmap.width(), pixmap.height()), pixmap.encode_png().ok()?.into());
        let image = Image { name: self.name.to_owned(), format: ImageFormat::Png, pixels, bytes };
        let place = Affine::scale_non_uniform(size.width / self.density, size.height / self.density);
        Some(Item::Image(place.then_translate(area.origin().to_vec2()), Arc::new(image)))
    }
}

/// A path's fill and its line, in the order that they are painted.
fn shapes(path: &usvg::Path) -> Vec<Item> {
    let fill = path.fill().map(|fill| {
        let (path, even_odd) = (outline(path.data()), is_even_odd(path));
        faded(Shape { path: path.into(), fill: Some(color(fill.paint())), even_odd, stroke: None }, fill.opacity())
    });
    let line = path.stroke().and_then(|stroke| Some(faded(line(path.data(), stroke)?, stroke.opacity())));
    let layers = if path.paint_order() == usvg::PaintOrder::FillAndStroke { [fill, line] } else { [line, fill] };
    layers.into_iter().flatten().collect()
}

fn line(data: &tiny_skia::Path, stroke: &usvg::Stroke) -> Option<Shape> {
    let cap = match (stroke.linecap(), stroke.linejoin()) {
        (LineCap::Butt, LineJoin::Miter) => Some(Cap::Butt),
        (LineCap::Square, LineJoin::Miter) => Some(Cap::Square),
        (LineCap::Round, LineJoin::Round) => Some(Cap::Round),
        _ => None,
    };
    let color = color(stroke.paint());
    if let Some(cap) = cap.filter(|_| stroke.dashoffset() == 0.0) {
        let dash = stroke.dasharray().unwrap_or_default().iter().map(|&length| length.into()).collect();
        let pen = Pen { color, width: stroke.width().get().into(), cap, dash };
        return Some(Shape { path: outline(data).into(), stroke: Some(pen), ..Shape::default() });
    }
    // No pen has these ends and joins, so the line is filled as an outline.
    let path = outline(&stroke_outline(data, &stroke.to_tiny_skia(), 20.0 / stroke.width().get())?);
    Some(Shape { path: path.into(), fill: Some(color), ..Shape::default() })
}

fn faded(shape: Shape, opacity: usvg::Opacity) -> Item {
    match f64::from(opacity.get()) {
        1.0 => Item::Shape(shape),
        opacity => Item::Group(Group { opacity, ..Group::new(Affine::IDENTITY, vec![Item::Shape(shape)]) }),
    }
}

fn is_even_odd(path: &usvg::Path) -> bool {
    path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd)
}

fn color(paint: &Paint) -> Color {
    match paint {
        Paint::Color(color) => Color::rgb(color.red, color.green, color.blue),
        _ => Art::CURRENT,
    }
}

fn outline(data: &tiny_skia::Path) -> BezPath {
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(by, to) => path.quad_to(point(by), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}
