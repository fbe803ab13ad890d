//! The declarations that an SVG's style sheets and `style` attributes give each element.
//!
//! The SVG parser's own reader gives up at a custom property or a function inside another, and says nothing. So the
//! text is divided here, and only the selectors are left to `simplecss`.

use std::cell::Cell;
use std::ops::Range;

use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::picture::ArtFault;

/// The most rules times elements.
const MOST_TRIALS: usize = 500_000_000;
/// The most steps from element to element in matching one selector.
const MOST_STEPS: u32 = 10_000;

/// One `name: value`.
#[derive(Clone)]
pub struct CssDeclaration {
    pub name: String,
    pub value: String,
    pub important: bool,
    /// The byte of the file at which it stands.
    pub at: usize,
}

/// The rules of all a file's `style` elements, the weakest first.
pub struct CssRules<'a> {
    /// `:root` has no selector.
    rules: Vec<(Option<Selector<'a>>, Vec<CssDeclaration>)>,
    /// The start of each rule that is not understood, and its byte of the file.
    pub unread: Vec<(String, usize)>,
}

/// The text of each `style` element with its comments blanked, and the byte at which it starts.
pub fn sheets(xml: &Document<'_>) -> Vec<(String, usize)> {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    let styles =
        xml.descendants().filter(|node| node.has_tag_name("style") && node.attribute("type").is_none_or(is_css));
    let sheet = |style: Node<'_, '_>| {
        let text: String = style.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
        Some((uncommented(&text), style.first_child()?.range().start))
    };
    styles.filter_map(sheet).collect()
}

impl<'a> CssRules<'a> {
    /// Reads `sheets`, which style so many `elements`.
    pub fn new(sheets: &'a [(String, usize)], elements: usize) -> Result<Self, ArtFault> {
        let mut this = Self { rules: Vec::new(), unread: Vec::new() };
        sheets.iter().for_each(|(text, at)| this.read(text, *at, 0));
        this.rules.sort_by_cached_key(|(selector, _)| selector.as_ref().map_or([0, 1, 0], Selector::specificity));
        if this.rules.len().saturating_mul(elements) > MOST_TRIALS { Err(too_intricate()) } else { Ok(this) }
    }

    fn read(&mut self, text: &'a str, at: usize, depth: usize) {
        for range in divided(text, ';') {
            let Some((head, body)) = text[range.clone()].split_once('{') else {
                let import =
                    text[range.clone()].trim_start().starts_with("@import") && !text[range.clone()].contains("font");
                self.unread.extend(import.then(|| ("@import".to_owned(), at + range.end)));
                continue;
            };
            let (body, at, head) =
                (body.strip_suffix('}').unwrap_or(body), at + range.start + head.len() + 1, head.trim());
            let colours = ["fill", "stroke", "color"].iter().any(|property| body.contains(property));
            if !head.starts_with('@') {
                let declarations = declarations(body, at);
                let mut understood = !body.contains('{');
                for selector in divided(head, ',').into_iter().map(|range| head[range].trim()) {
                    match (selector, Selector::parse(selector)) {
                        (":root" | "svg:root", _) => self.rules.push((None, declarations.clone())),
                        (_, None) => understood = false,
                        (_, selector) => self.rules.push((selector, declarations.clone())),
                    }
                }
                self.unread.extend((colours && !understood).then(|| (head.to_owned(), at)));
            } else if holds_on_paper(head) && depth < 4 {
                self.read(body, at, depth + 1);
            } else if colours && !["dark", "keyframes", "font-face"].iter().any(|word| head.contains(word)) {
                self.unread.push((head.to_owned(), at));
            }
        }
    }

    /// What is declared for `element`, the weakest first.
    pub fn of(&self, element: Node<'_, '_>) -> Result<Vec<CssDeclaration>, ArtFault> {
        let mut found = Vec::new();
        for (selector, declarations) in &self.rules {
            let steps = Cell::new(0);
            let matches = |selector: &Selector<'_>| selector.matches(&Selectable { node: element, steps: &steps });
            if selector.as_ref().map_or(element.parent_element().is_none(), matches) {
                found.extend_from_slice(declarations);
            }
            if steps.get() > MOST_STEPS {
                return Err(too_intricate());
            }
        }
        if let Some(style) = element.attribute_node("style") {
            found.extend(declarations(&uncommented(style.value()), style.range_value().start));
        }
        found.sort_by_key(|declaration| declaration.important);
        Ok(found)
    }
}

fn too_intricate() -> ArtFault {
    ("has a style sheet that is too intricate to apply".to_owned(), "save it with its styles as attributes")
}

/// Whether the rules inside an at-rule always apply to a picture on white paper.
fn holds_on_paper(head: &str) -> bool {
    const ALWAYS: [&str; 8] = ["@media", "only", "all", "screen", "print", "and", "prefers-color-scheme", "light"];
    let mut words = head.split([' ', ',', ':', '(', ')']).filter(|word| !word.is_empty());
    head.starts_with("@layer")
        || head.starts_with("@supports") && !head.contains("not")
        || words.all(|word| ALWAYS.contains(&word))
}

fn declarations(text: &str, at: usize) -> Vec<CssDeclaration> {
    let declaration = |range: Range<usize>| {
        let (name, value) = text[range.clone()].split_once(':').filter(|_| !text[range.clone()].ends_with('}'))?;
        let plain = value.trim_end().strip_suffix("important").and_then(|rest| rest.trim_end().strip_suffix('!'));
        let (at, name) = (at + range.start + name.len(), name.trim());
        let name = if name.starts_with("--") { name.to_owned() } else { name.to_ascii_lowercase() };
        Some(CssDeclaration { name, value: plain.unwrap_or(value).trim().to_owned(), important: plain.is_some(), at })
    };
    divided(text, ';').into_iter().filter_map(declaration).collect()
}

/// The stretches of `text` between one `mark` and the next, outside brackets and quotes. A block in braces ends one too.
pub fn divided(text: &str, mark: char) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (at, c) in text.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != c),
            '"' | '\'' => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && quote.is_none() && (c == mark || c == '}') {
            parts.push(start..at + usize::from(c == '}'));
            start = at + 1;
        }
    }
    parts.push(start..text.len());
    parts
}

/// `text` with spaces for its comments, so that every place in it holds.
fn uncommented(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once("/*") {
        let after = rest.split_once("*/").map_or("", |(_, after)| after);
        kept.push_str(before);
        kept.push_str(&" ".repeat(text.len() - before.len() - after.len()));
        text = after;
    }
    kept + text
}

/// An element as a selector sees it. It has no neighbours once too many steps have been taken.
#[derive(Clone, Copy)]
struct Selectable<'a, 'x> {
    node: Node<'a, 'x>,
    steps: &'a Cell<u32>,
}

impl<'a, 'x> Selectable<'a, 'x> {
    fn step(self, to: Option<Node<'a, 'x>>) -> Option<Self> {
        self.steps.set(self.steps.get() + 1);
        Some(Self { node: to.filter(|_| self.steps.get() <= MOST_STEPS)?, ..self })
    }
}

impl simplecss::Element for Selectable<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
