//! Links, and bookmarks nested by their depth.

use std::collections::HashMap;

use kurbo::{Affine, Point};
use lopdf::{Dictionary, Object, ObjectId, dictionary, text_string};

use super::ops::{number, rectangle};
use crate::canvas::{Item, Link};

/// One page, as links and bookmarks see it.
pub struct PageTarget<'a> {
    pub id: ObjectId,
    /// From its frame to its points.
    pub view: Affine,
    /// The title of the part that starts on it.
    pub part: Option<&'a str>,
    pub places: Vec<(Affine, &'a Item)>,
}

struct Bookmark<'a> {
    depth: u8,
    title: &'a str,
    target: Object,
}

impl PageTarget<'_> {
    fn target(&self, point: Point) -> Object {
        let point = self.view * point;
        vec![self.id.into(), "XYZ".into(), number(point.x).into(), number(point.y).into(), Object::Null].into()
    }
}

/// The link annotations of each page. A link to an anchor that this document lacks is left out.
pub fn links(pages: &[PageTarget<'_>]) -> Vec<Vec<Dictionary>> {
    let mut anchors = HashMap::new();
    for page in pages {
        for (place, item) in &page.places {
            if let Item::Anchor(point, anchor) = item {
                anchors.entry(anchor.id.as_str()).or_insert_with(|| page.target(*place * *point));
            }
        }
    }
    let link = |page: &PageTarget<'_>, (place, item): &(Affine, &Item)| {
        let Item::Link(area, link) = item else { return None };
        let mut annotation = dictionary! {
            "Type" => "Annot",
            "Subtype" => "Link",
            "Rect" => rectangle((page.view * *place).transform_rect_bbox(*area)),
            "Border" => vec![0.into(), 0.into(), 0.into()],
        };
        match link {
            Link::Anchor(id) => annotation.set("Dest", anchors.get(id.as_str())?.clone()),
            Link::Url(url) => {
                annotation.set("A", dictionary! { "S" => "URI", "URI" => Object::string_literal(ascii(url)) })
            }
        }
        Some(annotation)
    };
    pages.iter().map(|page| page.places.iter().filter_map(|place| link(page, place)).collect()).collect()
}

/// An address with everything but visible ASCII escaped, as PDF requires.
fn ascii(url: &str) -> String {
    let byte = |byte: u8| if byte.is_ascii_graphic() { char::from(byte).to_string() } else { format!("%{byte:02X}") };
    url.bytes().map(byte).collect()
}

/// Adds the bookmarks, if there are any. Headings nest under the part that they are in.
pub fn outline(pages: &[PageTarget<'_>], pdf: &mut lopdf::Document) -> Option<ObjectId> {
    let mut bookmarks = Vec::new();
    for page in pages {
        bookmarks.extend(page.part.map(|title| Bookmark { depth: 0, title, target: page.target(Point::ZERO) }));
        for (place, item) in &page.places {
            if let Item::Anchor(point, anchor) = item
                && let Some((depth, title)) = &anchor.bookmark
            {
                bookmarks.push(Bookmark { depth: *depth, title, target: page.target(*place * *point) });
            }
        }
    }
    (!bookmarks.is_empty()).then(|| {
        let (id, mut root) = (pdf.new_object_id(), dictionary! { "Type" => "Outlines" });
        let count = nest(&bookmarks, id, &mut root, pdf);
        root.set("Count", count);
        pdf.set_object(id, root);
        id
    })
}

/// Adds `bookmarks` under `parent`, each closed; returns how many are its own children.
fn nest(bookmarks: &[Bookmark<'_>], parent_id: ObjectId, parent: &mut Dictionary, pdf: &mut lopdf::Document) -> i64 {
    let (mut children, mut rest) = (Vec::new(), bookmarks);
    while let Some((first, later)) = rest.split_first() {
        let under;
        (under, rest) = later.split_at(later.iter().take_while(|next| next.depth > first.depth).count());
        children.push((pdf.new_object_id(), first, under));
    }
    for (index, &(id, bookmark, under)) in children.iter().enumerate() {
        let (title, target) = (text_string(bookmark.title), bookmark.target.clone());
        let mut child = dictionary! { "Title" => title, "Parent" => parent_id, "Dest" => target };
        index.checked_sub(1).map_or_else(|| parent.set("First", id), |before| child.set("Prev", children[before].0));
        children.get(index + 1).map_or_else(|| parent.set("Last", id), |next| child.set("Next", next.0));
        if !under.is_empty() {
            let count = nest(under, id, &mut child, pdf);
            child.set("Count", -count);
        }
        pdf.set_object(id, child);
    }
    children.len() as i64
}
