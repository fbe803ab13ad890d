//! A frame as SVG, at true size.
//!
//! Glyphs are outlines, so the file needs no font. Each run is repeated as unpainted text, which
//! can be searched and read aloud. A symbol or picture is defined once and placed with `<use>`.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};
use std::sync::Arc;

use base64::Engine;
use kurbo::{Affine, BezPath, PathEl, Point};

use crate::canvas::{Cap, Frame, Group, Image, ImageFormat, Item, Pen, Run, Shape};

/// The frame as an SVG document. What reaches past its size is cut off.
pub fn document(frame: &Frame) -> String {
    let (mut writer, mut body) = (SvgWriter::default(), String::new());
    writer.items(&frame.items, &mut body).expect("a string takes any text");
    let (width, height, defs) = (Short(frame.size.width), Short(frame.size.height), writer.defs);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}mm\" \
         height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n<defs>\n{defs}</defs>\n{body}</svg>\n"
    )
}

/// `text` as it must be written in XML or HTML, in an element or a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' => escaped.push(character),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[derive(Default)]
struct SvgWriter {
    defs: String,
    /// The number of each symbol and picture defined so far, by its address.
    defined: HashMap<*const (), usize>,
    clips: usize,
}

impl SvgWriter {
    fn items(&mut self, items: &[Item], out: &mut String) -> fmt::Result {
        items.iter().try_for_each(|item| match item {
            Item::Shape(shape) => write_shape(shape, out),
            Item::Text(place, run) => write_run(*place, run, out),
            Item::Image(place, image) => write_use(self.image(image)?, *place, out),
            Item::Symbol(place, frame) => write_use(self.symbol(frame)?, *place, out),
            Item::Group(group) => self.group(group, out),
            Item::Link(..) | Item::Anchor(..) => Ok(()),
        })
    }

    fn group(&mut self, group: &Group, out: &mut String) -> fmt::Result {
        write!(out, "<g{}", TransformAttribute(group.transform))?;
        if let Some(clip) = &group.clip {
            self.clips += 1;
            writeln!(self.defs, "<clipPath id=\"c{}\"><path d=\"{}\"/></clipPath>", self.clips, Data(clip))?;
            write!(out, " clip-path=\"url(#c{})\"", self.clips)?;
        }
        if group.opacity < 1.0 {
            write!(out, " opacity=\"{}\"", Short(group.opacity))?;
        }
        if let Some(name) = &group.name {
            write!(out, " aria-label=\"{}\"", escape(name))?;
        }
        out.push_str(">\n");
        self.items(&group.items, out)?;
        out.write_str("</g>\n")
    }

    fn symbol(&mut self, frame: &Arc<Frame>) -> Result<usize, fmt::Error> {
        let (id, new) = self.number(Arc::as_ptr(frame).cast());
        if new {
            let mut body = String::new();
            self.items(&frame.items, &mut body)?;
            writeln!(self.defs, "<g id=\"s{id}\">\n{body}</g>")?;
        }
        Ok(id)
    }

    fn image(&mut self, image: &Arc<Image>) -> Result<usize, fmt::Error> {
        let (id, new) = self.number(Arc::as_ptr(image).cast());
        if new {
            let kind = if image.format == ImageFormat::Png { "png" } else { "jpeg" };
            let data = base64::engine::general_purpose::STANDARD.encode(&image.bytes);
            writeln!(
                self.defs,
                "<image id=\"s{id}\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" \
                 xlink:href=\"data:image/{kind};base64,{data}\"/>"
            )?;
        }
        Ok(id)
    }

    fn number(&mut self, address: *const ()) -> (usize, bool) {
        let next = self.defined.len();
        let id = *self.defined.entry(address).or_insert(next);
        (id, id == next)
    }
}

fn write_use(id: usize, place: Affine, out: &mut String) -> fmt::Result {
    writeln!(out, "<use xlink:href=\"#s{id}\"{}/>", TransformAttribute(place))
}

fn write_shape(shape: &Shape, out: &mut String) -> fmt::Result {
    write!(out, "<path d=\"{}\"", Data(&shape.path.unpacked()))?;
    match shape.fill {
        Some(color) => write!(out, " fill=\"{color}\"")?,
        None => out.push_str(" fill=\"none\""),
    }
    if shape.even_odd {
        out.push_str(" fill-rule=\"evenodd\"");
    }
    if let Some(pen) = &shape.stroke {
        write_pen(pen, out)?;
    }
    out.write_str("/>\n")
}

fn write_pen(pen: &Pen, out: &mut String) -> fmt::Result {
    write!(out, " stroke=\"{}\" stroke-width=\"{}\"", pen.color, Short(pen.width))?;
    out.push_str(match pen.cap {
        Cap::Butt => "",
        Cap::Round => " stroke-linecap=\"round\" stroke-linejoin=\"round\"",
        Cap::Square => " stroke-linecap=\"square\"",
    });
    if !pen.dash.is_empty() {
        let lengths: Vec<String> = pen.dash.iter().map(|&length| Short(length).to_string()).collect();
        write!(out, " stroke-dasharray=\"{}\"", lengths.join(" "))?;
    }
    Ok(())
}

fn write_run(place: Affine, run: &Run, out: &mut String) -> fmt::Result {
    write!(out, "<g{}><path d=\"{}\" fill=\"{}\"", TransformAttribute(place), Data(&run.outline()), run.color)?;
    if let Some((color, reach)) = run.halo {
        write_pen(&Pen::new(color, 2.0 * reach.0).round(), out)?;
        out.push_str(" paint-order=\"stroke\"");
    }
    let (size, width, text) = (Short(run.size.0), Short(run.width.max(0.0)), escape(&run.text));
    writeln!(out, "/><text font-size=\"{size}\" textLength=\"{width}\" fill-opacity=\"0\">{text}</text></g>")
}

/// A number to four decimal places, without trailing zeros.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A map has half a million of these, and whole numbers are much the quicker to write.
        let units = if self.0.is_finite() { (self.0 * 1e4).round() as i64 } else { 0 };
        let (mut fraction, mut places) = (units.unsigned_abs() % 10_000, 4);
        while places > 0 && fraction % 10 == 0 {
            (fraction, places) = (fraction / 10, places - 1);
        }
        write!(f, "{}{}", if units < 0 { "-" } else { "" }, units.unsigned_abs() / 10_000)?;
        if places > 0 { write!(f, ".{fraction:0places$}") } else { Ok(()) }
    }
}

/// A `transform` attribute, or nothing for the identity.
struct TransformAttribute(Affine);

impl Display for TransformAttribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, x, y] = self.0.as_coeffs();
        let (linear, x, y) = ([a, b, c, d].map(|factor| factor as f32 + 0.0), Short(x), Short(y));
        match linear {
            _ if self.0 == Affine::IDENTITY => Ok(()),
            [1.0, 0.0, 0.0, 1.0] => write!(f, " transform=\"translate({x} {y})\""),
            [a, b, c, d] => write!(f, " transform=\"matrix({a} {b} {c} {d} {x} {y})\""),
        }
    }
}

/// The value of a `d` attribute.
struct Data<'a>(&'a BezPath);

impl Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut step = |command: char, points: &[Point]| {
            f.write_char(command)?;
            points.iter().enumerate().try_for_each(|(index, point)| {
                write!(f, "{}{} {}", if index == 0 { "" } else { " " }, Short(point.x), Short(point.y))
            })
        };
        self.0.iter().try_for_each(|element| match element {
            PathEl::MoveTo(to) => step('M', &[to]),
            PathEl::LineTo(to) => step('L', &[to]),
            PathEl::QuadTo(control, to) => step('Q', &[control, to]),
            PathEl::CurveTo(first, second, to) => step('C', &[first, second, to]),
            PathEl::ClosePath => step('Z', &[]),
        })
    }
}
