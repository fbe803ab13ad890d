//! Counters, cards and authors' art, drawn from layout templates.
//!
//! Takes one face's fields; returns it as a frame at true size. All text is inside the safe area, 5 pt
//! or larger and readable on what lies under it, or else an error names the row. What stands where is
//! data, in `templates/layouts`. Bleed and placing belong to `impose`.

pub(super) mod cache;
mod face;
mod fields;
mod figures;
mod fit;
mod key;
mod layout;
pub mod outline;
mod paragraph;
mod symbols;
#[cfg(test)]
mod tests;
mod widgets;

use std::sync::Arc;

use kurbo::{Affine, Size};

use self::cache::Painting;
use self::face::{FacePainter, FaceSpec, yes};
use self::fields::Fields;
pub use self::figures::{Troops, silhouette, troops};
pub use self::key::counter_key;
use self::layout::PieceLayout;
use super::DrawContext;
use crate::base::{Color, Diagnostic, Level, Mm, Span, suggest};
use crate::canvas::{Frame, Pen};
use crate::parts::{Card, CounterFace, CounterShape, Flag, Look};

/// How far inside its edge a counter's text stays when it is cut at home.
pub const HOME_SAFE: Mm = Mm(1.2);
/// How far inside its edge a card's text stays.
const CARD_SAFE: f64 = 4.0;
/// A counter whose safe area is narrower than this is `small`, and narrower than that `tiny`.
const SMALL: (f64, f64) = (11.5, 8.5);
/// A unit printed narrower than this in a figure is drawn with the `miniature` layout.
const MINIATURE: f64 = 7.2;
/// How sides are told apart without colour, from the darkest side to the lightest and round again.
const LIVERIES: [&str; 4] = ["dark", "light", "ruled", "barred"];

/// How contingents are told apart without colour, in the order written and round again.
const PATTERNS: [&str; 6] = ["solid", "dashed", "slanted", "open", "toothed", "halved"];

/// The fields that a counter with only a name lacks.
const MORE_THAN_A_NAME: [&str; 10] =
    ["symbol", "crest", "badge", "echelon", "setup", "strength", "move", "range", "factors", "steps"];

/// One face of a counter or card.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The face, not clipped to its outline. Bands that touch an edge reach 4 mm past it, as does
    /// the background: whoever places it clips it to the bleed that is wanted.
    pub frame: Frame,
    /// The colour at its edges. Faces that share one may abut.
    pub background: Color,
    /// The fields of a counter for which it had no room.
    pub left_off: Vec<String>,
}

/// A counter's face, with all text at least `safe` inside its outline.
pub fn counter(context: &DrawContext<'_>, face: &CounterFace, safe: Mm) -> Drawn {
    drawn(context, face, safe, 1.0, |drawn| {
        let left_off = layout_for(context, &face.layout, drawn.job).map(|layout| drawn.left_off(&layout));
        Drawn { left_off: left_off.unwrap_or_default(), ..finish(drawn) }
    })
}

/// A counter's face as it looks cut out, for a figure. Text that `scale` would make too small is left out,
/// and a unit that would have none left shows its strength alone.
pub fn cut_counter(context: &DrawContext<'_>, face: &CounterFace, scale: f64) -> Frame {
    let has_strength = face.look != Look::Blank && face.fields.get("strength").is_some_and(|text| !text.is_empty());
    let miniature = (has_strength && face.size.0 * scale < MINIATURE)
        .then(|| CounterFace { layout: "miniature".to_owned(), ..face.clone() });
    let face = miniature.as_ref().unwrap_or(face);
    drawn(context, face, HOME_SAFE, scale, |drawn| {
        cut_out(drawn.frame.named(drawn.job.label), face, drawn.ground, scale)
    })
}

/// One face of a card.
pub fn card(context: &DrawContext<'_>, card: &Card, size: Size) -> Drawn {
    let title = card.fields.get("title").filter(|title| !title.is_empty());
    let inset = CARD_SAFE.min(size.min_side() / 8.0);
    let job = FaceSpec {
        label: &title.map_or("a card".to_owned(), |title| format!("card `{title}`")),
        span: card.span.as_ref(),
        places: &card.places,
        size,
        shape: CounterShape::Square,
        safe: size.to_rect().inflate(-inset, -inset),
        palette: context.theme.counters.palette(card.color, None),
        fields: Fields { facts: vec![("wide", yes(size.width > size.height))], own: &card.fields },
        scale: 1.0,
    };
    finish(FacePainter::draw(context, &job, layout_for(context, &card.layout, &job).as_deref()))
}

/// A built-in symbol or crest, or an SVG, PNG or JPEG file of the author's, at its own size.
/// `ink` replaces `currentColor`, and a symbol's inner lines are white or black, whichever `ink` is not.
pub fn art(context: &DrawContext<'_>, name: &str, ink: Color, named_at: Option<&Span>) -> Option<Arc<Frame>> {
    let library = &context.pieces.symbols;
    let painting = Painting { ink, under: ink.ink(), recolor: Vec::new(), finest: 0 };
    Some(library.paint(name, &library.find(context, name, named_at)?, &painting))
}

/// The publisher's logo, as large as fits `room`, for printing on `ground`.
pub fn logo(context: &DrawContext<'_>, room: Size, ground: Color) -> Option<Frame> {
    let (name, span) = context.scenario.imprint.logo.as_ref()?;
    let logo = art(context, name, ground.ink(), Some(span))?;
    let factor = (room.width / logo.size.width.max(0.01)).min(room.height / logo.size.height.max(0.01));
    let mut frame = Frame::new(logo.size * factor);
    frame.symbol(Affine::scale(factor), &logo);
    Some(frame.named("the logo"))
}

fn finish(face: FacePainter<'_>) -> Drawn {
    Drawn { frame: face.frame.named(face.job.label), background: face.ground, left_off: Vec::new() }
}

/// Draws a counter's face that will be printed at `scale`, and hands it to `then`.
fn drawn<T>(
    context: &DrawContext<'_>,
    face: &CounterFace,
    safe: Mm,
    scale: f64,
    then: impl FnOnce(FacePainter<'_>) -> T,
) -> T {
    let safe = outline::safe_area(face.shape, face.size.0, safe.0);
    let look = match face.look {
        Look::Full => "full",
        Look::Reduced => "reduced",
        Look::Blank => "blank",
    };
    let warning = face.flag.map_or("", |flag| match flag {
        Flag::Waiting => "waiting",
        Flag::Wavering => "wavering",
        Flag::Defected => "defected",
    });
    let name_only = MORE_THAN_A_NAME.iter().all(|field| face.fields.get(*field).is_none_or(String::is_empty));
    let facts = vec![
        ("face", look),
        ("warning", warning),
        ("livery", livery(context, face)),
        ("name_only", yes(name_only && face.flag.is_none())),
        ("striped", yes(face.stripe.is_some())),
        ("framed", yes(face.fields.get("symbol").is_some_and(|name| context.pieces.symbols.is_framed(context, name)))),
        ("pattern", pattern(context, face)),
        ("square", yes(face.shape == CounterShape::Square)),
        ("small", yes(safe.width() < SMALL.0)),
        ("tiny", yes(safe.width() < SMALL.1)),
    ];
    let job = FaceSpec {
        label: &face.label(),
        span: face.span.as_ref(),
        places: &face.places,
        size: Size::new(face.size.0, face.size.0),
        shape: face.shape,
        safe,
        palette: context.theme.counters.palette(face.color, face.stripe),
        fields: Fields { facts, own: &face.fields },
        scale,
    };
    then(FacePainter::draw(context, &job, layout_for(context, &face.layout, &job).as_deref()))
}

/// A face clipped to its outline and scaled, with a fine line round it.
fn cut_out(frame: Frame, face: &CounterFace, ground: Color, scale: f64) -> Frame {
    let edge = |size: Size| outline::of(face.shape, size.to_rect(), 0.035 * size.width);
    let whole = edge(frame.size);
    let mut cut = frame.clipped(whole).scaled(scale);
    cut.stroke(edge(cut.size), Pen::new(ground.mix(Color::BLACK, 0.6), 0.12));
    cut
}

/// How this face's side is marked, so that sides differ whatever their colours; empty if it has no side.
fn livery(context: &DrawContext<'_>, face: &CounterFace) -> &'static str {
    let sides = &context.scenario.sides;
    let named = face.fields.get("side").and_then(|id| sides.iter().position(|side| side.id == *id));
    let Some(own) = named.or_else(|| sides.iter().position(|side| Some(side.color) == face.color)) else { return "" };
    LIVERIES[context.darker_sides(own) % LIVERIES.len()]
}

/// What stands for the colour of this face's stripe where there are no colours.
fn pattern(context: &DrawContext<'_>, face: &CounterFace) -> &'static str {
    let contingents = &context.scenario.roster.contingents;
    let own = contingents.iter().position(|contingent| contingent.color.is_some() && contingent.color == face.stripe);
    PATTERNS[own.unwrap_or(0) % PATTERNS.len()]
}

/// The layout that the theme draws for `name`. `job` is the first face to want it.
fn layout_for(context: &DrawContext<'_>, name: &str, job: &FaceSpec<'_>) -> Option<Arc<PieceLayout>> {
    context.pieces.layouts.get(name.to_owned(), || {
        let named_at = job.places.of("layout").or(job.span);
        let layout =
            PieceLayout::load(name, named_at, &context.scenario.sources, &context.theme.counters, context.log)?;
        report_misspelt(context, &layout, job);
        Some(Arc::new(layout))
    })
}

/// Warns of a field that is printed whatever the piece, and that no column gives.
fn report_misspelt(context: &DrawContext<'_>, layout: &PieceLayout, job: &FaceSpec<'_>) {
    let known = || job.fields.own.keys().chain(&layout.optional);
    for slot in layout.items.iter().filter(|slot| slot.when.is_none()) {
        for field in slot.usual.content.wording().into_iter().flat_map(crate::source::FieldText::printed) {
            let is_fact = job.fields.facts.iter().any(|(fact, _)| *fact == field);
            if job.span.is_some() && !is_fact && !known().any(|known| known == field) {
                let message = format!("{} has no field `{field}`, so nothing is printed for it", job.label);
                let warning = Diagnostic::error(&slot.span, message).with_level(Level::Warning);
                context.log.push(warning.with_hint(suggest(field, known())));
            }
        }
    }
}
