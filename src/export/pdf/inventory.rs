//! What a document's pages use, numbered in the order met, so that names never vary between runs.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, Rect, Shape};

use super::font::Subset;
use crate::canvas::{FontFace, Frame, Image, Item, Run};

/// The fonts, pictures and forms of one document.
#[derive(Default)]
pub struct Inventory<'a> {
    pub fonts: Vec<Subset<'a>>,
    pub images: Vec<&'a Image>,
    pub forms: Vec<PdfForm<'a>>,
    /// Each one's place in its list, by its address.
    numbers: HashMap<usize, usize>,
    /// Whether text is drawn as outlines, with no fonts.
    outlines: bool,
}

/// A symbol, or a group that is faded as a whole.
pub struct PdfForm<'a> {
    pub items: &'a [Item],
    pub extent: Extent<'a>,
    /// The opacity of a faded group.
    pub opacity: Option<f64>,
    /// Whether it is plain, or placed more than once. If not, a symbol is drawn in its place.
    pub shared: bool,
    /// The symbol, if it is made of shapes alone.
    pub plain: Option<&'a Arc<Frame>>,
}

/// What some items cover.
#[derive(Default)]
pub struct Extent<'a> {
    /// No ink lies outside this.
    pub bounds: Option<Rect>,
    /// Their links and anchors, each under its transform.
    pub places: Vec<(Affine, &'a Item)>,
    /// Whether they hold text, a picture or a faded group.
    mixed: bool,
}

impl<'a> Extent<'a> {
    fn cover(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.union(area)));
    }

    fn add(&mut self, place: Affine, inner: &Self) {
        self.mixed |= inner.mixed;
        inner.bounds.into_iter().for_each(|bounds| self.cover(place.transform_rect_bbox(bounds)));
        self.places.extend(inner.places.iter().map(|&(transform, item)| (place * transform, item)));
    }
}

impl<'a> Inventory<'a> {
    pub fn new(outlines: bool) -> Self {
        Self { outlines, ..Self::default() }
    }

    /// The number of a face, picture, symbol or faded group that has been surveyed.
    pub fn number<T>(&self, thing: &T) -> usize {
        self.number_at(address(thing))
    }

    /// The same, by its address.
    pub fn number_at(&self, address: usize) -> usize {
        self.numbers[&address]
    }

    /// Notes everything that `items` use.
    pub fn survey(&mut self, items: &'a [Item]) -> Extent<'a> {
        let mut extent = Extent::default();
        for item in items {
            match item {
                Item::Shape(shape) => {
                    // A mitre reaches at most twice a line's width past its corner.
                    let reach = shape.stroke.as_ref().map_or(0.0, |pen| 2.0 * pen.width);
                    extent.cover(shape.path.control_box().inflate(reach, reach));
                }
                Item::Text(place, run) => {
                    self.note_glyphs(run);
                    extent.mixed = true;
                    let reach = 2.0 * run.size.0 + run.halo.map_or(0.0, |(_, reach)| reach.0);
                    extent.cover(place.transform_rect_bbox(Rect::new(0.0, 0.0, run.width, 0.0).inflate(reach, reach)));
                }
                Item::Image(place, image) => {
                    extent.mixed = true;
                    let next = self.images.len();
                    if *self.numbers.entry(address(&**image)).or_insert(next) == next {
                        self.images.push(image);
                    }
                    extent.cover(place.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)));
                }
                Item::Symbol(place, frame) => {
                    extent.add(*place, self.form(address(&**frame), &frame.items, Some(frame), None))
                }
                Item::Group(group) if group.opacity < 1.0 => {
                    extent.mixed = true;
                    extent.add(group.transform, self.form(address(group), &group.items, None, Some(group.opacity)));
                }
                Item::Group(group) => {
                    let mut inner = self.survey(&group.items);
                    inner.bounds = group.clip.as_ref().map(Shape::bounding_box).or(inner.bounds);
                    extent.add(group.transform, &inner);
                }
                Item::Link(..) | Item::Anchor(..) => extent.places.push((Affine::IDENTITY, item)),
            }
        }
        extent
    }

    fn form(
        &mut self,
        address: usize,
        items: &'a [Item],
        symbol: Option<&'a Arc<Frame>>,
        opacity: Option<f64>,
    ) -> &Extent<'a> {
        if let Some(&number) = self.numbers.get(&address) {
            self.forms[number].shared = true;
            return &self.forms[number].extent;
        }
        let (extent, number) = (self.survey(items), self.forms.len());
        self.numbers.insert(address, number);
        let plain = symbol.filter(|_| !extent.mixed);
        self.forms.push(PdfForm { items, extent, opacity, shared: plain.is_some(), plain });
        &self.forms[number].extent
    }

    fn note_glyphs(&mut self, run: &'a Run) {
        if self.outlines {
            return;
        }
        let (face, next): (&FontFace, usize) = (&run.face, self.fonts.len());
        let number = *self.numbers.entry(address(face)).or_insert(next);
        if number == next {
            self.fonts.push(Subset::new(face));
        }
        self.fonts[number].add(run);
    }
}

fn address<T>(thing: &T) -> usize {
    std::ptr::from_ref(thing).addr()
}
