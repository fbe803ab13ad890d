//! Writes an SVG again with each element's style on the element itself, and every colour in a form that the parser
//! knows. A colour that cannot be read is named, and the one that it would have overridden is used, as in a browser.

use roxmltree::{Document, Node};

use super::colors;
use super::css::{self, CssRules, divided};
use super::picture::ArtFault;
use crate::base::limits;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// The most notes on one file's styles.
const MOST_NOTES: usize = 5;
/// The most `var()`s that are filled in for one value, and the most bytes that it may grow to.
const VARIABLES: (usize, usize) = (64, 1 << 16);

/// The text of the plainer file, and notes on what was not understood.
/// A picture that names no colour at all is filled with `currentColor`, as an icon is meant to be.
pub fn plain(xml: &Document<'_>) -> Result<(String, Vec<ArtFault>), ArtFault> {
    let sheets = css::sheets(xml);
    let rules = CssRules::new(&sheets, xml.descendants().filter(Node::is_element).count())?;
    let mut writer =
        Restyler { rules: &rules, variables: Vec::new(), text: String::new(), unread: Vec::new(), coloured: false };
    for (rule, at) in &rules.unread {
        writer.note(format!("a style rule `{rule}`"), *at);
    }
    writer.element(xml.root_element())?;
    if !writer.coloured && !writer.text[..writer.text.find('>').unwrap_or(0)].contains(" fill=") {
        writer.text.insert_str(1 + xml.root_element().tag_name().name().len(), " fill=\"currentColor\"");
    }
    let note = |(what, at): (String, usize)| {
        let line = 1 + xml.input_text().bytes().take(at).filter(|&byte| byte == b'\n').count();
        (
            format!("has {what} on line {line}, which is not understood"),
            "give each shape a plain colour, such as #ffcc00",
        )
    };
    Ok((writer.text, writer.unread.into_iter().map(note).collect()))
}

struct Restyler<'a> {
    rules: &'a CssRules<'a>,
    /// The custom properties of the elements that are open, the outermost first.
    variables: Vec<(String, String)>,
    text: String,
    /// What was not understood, and its byte of the file.
    unread: Vec<(String, usize)>,
    /// Whether any element is painted with a colour.
    coloured: bool,
}

impl Restyler<'_> {
    fn element(&mut self, element: Node<'_, '_>) -> Result<(), ArtFault> {
        let (name, outer) = (element.tag_name().name(), self.variables.len());
        let (custom, style): (Vec<_>, Vec<_>) =
            self.rules.of(element)?.into_iter().partition(|declaration| declaration.name.starts_with("--"));
        if let Some(first) = custom.first().filter(|_| name == "use") {
            self.note(format!("`{}` on a `use`", first.name), first.at);
        }
        self.variables.extend(custom.into_iter().map(|declaration| (declaration.name, declaration.value)));

        self.text.extend(["<", name]);
        if element.parent_element().is_none() {
            self.attribute("xmlns", NAMESPACE);
        }
        for attribute in element.attributes() {
            match (attribute.namespace(), attribute.name()) {
                (None, "style" | "class") => {}
                (None, name) => {
                    let value = self.value(name, attribute.value(), attribute.range().start);
                    value.into_iter().for_each(|value| self.attribute(name, &value));
                }
                (Some(XLINK), "href")
                    if !element.attributes().any(|other| other.name() == "href" && other.namespace().is_none()) =>
                {
                    self.attribute("href", attribute.value())
                }
                (Some(roxmltree::NS_XML_URI), "space") => self.attribute("xml:space", attribute.value()),
                _ => {}
            }
        }
        let values =
            style.iter().filter_map(|it| Some(format!("{}:{};", it.name, self.value(&it.name, &it.value, it.at)?)));
        // The parser drops whatever follows a declaration that it cannot read to its end.
        let is_read =
            |declaration: &String| simplecss::DeclarationTokenizer::from(&*format!("{declaration}a:b")).count() == 2;
        let style: String = values.filter(is_read).collect();
        self.attribute("style", &style);
        self.text.push('>');
        if self.text.len() > 2 * limits::UNPACKED_BYTES {
            return Err(("has styles that make it too large".to_owned(), "save it with its styles as attributes"));
        }

        for child in element.children() {
            if child.is_text() {
                self.escaped(child.text().unwrap_or_default());
            } else if child.is_element()
                && child.tag_name().namespace().is_none_or(|space| space == NAMESPACE)
                && !child.has_tag_name("style")
            {
                self.element(child)?;
            }
        }
        self.text.extend(["</", name, ">"]);
        self.variables.truncate(outer);
        Ok(())
    }

    /// The value of a property as the parser knows it; `None` if it has none.
    fn value(&mut self, name: &str, written: &str, at: usize) -> Option<String> {
        let value = if name == "href" { Some(written.to_owned()) } else { self.filled(written) };
        if !colors::PROPERTIES.contains(&name) || written.trim().is_empty() {
            return value;
        }
        let color = value.and_then(|value| colors::plain(&value));
        if color.is_none() {
            self.note(format!("the colour `{}`", written.trim().chars().take(60).collect::<String>()), at);
        }
        let shows = |color: &str| !matches!(color, "none" | "transparent" | "inherit" | "currentColor");
        self.coloured |= name != "color" && color.as_deref().is_some_and(shows);
        color
    }

    /// `value` with each `var(--name, fallback)` replaced; `None` if one has no value.
    fn filled(&self, value: &str) -> Option<String> {
        let mut value = value.to_owned();
        for _ in 0..VARIABLES.0 {
            let Some(start) = value.find("var(") else { return Some(value) };
            let end = start + divided(&value[start..], ')')[0].end;
            let inside = value.get(start + 4..end).filter(|_| end < value.len() && value.len() < VARIABLES.1)?;
            let (name, fallback) = inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest)));
            let known = self.variables.iter().rfind(|(known, _)| known == name.trim());
            let with = known.map(|(_, value)| value.as_str()).or(fallback)?.trim().to_owned();
            value.replace_range(start..=end, &with);
        }
        None
    }

    fn note(&mut self, what: String, at: usize) {
        if self.unread.len() < MOST_NOTES && self.unread.iter().all(|(known, _)| *known != what) {
            self.unread.push((what, at));
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\""]);
        self.escaped(value);
        self.text.push('"');
    }

    fn escaped(&mut self, text: &str) {
        self.text
            .push_str(&text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"));
    }
}
