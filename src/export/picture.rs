//! The pixels of an author's PNG or JPEG.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::Diagnostic;
use crate::canvas::{Image, ImageFormat};

/// A decoded picture.
pub struct DecodedImage {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and unmultiplied alpha, row by row from the top.
    pub rgba: Vec<u8>,
}

/// Decodes a picture.
pub fn decode(image: &Image) -> Result<DecodedImage, Diagnostic> {
    let pixels = match image.format {
        ImageFormat::Png => from_png(&image.bytes),
        ImageFormat::Jpeg => from_jpeg(&image.bytes),
    };
    pixels.filter(|pixels| pixels.rgba.len() == pixels.width as usize * pixels.height as usize * 4).ok_or_else(|| {
        Diagnostic::usage(format!("the picture `{}` is damaged", image.name))
            .with_hint("open it in an image editor and save it again as PNG or JPEG")
    })
}

fn from_png(bytes: &[u8]) -> Option<DecodedImage> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().ok()?;
    let mut data = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut data).ok()?;
    data.truncate(frame.buffer_size());
    Some(DecodedImage { width: frame.width, height: frame.height, rgba: widen(data, frame.color_type.samples()) })
}

fn from_jpeg(bytes: &[u8]) -> Option<DecodedImage> {
    let side = usize::from(u16::MAX);
    let options =
        DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB).set_max_width(side).set_max_height(side);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    let data = decoder.decode().ok()?;
    let (width, height) = decoder.dimensions()?;
    let channels = data.len().checked_div(width * height)?;
    Some(DecodedImage { width: width as u32, height: height as u32, rgba: widen(data, channels) })
}

fn widen(data: Vec<u8>, channels: usize) -> Vec<u8> {
    match channels {
        1 => data.iter().flat_map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => data.chunks_exact(2).flat_map(|pixel| [pixel[0], pixel[0], pixel[0], pixel[1]]).collect(),
        3 => data.chunks_exact(3).flat_map(|pixel| [pixel[0], pixel[1], pixel[2], 255]).collect(),
        _ => data,
    }
}
