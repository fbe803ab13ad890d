//! A frame in tiny-skia's terms, with a box round each item so that a strip draws only its own.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl};
use tiny_skia::{
    FillRule, FilterQuality, IntRect, IntSize, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, PathStroker, Pattern,
    Pixmap, Point, Rect, SpreadMode, Stroke, StrokeDash, Transform,
};

use crate::base::{Color, Diagnostic};
use crate::canvas::{Cap, Frame, Image, Item, Pen, finest_stroke, stroke_outline};
use crate::export::picture;

/// Marks, back to front. A map's are mostly placed symbols, so the larger kinds are boxed.
#[derive(Default)]
pub struct RasterScene {
    marks: Vec<(Rect, RasterMark)>,
    bounds: Option<Rect>,
}

enum RasterMark {
    Fill(Box<Path>, Color, FillRule),
    Stroke(Box<(Path, Stroke)>, Color),
    /// A picture in the unit square, then at half its size, and so on.
    Picture(Transform, Arc<[Pixmap]>),
    Placed(Transform, Arc<RasterScene>),
    /// Marks drawn apart, then clipped and faded together.
    Layer(Box<RasterScene>, Option<Box<Path>>, f32),
}

/// What has been prepared already, by its address.
#[derive(Default)]
struct RasterCache {
    symbols: HashMap<*const Frame, Arc<RasterScene>>,
    pictures: HashMap<*const Image, Arc<[Pixmap]>>,
}

impl RasterScene {
    pub fn new(frame: &Frame) -> Result<Self, Diagnostic> {
        Self::of(&frame.items, &mut RasterCache::default())
    }

    fn of(items: &[Item], shared: &mut RasterCache) -> Result<Self, Diagnostic> {
        let mut scene = Self { marks: Vec::with_capacity(items.len()), bounds: None };
        for item in items {
            match item {
                Item::Shape(shape) => {
                    let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
                    let Some(path) = path(&shape.path.unpacked()) else { continue };
                    shape.fill.iter().for_each(|&color| scene.fill(path.clone(), color, rule));
                    shape.stroke.iter().for_each(|pen| scene.stroke(path.clone(), pen));
                }
                Item::Text(place, run) => {
                    let Some(path) = path(&(*place * run.outline())) else { continue };
                    if let Some((color, reach)) = run.halo {
                        let width = 2.0 * reach.0 * place.determinant().abs().sqrt();
                        scene.stroke(path.clone(), &Pen::new(color, width).round());
                    }
                    scene.fill(path, run.color, FillRule::Winding);
                }
                Item::Image(place, image) => {
                    let bounds = unit_square().transform(transform(*place));
                    scene.push(bounds, RasterMark::Picture(transform(*place), shared.picture(image)?));
                }
                Item::Symbol(place, frame) => scene.place(*place, shared.symbol(frame)?),
                Item::Group(group) => {
                    let inner = Self::of(&group.items, shared)?.layered(group.clip.as_ref(), group.opacity as f32);
                    scene.place(group.transform, Arc::new(inner));
                }
                Item::Link(..) | Item::Anchor(..) => {}
            }
        }
        Ok(scene)
    }

    fn push(&mut self, bounds: Option<Rect>, mark: RasterMark) {
        let Some(new) = bounds else { return };
        let old = self.bounds.unwrap_or(new);
        let (left, top) = (old.left().min(new.left()), old.top().min(new.top()));
        self.bounds = Rect::from_ltrb(left, top, old.right().max(new.right()), old.bottom().max(new.bottom()));
        self.marks.push((new, mark));
    }

    fn fill(&mut self, path: Path, color: Color, rule: FillRule) {
        self.push(Some(path.bounds()), RasterMark::Fill(path.into(), color, rule));
    }

    fn stroke(&mut self, path: Path, pen: &Pen) {
        let (line_cap, line_join) = match pen.cap {
            Cap::Butt => (LineCap::Butt, LineJoin::Miter),
            Cap::Round => (LineCap::Round, LineJoin::Round),
            Cap::Square => (LineCap::Square, LineJoin::Miter),
        };
        let dash = pen.dash.repeat(1 + pen.dash.len() % 2).iter().map(|&length| length as f32).collect();
        let (width, dash) = (pen.width as f32, StrokeDash::new(dash, 0.0));
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        let reach = width * stroke.miter_limit / 2.0;
        self.push(path.bounds().outset(reach, reach), RasterMark::Stroke((path, stroke).into(), pen.color));
    }

    fn place(&mut self, place: Affine, scene: Arc<Self>) {
        let place = transform(place);
        self.push(scene.bounds.and_then(|bounds| bounds.transform(place)), RasterMark::Placed(place, scene));
    }

    fn layered(self, clip: Option<&BezPath>, opacity: f32) -> Self {
        let mut outer = Self::default();
        match clip.map(path) {
            None if opacity >= 1.0 => return self,
            None => outer.push(self.bounds, RasterMark::Layer(self.into(), None, opacity)),
            Some(None) => {}
            Some(Some(clip)) => {
                let bounds = self.bounds.and_then(|bounds| bounds.intersect(&clip.bounds()));
                outer.push(bounds, RasterMark::Layer(self.into(), Some(clip.into()), opacity));
            }
        }
        outer
    }

    /// Draws what falls on `target` under `view`.
    pub fn draw(&self, target: &mut Pixmap, view: Transform) {
        let whole = Rect::from_xywh(0.0, 0.0, target.width() as f32, target.height() as f32);
        for (bounds, mark) in &self.marks {
            let seen = bounds.transform(view).and_then(|bounds| bounds.outset(1.0, 1.0)?.intersect(&whole?));
            let Some(seen) = seen else { continue };
            match mark {
                RasterMark::Fill(path, color, rule) => target.fill_path(path, &paint(*color), *rule, view, None),
                RasterMark::Stroke(line, color) => draw_line(target, view, &line.0, *color, &line.1),
                RasterMark::Picture(place, sizes) => draw_picture(target, view.pre_concat(*place), sizes),
                RasterMark::Placed(place, scene) => scene.draw(target, view.pre_concat(*place)),
                RasterMark::Layer(scene, clip, opacity) => {
                    let Some(area) = seen.round_out() else { continue };
                    scene.draw_layer(target, view, area, clip.as_deref(), *opacity);
                }
            }
        }
    }

    /// Draws on a copy of `area`, and puts back as much of each pixel as the clip and the opacity let through.
    fn draw_layer(&self, target: &mut Pixmap, view: Transform, area: IntRect, clip: Option<&Path>, opacity: f32) {
        // An upright box is snapped to whole pixels, which needs no mask and leaves no seam between neighbours.
        let upright = view.kx == 0.0 && view.ky == 0.0 || view.sx == 0.0 && view.sy == 0.0;
        let window = clip.filter(|clip| upright && is_box(clip)).and_then(|clip| clip.bounds().transform(view));
        let snapped = |window: Rect| {
            let [left, top, right, bottom] =
                [window.left(), window.top(), window.right(), window.bottom()].map(|side| side.round() as i32);
            IntRect::from_ltrb(left, top, right, bottom)?.intersect(&area)
        };
        let (area, clip) = window.map_or((Some(area), clip), |window| (snapped(window), None));
        let Some(area) = area else { return };
        if clip.is_none() && opacity >= 1.0 && (area.width(), area.height()) == (target.width(), target.height()) {
            return self.draw(target, view);
        }
        let (stride, length) = (4 * target.width() as usize, 4 * area.width() as usize);
        let starts = (area.top()..area.bottom()).map(|y| y as usize * stride + 4 * area.x() as usize);
        let mut copy = Vec::with_capacity(length * area.height() as usize);
        starts.clone().for_each(|start| copy.extend_from_slice(&target.data()[start..start + length]));
        let Some(mut layer) = Pixmap::from_vec(copy, area.size()) else { return };
        let view = view.post_translate(-area.x() as f32, -area.y() as f32);
        self.draw(&mut layer, view);
        let mask = clip.and_then(|clip| {
            let mut mask = Mask::new(area.width(), area.height())?;
            mask.fill_path(clip, FillRule::Winding, true, view);
            Some(mask)
        });
        for (row, (start, drawn)) in starts.zip(layer.data().chunks_exact(length)).enumerate() {
            let under = &mut target.data_mut()[start..start + length];
            let Some(mask) = &mask else {
                blend(under, drawn, opacity);
                continue;
            };
            let mut from = 0;
            for run in mask.data()[row * length / 4..][..length / 4].chunk_by(|a, b| a == b) {
                let to = from + 4 * run.len();
                blend(&mut under[from..to], &drawn[from..to], opacity * f32::from(run[0]) / 255.0);
                from = to;
            }
        }
    }
}

fn draw_line(target: &mut Pixmap, view: Transform, path: &Path, color: Color, stroke: &Stroke) {
    let scale = PathStroker::compute_resolution_scale(&view);
    if scale <= finest_stroke(path, stroke) {
        target.stroke_path(path, &paint(color), stroke, view, None);
    } else if let Some(outline) = stroke_outline(path, stroke, scale) {
        target.fill_path(&outline, &paint(color), FillRule::Winding, view, None);
    }
}

/// Moves the samples `under` a `share` of the way to those `over`.
fn blend(under: &mut [u8], over: &[u8], share: f32) {
    if share >= 1.0 {
        under.copy_from_slice(over);
    } else if share > 0.0 {
        for (under, &over) in under.iter_mut().zip(over) {
            *under = (f32::from(*under) * (1.0 - share) + f32::from(over) * share + 0.5) as u8;
        }
    }
}

/// Whether a path goes once round its own bounds.
fn is_box(path: &Path) -> bool {
    let (bounds, points) = (path.bounds(), path.points());
    let corner = |point: &Point| {
        [bounds.left(), bounds.right()].contains(&point.x) && [bounds.top(), bounds.bottom()].contains(&point.y)
    };
    let [a, b, c, d] = *points else { return false };
    path.len() == 5
        && points.iter().all(corner)
        && a.x != c.x
        && a.y != c.y
        && b.x != d.x
        && b.y != d.y
        && a != b
        && a != d
}

impl RasterCache {
    fn symbol(&mut self, frame: &Arc<Frame>) -> Result<Arc<RasterScene>, Diagnostic> {
        if let Some(scene) = self.symbols.get(&Arc::as_ptr(frame)) {
            return Ok(Arc::clone(scene));
        }
        let scene = Arc::new(RasterScene::of(&frame.items, self)?);
        self.symbols.insert(Arc::as_ptr(frame), Arc::clone(&scene));
        Ok(scene)
    }

    fn picture(&mut self, image: &Arc<Image>) -> Result<Arc<[Pixmap]>, Diagnostic> {
        if let Some(sizes) = self.pictures.get(&Arc::as_ptr(image)) {
            return Ok(Arc::clone(sizes));
        }
        let mut pixels = picture::decode(image)?;
        for pixel in pixels.rgba.chunks_exact_mut(4).filter(|pixel| pixel[3] < 255) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8);
        }
        let whole = IntSize::from_wh(pixels.width, pixels.height).and_then(|size| Pixmap::from_vec(pixels.rgba, size));
        let sizes: Arc<[Pixmap]> = std::iter::successors(whole, halved).collect();
        self.pictures.insert(Arc::as_ptr(image), Arc::clone(&sizes));
        Ok(sizes)
    }
}

fn halved(picture: &Pixmap) -> Option<Pixmap> {
    let mut half = Pixmap::new(picture.width() / 2, picture.height() / 2)?;
    let view = Transform::from_scale(half.width() as f32, half.height() as f32);
    draw_picture(&mut half, view, std::slice::from_ref(picture));
    Some(half)
}

/// Draws the smallest of `sizes` that has enough pixels, since sampling a far larger one sparkles.
fn draw_picture(target: &mut Pixmap, view: Transform, sizes: &[Pixmap]) {
    let (across, down) = (view.sx.hypot(view.ky), view.kx.hypot(view.sy));
    let enough = sizes.iter().rfind(|size| size.width() as f32 >= across && size.height() as f32 >= down);
    let Some(picture) = enough.or(sizes.first()) else { return };
    let fit = Transform::from_scale(1.0 / picture.width() as f32, 1.0 / picture.height() as f32);
    let shader = Pattern::new(picture.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, fit);
    let paint = Paint { shader, ..Paint::default() };
    target.fill_path(&PathBuilder::from_rect(unit_square()), &paint, FillRule::Winding, view, None);
}

fn unit_square() -> Rect {
    Rect::from_xywh(0.0, 0.0, 1.0, 1.0).expect("a square is a rectangle")
}

pub fn color(color: Color) -> tiny_skia::Color {
    let [red, green, blue] = color.rgb;
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn paint(ink: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(ink));
    paint
}

fn transform(affine: Affine) -> Transform {
    let [a, b, c, d, x, y] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, x, y)
}

fn path(outline: &BezPath) -> Option<Path> {
    let mut path = PathBuilder::new();
    for element in outline {
        match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}
