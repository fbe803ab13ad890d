//! Reads `templates/layouts/NAME.toml`.

use kurbo::{BezPath, Rect};

use super::{
    Bleed, ItemColor, ItemContent, ItemLength, ItemLettering, ItemShape, LayoutItem, MOST_TILES, PieceLayout, Placing,
    Slot, Ties,
};
use crate::base::{Diagnostic, Log, Mm, Span, limits, suggest};
use crate::canvas::Family;
use crate::model::theme::{CounterStyle, Tint};
use crate::source::FieldText;
use crate::source::{Entry, FromEntry, Sources, Tree};

/// The roles that a layout may name.
pub fn roles(style: &CounterStyle) -> Vec<&str> {
    style.roles().chain(["ink", "under"]).collect()
}

impl PieceLayout {
    /// Reads the layout called `name`, which was asked for at `named_at`.
    pub fn load(
        name: &str,
        named_at: Option<&Span>,
        sources: &Sources,
        style: &CounterStyle,
        log: &Log,
    ) -> Option<Self> {
        let tree = Finder { sources, style, log, chain: Vec::new() }.tree(name, named_at)?;
        let (root, roles) = (tree.root(log), roles(style));
        let mut items: Vec<(Slot, bool)> = Vec::new();
        let entries = root.entries_up_to("item", limits::ITEMS);
        let all: Vec<&str> = entries.iter().map(|entry| entry.key()).collect();
        for entry in entries {
            let (slot, hidden) = (Slot::read(entry, &all, &roles), entry.optional("hidden") == Some(true));
            let names = items.iter().map(|(slot, _)| slot.name.as_str());
            let at = entry.get("behind").and_then(|other| other.position("earlier item", names));
            if let Some(slot) = slot {
                items.insert(at.unwrap_or(items.len()), (slot, hidden));
            }
        }
        // A hidden item has kept its place until now, since another may stand behind it.
        let items = items.into_iter().filter(|(_, hidden)| !hidden).map(|(slot, _)| slot).collect();
        let ground = root.get("ground").and_then(|entry| ItemColor::read(entry, &roles));
        let optional = root.list("fields").into_iter().filter_map(Entry::read).collect();
        tree.report_unread(log);
        Some(Self { ground, items, optional })
    }
}

/// Finds layouts' files.
struct Finder<'a> {
    sources: &'a Sources,
    style: &'a CounterStyle,
    log: &'a Log,
    /// The layouts that are being read, each extending the next.
    chain: Vec<String>,
}

impl Finder<'_> {
    /// The theme's layout for `name`, laid over those that it extends.
    fn tree(&mut self, name: &str, named_at: Option<&Span>) -> Option<Tree> {
        // A theme's layout may extend the very one that it stands for.
        let name = self.style.layouts.get(name).filter(|own| !self.chain.contains(own)).map_or(name, String::as_str);
        let log = self.log;
        let refuse = |message: String, hint: String| {
            log.push(Diagnostic::usage(message).at(named_at).with_hint(hint));
            None
        };
        let files = self.sources.template_names("layouts");
        let known: Vec<&str> = files.iter().filter_map(|file| file.strip_suffix(".toml")).collect();
        if !known.contains(&name) {
            return refuse(format!("there is no layout `{name}` in templates/layouts"), suggest(name, known));
        }
        if self.chain.iter().any(|earlier| earlier == name) {
            let hint = "take out one `extends`; a file with a built-in layout's name lies over that layout already";
            return refuse(format!("the layout `{name}` extends itself"), hint.to_owned());
        }
        if self.chain.len() > limits::LAYOUT_DEPTH {
            return refuse(
                "too many layouts extend one another".to_owned(),
                format!("the limit is {}", limits::LAYOUT_DEPTH),
            );
        }
        self.chain.push(name.to_owned());
        let own = self.sources.template_tree(&format!("layouts/{name}.toml"), log)?;
        let base = own.root(log).get("extends").and_then(|entry| Some((entry.read::<String>()?, entry.span().clone())));
        match base {
            Some((base, span)) => Some(own.over(self.tree(&base, Some(&span))?)),
            None => Some(own),
        }
    }
}

impl Slot {
    fn read(entry: Entry<'_>, items: &[&str], roles: &[&str]) -> Option<Self> {
        let usual = LayoutItem::read(Keys { own: entry, base: None, items }, roles);
        let variant = |own: Entry<'_>| {
            let element = LayoutItem::read(Keys { own, base: Some(entry), items }, roles);
            Some((own.required("when")?, element?))
        };
        let instead = entry.list("instead").into_iter().filter_map(variant).collect();
        let when = entry.optional("when");
        Some(Self { name: entry.key().to_owned(), span: entry.span().clone(), when, instead, usual: usual? })
    }
}

/// An item's keys, or a variant's over its item's.
#[derive(Clone, Copy)]
struct Keys<'a> {
    own: Entry<'a>,
    base: Option<Entry<'a>>,
    /// The name of every item of the layout.
    items: &'a [&'a str],
}

impl<'a> Keys<'a> {
    fn get(self, key: &str) -> Option<Entry<'a>> {
        self.own.get(key).or_else(|| self.base?.get(key))
    }

    fn flag(self, key: &str) -> bool {
        self.get(key).and_then(Entry::read).unwrap_or(false)
    }

    fn choice<T: Copy>(self, key: &str, options: &[(&str, T)]) -> Option<T> {
        self.get(key)?.choice(options)
    }

    fn measure(self, key: &str, usual: Mm) -> ItemLength {
        self.get(key).and_then(Entry::read).unwrap_or(ItemLength::Fixed(usual))
    }
}

impl LayoutItem {
    fn read(keys: Keys<'_>, roles: &[&str]) -> Option<Self> {
        let ink = |key: &str| ItemColor::read(keys.get(key)?, roles);
        let (color, fill, stroke) = (ink("color"), ink("fill"), ink("stroke"));
        let (width, radius) = (keys.measure("width", Mm(0.2)), keys.measure("radius", Mm(0.0)));
        let (lettering, optional) = (ItemLettering::read(keys), keys.flag("optional"));
        let bleed = match keys.get("bleed") {
            Some(entry) if entry.is_text() => entry.choice(&[("sideways", Bleed::Sideways)]).unwrap_or(Bleed::None),
            _ if keys.flag("bleed") => Bleed::All,
            _ => Bleed::None,
        };
        let name = |entry: Entry<'_>| Some(keys.items[entry.position("item", keys.items.iter().copied())?].to_owned());
        let names =
            |key: &str| keys.get(key).map(Entry::items).unwrap_or_default().into_iter().filter_map(name).collect();
        let (over, gap) = (keys.get("over").and_then(name), keys.measure("gap", Mm(0.0)));
        let ties = Ties { over, after: names("after"), below: names("below"), above: names("above"), gap };
        let area = keys.get("box").or_else(|| keys.own.need("box")).and_then(area);
        let content = ItemContent::read(keys, roles)?;
        let color = color.unwrap_or(ItemColor::Fixed(Tint::role("ink")));
        Some(Self { area: area?, ties, bleed, content, color, fill, stroke, width, radius, lettering, optional })
    }
}

fn area(entry: Entry<'_>) -> Option<Rect> {
    let numbers: Option<Vec<f64>> = entry.items().iter().map(|number| number.decimal(-200.0..=400.0)).collect();
    match numbers?[..] {
        [x, y, width, height] if width >= 0.0 && height >= 0.0 => Some(Rect::new(x, y, x + width, y + height)),
        _ => entry.reject("this is not a box", "write [left, top, width, height], in hundredths of the safe area"),
    }
}

impl ItemContent {
    const KINDS: [&str; 8] = ["text", "paragraph", "symbol", "shape", "path", "stats", "ticks", "sections"];

    fn read(keys: Keys<'_>, roles: &[&str]) -> Option<Self> {
        let (placing, round) = (Placing::read(keys, roles), keys.flag("round"));
        let given: Vec<Entry<'_>> = Self::KINDS.iter().filter_map(|kind| keys.get(kind)).collect();
        let [entry] = given[..] else {
            let hint = format!("give it exactly one of `{}`", Self::KINDS.join("`, `"));
            return keys.own.reject("this item does not say what it draws, or says it twice", hint);
        };
        Some(match entry.key() {
            "text" => Self::Text(entry.read()?),
            "paragraph" => Self::Paragraph(entry.read()?),
            "symbol" => Self::Symbol(entry.read()?, placing),
            "stats" => Self::Stats(entry.read()?),
            "ticks" => Self::Ticks(entry.read()?, round),
            "sections" => Self::Sections(entry.read()?),
            "path" => Self::Shape(ItemShape::path(entry)?),
            _ => Self::Shape(ItemShape::named(entry)?),
        })
    }

    /// The text that it is drawn from.
    pub fn wording(&self) -> Option<&FieldText> {
        match self {
            Self::Text(wording) | Self::Paragraph(wording) | Self::Stats(wording) | Self::Sections(wording) => {
                Some(wording)
            }
            Self::Symbol(wording, _) | Self::Ticks(wording, _) => Some(wording),
            Self::Shape(..) => None,
        }
    }
}

impl ItemShape {
    fn named(entry: Entry<'_>) -> Option<Self> {
        let index = entry.position("shape", ["rect", "disc", "hexagon", "diamond", "edge"])?;
        Some([Self::Rect, Self::Disc, Self::Hexagon, Self::Diamond, Self::Edge][index].clone())
    }

    fn path(entry: Entry<'_>) -> Option<Self> {
        let path = BezPath::from_svg(entry.text()?).ok().filter(|path| !path.is_empty() && path.is_finite());
        path.map(Self::Path)
            .or_else(|| entry.reject("this is not a path", "write SVG path data, such as \"M0 0 H100 L50 100 Z\""))
    }
}

impl Placing {
    fn read(keys: Keys<'_>, roles: &[&str]) -> Self {
        let repeat = keys.get("repeat").and_then(|entry| entry.within(1..=MOST_TILES));
        let change = |entry: Entry<'_>| {
            let from =
                entry.key().parse().map_err(|hint| entry.error(format!("`{}` is not a colour", entry.key()), hint));
            Some((from.ok()?, ItemColor::read(entry, roles)?))
        };
        let recolor =
            keys.get("recolor").map(Entry::entries).unwrap_or_default().into_iter().filter_map(change).collect();
        Self { cover: keys.flag("cover"), repeat, recolor }
    }
}

impl ItemLettering {
    fn read(keys: Keys<'_>) -> Self {
        let across = keys.choice("align", &[("left", 0.0), ("centre", 0.5), ("center", 0.5), ("right", 1.0)]);
        let down = keys.choice("valign", &[("top", 0.0), ("middle", 0.5), ("bottom", 1.0)]);
        let turn = keys.get("turn").and_then(|entry| match entry.within(-270..=270_i32)? {
            degrees if degrees % 90 == 0 => Some((degrees / 90).rem_euclid(4) as u8),
            _ => entry.reject("text turns by right angles only", "write 90, 180 or -90"),
        });
        Self {
            family: keys.choice("font", &Family::NAMES).unwrap_or(Family::Sans),
            bold: keys.flag("bold"),
            italic: keys.flag("italic"),
            caps: keys.flag("caps"),
            size: keys.measure("size", Mm::pt(9.0)),
            tracking: keys.get("tracking").and_then(|entry| entry.decimal(-0.1..=1.0)).unwrap_or(0.0),
            lines: keys.get("lines").and_then(|entry| entry.within(1..=8)).unwrap_or(1),
            align: (across.unwrap_or(0.5), down.unwrap_or(0.5)),
            turn: turn.unwrap_or(0),
            halo: keys.flag("halo"),
        }
    }
}

impl ItemColor {
    fn read(entry: Entry<'_>, roles: &[&str]) -> Option<Self> {
        if entry.text()?.contains('{') {
            entry.read().map(Box::new).map(Self::Named)
        } else {
            Tint::read(entry, roles).map(Self::Fixed)
        }
    }
}

impl FromEntry for ItemLength {
    fn from_entry(entry: Entry<'_>) -> Option<Self> {
        if entry.is_text() {
            entry.length(0.0..=200.0).map(Self::Fixed)
        } else {
            entry.decimal(0.0..=200.0).map(Self::Share)
        }
    }
}
