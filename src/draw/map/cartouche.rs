//! The title block: title, date, scale bar, north arrow and credits.

use kurbo::{Point, Rect, Size, Vec2};

use super::border::{border, border_reach};
use super::brush::{Brush, centred, polygon};
use super::land::PlacedStamp;
use crate::canvas::{Family, Frame, Pen};
use crate::draw::piece;
use crate::model::Board;
use crate::model::theme::map::{GlyphStamp, MapLettering};
use crate::source::TemplateContext;

/// The title block, `width` wide and at least `least` high.
pub fn draw(brush: &Brush<'_>, board: &Board, width: f64, least: f64) -> Frame {
    let (scenario, style) = (brush.context.scenario, brush.style);
    let (text, grow) = (&style.text, (width / 125.0).clamp(0.5, 1.1));
    let (pad, mut body, mut y) = (8.0 * grow, Frame::default(), 0.0);
    let inner = width - 2.0 * pad;
    let set = |body: &mut Frame, y: &mut f64, words: &str, lettering: MapLettering| {
        for line in brush.wrap(words, &lettering, inner) {
            centred(body, Point::new(width / 2.0, *y + 0.6 * lettering.size), &line);
            *y += 1.25 * lettering.size;
        }
    };
    // The title shrinks to fit one line, or at half its size takes more.
    let full = MapLettering { size: text.title.size * grow, ..text.title };
    let longest = scenario.title.split_whitespace().map(|word| brush.line(word, &full).width).fold(1.0, f64::max);
    let fit = (inner / brush.line(&scenario.title, &full).width.max(1.0)).clamp(0.55, 1.0).min(inner / longest);
    set(&mut body, &mut y, &scenario.title, MapLettering { size: full.size * fit * 0.99, ..full });
    let small = |share: f64| MapLettering { size: text.note.size * share * grow.max(0.7), ..text.note };
    if let Some(native) = &scenario.native {
        set(
            &mut body,
            &mut y,
            native,
            MapLettering { tracking: 0.25, color: style.accent, italic: false, ..small(2.2) },
        );
    }
    y += 2.2 * grow;
    ornament(&mut body, brush, Point::new(width / 2.0, y), 0.3 * inner, grow);
    y += 2.8 * grow;
    if let Some(subtitle) = &scenario.subtitle {
        set(&mut body, &mut y, subtitle, MapLettering { italic: text.note.font != Family::Sans, ..small(1.7) });
    }
    if let Some(date) = &scenario.date {
        y += grow;
        set(&mut body, &mut y, date, MapLettering { size: small(1.2).size, color: text.note.color, ..text.heading });
    }
    y += 3.0 * grow;
    let rose = (style.compass.size * grow).max(9.0);
    let foot = rose + 1.3 * text.note.size;
    let bar = scale_bar(brush, board, inner - rose - 6.0 * grow);
    let left = (width - bar.size.width - rose - 6.0 * grow) / 2.0;
    let north = Point::new(width - left - rose / 2.0, y + foot - rose / 2.0);
    brush.stamp(
        &mut body,
        &PlacedStamp {
            stamp: GlyphStamp { size: rose, ..style.compass.clone() },
            at: north,
            heading: Vec2::new(1.0, 0.0),
        },
    );
    let letter = brush.line(&scenario.words.say("map.north"), &MapLettering { bold: true, italic: false, ..text.note });
    centred(&mut body, Point::new(north.x, y + 0.5 * text.note.size), &letter);
    body.place((left, y + (foot - bar.size.height) / 2.0 + 0.5), bar);
    y += foot;
    if let Some(author) = &scenario.author {
        y += 1.5 * grow;
        set(
            &mut body,
            &mut y,
            &scenario.words.fill("map.author", &TemplateContext::default().with("author", author.as_str())),
            small(1.0),
        );
    }
    for (index, credit) in scenario.imprint.credits.iter().enumerate() {
        y += if index == 0 && scenario.author.is_none() { 1.5 * grow } else { 0.0 };
        set(&mut body, &mut y, credit, small(0.9));
    }
    if let Some(logo) = piece::logo(brush.context, Size::new(0.5 * inner, 11.0 * grow.max(0.8)), style.panel) {
        let size = logo.size;
        body.place(((width - size.width) / 2.0, y + 2.0 * grow), logo);
        y += size.height + 2.0 * grow;
    }

    let mut frame = Frame::new((width, (y + 1.5 * pad).max(least)));
    let panel = frame.size.to_rect().inset(-border_reach(brush));
    frame.fill(panel, style.panel);
    border(&mut frame, brush, panel);
    frame.place((0.0, (frame.size.height - y) / 2.0), body);
    frame.named("map title")
}

fn ornament(frame: &mut Frame, brush: &Brush<'_>, at: Point, half: f64, grow: f64) {
    for side in [-1.0, 1.0] {
        let blade = [(2.2 * grow, -0.18), (half, -0.05), (half, 0.05), (2.2 * grow, 0.18)];
        frame.fill(polygon(blade.map(|(x, y)| at + Vec2::new(side * x, y))), brush.style.accent);
    }
    let lozenge = [(-1.3, 0.0), (0.0, -0.85), (1.3, 0.0), (0.0, 0.85)];
    frame.fill(polygon(lozenge.map(|step| at + Vec2::from(step) * grow)), brush.style.accent);
}

/// The number and unit of a scale such as "1,000 m".
fn distance(scale: &str) -> Option<(f64, &str)> {
    let (figures, unit) = scale.split_at(scale.find(|c: char| !c.is_ascii_digit() && !".,".contains(c))?);
    // A comma after a nought, or before anything but three figures, is a decimal comma, which is left as written.
    let grouped = !figures.starts_with("0,") && figures.split(',').skip(1).all(|group| group.len() == 3);
    let plain = unit.trim().chars().all(char::is_alphabetic) && unit.trim().chars().count() <= 6;
    Some((figures.replace(',', "").parse().ok().filter(|_| grouped && plain)?, unit.trim()))
}

/// A bar a whole number of hexes long, no wider than `width`.
fn scale_bar(brush: &Brush<'_>, board: &Board, width: f64) -> Frame {
    let (style, words, hex) = (brush.style, &brush.context.scenario.words, board.hex.0);
    let small = MapLettering { size: 0.85 * style.text.note.size, italic: false, ..style.text.note };
    let count = (((width - 5.0) / hex) as usize).min(4);
    let caption = match &board.scale {
        Some(scale) => words.fill("map.scale", &TemplateContext::default().with("scale", scale.as_str())),
        None => words.say("map.hexes"),
    };
    let (length, top) = (hex * count as f64, if count > 0 { 1.3 * small.size } else { 0.0 });
    let lines = brush.wrap(&caption, &small, width);
    let widest = lines.iter().map(|line| line.width).fold(length + 5.0, f64::max);
    let mut frame = Frame::new((widest, top + 1.8 + 1.25 * small.size * lines.len() as f64));
    let (left, each) = ((widest - length) / 2.0, board.scale.as_deref().and_then(distance));
    for step in (0..=count).filter(|_| count > 0) {
        let x = left + hex * step as f64;
        if step < count {
            let fill = if step % 2 == 0 { style.ink } else { style.panel };
            frame.paint(Rect::new(x, top, x + hex, top + 1.1), Some(fill), Some(Pen::new(style.ink, 0.15)));
        }
        let figure = (each.map_or(1.0, |(each, _)| each) * step as f64 * 1000.0).round() / 1000.0;
        let unit = each.filter(|_| step == count).map_or("", |(_, unit)| unit);
        let line = brush.line(format!("{figure} {unit}").trim(), &small);
        if step == 0 || step == count || line.width < 0.6 * hex {
            centred(&mut frame, Point::new(x, 0.5 * small.size), &line);
        }
    }
    for (index, line) in lines.iter().enumerate() {
        centred(&mut frame, Point::new(widest / 2.0, top + 1.8 + small.size * (0.65 + 1.25 * index as f64)), line);
    }
    frame
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_scale_is_counted_only_where_it_is_plainly_a_number_and_a_unit() {
        for (scale, read) in
            [("500 m", Some((500.0, "m"))), ("1,000 m", Some((1000.0, "m"))), ("2.5km", Some((2.5, "km")))]
        {
            assert_eq!(super::distance(scale), read);
        }
        for scale in ["2,5 km", "0,250 km", "about a mile", "1 000 m", "200–300 yards", "500"] {
            assert_eq!(super::distance(scale), None, "{scale}");
        }
    }
}
