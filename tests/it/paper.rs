//! Reading a built kit back with poppler, qpdf and Ghostscript.

use std::collections::BTreeMap;
use std::path::Path;

use crate::support::{Desk, Run, tool};

/// A word that poppler found, with its middle in millimetres from the page's top left corner.
#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub x: f64,
    pub y: f64,
}

/// A page as poppler sees it, in millimetres.
#[derive(Debug)]
pub struct Page {
    pub width: f64,
    pub height: f64,
    pub words: Vec<Word>,
}

impl Page {
    /// The first word that says `text`.
    #[track_caller]
    pub fn word(&self, text: &str) -> &Word {
        self.words.iter().find(|word| word.text == text).unwrap_or_else(|| panic!("no `{text}` in {:?}", self.words))
    }
}

/// `None` without poppler.
pub fn pages(pdf: &Path) -> Option<Vec<Page>> {
    let run = Run::of(tool("pdftotext")?.arg("-bbox").arg(pdf).arg("-")).exits(0);
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let tree = roxmltree::Document::parse_with_options(&run.stdout, options).unwrap();
    let mm =
        |node: roxmltree::Node<'_, '_>, key: &str| node.attribute(key).unwrap().parse::<f64>().unwrap() * 25.4 / 72.0;
    let word = |word: roxmltree::Node<'_, '_>| Word {
        text: word.text().unwrap_or_default().to_owned(),
        x: (mm(word, "xMin") + mm(word, "xMax")) / 2.0,
        y: (mm(word, "yMin") + mm(word, "yMax")) / 2.0,
    };
    let page = |page: roxmltree::Node<'_, '_>| Page {
        width: mm(page, "width"),
        height: mm(page, "height"),
        words: page.children().filter(|node| node.has_tag_name("word")).map(word).collect(),
    };
    Some(tree.descendants().filter(|node| node.has_tag_name("page")).map(page).collect())
}

/// Fails if qpdf or poppler has anything to say about any PDF in the kit.
pub fn assert_sound(desk: &Desk, kit: &str) {
    for pdf in files(&desk.path(kit)).keys().filter(|name| name.ends_with(".pdf")) {
        let path = desk.path(kit).join(pdf);
        if let Some(mut qpdf) = tool("qpdf") {
            assert_eq!(Run::of(qpdf.arg("--check").arg(&path)).exits(0).stderr, "", "{pdf}");
        }
        if let Some(mut poppler) = tool("pdftoppm") {
            let run = Run::of(poppler.args(["-r", "6", "-gray"]).arg(&path).arg(desk.path("page")));
            assert_eq!(run.exits(0).stderr, "", "{pdf}");
        }
    }
}

/// Every file under `folder`, hidden ones too, by its path there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

pub fn manifest(desk: &Desk, kit: &str) -> serde_json::Value {
    serde_json::from_str(&desk.read(&format!("{kit}/manifest.json"))).unwrap()
}

/// Builds the scenario in `mine` into `kit`, with no simulation. `flags` are parted by spaces.
pub fn build(desk: &Desk, kit: &str, flags: &str) -> Run {
    desk.run(["build", "mine", "--games", "0", "--out", kit].into_iter().chain(flags.split_whitespace()))
}

/// The width and height in a PNG's header.
pub fn png_size(bytes: &[u8]) -> (u32, u32) {
    let number = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap());
    (number(16), number(20))
}
