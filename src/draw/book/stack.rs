//! Puts frames under and beside one another.

use kurbo::Size;

use crate::canvas::Frame;

/// Adds `part` at the foot of `frame`, `gap` below what is there, and makes the frame taller.
pub fn append(frame: &mut Frame, x: f64, gap: f64, part: Frame) {
    let top = frame.size.height + gap;
    frame.size.height = top + part.size.height;
    frame.place((x, top), part);
}

/// Between pictures side by side.
pub const GAP: f64 = 1.3;

/// A picture in the middle of a strip `width` wide.
pub fn centred(picture: Frame, width: f64) -> Frame {
    let mut frame = Frame::new((width, 0.0));
    append(&mut frame, (width - picture.size.width) / 2.0, 0.0, picture);
    frame
}

/// Frames side by side, hanging from one line.
pub fn beside(frames: Vec<Frame>, gap: f64) -> Frame {
    let mut row = Frame::new((-gap, 0.0));
    for frame in frames {
        let x = row.size.width + gap;
        row.size = Size::new(x + frame.size.width, row.size.height.max(frame.size.height));
        row.place((x, 0.0), frame);
    }
    row
}
