//! Draws one face from its layout.
//!
//! If some text does not fit, the face is drawn again with `crowded` true, and then with `cramped`
//! too, so that its layout can make room. Only then is it an error. If a figure's scale makes some text too
//! small to print, it is drawn again with `distant` true, and `nameless` too if that text is its name.

use std::borrow::Cow;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Shape as _, Size, Vec2};

use super::cache::Painting;
use super::fields::Fields;
use super::fit::{self, FitEffort, Fitted, SMALLEST, TextBox};
use super::layout::{self, Bleed, ItemColor, ItemContent, ItemShape, LayoutItem, PieceLayout, Placing, Slot};
use super::{outline, paragraph};
use crate::base::{Color, Diagnostic, Mm, Span};
use crate::canvas::{Frame, Group, Item, Pen, TextStyle};
use crate::draw::DrawContext;
use crate::model::FieldPlaces;
use crate::model::theme::{Palette, Tint};
use crate::parts::CounterShape;
use crate::source::{FieldCondition, FieldText};

/// The least contrast between a symbol and what it lies on, unless its layout mixes it from `under`.
const VISIBLE: f64 = 3.0;

/// The facts by which a layout knows that a face is short of room.
const SHORT_OF_ROOM: [&str; 4] = ["small", "tiny", "crowded", "cramped"];

/// What a face loses by being printed small.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Loss {
    Nothing,
    Detail,
    Name,
}

/// A face to draw.
pub(super) struct FaceSpec<'a> {
    /// What messages call it, such as "unit `r1`".
    pub label: &'a str,
    pub span: Option<&'a Span>,
    pub places: &'a FieldPlaces,
    pub size: Size,
    pub shape: CounterShape,
    /// Where text may go.
    pub safe: Rect,
    pub palette: Palette<'a>,
    pub fields: Fields<'a>,
    /// The scale at which it will be printed.
    pub scale: f64,
}

/// Where a fault in some text lies, and what its message calls the piece.
#[derive(Clone, Copy)]
pub(super) struct Culprit<'a> {
    pub span: Option<&'a Span>,
    pub label: &'a str,
}

/// A face as it is drawn.
pub(super) struct FacePainter<'a> {
    pub context: &'a DrawContext<'a>,
    pub job: &'a FaceSpec<'a>,
    pub frame: Frame,
    pub ground: Color,
    /// Where each item was drawn.
    pub spots: Vec<(&'a str, Rect)>,
    fields: Fields<'a>,
    effort: FitEffort,
    /// The filled shapes so far, to find what lies under a point.
    plates: Vec<(BezPath, Color)>,
    /// Text that did not fit.
    overflow: Vec<(String, Culprit<'a>)>,
    /// Whatever gave the text of the item that is being drawn.
    pub culprit: Culprit<'a>,
    loss: Loss,
}

impl<'a> FacePainter<'a> {
    pub fn draw(context: &'a DrawContext<'a>, job: &'a FaceSpec<'a>, layout: Option<&'a PieceLayout>) -> Self {
        let mut attempts = [FitEffort::Easy, FitEffort::Crowded]
            .into_iter()
            .map(|effort| Self::attempt(context, job, effort, Loss::Nothing, layout));
        let face = attempts.find(|face| face.overflow.is_empty());
        let face = face.unwrap_or_else(|| Self::attempt(context, job, FitEffort::Cramped, Loss::Nothing, layout));
        for (text, culprit) in &face.overflow {
            let mut quoted: String = text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
            quoted.extend(text.chars().nth(60).map(|_| '…'));
            let message =
                format!("`{quoted}` does not fit on {}, even in {} pt type", culprit.label, SMALLEST.in_pt().round());
            let hint = "shorten it, or give it a larger size or another layout";
            context.log.push(Diagnostic::usage(message).at(culprit.span).with_hint(hint));
        }
        match face.loss {
            Loss::Nothing => face,
            Loss::Detail => Self::attempt(context, job, face.effort, Loss::Detail, layout),
            Loss::Name => Self::attempt(context, job, FitEffort::Easy, Loss::Name, layout),
        }
    }

    /// Draws a face that is known to suffer `loss`. It is left unfinished if it turns out to lose its name.
    fn attempt(
        context: &'a DrawContext<'a>,
        job: &'a FaceSpec<'a>,
        effort: FitEffort,
        loss: Loss,
        layout: Option<&'a PieceLayout>,
    ) -> Self {
        let (ground, mut fields) = (job.palette.role("ground"), job.fields.clone());
        fields
            .facts
            .extend([("crowded", yes(effort != FitEffort::Easy)), ("cramped", yes(effort == FitEffort::Cramped))]);
        fields.facts.extend([("distant", yes(loss != Loss::Nothing)), ("nameless", yes(loss == Loss::Name))]);
        let (frame, spots, plates, overflow) = (Frame::new(job.size), Vec::new(), Vec::new(), Vec::new());
        let culprit = Culprit { span: job.span, label: job.label };
        let mut face = Self { context, job, frame, ground, spots, fields, effort, plates, overflow, culprit, loss };
        face.ground = layout.and_then(|layout| face.color(layout.ground.as_ref()?, ground)).unwrap_or(ground);
        face.frame.fill(job.size.to_rect().inflate(BLEED, BLEED), face.ground);
        for slot in layout.iter().flat_map(|layout| &layout.items) {
            let before = face.loss;
            if let Some(spot) = face.chosen(slot).and_then(|element| face.element(element)) {
                face.spots.push((&slot.name, spot));
            } else if slot.name == "name" && face.loss > before {
                face.loss = Loss::Name;
                break;
            }
        }
        face
    }

    /// The piece's own fields that `layout` would have printed with more room.
    pub fn left_off(&self, layout: &PieceLayout) -> Vec<String> {
        // Text that does not fit is an error already, and mending it may make room.
        if !self.overflow.is_empty() {
            return Vec::new();
        }
        fn printed(slot: &Slot) -> impl Iterator<Item = &str> {
            slot.usual.content.wording().into_iter().flat_map(FieldText::printed)
        }
        let is_drawn = |slot: &&Slot| self.spots.iter().any(|(name, _)| *name == slot.name);
        let is_shown = |field: &str| layout.items.iter().filter(is_drawn).flat_map(printed).any(|other| other == field);
        let is_given = |field: &&str| self.fields.own.get(*field).is_some_and(|text| !text.is_empty());
        let holds = |slot: &Slot, ignored: &[&str]| {
            let field = |name: &str| if ignored.contains(&name) { "" } else { self.fields.get(name) };
            slot.when.as_ref().is_none_or(|when| when.holds(&field).unwrap_or(false))
        };
        let lacks_room = |slot: &Slot| holds(slot, &SHORT_OF_ROOM) && (slot.usual.optional || !holds(slot, &[]));
        let mut fields = Vec::new();
        for slot in layout.items.iter().filter(|slot| !is_drawn(slot)) {
            let lost = printed(slot).filter(is_given).filter(|field| !is_shown(field) && lacks_room(slot));
            fields.extend(lost.map(str::to_owned));
        }
        fields
    }

    fn chosen(&self, slot: &'a Slot) -> Option<&'a LayoutItem> {
        let holds =
            |when: &FieldCondition| self.context.log.keep(when.holds(&|name| self.fields.get(name))).unwrap_or(false);
        let variant = || slot.instead.iter().find(|(when, _)| holds(when)).map_or(&slot.usual, |(_, element)| element);
        slot.when.as_ref().is_none_or(holds).then(variant)
    }

    /// Draws an element, and gives the box round what was drawn.
    fn element(&mut self, element: &'a LayoutItem) -> Option<Rect> {
        let area = self.area(element)?;
        let text = element.content.wording().map_or(Some("".into()), |wording| self.say(wording))?;
        let text = text.trim();
        if let Some(wording) = element.content.wording() {
            self.culprit = self.blame(wording, text);
        }
        match &element.content {
            ItemContent::Shape(outline) => Some(self.shape(element, outline, area)),
            ItemContent::Text(_) => self.text(element, text, area, false),
            ItemContent::Paragraph(_) => self.text(element, text, area, true),
            ItemContent::Symbol(_, placing) => self.symbol(element, text, placing, self.bled(element, area)),
            ItemContent::Stats(_) => self.stats(element, text, area),
            ItemContent::Ticks(_, round) => self.ticks(element, text, *round, area),
            ItemContent::Sections(_) => self.sections(element, text, area),
        }
    }

    /// An element's box, in millimetres.
    fn area(&self, element: &LayoutItem) -> Option<Rect> {
        let (ties, gap) = (&element.ties, element.ties.gap.on(self.job.safe));
        let spot = |name: &String| self.spots.iter().find(|(item, _)| item == name).map(|&(_, spot)| spot);
        let floor = |names: &[String], y: f64| names.iter().filter_map(spot).fold(y, |y, spot| y.max(spot.y1 + gap));
        let area = stretch(ties.over.as_ref().map_or(Some(self.job.safe), spot)?).transform_rect_bbox(element.area);
        let area = area + Vec2::new(0.0, floor(&ties.after, area.y0) - area.y0);
        let y0 = floor(&ties.below, area.y0);
        let y1 = ties.above.iter().filter_map(spot).fold(area.y1, |y, spot| y.min(spot.y0 - gap));
        Some(Rect { y0, y1: y1.max(y0), ..area })
    }

    /// The text of `wording`, unless it is blank.
    fn say(&self, wording: &FieldText) -> Option<Cow<'a, str>> {
        self.context
            .log
            .keep(wording.fill(&|name| self.fields.get(name), self.context.fonts.language))
            .filter(|text| !text.trim().is_empty())
    }

    /// What gave most of `text`, which `wording` made. A fault that many pieces share names none of them, so that it is
    /// reported once.
    fn blame<'w>(&self, wording: &'w FieldText, text: &str) -> Culprit<'w>
    where
        'a: 'w,
    {
        let shared = |span| Culprit { span: Some(span), label: "a piece" };
        let share = |field: &&str| Some(self.fields.get(field)).map(|value| (text.contains(value), value.len()));
        let Some(field) = wording.fields().filter(|field| !self.fields.get(field).is_empty()).max_by_key(share) else {
            return shared(wording.span());
        };
        let mut sides = self.context.scenario.sides.iter();
        match sides.find(|side| field == "side_name" && side.name == self.fields.get(field)) {
            Some(side) => shared(&side.span),
            None => Culprit { span: self.job.places.of(field).or(self.job.span), label: self.job.label },
        }
    }

    /// Notes an error in the text of the item that is being drawn.
    pub fn error(&self, message: String, hint: String) {
        self.context.log.push(Diagnostic::usage(message).at(self.culprit.span).with_hint(hint));
    }

    /// The colour of `ink` on `under`; `None` if it names a field that is empty.
    pub fn color(&self, ink: &ItemColor, under: Color) -> Option<Color> {
        let tint = match ink {
            ItemColor::Fixed(tint) => Cow::Borrowed(tint),
            ItemColor::Named(wording) => {
                let text = self.say(wording)?;
                let report = |hint| {
                    let Culprit { span, label } = self.blame(wording, &text);
                    let error = Diagnostic::usage(format!("`{text}` on {label} is not a colour"));
                    self.context.log.push(error.at(span).with_hint(hint));
                };
                Cow::Owned(Tint::parse(&text, &layout::roles(&self.context.theme.counters)).map_err(report).ok()?)
            }
        };
        Some(self.job.palette.mix(&tint, under))
    }

    /// The colour that lies under the middle of `area`.
    pub fn under(&self, area: Rect) -> Color {
        self.plates.iter().rfind(|(path, _)| path.contains(area.center())).map_or(self.ground, |&(_, color)| color)
    }

    /// The pen of an element's lines.
    pub fn pen(&self, element: &LayoutItem, color: Color) -> Pen {
        Pen::new(color, element.width.on(self.job.safe).max(FINEST / self.job.scale))
    }

    /// Paints a shape that later items may lie on.
    pub fn plate(&mut self, path: BezPath, fill: Option<Color>, pen: Option<Pen>) {
        self.plates.extend(fill.map(|fill| (path.clone(), fill)));
        if fill.is_some() || pen.is_some() {
            self.frame.items.push(Item::Shape(crate::canvas::Shape {
                path: path.into(),
                fill,
                even_odd: false,
                stroke: pen,
            }));
        }
    }

    /// `area`, run off each edge of the face where it reaches the edge of the safe area, if the element bleeds.
    fn bled(&self, element: &LayoutItem, area: Rect) -> Rect {
        let (page, safe) = (self.job.size.to_rect().inflate(BLEED, BLEED), self.job.safe.inflate(-1e-6, -1e-6));
        let side = |runs_off: bool, edge: f64, own: f64| if runs_off { edge } else { own };
        let (across, down) = (element.bleed != Bleed::None, element.bleed == Bleed::All);
        Rect::new(
            side(across && area.x0 <= safe.x0, page.x0, area.x0),
            side(down && area.y0 <= safe.y0, page.y0, area.y0),
            side(across && area.x1 >= safe.x1, page.x1, area.x1),
            side(down && area.y1 >= safe.y1, page.y1, area.y1),
        )
    }

    fn shape(&mut self, element: &LayoutItem, outline: &ItemShape, area: Rect) -> Rect {
        let (bled, radius) = (self.bled(element, area), element.radius.on(self.job.safe));
        let path = match outline {
            ItemShape::Rect => outline::of(CounterShape::Square, bled, radius),
            ItemShape::Disc => outline::of(CounterShape::Round, area, 0.0),
            ItemShape::Hexagon => outline::of(CounterShape::Hexagon, area, 0.0),
            ItemShape::Diamond => outline::diamond(area),
            ItemShape::Edge => outline::of(self.job.shape, outline::around(self.job.shape, area), radius),
            ItemShape::Path(path) => stretch(bled) * path,
        };
        let under = self.under(area);
        let fill = element.fill.as_ref().and_then(|ink| self.color(ink, under));
        let pen = element.stroke.as_ref().and_then(|ink| Some(self.pen(element, self.color(ink, under)?)));
        let spot = if matches!(outline, ItemShape::Disc) { path.bounding_box() } else { bled };
        self.plate(path, fill, pen);
        spot.intersect(self.job.size.to_rect())
    }

    /// An element's type, in a colour that can be read in `area`.
    pub fn style(&self, element: &LayoutItem, area: Rect) -> TextStyle {
        let (under, lettering, palette) = (self.under(area), &element.lettering, &self.job.palette);
        let color = self.color(&element.color, under).unwrap_or_else(|| palette.ink(under));
        TextStyle {
            family: lettering.family,
            bold: lettering.bold,
            italic: lettering.italic,
            size: Mm(lettering.size.on(self.job.safe).max(SMALLEST.0)),
            color: color.legible(under, Palette::READABLE),
            tracking: lettering.tracking,
            halo: lettering.halo.then_some((under, Mm(0.25))),
            small_caps: false,
        }
    }

    fn text(&mut self, element: &LayoutItem, text: &str, area: Rect, wrapped: bool) -> Option<Rect> {
        // Whatever its layout says, text stays where the knife cannot reach it.
        let (area, lettering) = (area.intersect(self.job.safe), &element.lettering);
        let size = if lettering.turn % 2 == 0 { area.size() } else { Size::new(area.height(), area.width()) };
        let effort = if element.optional && self.effort == FitEffort::Easy { FitEffort::Crowded } else { self.effort };
        let room = TextBox { size, lines: lettering.lines, align: lettering.align, effort };
        let text = if lettering.caps { self.context.fonts.language.upper(text).into() } else { Cow::Borrowed(text) };
        let style = self.style(element, area);
        let fitted = self.fitted(&text, &style, room, wrapped);
        if fitted.is_none() && !element.optional {
            self.overflow.push((text.into_owned(), self.culprit));
        }
        let (sin, cos) = [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][usize::from(lettering.turn)];
        let turned = Affine::new([cos, sin, -sin, cos, area.center().x, area.center().y]);
        let spot = self.set(&*fitted?, turned.pre_translate(-size.to_vec2() / 2.0));
        if spot.is_none() && !element.optional {
            self.loss = self.loss.max(Loss::Detail);
        }
        spot
    }

    /// Sets a line or two in the middle of `area`.
    pub fn label(&mut self, text: &str, style: &TextStyle, area: Rect, lines: usize) {
        let area = area.intersect(self.job.safe);
        match self.fitted(text, style, TextBox { lines, ..TextBox::line(area.size()) }, false) {
            Some(fitted) => drop(self.set(&fitted, Affine::translate(area.origin().to_vec2()))),
            None => self.overflow.extend((!text.is_empty()).then(|| (text.to_owned(), self.culprit))),
        }
    }

    fn fitted(&self, text: &str, style: &TextStyle, room: TextBox, wrapped: bool) -> Option<Arc<Fitted>> {
        let fonts = self.context.fonts;
        let lengths = [style.size.0, style.tracking, room.size.width, room.size.height, room.align.0, room.align.1];
        let switches = [style.bold, style.italic, wrapped];
        let inks = (style.color, style.halo.map(|(color, _)| color));
        let key = (text.to_owned(), style.family, inks, lengths.map(f64::to_bits), switches, room.lines, room.effort);
        self.context.pieces.texts.get(key, || {
            if let Some(missing) = text.split_whitespace().find_map(|word| fonts.missing(word)) {
                let message = format!(
                    "no font has the character `{missing}` (U+{:04X}) on {}",
                    u32::from(missing),
                    self.culprit.label
                );
                self.error(message, "replace it, or name a font that has it under `[fonts]`".to_owned());
            }
            let fitted = match wrapped {
                true => paragraph::fit(fonts, text, style, room.size, room.align),
                false => fit::fit(fonts, text, style, room),
            };
            fitted.map(Arc::new)
        })
    }

    fn set(&mut self, fitted: &Fitted, place: Affine) -> Option<Rect> {
        if fitted.size.0 * self.job.scale < SMALLEST.0 - 1e-9 {
            return None;
        }
        self.frame.items.extend(fitted.frame.items.iter().filter_map(|item| match item {
            Item::Text(at, run) => Some(Item::Text(place * *at, run.clone())),
            _ => None,
        }));
        Some(place.transform_rect_bbox(fitted.ink))
    }

    fn symbol(&mut self, element: &LayoutItem, name: &str, placing: &Placing, area: Rect) -> Option<Rect> {
        let library = &self.context.pieces.symbols;
        let picture = library.find(self.context, name, self.culprit.span)?;
        let tile = |columns: u32| picture.size() * (area.width() / f64::from(columns) / picture.size().width);
        let (columns, cell) = placing.repeat.map_or((1, area.size()), |columns| (columns, tile(columns)));
        let rows = ((area.height() / cell.height).ceil() as u32).min(layout::MOST_TILES);
        let (across, down) = (cell.width / picture.size().width, cell.height / picture.size().height);
        let scale = if placing.cover { across.max(down) } else { across.min(down) };
        if !scale.is_normal() {
            return None;
        }
        let (ground, palette) = (self.under(area), &self.job.palette);
        let fill = element.fill.as_ref().filter(|_| library.is_framed(self.context, name));
        let under = fill.and_then(|fill| self.color(fill, ground)).unwrap_or(ground);
        let ink = self.color(&element.color, under).unwrap_or_else(|| palette.ink(under));
        let faint = matches!(&element.color, ItemColor::Fixed(tint) if tint.starts_from("under"));
        let painting = Painting {
            ink: if faint { ink } else { ink.legible(under, VISIBLE) },
            under,
            recolor: placing.recolor.iter().filter_map(|(from, to)| Some((*from, self.color(to, under)?))).collect(),
            finest: (1000.0 * FINEST / (scale * self.job.scale)).ceil() as u32,
        };
        let (painted, size) = (library.paint(name, &picture, &painting), picture.size() * scale);
        if !faint && !placing.cover && placing.repeat.is_none() {
            library.report_unseen(self.context, name, &painted, under, self.job.span);
        }
        let (align, spare) = (element.lettering.align, cell - size);
        let corner = area.origin().to_vec2() + Vec2::new(spare.width * align.0, spare.height * align.1);
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (f64::from(column), f64::from(row))));
        let copies = cells.map(|(column, row)| {
            let place = Affine::scale(scale).then_translate(corner + Vec2::new(column * cell.width, row * cell.height));
            Item::Symbol(place, Arc::clone(&painted))
        });
        if placing.cover || placing.repeat.is_some() {
            let clip = Some(outline::of(CounterShape::Square, area, element.radius.on(self.job.safe)));
            self.frame.items.push(Item::Group(Group { clip, ..Group::new(Affine::IDENTITY, copies.collect()) }));
        } else {
            self.frame.items.extend(copies);
        }
        Some(Rect::from_origin_size(corner.to_point(), size).intersect(area))
    }
}

/// From hundredths of `area` to millimetres.
fn stretch(area: Rect) -> Affine {
    Affine::new([area.width() / 100.0, 0.0, 0.0, area.height() / 100.0, area.x0, area.y0])
}

/// How far a background reaches past a face.
pub(super) const BLEED: f64 = 4.0;

/// The finest line that is printed.
pub(super) const FINEST: f64 = 0.1;

pub(super) fn yes(fact: bool) -> &'static str {
    if fact { "yes" } else { "" }
}
