//! The requirements of PDF/X-4 and PDF/X-1a that we know of, one test each.

use std::sync::LazyLock;

use kurbo::{Rect, Shape};

use super::tests::{all, at, first_page, numbers, operations, text, written};
use super::*;
use crate::canvas::{Item, Link};
use crate::export::tests::{inks, sampler};

const TITLE: &str = "Ōtsu <&> (1)";

fn press(standard: Standard, condition: Option<&str>) -> lopdf::Document {
    let (inks, date, mut frame) = (inks(300), Date::after_epoch(1_700_000_000).unwrap(), sampler());
    frame.items.push(Item::Link(Rect::new(0.0, 0.0, 9.0, 9.0), Link::Url("https://example.org".into())));
    let die = Some(Rect::new(5.0, 5.0, 20.0, 20.0).to_path(0.1));
    let press = Press { standard, inks: &inks, condition, date, overprint: true, die_color: "Die line" };
    let sheet = PrintSheet { bleed: 3.175, border: 6.35, die, ..PrintSheet::new(frame) };
    written(vec![sheet], &Setup { press: Some(press), ..Setup::titled(TITLE) })
}

static FILES: LazyLock<[lopdf::Document; 2]> =
    LazyLock::new(|| [Standard::X1a, Standard::X4].map(|standard| press(standard, Some("FOGRA39"))));

fn info(pdf: &lopdf::Document, key: &str) -> String {
    text(at(pdf, &pdf.trailer, &format!("Info/{key}")))
}

fn intent(pdf: &lopdf::Document) -> &Dictionary {
    let [intent] = &at(pdf, pdf.catalog().unwrap(), "OutputIntents").as_array().unwrap()[..] else { panic!("one") };
    intent.as_dict().unwrap()
}

/// The text of an element of the XMP, which must be well formed and uncompressed.
fn xmp(pdf: &lopdf::Document, name: &str) -> String {
    let stream = at(pdf, pdf.catalog().unwrap(), "Metadata").as_stream().unwrap();
    let tree = roxmltree::Document::parse(std::str::from_utf8(&stream.content).unwrap()).unwrap();
    let element = tree.descendants().find(|node| node.tag_name().name() == name).unwrap();
    element.descendants().filter(roxmltree::Node::is_text).filter_map(|node| node.text()).collect()
}

#[test]
fn the_header_is_1_4_or_1_6() {
    assert_eq!(FILES.each_ref().map(|pdf| pdf.version.as_str()), ["1.4", "1.6"]);
}

#[test]
fn the_version_key_names_the_standard() {
    assert_eq!(FILES.each_ref().map(|pdf| info(pdf, "GTS_PDFXVersion")), ["PDF/X-1a:2003", "PDF/X-4"]);
    assert_eq!(xmp(&FILES[1], "GTS_PDFXVersion"), "PDF/X-4");
}

#[test]
fn the_trim_box_lies_inside_the_bleed_box_inside_the_media_box() {
    for pdf in &*FILES {
        let boxes = ["TrimBox", "BleedBox", "MediaBox"].map(|name| numbers(at(pdf, first_page(pdf), name)));
        assert_eq!(boxes, [[18.0, 18.0, 301.465, 159.732], [9.0, 9.0, 310.465, 168.732], [0.0, 0.0, 319.465, 177.732]]);
        assert!(!first_page(pdf).has(b"ArtBox"));
    }
}

#[test]
fn the_output_intent_names_its_condition_and_embeds_its_profile() {
    for pdf in &*FILES {
        let keys = ["S", "OutputConditionIdentifier", "RegistryName"].map(|key| text(at(pdf, intent(pdf), key)));
        assert_eq!(keys, ["GTS_PDFX", "FOGRA39", "http://www.color.org"]);
        let profile = at(pdf, intent(pdf), "DestOutputProfile").as_stream().unwrap();
        assert_eq!(profile.dict.get(b"N").unwrap().as_i64().unwrap(), 4);
        assert_eq!(&profile.decompressed_content().unwrap()[12..20], b"prtrCMYK");
    }
}

#[test]
fn a_printers_own_profile_claims_no_registered_name() {
    let pdf = press(Standard::X4, None);
    assert_eq!(
        ["OutputConditionIdentifier", "Info"].map(|key| text(at(&pdf, intent(&pdf), key))),
        ["Custom", "FOGRA39L Coated"]
    );
    assert!(!intent(&pdf).has(b"RegistryName"));
}

#[test]
fn trapping_is_declared() {
    for pdf in &*FILES {
        assert_eq!(at(pdf, &pdf.trailer, "Info/Trapped").as_name().unwrap(), b"False");
        assert_eq!(xmp(pdf, "Trapped"), "False");
    }
}

#[test]
fn the_title_is_the_same_in_both_places() {
    FILES.iter().for_each(|pdf| assert_eq!([info(pdf, "Title"), xmp(pdf, "title")], [TITLE; 2]));
}

#[test]
fn the_dates_are_the_given_one_in_both_places() {
    for pdf in &*FILES {
        assert_eq!(["CreationDate", "ModDate"].map(|key| info(pdf, key)), ["D:20231114221320+00'00'"; 2]);
        assert_eq!(["CreateDate", "ModifyDate", "MetadataDate"].map(|key| xmp(pdf, key)), ["2023-11-14T22:13:20Z"; 3]);
    }
}

#[test]
fn the_document_has_an_id_a_version_and_a_rendition_class() {
    for pdf in &*FILES {
        let id = pdf.trailer.get(b"ID").unwrap().as_array().unwrap()[0].as_str().unwrap();
        let id: String = id.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(xmp(pdf, "DocumentID").replace('-', ""), format!("uuid:{id}"));
        assert_eq!(["VersionID", "RenditionClass"].map(|key| xmp(pdf, key)), ["1", "default"]);
    }
}

#[test]
fn every_font_is_embedded() {
    for pdf in &*FILES {
        let descriptors = all(pdf, "Type", "FontDescriptor");
        assert_eq!((descriptors.len(), all(pdf, "Subtype", "Type0").len()), (3, 3));
        assert!(descriptors.iter().all(|font| font.has(b"FontFile2") || font.has(b"FontFile3")));
        assert!(all(pdf, "Subtype", "OpenType").is_empty());
    }
}

#[test]
fn nothing_is_rgb() {
    for pdf in &*FILES {
        let operations = operations(pdf);
        assert!(operations.iter().any(|op| op.operator == "k"));
        assert!(operations.iter().all(|op| !["rg", "RG", "cs", "sh"].contains(&op.operator.as_str())));
        assert_eq!((all(pdf, "ColorSpace", "DeviceCMYK").len(), all(pdf, "ColorSpace", "DeviceRGB").len()), (1, 0));
    }
}

#[test]
fn only_x4_has_transparency() {
    let has = |pdf: &lopdf::Document| {
        ["/SMask", "/ca ", "/CA ", "/Transparency"].map(|key| format!("{:?}", pdf.objects).contains(key))
    };
    assert_eq!(FILES.each_ref().map(has), [[false; 4], [true; 4]]);
    assert!(all(&FILES[0], "Subtype", "Image").iter().any(|image| image.has(b"Mask")), "a stencil stands in");
}

#[test]
fn only_x4_has_a_layer_and_its_configuration_is_named() {
    assert!(
        !FILES[0].catalog().unwrap().has(b"OCProperties")
            && operations(&FILES[0]).iter().all(|op| op.operator != "BDC")
    );
    let pdf = &FILES[1];
    assert_eq!(text(at(pdf, first_page(pdf), "Resources/Properties/Die/Name")), "Die line");
    assert_eq!(text(at(pdf, pdf.catalog().unwrap(), "OCProperties/D/Name")), "Default");
}

#[test]
fn there_are_no_annotations_actions_or_encryption() {
    for pdf in &*FILES {
        assert!(
            all(pdf, "Type", "Annot").is_empty()
                && !pdf.trailer.has(b"Encrypt")
                && !pdf.catalog().unwrap().has(b"OpenAction")
        );
    }
}

/// Each thing painted, by its operator, with its fill colour and whether it overprints.
fn painted(pdf: &lopdf::Document) -> Vec<(String, Vec<f32>, bool)> {
    let (mut state, mut saved, mut painted) = ((Vec::new(), false), Vec::new(), Vec::new());
    for op in operations(pdf) {
        match op.operator.as_str() {
            "q" => saved.push(state.clone()),
            "Q" => state = saved.pop().unwrap(),
            "k" => state.0 = numbers(&op.operands.into()),
            "SCN" => state.0.clear(),
            "gs" if text(&op.operands[0]).starts_with('O') => {
                let name = text(&op.operands[0]);
                let flag =
                    |key| at(pdf, first_page(pdf), &format!("Resources/ExtGState/{name}/{key}")).as_bool().unwrap();
                assert_eq!(flag("OP"), flag("op"));
                state.1 = flag("op");
            }
            "f" | "f*" | "S" | "TJ" | "Do" => painted.push((op.operator, state.0.clone(), state.1)),
            _ => {}
        }
    }
    painted
}

#[test]
fn black_text_and_the_die_overprint_and_nothing_else_does() {
    for pdf in &*FILES {
        let overprinted: Vec<_> =
            painted(pdf).into_iter().filter(|(.., over)| *over).map(|(op, ink, _)| (op, ink)).collect();
        assert_eq!(overprinted, [("TJ".to_owned(), vec![0.0, 0.0, 0.0, 1.0]), ("S".to_owned(), vec![])]);
    }
}

#[test]
fn the_die_is_a_spot_colour() {
    for pdf in &*FILES {
        let space = at(pdf, first_page(pdf), "Resources/ColorSpace/Die").as_array().unwrap();
        assert_eq!(space[..3].iter().map(text).collect::<Vec<_>>(), ["Separation", "Die line", "DeviceCMYK"]);
    }
}
