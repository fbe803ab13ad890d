//! Sheets as a PDF.
//!
//! printpdf writes the content of every page and form, taking paths ready spelt. The file round that content is assembled in
//! lopdf, since printpdf's own has no forms, bleed boxes, spot colours, subset fonts or nested
//! bookmarks, and its names and ids vary from run to run.

mod font;
mod identity;
mod image;
mod inventory;
mod navigation;
mod ops;
mod painter;
#[cfg(test)]
mod press_tests;
mod reuse;
mod setup;
mod stream;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use kurbo::Affine;
use lopdf::{Dictionary, Object, ObjectId, dictionary, text_string};

use self::ops::rectangle;
use self::reuse::{Resource, ResourceNames};
use self::stream::{deflated, failed};
use crate::base::{Diagnostic, Mm, parallel};
use crate::impose::{Document, Flip, PrintSheet};
use crate::model::Standard;
use inventory::{Inventory, PdfForm};
use painter::Painter;
pub use reuse::Reuse;
pub use setup::{Date, Press, Setup};

/// The longest side of a page that readers accept, in its own units.
const LONGEST_SIDE: f64 = 14_400.0;

/// The document as a PDF file.
pub fn bytes(document: &Document, setup: &Setup<'_>) -> Result<Vec<u8>, Diagnostic> {
    let version = setup.press.map_or("1.7", |press| if press.standard == Standard::X1a { "1.4" } else { "1.6" });
    let mut file = PdfFile { pdf: lopdf::Document::with_version(version), objects: BTreeMap::new(), setup };
    file.pdf.reference_table.cross_reference_type = lopdf::xref::XrefType::CrossReferenceTable;
    let mut inventory = Inventory::new(setup.outlines);
    let mut pages = Vec::new();
    for sheet in &document.sheets {
        let (id, places) = (file.pdf.new_object_id(), inventory.survey(&sheet.frame.items).places);
        pages.push(navigation::PageTarget { id, view: view(sheet).0, part: sheet.bookmark.as_deref(), places });
    }
    let kept = |(_, form): &(usize, &PdfForm<'_>)| if form.opacity.is_some() { !setup.flat() } else { form.shared };
    let forms: Vec<(usize, &PdfForm<'_>)> = inventory.forms.iter().enumerate().filter(kept).collect();
    let paint = |index: usize| {
        let mut painter = Painter::new(setup, &inventory);
        match index.checked_sub(forms.len()).map(|page| &document.sheets[page]) {
            Some(sheet) => painter.page(view(sheet).0, &sheet.frame.items, sheet.die.as_ref()),
            None => painter.items(forms[index].1.items),
        }
        painter.finish().map_err(failed)
    };
    let stream = |index: usize| match setup.reuse.zip(forms.get(index).and_then(|(_, form)| form.plain)) {
        Some((reuse, symbol)) => reuse.stream(symbol, &inventory, || paint(index)),
        None => paint(index),
    };
    let count = forms.len() + pages.len();
    let streams = if setup.in_turn { (0..count).map(stream).collect() } else { parallel::try_map(count, stream) };
    let mut streams = streams?.into_iter();

    // A form is numbered after those inside it, so each is added before anything that names it.
    for ((number, form), (content, used)) in forms.into_iter().zip(&mut streams) {
        let resources = file.resources(&used, &inventory)?;
        let id = file.pdf.add_object(deflated(form_head(form, resources), content));
        file.objects.insert(Resource::Form(number), id);
    }
    let tree = file.pdf.new_object_id();
    // PDF/X allows no annotation on the printed area.
    let mut links = navigation::links(&pages).into_iter().filter(|_| setup.press.is_none());
    for ((sheet, page), (content, used)) in document.sheets.iter().zip(&pages).zip(streams) {
        let mut head = page_head(sheet, setup)?;
        head.set("Parent", tree);
        head.set("Resources", file.resources(&used, &inventory)?);
        head.set("Contents", file.pdf.add_object(deflated(Dictionary::new(), content)));
        if let Some(links) = links.next().filter(|links| !links.is_empty()) {
            head.set("Annots", links.into_iter().map(|link| file.pdf.add_object(link).into()).collect::<Vec<Object>>());
        }
        file.pdf.set_object(page.id, head);
    }
    let kids: Vec<Object> = pages.iter().map(|page| page.id.into()).collect();
    file.pdf.set_object(tree, dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
    let catalog = file.catalog(tree, &pages, document.duplex);
    identity::sign(&mut file.pdf, catalog, setup);
    let mut bytes = Vec::new();
    file.pdf.save_to(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// A file being assembled.
struct PdfFile<'a> {
    pdf: lopdf::Document,
    /// The resources added so far.
    objects: BTreeMap<Resource, ObjectId>,
    setup: &'a Setup<'a>,
}

impl PdfFile<'_> {
    /// The resource dictionary of a stream that names `used`.
    fn resources(&mut self, used: &ResourceNames, inventory: &Inventory<'_>) -> Result<Dictionary, Diagnostic> {
        let mut kinds: BTreeMap<&str, Dictionary> = BTreeMap::new();
        for (&resource, name) in used {
            let id = self.objects.get(&resource).copied().map_or_else(|| self.add(resource, inventory), Ok)?;
            kinds.entry(resource.name().0).or_default().set(name.as_str(), id);
        }
        Ok(kinds.into_iter().map(|(kind, names)| (kind, names.into())).collect())
    }

    fn add(&mut self, resource: Resource, inventory: &Inventory<'_>) -> Result<ObjectId, Diagnostic> {
        let die = self.setup.press.map_or("Die", |press| press.die_color);
        let inks = |magenta: i64| [0, magenta, 0, 0].map(Object::from).to_vec();
        let id = match resource {
            Resource::Font(number) => inventory.fonts[number].embed(&mut self.pdf)?,
            Resource::Image(number) => image::embed(inventory.images[number], self.setup, &mut self.pdf)?,
            Resource::Form(_) => return Err(failed("a symbol contains itself")),
            Resource::Fade(number) => {
                let opacity = ops::number(inventory.forms[number].opacity.unwrap_or(1.0).max(0.0));
                self.pdf.add_object(dictionary! { "Type" => "ExtGState", "ca" => opacity, "CA" => opacity })
            }
            Resource::Overprint(on) => {
                self.pdf.add_object(dictionary! { "Type" => "ExtGState", "OP" => on, "op" => on, "OPM" => 1 })
            }
            Resource::DieColor => {
                let domain = vec![0.into(), 1.into()];
                let tint =
                    dictionary! { "FunctionType" => 2, "Domain" => domain, "C0" => inks(0), "C1" => inks(1), "N" => 1 };
                self.pdf.add_object(vec!["Separation".into(), die.into(), "DeviceCMYK".into(), tint.into()])
            }
            Resource::DieLayer => self.pdf.add_object(dictionary! { "Type" => "OCG", "Name" => text_string(die) }),
        };
        self.objects.insert(resource, id);
        Ok(id)
    }

    fn catalog(&mut self, tree: ObjectId, pages: &[navigation::PageTarget<'_>], duplex: Option<Flip>) -> Dictionary {
        let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => tree };
        if let Some(outline) = navigation::outline(pages, &mut self.pdf) {
            catalog.set("Outlines", outline);
            catalog.set("PageMode", "UseOutlines");
        }
        if let Some(&layer) = self.objects.get(&Resource::DieLayer) {
            let layers = || vec![Object::from(layer)];
            let usual = dictionary! { "Name" => text_string("Default"), "ON" => layers(), "Order" => layers() };
            catalog.set("OCProperties", dictionary! { "OCGs" => layers(), "D" => usual });
        }
        if self.setup.press.is_none() {
            let duplex = match duplex {
                Some(Flip::LongEdge) => "DuplexFlipLongEdge",
                Some(Flip::ShortEdge) => "DuplexFlipShortEdge",
                None => "Simplex",
            };
            let wishes = dictionary! { "PrintScaling" => "None", "Duplex" => duplex, "DisplayDocTitle" => true };
            catalog.set("ViewerPreferences", wishes);
        }
        catalog
    }
}

/// From a sheet's frame to its page, and how many points make one unit of that page.
fn view(sheet: &PrintSheet) -> (Affine, f64) {
    let (size, border) = (sheet.frame.size, sheet.border);
    let unit = (Mm(size.max_side() + 2.0 * border).in_pt() / LONGEST_SIDE).ceil().max(1.0);
    let scale = Mm(1.0).in_pt() / unit;
    (
        Affine::new([
            scale,
            0.0,
            0.0,
            -scale,
            -sheet.reaching(border).x0 * scale + 0.0,
            (size.height + border) * scale,
        ]),
        unit,
    )
}

fn page_head(sheet: &PrintSheet, setup: &Setup<'_>) -> Result<Dictionary, Diagnostic> {
    let (view, unit) = view(sheet);
    let page_box = |past: f64| rectangle(view.transform_rect_bbox(sheet.reaching(past)));
    let mut head = dictionary! { "Type" => "Page", "MediaBox" => page_box(sheet.border) };
    if unit > 1.0 && setup.flat() {
        return Err(Diagnostic::usage("a PDF/X-1a page cannot be longer than 200 inches").with_hint("use PDF/X-4"));
    } else if unit > 1.0 {
        head.set("UserUnit", unit as i64);
    }
    if setup.press.is_some() {
        head.set("BleedBox", page_box(sheet.bleed));
        head.set("TrimBox", page_box(0.0));
    }
    Ok(head)
}

fn form_head(form: &PdfForm<'_>, resources: Dictionary) -> Dictionary {
    let bounds = rectangle(form.extent.bounds.unwrap_or_default().inflate(1.0, 1.0));
    let mut head = dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => bounds, "Resources" => resources };
    if form.opacity.is_some() {
        head.set("Group", dictionary! { "S" => "Transparency" });
    }
    head
}
