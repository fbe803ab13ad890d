//! Stand-in art, and PDFs rendered by hayro, which shares no code with ours.

use std::collections::HashMap;
use std::sync::Arc;

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use kurbo::{Point, Rect, Size, Vec2};

use super::{Document, DrawnPiece, Imposer, PieceFace};
use crate::base::{Color, Mm};
use crate::canvas::{Fonts, Frame};
use crate::export::pdf;
use crate::model::{Profile, Scenario};
use crate::parts::CounterShape;

/// What an [`Imposer`] borrows.
pub struct Shop {
    pub profile: Profile,
    pub fonts: Fonts,
    scenario: Scenario,
}

impl Shop {
    pub fn new(profile: &str) -> Self {
        Self {
            profile: Profile::sample(profile),
            fonts: Fonts::bundled(None),
            scenario: Scenario::sample("alder-ford@1"),
        }
    }

    pub fn imposer(&self) -> Imposer<'_> {
        Imposer { profile: &self.profile, fonts: &self.fonts, words: &self.scenario.words, title: "Test" }
    }
}

/// The colour of the spot on the front or the back of piece `index`.
pub fn spot(index: usize, back: bool) -> Color {
    Color::rgb(index as u8, 200 + (index / 256) as u8, if back { 90 } else { 30 })
}

/// A piece on a `ground` of its own, with a spot 2 mm square whose middle is [`SPOT`] from its top left corner.
pub fn piece(index: usize, size: impl Into<Size>, ground: u8) -> DrawnPiece {
    let (size, background) = (size.into(), Color::rgb(250, 40, ground));
    let face = |back: bool| {
        let mut frame = Frame::new(size);
        frame.fill(size.to_rect().inflate(4.0, 4.0), background);
        frame.fill(Rect::from_center_size(SPOT.to_point(), (2.0, 2.0)), spot(index, back));
        PieceFace { frame: Arc::new(frame), background }
    };
    DrawnPiece {
        id: format!("p{index}"),
        count: 1,
        shape: CounterShape::Square,
        front: face(false),
        back: Some(face(true)),
    }
}

pub const SPOT: Vec2 = Vec2::new(4.0, 3.0);

/// A rendered page.
pub struct RenderedPage {
    pub size: Size,
    pub width: usize,
    /// Pixels to the millimetre.
    pub scale: f64,
    pub pixels: Vec<[u8; 3]>,
}

impl RenderedPage {
    /// Every page of a document, written as a PDF and read back.
    pub fn of(document: &Document, scale: f64) -> Vec<Self> {
        Self::read(pdf::bytes(document, &pdf::Setup::titled("Test")).unwrap(), scale)
    }

    pub fn read(file: Vec<u8>, scale: f64) -> Vec<Self> {
        let (pdf, point) = (Pdf::new(file).unwrap(), Mm::pt(1.0).0);
        let factor = (scale * point) as f32;
        let settings = hayro::PixmapSettings { x_scale: factor, y_scale: factor, bg_color: WHITE };
        let cache = hayro::RenderCache::new();
        let pages = pdf.pages().iter().map(|page| {
            let pixmap = hayro::render(page, &cache, &Default::default(), &Default::default(), &settings);
            let (width, height) = page.render_dimensions();
            Self {
                size: Size::new(width.into(), height.into()) * point,
                width: pixmap.width().into(),
                scale,
                pixels: pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect(),
            }
        });
        pages.collect()
    }

    pub fn at(&self, point: impl Into<Point>) -> [u8; 3] {
        let point = point.into();
        self.pixels[(point.y * self.scale) as usize * self.width + (point.x * self.scale) as usize]
    }

    /// The box round the pixels of each colour but white.
    pub fn patches(&self) -> HashMap<[u8; 3], Rect> {
        let mut patches: HashMap<[u8; 3], Rect> = HashMap::new();
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a[0] == b[0] && a[1] == b[1] && a[2] == b[2]) {
                let area = Rect::new(x as f64, y as f64, (x + run.len()) as f64, y as f64 + 1.0);
                // A shorter run is only the blend at some edge.
                if run.len() > 3 && run[0] != [255; 3] {
                    let area = area.scale_from_origin(1.0 / self.scale);
                    patches.entry(run[0]).and_modify(|patch| *patch = patch.union(area)).or_insert(area);
                }
                x += run.len();
            }
        }
        patches
    }
}
