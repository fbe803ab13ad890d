//! A frame as a PNG.
//!
//! The frame goes straight to tiny-skia, resvg's rasteriser, in strips that are streamed to the
//! encoder: memory does not grow with the picture's height, and a symbol is prepared only once.

mod scene;

use std::io::Write;

use tiny_skia::{Pixmap, Transform};

use crate::base::{Color, Diagnostic, Mm, limits, parallel};
use crate::canvas::Frame;
use scene::RasterScene;

/// The most pixels in one strip.
const STRIP_PIXELS: u32 = 2 << 20;
/// The most strips held at once.
const STRIPS_AT_ONCE: usize = 4;

/// How a frame becomes pixels.
#[derive(Clone, Copy, Debug)]
pub struct Raster {
    /// Pixels to the inch.
    pub dpi: f64,
    /// What lies behind the frame; `None` leaves it transparent.
    pub background: Option<Color>,
    /// Whether to compress quickly, for a picture that is only glanced at.
    pub quick: bool,
}

impl Raster {
    /// On white paper at `dpi`.
    pub fn at(dpi: f64) -> Self {
        Self { dpi, background: Some(Color::WHITE), quick: false }
    }

    /// On white paper, with `pixels` along the frame's longer side, compressed quickly.
    pub fn preview(frame: &Frame, pixels: u32) -> Self {
        Self { quick: true, ..Self::at(f64::from(pixels) * Mm::INCH.0 / frame.size.max_side().max(1.0)) }
    }

    /// The width and height of the frame's picture.
    pub fn pixels(&self, frame: &Frame) -> (u32, u32) {
        let count = |length: f64| ((length * self.dpi / Mm::INCH.0).round() as u32).max(1);
        (count(frame.size.width), count(frame.size.height))
    }
}

/// The frame as a PNG file.
pub fn bytes(frame: &Frame, raster: Raster) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    write(frame, raster, &mut bytes)?;
    Ok(bytes)
}

/// Streams the frame to `out` as a PNG file.
pub fn write(frame: &Frame, raster: Raster, out: impl Write) -> Result<(), Diagnostic> {
    let (width, height) = raster.pixels(frame);
    if width.max(height) > limits::PNG_SIDE {
        let hint = format!("lower the resolution until no side passes {} pixels", limits::PNG_SIDE);
        return Err(Diagnostic::usage(format!("a picture of {width} × {height} pixels is too large")).with_hint(hint));
    }
    let window = Window { corner: (0, 0), size: (width, height) };
    encode(&RasterScene::new(frame)?, raster, window, STRIP_PIXELS / width, out).map_err(unwritten)
}

/// Some of a picture's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// Its top left pixel.
    pub corner: (u32, u32),
    /// Its width and height, neither of which is 0.
    pub size: (u32, u32),
}

/// A frame that is ready to be looked at again and again, through any window and at any resolution.
pub struct Viewer(RasterScene);

impl Viewer {
    pub fn new(frame: &Frame) -> Result<Self, Diagnostic> {
        RasterScene::new(frame).map(Self)
    }

    /// What shows through `window` at `dpi`, as a PNG file, made as quickly as it can be.
    pub fn bytes(&self, dpi: f64, window: Window) -> Result<Vec<u8>, Diagnostic> {
        let ((width, height), mut bytes) = (window.size, Vec::new());
        let rows = height.div_ceil(STRIPS_AT_ONCE as u32).min(STRIP_PIXELS / width);
        encode(&self.0, Raster { quick: true, ..Raster::at(dpi) }, window, rows, &mut bytes).map_err(unwritten)?;
        Ok(bytes)
    }
}

fn unwritten(error: png::EncodingError) -> Diagnostic {
    Diagnostic::usage(format!("a picture could not be written: {error}"))
}

/// Draws `window` in strips of `rows`.
fn encode(
    scene: &RasterScene,
    raster: Raster,
    window: Window,
    rows: u32,
    out: impl Write,
) -> Result<(), png::EncodingError> {
    let Window { corner: (left, first), size: (width, height) } = window;
    let per_metre = (raster.dpi * 1000.0 / Mm::INCH.0).round() as u32;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(if raster.background.is_some() { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_deflate_compression(if raster.quick {
        png::DeflateCompression::FdeflateUltraFast
    } else {
        png::DeflateCompression::Level(2)
    });
    encoder.set_filter(png::Filter::Up);
    encoder.set_source_srgb(png::SrgbRenderingIntent::RelativeColorimetric);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let tops: Vec<u32> = (0..height).step_by(rows as usize).collect();
    for tops in tops.chunks(STRIPS_AT_ONCE) {
        let draw = |&top: &u32| {
            strip(scene, raster, Window { corner: (left, first + top), size: (width, rows.min(height - top)) })
        };
        parallel::map_items(tops, draw).iter().try_for_each(|strip| stream.write_all(strip))?;
    }
    stream.finish()?;
    writer.finish()
}

/// The samples of a window.
fn strip(scene: &RasterScene, raster: Raster, window: Window) -> Vec<u8> {
    let Window { corner: (left, top), size: (width, height) } = window;
    let mut pixmap = Pixmap::new(width, height).expect("a strip is neither empty nor huge");
    if let Some(color) = raster.background {
        pixmap.fill(scene::color(color));
    }
    let scale = (raster.dpi / Mm::INCH.0) as f32;
    scene.draw(&mut pixmap, Transform::from_row(scale, 0.0, 0.0, scale, -(left as f32), -(top as f32)));
    if raster.background.is_none() {
        return pixmap.take_demultiplied();
    }
    let mut samples = pixmap.take();
    let (pixels, count) = (samples.as_mut_slice(), (width * height) as usize);
    let mut index = 0;
    while index < count {
        pixels[3 * index] = pixels[4 * index];
        pixels[3 * index + 1] = pixels[4 * index + 1];
        pixels[3 * index + 2] = pixels[4 * index + 2];
        index += 1;
    }
    samples.truncate(3 * count);
    samples
}
