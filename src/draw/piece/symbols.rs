//! Finds symbols, crests and authors' pictures by name, and paints each once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cache::{NamedArt, Painting, SymbolLibrary};
use crate::base::{Color, Diagnostic, Level, Span, suggest};
use crate::canvas::{Art, Frame, Item};
use crate::draw::DrawContext;
use crate::source::Entry;

/// The least contrast at which a picture shows on a piece.
const FAINTEST: f64 = 2.0;

impl NamedArt {
    pub fn size(&self) -> kurbo::Size {
        self.art.frame.size
    }
}

impl SymbolLibrary {
    /// The picture called `name`; a fault is reported once, at the scenario's key that names it or else at the first
    /// place that does.
    pub fn find(&self, context: &DrawContext<'_>, name: &str, named_at: Option<&Span>) -> Option<NamedArt> {
        self.read.get(name.to_owned(), || {
            let key = context.scenario.named_pictures.iter().find(|(own, _)| own == name);
            let named_at = key.map(|(_, span)| span).or(named_at);
            let is_symbol = !name.contains(['.', '/', '\\']);
            let (file, bytes) =
                if is_symbol { self.symbol(context, name, named_at)? } else { file(context, name, named_at)? };
            let report = |level: Level, (what, hint): (String, &str)| {
                let diagnostic = Diagnostic::usage(format!("the picture `{file}` {what}")).with_level(level);
                context.log.push(diagnostic.at(named_at).with_hint(hint));
            };
            let linked = |href: &str| {
                let folder = file.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
                if href.contains("://") {
                    return Err("nothing is fetched from an address".to_owned());
                }
                let path = if href.starts_with('/') { href.to_owned() } else { folder + &href.replace("%20", " ") };
                context.scenario.sources.bytes(&path, &Span::whole(&file)).map_err(|error| error.message().to_owned())
            };
            let mut art =
                Art::read(&file, &bytes, context.fonts, &linked).map_err(|fault| report(Level::Error, fault)).ok()?;
            art.notes.drain(..).for_each(|note| report(Level::Warning, note));
            Some(NamedArt { art: Arc::new(art), is_symbol })
        })
    }

    /// `picture`, which is called `name`, in these colours.
    pub fn paint(&self, name: &str, picture: &NamedArt, painting: &Painting) -> Arc<Frame> {
        self.painted.get((name.to_owned(), painting.clone()), || {
            let recolor = |color: Color| match painting.recolor.iter().find(|(from, _)| from.rgb == color.rgb) {
                Some(&(_, to)) => to,
                None if color == Art::CURRENT => painting.ink,
                None if color == Color::WHITE && picture.is_symbol => painting.under,
                None => color,
            };
            Arc::new(picture.art.painted(&recolor, f64::from(painting.finest) / 1000.0))
        })
    }

    /// Warns, once, if no colour of the picture called `name` shows against the colour `under` it.
    pub fn report_unseen(
        &self,
        context: &DrawContext<'_>,
        name: &str,
        painted: &Frame,
        under: Color,
        at: Option<&Span>,
    ) {
        self.judged.get((name.to_owned(), under), || {
            let mut contrasts = Vec::new();
            painted.walk(&mut |item, _, _| match item {
                Item::Shape(shape) => {
                    let colors = shape.fill.into_iter().chain(shape.stroke.as_ref().map(|pen| pen.color));
                    contrasts.extend(colors.map(|color| color.contrast(under)));
                }
                Item::Image(..) => contrasts.push(f64::INFINITY),
                _ => {}
            });
            if let Some(best) = contrasts.into_iter().reduce(f64::max).filter(|&best| best < FAINTEST) {
                let message =
                    format!("the picture `{name}` can hardly be seen on {under}: its contrast is {best:.1} to 1");
                let hint = "paint it with `currentColor`, which takes the piece's ink, or in another colour";
                context.log.push(Diagnostic::usage(message).with_level(Level::Warning).at(at).with_hint(hint));
            }
        });
    }

    /// The file under `templates/` of the symbol called `name`.
    pub fn path(&self, context: &DrawContext<'_>, name: &str) -> Option<&str> {
        let index = self.index.get_or_init(|| index(context));
        index.get(&name.to_lowercase().replace([' ', '_'], "-")).map(String::as_str)
    }

    /// Whether the symbol called `name` is a NATO box, which has an inside to fill.
    pub fn is_framed(&self, context: &DrawContext<'_>, name: &str) -> bool {
        self.path(context, name).is_some_and(|path| path.starts_with("symbols/nato/") && !path.contains("/echelon-"))
    }

    fn symbol(&self, context: &DrawContext<'_>, name: &str, named_at: Option<&Span>) -> Option<(String, Arc<[u8]>)> {
        let Some(path) = self.path(context, name) else {
            let index = self.index.get()?;
            let hint = format!("{}; or name a picture, such as art/{name}.svg", suggest(name, index.keys()));
            let unknown = Diagnostic::usage(format!("there is no symbol called `{name}`, so none is drawn"));
            context.log.push(unknown.with_level(Level::Warning).at(named_at).with_hint(hint.replace("?;", ",")));
            return None;
        };
        let file = context.scenario.sources.template(path, context.log)?;
        Some((format!("templates/{path}"), file.text.as_bytes().into()))
    }
}

fn file(context: &DrawContext<'_>, name: &str, named_at: Option<&Span>) -> Option<(String, Arc<[u8]>)> {
    let span = named_at.cloned().unwrap_or_else(|| Span::whole("scenario.toml"));
    let path = name.replace('\\', "/");
    context.log.keep(context.scenario.sources.bytes(&path, &span)).map(|bytes| (path, bytes))
}

/// The name of the set that the counters use.
pub(super) fn set<'a>(context: &DrawContext<'a>) -> &'a str {
    context.theme.counters.symbol_sets(context.scenario.counter_symbols.as_ref())[0]
}

fn index(context: &DrawContext<'_>) -> BTreeMap<String, String> {
    let sources = &context.scenario.sources;
    let chosen = context.scenario.counter_symbols.as_ref();
    let set = set(context);
    let sets: BTreeSet<String> =
        sources.template_names("symbols").into_iter().filter(|name| !name.contains('.')).collect();
    if !sets.contains(set) {
        context.log.push(
            Diagnostic::usage(format!("unknown set of symbols `{set}`"))
                .at(chosen.map(|(_, span)| span))
                .with_hint(suggest(set, &sets)),
        );
    }
    let (mut index, aliases) = (BTreeMap::new(), sources.template_tree("symbols/aliases.toml", context.log));
    let aliases: Vec<Entry<'_>> = aliases.iter().flat_map(|tree| tree.root(context.log).entries()).collect();
    // Under another name, a symbol of the chosen set still comes before any of the last resort.
    let [sets @ .., last] = context.theme.counters.symbol_sets(chosen);
    for sets in [&sets[..], &[last]] {
        for (set, file) in sets
            .iter()
            .flat_map(|set| sources.template_names(&format!("symbols/{set}")).into_iter().map(move |file| (set, file)))
        {
            if let Some(name) = file.strip_suffix(".svg") {
                index.entry(name.to_lowercase()).or_insert_with(|| format!("symbols/{set}/{file}"));
            }
        }
        for entry in &aliases {
            let Some(path) = index.get(entry.key()).cloned() else { continue };
            for alias in entry.items().into_iter().filter_map(Entry::text) {
                index.entry(alias.to_owned()).or_insert_with(|| path.clone());
            }
        }
    }
    index
}
