//! One font file: its glyphs' outlines, and text shaped in it.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use harfrust::font::Blob;
use harfrust::{
    Buffer, BufferFlags, Direction, Feature, Font, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
};
use kurbo::{BezPath, Point, Rect, Shape};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// One font file.
pub struct FontFace {
    /// Its PostScript name, which no other face in a kit has.
    pub name: String,
    /// The whole file, of which it is the first font. It derefs to bytes, and a clone shares them.
    pub data: Blob,
    /// The height of a capital letter, in ems.
    pub(super) cap_height: f64,
    font: Font,
    plans: Mutex<Vec<(PlanKey, Arc<ShapePlan>)>>,
    outlines: Mutex<HashMap<u16, Arc<GlyphOutline>>>,
}

type PlanKey = (Option<Script>, Option<Language>, Features);

/// The choices that change which glyphs stand for a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Features {
    pub ligatures: bool,
    pub small_caps: bool,
    pub leftward: bool,
}

/// A glyph's shape in ems, with y running down from the baseline.
#[derive(Debug, Default)]
pub(super) struct GlyphOutline {
    pub path: BezPath,
    pub ink: Option<Rect>,
}

impl FontFace {
    /// Reads a TrueType or OpenType file, or the first font of a collection. The error says what is wrong with it.
    pub fn read(data: impl Into<Blob>) -> Result<Self, &'static str> {
        const NOT_A_FONT: &str = "it is not a TrueType or OpenType font";
        let data: Blob = data.into();
        if data.starts_with(b"wOF") {
            return Err("it is a WOFF file, which is packed for the web");
        }
        let file = FontRef::from_index(&data, 0).map_err(|_| NOT_A_FONT)?;
        let font = Font::new(data.clone(), 0).ok_or(NOT_A_FONT)?;
        let has = |table: &[u8; 4]| file.table_data(Tag::new(table)).is_some();
        if !(has(b"glyf") && has(b"loca") || has(b"CFF ")) {
            return Err("it has no TrueType or static CFF outlines");
        }
        if font.units_per_em() < 16 || !file.charmap().has_map() || !has(b"hmtx") {
            return Err("its tables are missing or damaged");
        }
        // The licence bits of the OS/2 table: 2 alone means that the font must not be embedded.
        if file.os2().is_ok_and(|table| table.fs_type() & 0xf == 2) {
            return Err("its licence forbids embedding it");
        }
        let name = file.localized_strings(skrifa::string::StringId::POSTSCRIPT_NAME).english_or_first();
        let plain = |c: &char| c.is_ascii_alphanumeric() || *c == '-';
        let name: String = name.iter().flat_map(|name| name.chars()).filter(plain).take(60).collect();
        let cap_height = file.metrics(Size::new(1.0), LocationRef::default()).cap_height.filter(|&height| height > 0.3);
        Ok(Self {
            name: if name.is_empty() { "Font".to_owned() } else { name },
            cap_height: cap_height.map_or(0.7, f64::from),
            font,
            plans: Mutex::default(),
            outlines: Mutex::default(),
            data,
        })
    }

    /// Whether it has a glyph for `c`.
    pub(super) fn has(&self, c: char) -> bool {
        self.font.charmap().map_unicode(c).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// The glyphs of `text` from left to right, measured in ems, and how far the pen moves.
    pub(super) fn shape(&self, text: &str, language: Option<&Language>, features: Features) -> (Vec<Glyph>, f64) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.guess_segment_properties();
        buffer.set_direction(if features.leftward { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.set_language(language.cloned());
        let switches = [
            Feature::new(Tag::new(b"liga"), features.ligatures.into(), ..),
            Feature::new(Tag::new(b"smcp"), features.small_caps.into(), ..),
        ];
        let plan = self.plan(&buffer, features, &switches);
        let options = ShapeOptions::new().plan(Some(&plan)).features(&switches);
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).is_err() {
            return (Vec::new(), 0.0);
        }
        let mut starts: Vec<usize> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        starts.sort_unstable();
        let cluster = |start: usize| -> Range<usize> {
            start..starts.get(starts.partition_point(|&other| other <= start)).copied().unwrap_or(text.len())
        };
        let em = |units: i32| f64::from(units) / f64::from(self.font.units_per_em());
        let (mut glyphs, mut pen, mut last) = (Vec::with_capacity(buffer.len()), 0.0, None);
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let bytes = cluster(info.cluster as usize);
            // The first glyph of a cluster stands for all its text, and the others for none.
            let text = if last.replace(info.cluster) == Some(info.cluster) { bytes.end..bytes.end } else { bytes };
            glyphs.push(Glyph { id: info.glyph_id as u16, x: pen + em(place.x_offset), y: em(-place.y_offset), text });
            pen += em(place.x_advance);
        }
        (glyphs, pen)
    }

    fn plan(&self, buffer: &Buffer, features: Features, switches: &[Feature]) -> Arc<ShapePlan> {
        let key = (buffer.script(), buffer.language().cloned(), features);
        let mut plans = lock(&self.plans);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| *known == key) {
            return Arc::clone(plan);
        }
        let plan = Arc::new(ShapePlan::new(&self.font, buffer.direction(), key.0, key.1.as_ref(), switches));
        plans.push((key, Arc::clone(&plan)));
        plan
    }

    /// The shape of a glyph; empty if the font's data for it is damaged.
    pub(super) fn outline(&self, glyph: u16) -> Arc<GlyphOutline> {
        Arc::clone(lock(&self.outlines).entry(glyph).or_insert_with(|| Arc::new(self.trace(glyph).unwrap_or_default())))
    }

    fn trace(&self, glyph: u16) -> Option<GlyphOutline> {
        let file = FontRef::from_index(&self.data, 0).ok()?;
        let mut tracer = Tracer { path: BezPath::new(), units: f64::from(self.font.units_per_em()) };
        let outline = file.outline_glyphs().get(GlyphId::from(glyph))?;
        outline.draw((Size::unscaled(), LocationRef::default()), &mut tracer).ok()?;
        Some(GlyphOutline { ink: (!tracer.path.is_empty()).then(|| tracer.path.bounding_box()), path: tracer.path })
    }
}

impl fmt::Debug for FontFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A cache stays sound if a thread panics while holding it.
pub(super) fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Tracer {
    path: BezPath,
    units: f64,
}

impl Tracer {
    fn at(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(x) / self.units, f64::from(-y) / self.units)
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(ax, ay), self.at(bx, by), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

/// One glyph of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// Its number in the whole font.
    pub id: u16,
    /// Its origin, right of the run's start.
    pub x: f64,
    /// Its origin, below the baseline.
    pub y: f64,
    /// The bytes of its run's text that it stands for.
    pub text: Range<usize>,
}
