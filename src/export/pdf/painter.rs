//! Paints items into one content stream, setting only the state that changes.

use std::collections::BTreeMap;

use kurbo::{Affine, BezPath};
use printpdf::{
    Codepoint, CurTransMat, DictItem, ExtendedGraphicsStateId, FontId, LayerInternalId, LineCapStyle, LineDashPattern,
    LineJoinStyle, Op, PdfFontHandle, Pt, TextItem, TextMatrix,
};

use super::font;
use super::inventory::Inventory;
use super::ops::{self, Ops, matrix, number};
use super::reuse::{Painted, Resource, ResourceNames};
use super::setup::Setup;
use crate::base::Color;
use crate::canvas::{Cap, Group, Item, Pen, Run};
use crate::export::ink::{self, Cmyk};

#[derive(Clone, Copy, PartialEq)]
enum PdfColor {
    Rgb([u8; 3]),
    Cmyk(Cmyk),
}

/// What is known of the graphics state. A form inherits it, and so starts knowing only that nothing overprints.
#[derive(Clone, Default)]
struct GraphicsState {
    fill: Option<PdfColor>,
    stroke: Option<PdfColor>,
    width: Option<f64>,
    cap: Option<Cap>,
    dash: Option<Vec<f64>>,
    font: Option<(usize, f32)>,
    overprint: bool,
}

pub struct Painter<'a> {
    setup: &'a Setup<'a>,
    inventory: &'a Inventory<'a>,
    ops: Ops,
    used: ResourceNames,
    state: GraphicsState,
    /// Where there is no transparency, how much of a faded group's colour is left on white paper.
    tint: f64,
}

impl<'a> Painter<'a> {
    pub fn new(setup: &'a Setup<'a>, inventory: &'a Inventory<'a>) -> Self {
        Self {
            setup,
            inventory,
            ops: Ops::new(),
            used: ResourceNames::new(),
            state: GraphicsState::default(),
            tint: 1.0,
        }
    }

    /// The compressed stream and what it names, or what printpdf objected to.
    pub fn finish(self) -> Result<Painted, String> {
        Ok((self.ops.finish()?, self.used))
    }

    /// Paints a page's items, and over them its die.
    pub fn page(&mut self, view: Affine, items: &[Item], die: Option<&BezPath>) {
        self.within(view, None, |painter| {
            painter.ops.push(Op::SetMiterLimit { limit: Pt(4.0) });
            painter.items(items);
            die.into_iter().for_each(|die| painter.die(die));
        });
    }

    pub fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Shape(shape) => {
                    let path = shape.path.unpacked();
                    if let Some(color) = shape.fill {
                        self.set_fill(self.paint(color, false), false);
                        self.path(&path, if shape.even_odd { "f*" } else { "f" });
                    }
                    shape.stroke.iter().for_each(|pen| self.stroke(&path, pen));
                }
                Item::Text(place, run) => self.text(*place, run),
                Item::Image(place, image) => {
                    let upright = *place * Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
                    self.place(upright, Resource::Image(self.inventory.number(&**image)));
                }
                Item::Symbol(place, frame) => {
                    let number = self.inventory.number(&**frame);
                    if self.inventory.forms[number].shared && self.tint == 1.0 {
                        self.place(*place, Resource::Form(number));
                    } else {
                        self.within(*place, None, |painter| painter.items(&frame.items));
                    }
                }
                Item::Group(group) => self.within(group.transform, group.clip.as_ref(), |painter| painter.group(group)),
                Item::Link(..) | Item::Anchor(..) => {}
            }
        }
    }

    fn group(&mut self, group: &Group) {
        if group.opacity >= 1.0 || self.setup.flat() {
            let outer = self.tint;
            self.tint *= group.opacity.min(1.0);
            self.items(&group.items);
            self.tint = outer;
            return;
        }
        let number = self.inventory.number(group);
        self.saved(|painter| {
            painter.load(Resource::Fade(number));
            painter.place(Affine::IDENTITY, Resource::Form(number));
        });
    }

    fn saved(&mut self, paint: impl FnOnce(&mut Self)) {
        let state = self.state.clone();
        self.ops.push(Op::SaveGraphicsState);
        paint(self);
        self.ops.push(Op::RestoreGraphicsState);
        self.state = state;
    }

    /// Paints under a transform and a clip. What is squashed flat or clipped away is left out.
    fn within(&mut self, transform: Affine, clip: Option<&BezPath>, paint: impl FnOnce(&mut Self)) {
        if !transform.determinant().is_normal() || clip.is_some_and(BezPath::is_empty) {
            return;
        } else if transform == Affine::IDENTITY && clip.is_none() {
            return paint(self);
        }
        self.saved(|painter| {
            if transform != Affine::IDENTITY {
                painter.ops.push(Op::SetTransformationMatrix { matrix: CurTransMat::Raw(matrix(transform)) });
            }
            clip.into_iter().for_each(|clip| painter.path(clip, "W n"));
            paint(painter);
        });
    }

    /// Draws a form or a picture.
    fn place(&mut self, transform: Affine, object: Resource) {
        if transform.determinant().is_normal() {
            self.set_overprint(false);
            let name = self.name(object);
            self.ops.push(ops::place(transform, &name));
        }
    }

    fn path(&mut self, path: &BezPath, paint: &str) {
        ops::path(path, paint).into_iter().for_each(|op| self.ops.push(op));
    }

    fn stroke(&mut self, path: &BezPath, pen: &Pen) {
        if pen.width <= 0.0 {
            return;
        }
        let paint = self.paint(pen.color, false);
        self.set_overprint(false);
        if self.state.stroke.replace(paint) != Some(paint) {
            self.ops.push(Op::SetOutlineColor { col: paint.into() });
        }
        self.lines(path, pen);
    }

    /// Strokes a path in the current colour.
    fn lines(&mut self, path: &BezPath, pen: &Pen) {
        if self.state.width.replace(pen.width) != Some(pen.width) {
            self.ops.push(Op::SetOutlineThickness { pt: Pt(number(pen.width)) });
        }
        if self.state.cap.replace(pen.cap) != Some(pen.cap) {
            let (cap, join) = match pen.cap {
                Cap::Butt => (LineCapStyle::Butt, LineJoinStyle::Miter),
                Cap::Round => (LineCapStyle::Round, LineJoinStyle::Round),
                Cap::Square => (LineCapStyle::ProjectingSquare, LineJoinStyle::Miter),
            };
            self.ops.push(Op::SetLineCapStyle { cap });
            self.ops.push(Op::SetLineJoinStyle { join });
        }
        if self.state.dash.as_ref() != Some(&pen.dash) {
            let lengths: Vec<f32> = pen.dash.iter().map(|&length| number(length.max(0.0))).collect();
            let solid = lengths.iter().all(|&length| length == 0.0);
            self.ops
                .push(Op::SetLineDashPattern { dash: LineDashPattern::new(0.0, if solid { &[] } else { &lengths }) });
            self.state.dash = Some(pen.dash.clone());
        }
        self.path(path, "S");
    }

    /// The die as an overprinting spot colour, on a layer of its own where the standard has layers.
    fn die(&mut self, die: &BezPath) {
        let layered = !self.setup.flat();
        if layered {
            let layer_id = LayerInternalId(self.name(Resource::DieLayer));
            self.ops.push(Op::BeginLayer { layer_id });
        }
        self.saved(|painter| {
            painter.set_overprint(true);
            // printpdf's own spot colour is written as plain CMYK.
            let id = painter.name(Resource::DieColor);
            painter.ops.push(Op::SetColorSpaceStroke { id });
            painter.ops.push(Op::Unknown { key: "SCN".to_owned(), value: vec![DictItem::Int(1)] });
            painter.lines(die, &Pen::new(Color::BLACK, 0.1));
        });
        if layered {
            self.ops.push(Op::EndLayer);
        }
    }

    fn text(&mut self, place: Affine, run: &Run) {
        if run.glyphs.is_empty() || !place.determinant().is_normal() {
            return;
        }
        let outline = (self.setup.outlines || run.halo.is_some()).then(|| run.outline());
        if let Some(((color, reach), outline)) = run.halo.zip(outline.as_ref()) {
            self.within(place, None, |painter| painter.stroke(outline, &Pen::new(color, 2.0 * reach.0).round()));
        }
        let paint = self.paint(run.color, true);
        let overprints = self.setup.press.as_ref().is_some_and(|press| press.overprint);
        self.set_fill(paint, overprints && paint == PdfColor::Cmyk(ink::BLACK));
        match outline.filter(|_| self.setup.outlines) {
            Some(outline) => self.within(place, None, |painter| painter.path(&outline, "f")),
            None => self.glyphs(place, run),
        }
    }

    fn glyphs(&mut self, place: Affine, run: &Run) {
        let (index, size) = (self.inventory.number(&*run.face), number(run.size.0));
        let subset = &self.inventory.fonts[index];
        let misread =
            run.glyphs.iter().zip(font::texts(run)).any(|(glyph, text)| subset.glyph(glyph.id).1.text != text);
        // Readers put Hebrew and Arabic glyphs back in order themselves, and would reverse a spelt-out text too.
        let leftward = run.glyphs.windows(2).any(|pair| pair[1].text.end < pair[0].text.end);
        let spelt_out = misread && !leftward && !self.setup.flat();
        if spelt_out {
            let data = [0xfeff].into_iter().chain(run.text.encode_utf16()).flat_map(u16::to_be_bytes).collect();
            let map = BTreeMap::from([("ActualText".to_owned(), DictItem::String { data, literal: false })]);
            self.ops
                .push(Op::BeginMarkedContentWithProperties { tag: "Span".into(), properties: DictItem::Dict { map } });
        }
        self.ops.push(Op::StartTextSection);
        if self.state.font.replace((index, size)) != Some((index, size)) {
            let font = PdfFontHandle::External(FontId(self.name(Resource::Font(index))));
            self.ops.push(Op::SetFont { font, size: Pt(size) });
        }
        for level in run.glyphs.chunk_by(|a, b| a.y == b.y) {
            let start = place * Affine::new([1.0, 0.0, 0.0, -1.0, level[0].x, level[0].y]);
            self.ops.push(Op::SetTextMatrix { matrix: TextMatrix::Raw(matrix(start)) });
            // In thousandths of an em from the first glyph. Each kern mends the rounding of those before it.
            let mut pen = 0.0;
            let codes = level.iter().enumerate().map(|(at, glyph)| {
                let (gid, entry) = subset.glyph(glyph.id);
                pen += f64::from(entry.width);
                let next = level.get(at + 1).map_or(pen, |next| (next.x - level[0].x) * 1000.0 / f64::from(size));
                let kern = number((pen - next).round());
                pen -= f64::from(kern);
                Codepoint::new(gid, kern)
            });
            self.ops.push(Op::ShowText { items: vec![TextItem::GlyphIds(codes.collect())] });
        }
        self.ops.push(Op::EndTextSection);
        if spelt_out {
            self.ops.push(Op::EndMarkedContent);
        }
    }

    fn paint(&self, color: Color, text: bool) -> PdfColor {
        let color = color.mix(Color::WHITE, 1.0 - self.tint);
        match &self.setup.press {
            Some(press) if text => PdfColor::Cmyk(press.inks.of_text(color)),
            Some(press) => PdfColor::Cmyk(press.inks.of(color)),
            None => PdfColor::Rgb(color.rgb),
        }
    }

    fn set_fill(&mut self, paint: PdfColor, overprint: bool) {
        self.set_overprint(overprint);
        if self.state.fill.replace(paint) != Some(paint) {
            self.ops.push(Op::SetFillColor { col: paint.into() });
        }
    }

    fn set_overprint(&mut self, on: bool) {
        if std::mem::replace(&mut self.state.overprint, on) != on {
            self.load(Resource::Overprint(on));
        }
    }

    fn load(&mut self, state: Resource) {
        let gs = ExtendedGraphicsStateId(self.name(state));
        self.ops.push(Op::LoadGraphicsState { gs });
    }

    fn name(&mut self, resource: Resource) -> String {
        // Forms are numbered within the stream, so that it does not depend on the rest of its file.
        let local = if matches!(resource, Resource::Form(_)) { Resource::Form(self.used.len()) } else { resource };
        self.used.entry(resource).or_insert_with(|| local.name().1).clone()
    }
}

impl From<PdfColor> for printpdf::Color {
    fn from(paint: PdfColor) -> Self {
        let share = |value: f32| (value * 1e4).round() / 1e4;
        match paint {
            // Printer drivers give a grey to the black ink, but may mix an RGB black from three.
            PdfColor::Rgb([red, green, blue]) if red == green && red == blue => {
                Self::Greyscale(printpdf::Greyscale::new(share(f32::from(red) / 255.0), None))
            }
            PdfColor::Rgb(channels) => {
                let [red, green, blue] = channels.map(|channel| share(f32::from(channel) / 255.0));
                Self::Rgb(printpdf::Rgb::new(red, green, blue, None))
            }
            PdfColor::Cmyk(inks) => {
                let [cyan, magenta, yellow, black] = inks.map(share);
                Self::Cmyk(printpdf::Cmyk::new(cyan, magenta, yellow, black, None))
            }
        }
    }
}
