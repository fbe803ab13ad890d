//! Fonts cut down to the glyphs that a document uses, with the text that each glyph stands for.

use std::collections::HashMap;
use std::fmt::Write;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use super::stream::compressed;
use crate::base::Diagnostic;
use crate::canvas::{FontFace, Run};

/// The glyphs of one face, numbered afresh from 1 in the order met.
pub struct Subset<'a> {
    face: &'a FontFace,
    font: Option<FontRef<'a>>,
    codes: HashMap<u16, u16>,
    /// By code; the first is the missing glyph.
    glyphs: Vec<SubsetGlyph<'a>>,
}

/// One glyph of a subset.
pub struct SubsetGlyph<'a> {
    id: u16,
    /// In thousandths of an em.
    pub width: f32,
    /// What a reader takes it for. Where a glyph serves several texts, the plainest.
    pub text: &'a str,
}

/// The text of each glyph of a run. Where several glyphs make one character, the first has it.
pub fn texts(run: &Run) -> impl Iterator<Item = &str> {
    run.glyphs.iter().enumerate().map(|(index, glyph)| {
        let repeats = index > 0 && run.glyphs[index - 1].text == glyph.text;
        if repeats { "" } else { run.text.get(glyph.text.clone()).unwrap_or("") }
    })
}

impl<'a> Subset<'a> {
    pub fn new(face: &'a FontFace) -> Self {
        let font = FontRef::from_index(&face.data, 0).ok();
        let mut subset = Self { face, font, codes: HashMap::new(), glyphs: Vec::new() };
        subset.enter(0);
        subset
    }

    /// Notes the glyphs of a run.
    pub fn add(&mut self, run: &'a Run) {
        for (glyph, text) in run.glyphs.iter().zip(texts(run)) {
            let code = self.codes.get(&glyph.id).copied().unwrap_or_else(|| self.enter(glyph.id));
            let known = &mut self.glyphs[usize::from(code)].text;
            if known.is_empty() || (!text.is_empty() && text.len() < known.len()) {
                *known = text;
            }
        }
    }

    fn enter(&mut self, id: u16) -> u16 {
        let metrics = self.font.as_ref().map(|font| font.glyph_metrics(Size::new(1000.0), LocationRef::default()));
        let width = metrics.and_then(|metrics| metrics.advance_width(GlyphId::new(id.into()))).unwrap_or(0.0);
        let code = self.glyphs.len() as u16;
        self.codes.insert(id, code);
        self.glyphs.push(SubsetGlyph { id, width: (width * 10.0).round() / 10.0, text: "" });
        code
    }

    /// The code and the entry of a glyph that has been noted.
    pub fn glyph(&self, id: u16) -> (u16, &SubsetGlyph<'a>) {
        let code = self.codes[&id];
        (code, &self.glyphs[usize::from(code)])
    }

    /// Adds the font to a document.
    pub fn embed(&self, pdf: &mut lopdf::Document) -> Result<ObjectId, Diagnostic> {
        let refused = || {
            Diagnostic::usage(format!("the font `{}` cannot be embedded in a PDF", self.face.name))
                .with_hint("use a static TrueType or OpenType file, or build with `--outlines`")
        };
        let ids: Vec<u16> = self.glyphs.iter().map(|glyph| glyph.id).collect();
        let cut = subsetter::subset(&self.face.data, 0, &GlyphRemapper::new_from_glyphs(&ids));
        let (cut, font) = cut.ok().zip(self.font.as_ref()).ok_or_else(refused)?;
        let name = Object::Name(self.name(&cut).into_bytes());
        let mut descriptor = descriptor(font, name.clone());
        let mut descendant = dictionary! {
            "Type" => "Font",
            "BaseFont" => name.clone(),
            "CIDSystemInfo" => dictionary! {
                "Registry" => Object::string_literal("Adobe"),
                "Ordering" => Object::string_literal("Identity"),
                "Supplement" => 0,
            },
            "W" => vec![0.into(), Object::Array(self.glyphs.iter().map(|glyph| glyph.width.into()).collect())],
        };
        // A bare CFF table, since PDF before 1.6 cannot hold one inside an OpenType file.
        if let Some(cff) = FontRef::new(&cut).map_err(|_| refused())?.data_for_tag(Tag::new(b"CFF ")) {
            let file = compressed(dictionary! { "Subtype" => "CIDFontType0C" }, cff.as_bytes());
            descriptor.set("FontFile3", pdf.add_object(file));
            descendant.set("Subtype", "CIDFontType0");
        } else {
            descriptor
                .set("FontFile2", pdf.add_object(compressed(dictionary! { "Length1" => cut.len() as i64 }, &cut)));
            descendant.set("Subtype", "CIDFontType2");
            descendant.set("CIDToGIDMap", "Identity");
        }
        descendant.set("FontDescriptor", pdf.add_object(descriptor));
        let font = dictionary! {
            "Type" => "Font",
            "Subtype" => "Type0",
            "BaseFont" => name,
            "Encoding" => "Identity-H",
            "DescendantFonts" => vec![pdf.add_object(descendant).into()],
            "ToUnicode" => pdf.add_object(compressed(Dictionary::new(), self.to_unicode().as_bytes())),
        };
        Ok(pdf.add_object(font))
    }

    /// The face's name after the six letters that tell one subset from another.
    fn name(&self, file: &[u8]) -> String {
        let mut crc = flate2::Crc::new();
        crc.update(file);
        let letters = (0..6).map(|place| char::from(b'A' + (crc.sum() / 26_u32.pow(place) % 26) as u8));
        letters.chain(['+']).chain(self.face.name.chars().take(100)).collect()
    }

    fn to_unicode(&self) -> String {
        let mut map = String::from(
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
             /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
             /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
             1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n",
        );
        let known: Vec<_> = self.glyphs.iter().enumerate().filter(|(_, glyph)| !glyph.text.is_empty()).collect();
        for chunk in known.chunks(100) {
            let _ = writeln!(map, "{} beginbfchar", chunk.len());
            for (code, glyph) in chunk {
                let units: String = glyph.text.encode_utf16().take(64).map(|unit| format!("{unit:04X}")).collect();
                let _ = writeln!(map, "<{code:04X}> <{units}>");
            }
            map.push_str("endbfchar\n");
        }
        map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
    }
}

fn descriptor(font: &FontRef<'_>, name: Object) -> Dictionary {
    /// The flag of a font whose glyphs are not found by their standard names.
    const SYMBOLIC: i64 = 4;
    let metrics = font.metrics(Size::new(1000.0), LocationRef::default());
    let bounds = metrics.bounds.map_or([0.0; 4], |bounds| [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]);
    dictionary! {
        "Type" => "FontDescriptor",
        "FontName" => name,
        "Flags" => SYMBOLIC,
        "FontBBox" => bounds.map(Object::from).to_vec(),
        "ItalicAngle" => metrics.italic_angle,
        "Ascent" => metrics.ascent,
        "Descent" => metrics.descent,
        "CapHeight" => metrics.cap_height.unwrap_or(metrics.ascent),
        "StemV" => 80,
    }
}
