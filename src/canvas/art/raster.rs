//! PNG and JPEG files: their size, checked before anything is decoded.

use std::io::Cursor;
use std::sync::Arc;

use kurbo::{Affine, Rect};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::exif;
use super::picture::ArtFault;
use crate::base::{Mm, limits};
use crate::canvas::{Frame, Image, ImageFormat, Item};

/// The resolution that gives a picture its own size.
const DPI: f64 = 300.0;
const SAVE_AGAIN: &str = "open it in an image editor and save it again as PNG or JPEG";

/// The picture in `bytes`, and the turn that stands it upright; `None` if they are in no raster format.
pub(super) fn image(name: &str, bytes: &Arc<[u8]>) -> Result<Option<(Image, Affine)>, ArtFault> {
    let other = |format: &str| Err((format!("is a {format} file, which cannot be printed"), SAVE_AGAIN));
    let (format, pixels) = match &bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => (ImageFormat::Png, png_size(bytes)?),
        [0xff, 0xd8, ..] => (ImageFormat::Jpeg, jpeg_size(bytes)?),
        [b'G', b'I', b'F', b'8', ..] => return other("GIF"),
        [b'R', b'I', b'F', b'F', ..] => return other("WebP"),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => return other("TIFF"),
        [b'B', b'M', ..] => return other("BMP"),
        [b'%', b'P', b'D', b'F', ..] => return other("PDF"),
        _ => return Ok(None),
    };
    let (bytes, upright) = match exif::split(bytes).filter(|_| format == ImageFormat::Jpeg) {
        Some((bare, data)) => (bare.into(), exif::orientation(data)),
        None => (Arc::clone(bytes), Affine::IDENTITY),
    };
    Ok(Some((Image { name: name.to_owned(), format, pixels, bytes }, upright)))
}

/// A frame that holds one picture, turned `upright`.
pub(super) fn frame(image: Image, upright: Affine) -> Frame {
    let stored = Rect::new(0.0, 0.0, image.pixels.0.into(), image.pixels.1.into());
    let size = upright.transform_rect_bbox(stored).size();
    let [width, height] = [size.width, size.height].map(|pixels| pixels * Mm::INCH.0 / DPI);
    let mut frame = Frame::new((width, height));
    frame.items.push(Item::Image(Affine::scale_non_uniform(width, height) * upright, Arc::new(image)));
    frame
}

fn png_size(bytes: &[u8]) -> Result<(u32, u32), ArtFault> {
    let damaged = |error: png::DecodingError| (format!("is a damaged PNG file ({error})"), SAVE_AGAIN);
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let pixels = within_limit(decoder.read_header_info().map_err(damaged)?.size())?;
    // A file that was cut short has a sound header: only reading on finds it out.
    decoder.read_info().and_then(|mut reader| reader.finish()).map_err(damaged)?;
    Ok(pixels)
}

fn jpeg_size(bytes: &[u8]) -> Result<(u32, u32), ArtFault> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let info = decoder.decode_headers().ok().and_then(|()| decoder.info());
    let info = info.ok_or_else(|| ("is a damaged JPEG file".to_owned(), SAVE_AGAIN))?;
    within_limit((info.width.into(), info.height.into()))
}

pub(super) fn within_limit((width, height): (u32, u32)) -> Result<(u32, u32), ArtFault> {
    if !(1..=limits::PICTURE_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        let most = limits::PICTURE_PIXELS / 1_000_000;
        let message = format!("is {width} × {height} pixels, and the most is {most} million in all");
        return Err((message, "scale it down: 300 pixels to the printed inch are enough"));
    }
    Ok((width, height))
}
