//! What printpdf's own files get wrong, and ours must not.

use kurbo::{Point, Rect, Size};
use lopdf::content::{Content, Operation};

use super::*;
use crate::base::Color;
use crate::canvas::{Anchor, Family, Fonts, Frame, Item, Link, TextStyle};
use crate::export::tests::{SCALE, sampler, unlike_our_png};
use crate::impose::testing::RenderedPage;

pub fn written(sheets: Vec<PrintSheet>, setup: &Setup<'_>) -> lopdf::Document {
    lopdf::Document::load_mem(&bytes(&Document::single_sided(sheets), setup).unwrap()).unwrap()
}

fn plain(frame: Frame) -> lopdf::Document {
    written(vec![PrintSheet::new(frame)], &Setup::titled("Test"))
}

/// The value at a path of keys, with references followed.
pub fn at<'a>(pdf: &'a lopdf::Document, from: &'a Dictionary, path: &str) -> &'a Object {
    let (key, rest) = path.split_once('/').unwrap_or((path, ""));
    let value = from.get_deref(key.as_bytes(), pdf).unwrap_or_else(|_| panic!("no {key} in {from:?}"));
    if rest.is_empty() { value } else { at(pdf, value.as_dict().unwrap(), rest) }
}

pub fn text(value: &Object) -> String {
    value
        .as_name()
        .map_or_else(|_| lopdf::decode_text_string(value).unwrap(), |name| String::from_utf8_lossy(name).into())
}

pub fn numbers(value: &Object) -> Vec<f32> {
    value.as_array().unwrap().iter().map(|number| number.as_float().unwrap()).collect()
}

pub fn first_page(pdf: &lopdf::Document) -> &Dictionary {
    pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap()
}

/// Every dictionary that is an object, or heads a stream, with this value under `key`.
pub fn all<'a>(pdf: &'a lopdf::Document, key: &str, value: &str) -> Vec<&'a Dictionary> {
    let heads = pdf.objects.values().filter_map(|object| object.as_dict().or(object.as_stream().map(|s| &s.dict)).ok());
    heads
        .filter(|head| head.get(key.as_bytes()).and_then(Object::as_name).is_ok_and(|name| name == value.as_bytes()))
        .collect()
}

/// The operations of every page, and then of every form.
pub fn operations(pdf: &lopdf::Document) -> Vec<Operation> {
    let pages = pdf.page_iter().flat_map(|page| pdf.get_page_contents(page)).map(|id| &pdf.objects[&id]);
    let forms = pdf.objects.values().filter(|object| object.as_stream().is_ok_and(|stream| stream.dict.has(b"BBox")));
    let content = pages.chain(forms).map(|object| object.as_stream().unwrap().decompressed_content().unwrap());
    content.flat_map(|content| Content::decode(&content).unwrap().operations).collect()
}

fn saying(words: &str) -> Frame {
    let mut frame = Frame::new((100.0, 20.0));
    frame.text((5.0, 10.0), &Fonts::bundled(None).shape(words, &TextStyle::new(Family::Serif, 10.0)));
    frame
}

#[test]
fn the_same_frame_gives_the_same_bytes_and_another_gives_another_id() {
    let file = |frame| bytes(&Document::single_sided(vec![PrintSheet::new(frame)]), &Setup::titled("Test")).unwrap();
    assert_eq!(file(sampler()), file(sampler()));
    let id = |words| plain(saying(words)).trailer.get(b"ID").unwrap().clone();
    assert_ne!(id("one"), id("two"));
}

#[test]
fn three_chinese_characters_make_a_subset_font_and_a_small_file() {
    let file = bytes(&Document::single_sided(vec![PrintSheet::new(saying("帥冀兗"))]), &Setup::titled("Test")).unwrap();
    assert!(file.len() < 6_000, "{}", file.len());
    let pdf = lopdf::Document::load_mem(&file).unwrap();
    assert_eq!(text(at(&pdf, all(&pdf, "Subtype", "Type0")[0], "BaseFont")).find("+NotoSans"), Some(6));
    assert_eq!(pdf.extract_text(&[1]).unwrap().trim(), "帥冀兗");
}

#[test]
fn text_reads_back_once_with_its_ligatures_and_without_its_halo() {
    let said: String = plain(sampler()).extract_text(&[1]).unwrap().split_whitespace().collect();
    assert_eq!(said, "WavyofficeLǖ<&>帥冀兗");
}

#[test]
fn text_as_outlines_needs_no_font() {
    let document = Document::single_sided(vec![PrintSheet::new(sampler())]);
    let file = bytes(&document, &Setup { outlines: true, ..Setup::titled("Test") }).unwrap();
    let pdf = lopdf::Document::load_mem(&file).unwrap();
    assert!(all(&pdf, "Type", "Font").is_empty() && operations(&pdf).iter().all(|op| op.operator != "BT"));
    let page = &RenderedPage::read(file, SCALE)[0];
    assert!(unlike_our_png(&sampler(), |x, y| page.pixels[y * page.width + x]) < 0.002);
}

#[test]
fn a_symbol_on_many_pages_is_one_form_with_a_box_round_its_ink() {
    let mut symbol = Frame::new((1.0, 1.0));
    symbol.fill(Rect::new(-20.0, 0.0, 5.0, 30.0), Color::BLACK);
    let (symbol, mut page) = (symbol.into(), Frame::new((50.0, 50.0)));
    page.symbol(Affine::IDENTITY, &symbol);
    let pdf = written(vec![PrintSheet::new(page); 3], &Setup::titled("Test"));
    let [form] = all(&pdf, "Subtype", "Form")[..] else { panic!("one form") };
    assert_eq!(numbers(at(&pdf, form, "BBox")), [-21.0, -1.0, 6.0, 31.0]);
    assert_eq!(operations(&pdf).iter().filter(|op| op.operator == "Do").count(), 3);
}

#[test]
fn bookmarks_nest_under_their_part_and_links_find_their_anchors() {
    let mut pages = [Frame::new((100.0, 100.0)), Frame::new((100.0, 100.0))];
    for (depth, title) in [(1, "Ichi"), (2, "Ōtsu"), (1, "Ni")] {
        pages[1]
            .items
            .push(Item::Anchor(Point::ZERO, Anchor { id: title.into(), bookmark: Some((depth, title.into())) }));
    }
    for link in [Link::Anchor("Ōtsu".into()), Link::Anchor("absent".into()), Link::Url("https://example.org/ō".into())]
    {
        pages[0].items.push(Item::Link(Rect::new(0.0, 0.0, 25.4, 25.4), link));
    }
    let mut sheets = pages.map(PrintSheet::new).to_vec();
    sheets[0].bookmark = Some("Rules".into());
    let pdf = written(sheets, &Setup::titled("Test"));
    let title = |path: &str| text(at(&pdf, pdf.catalog().unwrap(), &format!("Outlines/First/{path}Title")));
    assert_eq!(["", "First/", "First/First/", "First/Next/"].map(title), ["Rules", "Ichi", "Ōtsu", "Ni"]);
    assert!(at(&pdf, pdf.catalog().unwrap(), "PageMode").as_name().is_ok());
    let [inner, outer] = all(&pdf, "Subtype", "Link")[..] else { panic!("two links") };
    assert_eq!(at(&pdf, inner, "Dest").as_array().unwrap()[0].as_reference().ok(), pdf.page_iter().nth(1));
    assert_eq!(numbers(at(&pdf, inner, "Rect")), [0.0, 211.465, 72.0, 283.465]);
    assert_eq!(text(at(&pdf, outer, "A/URI")), "https://example.org/%C5%8D");
}

#[test]
fn viewers_are_asked_not_to_scale_and_told_the_flip() {
    let flips = [
        (None, "Simplex"),
        (Some(Flip::LongEdge), "DuplexFlipLongEdge"),
        (Some(Flip::ShortEdge), "DuplexFlipShortEdge"),
    ];
    for (duplex, name) in flips {
        let file =
            bytes(&Document { sheets: vec![PrintSheet::new(saying("a"))], duplex }, &Setup::titled("Test")).unwrap();
        let pdf = lopdf::Document::load_mem(&file).unwrap();
        let wish = |key: &str| text(at(&pdf, pdf.catalog().unwrap(), &format!("ViewerPreferences/{key}")));
        assert_eq!([wish("PrintScaling"), wish("Duplex"), pdf.version.clone()], ["None", name, "1.7"]);
    }
}

#[test]
fn an_ordinary_file_claims_no_standard_and_has_no_date() {
    let pdf = plain(sampler());
    let info = at(&pdf, &pdf.trailer, "Info").as_dict().unwrap();
    assert!(
        !info.has(b"GTS_PDFXVersion") && !info.has(b"CreationDate") && !pdf.catalog().unwrap().has(b"OutputIntents")
    );
}

#[test]
fn a_page_longer_than_readers_allow_keeps_its_size_in_larger_units() {
    let pdf = plain(Frame::new(Size::new(7620.0, 254.0)));
    assert_eq!(at(&pdf, first_page(&pdf), "UserUnit").as_i64().unwrap(), 2);
    assert_eq!(numbers(at(&pdf, first_page(&pdf), "MediaBox")), [0.0, 0.0, 10_800.0, 360.0]);
}

#[test]
fn a_long_page_is_whole_across_batches() {
    let mut frame = saying("end");
    (0..9_000).for_each(|step| frame.fill(Rect::new(0.0, 0.0, f64::from(step), 1.0), Color::BLACK));
    assert_eq!(operations(&plain(frame)).iter().filter(|op| op.operator == "f").count(), 9_000);
}

#[test]
fn dates_follow_the_calendar() {
    // As `date -u -d @SECONDS` gives them.
    assert_eq!(Date::after_epoch(0), Date::on("1970-01-01"));
    assert_eq!(Date::after_epoch(951_782_400), Date::on("2000-02-29"));
    assert_eq!(Date::after_epoch(4_107_542_400), Date::on("2100-03-01"));
    assert_eq!(Date::after_epoch(u64::MAX), None);
}
