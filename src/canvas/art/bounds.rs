//! Refuses a small SVG that would grow past the limits as it is parsed or rendered.

use std::collections::HashMap;

use roxmltree::{Document, Node as Element};
use usvg::{Group, Node, Paint, Transform};

use super::picture::ArtFault;
use crate::base::limits;

const SIMPLIFY: &str = "simplify it, or save it as PNG";

pub fn too_many_parts() -> ArtFault {
    (format!("has more than {} parts", limits::SVG_NODES), SIMPLIFY)
}

/// Refuses unless the text is within the limit even if every `&` in it stands for its longest entity.
pub fn entities(text: &str) -> Result<(), ArtFault> {
    const DECLARATION: &str = "<!ENTITY";
    /// The most references that the parser follows from one.
    const FOLLOWED: usize = 256;
    let (mut longest, mut copies) = (0, 1);
    for (at, _) in text.match_indices(DECLARATION) {
        let rest = &text[at + DECLARATION.len()..];
        let Some((open, quote @ ('"' | '\''))) = rest.char_indices().find(|&(_, c)| "\"'<".contains(c)) else {
            continue;
        };
        let value = rest[open + 1..].split(quote).next().unwrap_or("");
        longest = longest.max(value.len());
        copies = if value.contains('&') { FOLLOWED } else { copies };
    }
    if text.matches('&').count().saturating_mul(longest).saturating_mul(copies) > limits::UNPACKED_BYTES {
        let message = format!("has entities that may unpack to more than {} MiB", limits::UNPACKED_BYTES >> 20);
        return Err((message, "save it again without entity references"));
    }
    Ok(())
}

/// Refuses elements that are too many or too deep once each reference is replaced by what it names.
pub fn structure(xml: &Document<'_>) -> Result<(), ArtFault> {
    // A gradient holds nothing that is drawn.
    let drawn = xml.descendants().filter(|node| !node.tag_name().name().ends_with("Gradient"));
    let ids = drawn.filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Expansion { ids, path: Vec::new(), parts: 0 }.visit(xml.root_element())
}

struct Expansion<'a, 'x> {
    ids: HashMap<&'a str, Element<'a, 'x>>,
    /// The elements that led here.
    path: Vec<Element<'a, 'x>>,
    parts: u32,
}

impl<'a, 'x> Expansion<'a, 'x> {
    fn visit(&mut self, element: Element<'a, 'x>) -> Result<(), ArtFault> {
        self.parts += 1;
        if self.parts > limits::SVG_NODES {
            return Err(too_many_parts());
        } else if self.path.contains(&element) {
            // The parser breaks a circle of references.
            return Ok(());
        } else if self.path.len() == limits::SVG_DEPTH as usize {
            return Err((format!("has elements more than {} deep", limits::SVG_DEPTH), "ungroup some of them"));
        }
        let ids = element.attributes().flat_map(|attribute| {
            let link = attribute.value().strip_prefix('#').filter(|_| attribute.name() == "href");
            let urls = attribute.value().split("url(").skip(1).filter_map(|url| url.split(')').next());
            link.into_iter().chain(urls.map(|url| url.trim_matches([' ', '"', '\'', '#'])))
        });
        let named: Vec<_> = ids.filter_map(|id| self.ids.get(id).copied()).collect();
        self.path.push(element);
        element.children().filter(Element::is_element).chain(named).try_for_each(|inner| self.visit(inner))?;
        self.path.pop();
        Ok(())
    }
}

/// Refuses a pattern that is too large to render at `outer` pixels to a unit, since its tile is rendered whole.
pub fn patterns(group: &Group, outer: f64) -> Result<(), ArtFault> {
    let scale = outer * enlargement(group.transform());
    group.children().iter().try_for_each(|node| match node {
        Node::Group(inner) => {
            let mut done = patterns(inner, scale);
            let scale = scale * enlargement(inner.transform());
            node.subroots(|root| done = done.clone().and_then(|()| patterns(root, scale)));
            done
        }
        Node::Text(text) => patterns(text.flattened(), scale),
        Node::Path(path) => {
            let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
            paints.into_iter().flatten().try_for_each(|paint| tile(paint, scale))
        }
        Node::Image(_) => Ok(()),
    })
}

fn tile(paint: &Paint, outer: f64) -> Result<(), ArtFault> {
    let Paint::Pattern(pattern) = paint else { return Ok(()) };
    let scale = outer * enlargement(pattern.transform());
    let [width, height] =
        [pattern.rect().width(), pattern.rect().height()].map(|side| (f64::from(side) * scale).ceil());
    if width * height > limits::PICTURE_PIXELS as f64 {
        let most = limits::PICTURE_PIXELS / 1_000_000;
        return Err((format!("has a `pattern` of more than {most} million pixels"), SIMPLIFY));
    }
    patterns(pattern.root(), scale)
}

/// The most that a transform stretches either axis.
fn enlargement(transform: Transform) -> f64 {
    let (across, down) = transform.get_scale();
    across.max(down).into()
}
