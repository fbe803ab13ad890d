//! Each rule catches a planted fault, and passes the nearest thing to it that is sound.

use std::sync::Arc;

use kurbo::{Affine, Line, Rect};

use super::Preflight;
use crate::base::{Color, Level};
use crate::canvas::{Family, Fonts, Frame, Group, Image, ImageFormat, Item, Pen, TextStyle};
use crate::model::Profile;
use crate::parts::CounterShape;

/// The codes of what `look` finds under a profile, each of which must name the planted thing.
fn codes(profile: &str, look: impl FnOnce(&mut Preflight<'_>)) -> Vec<(Level, &'static str)> {
    let profile = Profile::sample(profile);
    let mut preflight = Preflight::new(&profile);
    look(&mut preflight);
    let findings = preflight.findings();
    assert!(findings.iter().all(|finding| finding.message.starts_with("unit `planted` on ")), "{findings:?}");
    findings.iter().map(|finding| (finding.level, finding.code)).collect()
}

fn on_counter(shape: CounterShape, draw: impl FnOnce(&mut Frame)) -> Vec<(Level, &'static str)> {
    let mut face = Frame::new((20.0, 20.0));
    draw(&mut face);
    codes("press-x1a", |preflight| preflight.counter("a sheet", &face.named("unit `planted`"), shape))
}

fn text(frame: &mut Frame, place: Affine, points: f64) {
    frame.text_under(place, &Fonts::bundled(None).shape("HH", &TextStyle::new(Family::Sans, points)));
}

fn error(code: &'static str) -> Vec<(Level, &'static str)> {
    vec![(Level::Error, code)]
}

#[test]
fn text_near_a_cut() {
    let at = |shape, x: f64, y: f64| on_counter(shape, |face| text(face, Affine::translate((x, y)), 6.0));
    assert_eq!(at(CounterShape::Square, 5.0, 18.6), error("text-near-cut"));
    assert_eq!(at(CounterShape::Square, 5.0, 18.5), []);
    assert_eq!(at(CounterShape::Square, 2.0, 18.0), []);
    assert_eq!(at(CounterShape::Round, 2.0, 18.0), error("text-near-cut"));
}

#[test]
fn text_that_a_clip_hides_is_no_fault() {
    let hidden = |face: &mut Frame| {
        text(face, Affine::translate((0.0, 19.9)), 2.0);
        *face = face.clone().clipped(Rect::new(5.0, 5.0, 15.0, 15.0));
    };
    assert_eq!(on_counter(CounterShape::Square, hidden), []);
}

#[test]
fn text_across_a_fold_unless_it_is_a_hex_number() {
    let at = |x: f64, names: &[&str]| {
        let (profile, mut map) = (Profile::sample("press"), Frame::new((200.0, 100.0)));
        for name in names {
            let mut part = Frame::default();
            text(&mut part, Affine::translate((x, 50.0)), 8.0);
            map.items.extend(part.named(name).items);
        }
        let mut preflight = Preflight::new(&profile);
        preflight.map(&map, (vec![100.0], Vec::new()));
        let findings = preflight.findings();
        assert!(findings.iter().all(|finding| (finding.level, finding.code) == (Level::Warning, "text-on-fold")));
        findings.iter().map(|finding| finding.message.split(" has ").next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let names = ["label `A`", "label `B`", "map key", "map title"];
    assert_eq!(at(99.0, &names), ["label `A` on the map", "label `B` on the map", "the map"]);
    assert!(at(101.5, &names).is_empty() && at(99.0, &["hex numbers"]).is_empty());
}

#[test]
fn small_type_is_measured_as_placed_and_condensing_does_not_count() {
    let scaled = |x, y| {
        on_counter(CounterShape::Square, |face| {
            text(face, Affine::scale_non_uniform(x, y).then_translate((5.0, 9.0).into()), 8.0)
        })
    };
    assert_eq!(scaled(0.45, 0.45), error("small-type"));
    assert_eq!(scaled(0.3, 0.5), []);
}

#[test]
fn hairlines_are_measured_as_placed() {
    let scaled = |factor: f64| {
        on_counter(CounterShape::Square, |face| {
            let mut symbol = Frame::default();
            symbol.stroke(Line::new((5.0, 5.0), (9.0, 5.0)), Pen::new(Color::BLACK, 0.1));
            face.symbol(Affine::scale(factor), &Arc::new(symbol));
        })
    };
    assert_eq!((scaled(0.4), scaled(0.5)), (error("hairline"), vec![]));
}

#[test]
fn low_resolution_pictures() {
    let of = |pixels: u32| {
        let image =
            Image { name: "a.png".into(), format: ImageFormat::Png, pixels: (pixels, 999), bytes: Arc::new([]) };
        on_counter(CounterShape::Square, |face| face.items.push(Item::Image(Affine::scale(12.7), Arc::new(image))))
    };
    assert_eq!((of(98), of(100)), (error("low-resolution"), vec![]));
}

#[test]
fn ink_over_the_limit() {
    let of = |inks: &str| {
        on_counter(CounterShape::Square, |face| face.fill(Rect::new(0.0, 0.0, 9.0, 9.0), inks.parse().unwrap()))
    };
    assert_eq!((of("cmyk(80, 70, 51, 100)"), of("cmyk(80, 70, 50, 100)")), (error("ink-over-limit"), vec![]));
}

#[test]
fn transparency_under_x1a() {
    let faded = Item::Group(Group { opacity: 0.5, ..Group::new(Affine::IDENTITY, Vec::new()) });
    assert_eq!(on_counter(CounterShape::Square, |face| face.items.push(faded)), [(Level::Warning, "transparency")]);
}
