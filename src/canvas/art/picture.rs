//! A picture that has been read, and its recolouring.

use std::sync::Arc;

use kurbo::Affine;

use crate::base::Color;
use crate::canvas::{Frame, Item};

/// A picture, and what its author should know about how it was read.
#[derive(Clone, Debug)]
pub struct Art {
    /// The picture. What its file paints with `currentColor` is [`Art::CURRENT`].
    pub frame: Frame,
    /// What was left out or turned into pixels, each with a hint.
    pub notes: Vec<ArtFault>,
}

/// Something wrong with a picture, in words that follow its name, and how to mend it.
pub type ArtFault = (String, &'static str);

/// How to mend a picture with a wild number in it.
pub const STRAY_POINT: &str = "look for a stray point or a mistyped number, or save the picture as PNG";

/// Gives the file that an SVG links to, or says why it cannot.
pub type Linked<'a> = &'a (dyn Fn(&str) -> Result<Arc<[u8]>, String> + Sync);

impl Art {
    /// Stands for `currentColor` until the picture is recoloured.
    pub const CURRENT: Color = Color::rgb(1, 2, 3);

    /// The picture with each colour passed through `recolor`, and no line finer than `finest`.
    pub fn painted(&self, recolor: &dyn Fn(Color) -> Color, finest: f64) -> Frame {
        let mut frame = self.frame.clone();
        repaint(&mut frame.items, recolor, finest);
        frame
    }
}

fn repaint(items: &mut [Item], recolor: &dyn Fn(Color) -> Color, finest: f64) {
    for item in items {
        match item {
            Item::Shape(shape) => {
                shape.fill = shape.fill.map(recolor);
                if let Some(pen) = &mut shape.stroke {
                    pen.color = recolor(pen.color);
                    pen.width = pen.width.max(finest);
                }
            }
            Item::Group(group) => repaint(&mut group.items, recolor, finest / scale(group.transform)),
            _ => {}
        }
    }
}

/// How much a transform enlarges, on average. One that squashes flat counts for more, or its lines would be made huge.
fn scale(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    transform.determinant().abs().sqrt().max(a.hypot(b).max(c.hypot(d)) / 10.0).max(f64::MIN_POSITIVE)
}
