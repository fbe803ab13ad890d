//! What is built into the binary.

use crate::base::{Diagnostics, Log, Span};
use crate::source::{Sources, Tree, shipped_templates};
use crate::systems::SYSTEMS;

/// One built-in scenario, theme or print profile.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// What commands call it.
    pub name: String,
    /// A line about it.
    pub about: String,
    /// What commands call each edition of a scenario, from the first. `name` alone means the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub editions: Vec<String>,
    /// Whether it is a scenario that can be played.
    #[serde(skip)]
    pub(crate) is_played: bool,
}

/// What is built into the binary.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Catalogue {
    /// The games.
    pub scenarios: Vec<Listing>,
    /// The looks, for `--theme`.
    pub themes: Vec<Listing>,
    /// The print profiles, for `--profile`.
    pub profiles: Vec<Listing>,
}

impl Catalogue {
    /// Everything built in, by name.
    pub fn built_in() -> Self {
        let (sources, log) = (Sources::bare(), Log::default());
        // A template describes itself in the comment on its first line.
        let template = |name: &str, path: String| {
            let file = sources.template(&path, &log)?;
            let about = file.text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("");
            Some(Listing { name: name.to_owned(), about: about.to_owned(), editions: Vec::new(), is_played: false })
        };
        let (themes, profiles) = (sources.template_names("themes"), sources.template_names("profiles"));
        Self {
            scenarios: Sources::built_in_names().into_iter().filter_map(|name| scenario(name, &log)).collect(),
            themes: themes.iter().filter_map(|name| template(name, format!("themes/{name}/map.toml"))).collect(),
            profiles: profiles
                .iter()
                .filter_map(|file| template(file.strip_suffix(".toml")?, format!("profiles/{file}")))
                .collect(),
        }
    }
}

fn scenario(name: String, log: &Log) -> Option<Listing> {
    let file = Sources::shipped(&name)?.text("scenario.toml", &Span::whole(&name)).ok()?;
    let tree = Tree::parse(&file, log)?;
    let [title, subtitle, system] = ["title", "subtitle", "system"].map(|key| tree.root(log).optional::<String>(key));
    let titles: Vec<String> = [title, subtitle].into_iter().flatten().collect();
    let is_played = SYSTEMS.iter().any(|(name, reader)| reader.is_played && system.as_deref() == Some(name));
    Some(Listing {
        editions: Sources::editions(&name),
        is_played,
        name,
        about: format!("{} ({})", titles.join(": "), system?),
    })
}

/// The built-in templates in `paths`, such as `themes/classic` or `words/map.toml`, or all of them if there is none.
pub fn built_in_templates(paths: &[String]) -> Result<Vec<String>, Diagnostics> {
    Ok(shipped_templates(paths)?.into_keys().collect())
}
