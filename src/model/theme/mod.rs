//! How a kit looks: the folder `templates/themes/NAME`, with a file for each kind of part.

mod counter;
mod font;
pub mod map;
mod page;

pub use counter::{CounterStyle, Palette, Tint};
pub use font::FontFiles;
pub use map::MapStyle;
pub use page::{PageManner, PageStyle};

use crate::base::Log;
use crate::source::{Entry, Sources};

/// Colours, textures, symbols and fonts.
#[derive(Clone, Debug)]
pub struct Theme {
    /// `map.toml`.
    pub map: MapStyle,
    /// `counters.toml`: counters and cards.
    pub counters: CounterStyle,
    /// `pages.toml`: the booklet and play aids.
    pub pages: PageStyle,
}

impl Theme {
    /// The theme of a scenario that names none.
    pub const DEFAULT: &str = "period";

    /// Reads the theme called `name`.
    pub fn load(name: &str, sources: &Sources, log: &Log) -> Option<Self> {
        let map = file(name, "map", Some(MapStyle::SHARED), sources, log, MapStyle::read);
        let counters = file(name, "counters", None, sources, log, CounterStyle::read);
        let pages = file(name, "pages", None, sources, log, PageStyle::read);
        Some(Self { map: map?, counters: counters?, pages: pages? })
    }
}

/// Reads one file of a theme, laid over the template `shared` if there is one.
fn file<T>(
    theme: &str,
    stem: &str,
    shared: Option<&str>,
    sources: &Sources,
    log: &Log,
    read: fn(Entry<'_>) -> Option<T>,
) -> Option<T> {
    let mut tree = sources.template_tree(&format!("themes/{theme}/{stem}.toml"), log)?;
    if let Some(shared) = shared {
        tree = tree.over(sources.template_tree(shared, log)?);
    }
    let style = read(tree.root(log));
    tree.report_unread(log);
    style
}
