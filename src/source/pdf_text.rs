//! The text of a PDF, as its fonts' own ToUnicode tables give it.

use std::collections::BTreeMap;
use std::path::Path;

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Encoding, Object};

use crate::base::{Diagnostic, Span, limits};

/// How deep forms may lie within forms.
const DEPTH: u32 = 4;

/// Every piece of text in the order drawn, with a space after each.
pub fn pdf_text(path: &Path) -> Result<String, Diagnostic> {
    let bytes = super::read_named(path)?;
    read(&bytes).map_err(|error| {
        Diagnostic::error(&Span::whole(path.display().to_string()), format!("this PDF cannot be read: {error}"))
            .with_hint("build the kit again")
    })
}

fn read(bytes: &[u8]) -> lopdf::Result<String> {
    let document = Document::load_mem(bytes)?;
    let mut reader =
        PdfTextReader { document: &document, encodings: BTreeMap::new(), forms: BTreeMap::new(), text: String::new() };
    for page in document.page_iter() {
        let (own, inherited) = document.get_page_resources(page)?;
        let resources = own.or_else(|| document.get_dictionary(*inherited.first()?).ok());
        reader.read(&document.get_page_content_with_limit(page, limits::FILE_BYTES)?, resources, 0)?;
    }
    Ok(reader.text)
}

struct PdfTextReader<'a> {
    document: &'a Document,
    /// By the address of a font's dictionary.
    encodings: BTreeMap<*const Dictionary, Encoding<'a>>,
    /// The text of each form that has been read, by the address of its dictionary.
    forms: BTreeMap<*const Dictionary, String>,
    text: String,
}

impl<'a> PdfTextReader<'a> {
    fn read(&mut self, content: &[u8], resources: Option<&'a Dictionary>, depth: u32) -> lopdf::Result<()> {
        let document = self.document;
        let resource = |kind: &[u8], name: Option<&Object>| {
            resources?.get_deref(kind, document).ok()?.as_dict().ok()?.get_deref(name?.as_name().ok()?, document).ok()
        };
        let mut font: Option<&Dictionary> = None;
        for operation in Content::decode(content)?.operations {
            let first = operation.operands.first();
            match operation.operator.as_str() {
                "Tf" => font = resource(b"Font", first).and_then(|font| font.as_dict().ok()),
                "Tj" | "TJ" => font.map_or(Ok(()), |font| self.show(font, &operation.operands))?,
                "ET" => self.text.push(' '),
                "Do" if depth < DEPTH && self.text.len() < limits::FILE_BYTES => {
                    let Some(form) = resource(b"XObject", first).and_then(|form| form.as_stream().ok()) else {
                        continue;
                    };
                    if let Some(text) = self.forms.get(&std::ptr::from_ref(&form.dict)) {
                        self.text += text;
                    } else if form.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Form") {
                        let own = form.dict.get_deref(b"Resources", document).and_then(Object::as_dict).ok();
                        let start = self.text.len();
                        self.read(
                            &form.get_plain_content_with_limit(limits::FILE_BYTES)?,
                            own.or(resources),
                            depth + 1,
                        )?;
                        self.forms.insert(&form.dict, self.text[start..].to_owned());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn show(&mut self, font: &'a Dictionary, operands: &[Object]) -> lopdf::Result<()> {
        let key = std::ptr::from_ref(font);
        if let std::collections::btree_map::Entry::Vacant(place) = self.encodings.entry(key) {
            place.insert(font.get_font_encoding(self.document)?);
        }
        for operand in operands {
            match operand {
                Object::String(bytes, _) => self.text += &self.encodings[&key].bytes_to_string(bytes)?,
                Object::Array(parts) => self.show(font, parts)?,
                _ => {}
            }
        }
        Ok(())
    }
}
