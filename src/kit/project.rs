//! A scenario loaded with its rules, theme and fonts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::several::ScenarioList;
use crate::base::{Diagnostic, Diagnostics, Level, Log, suggest};
use crate::canvas::Fonts;
use crate::model::{Scenario, Theme, lay_over_defaults};
use crate::source::{Entry, Sources, Tree};
use crate::systems::{System, complete, read_shared};

/// How to load a scenario.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Changes to the scenario, each `KEY=VALUE` as `--set` takes it.
    pub set: Vec<String>,
    /// A theme to use in place of the scenario's.
    pub theme: Option<String>,
    /// Folders that the scenario may read besides its own.
    pub allow_read: Vec<PathBuf>,
    /// One of a game's several scenarios. With `None`, building and exporting take them all, and checking, scoring and
    /// calibrating take the first.
    pub scenario_id: Option<String>,
}

/// A valid scenario, ready to build, check or export.
pub struct Project {
    /// The one that is played. What is printed is [`Self::printed`].
    pub(crate) scenario: Scenario,
    pub(crate) system: Arc<dyn System>,
    /// Every scenario, in a game that has several.
    pub(crate) list: Option<Arc<ScenarioList>>,
    pub(crate) theme: Theme,
    pub(crate) fonts: Arc<Fonts>,
    pub(crate) warnings: Diagnostics,
    /// How it was loaded.
    pub(crate) options: LoadOptions,
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("name", &self.name()).field("options", &self.options).finish_non_exhaustive()
    }
}

impl Project {
    /// Loads a folder or a zip file of one, a `scenario.toml`, a spreadsheet of units, or a built-in scenario by its name.
    /// `NAME@1` is the first edition of a built-in scenario, and `NAME` its newest.
    ///
    /// Without the `cli` feature it knows only the built-in names.
    pub fn load(scenario: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, Diagnostics> {
        Self::from_sources(Sources::open(scenario.as_ref())?, options)
    }

    /// Loads a scenario called `name` from `files`: pairs of a path, with `/` between folders, and its contents.
    ///
    /// One of them is `scenario.toml`. It may extend another of them or a built-in scenario, and it reads no disk.
    ///
    /// ```
    /// use hexpress::{BuildOptions, LoadOptions, Part, Project};
    ///
    /// # fn main() -> Result<(), hexpress::Diagnostics> {
    /// let scenario = "system = 'none'\ntitle = 'Raid'\nunits = 'units.csv'";
    /// let files = [("scenario.toml", scenario), ("units.csv", "name,strength\nGuards,4")];
    /// let game = Project::load_from_memory("raid", files, &LoadOptions::default())?;
    ///
    /// let mut options = BuildOptions::default();
    /// options.only = vec![Part::Counters];
    /// let (build, bytes) = game.build_in_memory(&options)?;
    /// assert!(!build.refused && bytes["counters.pdf"].starts_with(b"%PDF"));
    /// # Ok(())
    /// # }
    /// ```
    pub fn load_from_memory(
        name: &str,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
        options: &LoadOptions,
    ) -> Result<Self, Diagnostics> {
        Self::from_sources(Sources::in_memory(name, files), options)
    }

    /// Its short name: that of its folder or its file.
    pub fn name(&self) -> &str {
        self.scenario.sources.name()
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.printed().title
    }

    /// The ids of the game's scenarios, for [`LoadOptions::scenario_id`]; none if it has only one.
    pub fn scenario_ids(&self) -> Vec<&str> {
        self.scenario_titles().into_iter().map(|(id, _)| id).collect()
    }

    /// The id and the title of each of the game's scenarios; none if it has only one.
    pub(crate) fn scenario_titles(&self) -> Vec<(&str, &str)> {
        let listed = self.list.iter().flat_map(|list| &list.each).filter_map(|it| it.scenario.listed());
        listed.map(|listed| (listed.id.as_str(), listed.title.as_str())).collect()
    }

    /// The id of the scenario that is played, in a game that has several.
    pub(crate) fn scenario_id(&self) -> Option<&str> {
        self.scenario.listed().map(|listed| listed.id.as_str())
    }

    /// This game in the scenario `id` alone. Nothing is read again.
    pub(crate) fn in_scenario(&self, id: &str) -> Result<Self, Diagnostic> {
        let Some(list) = &self.list else {
            let fault = Diagnostic::usage(format!("{} has only one scenario, so there is no `{id}`", self.title()));
            return Err(fault.with_hint("leave out `--scenario-id`"));
        };
        let chosen = list.find(id)?;
        Ok(Self {
            scenario: chosen.scenario.clone(),
            system: Arc::clone(&chosen.system),
            list: self.list.clone(),
            theme: self.theme.clone(),
            fonts: Arc::clone(&self.fonts),
            warnings: self.warnings.clone(),
            options: LoadOptions { scenario_id: Some(id.to_owned()), ..self.options.clone() },
        })
    }

    /// What the map, the counters and the rules are printed from: the scenario, or what several share.
    pub(crate) fn printed(&self) -> &Scenario {
        self.list.as_ref().map_or(&self.scenario, |list| &list.shared.scenario)
    }

    /// What loading it warned of, such as a guess at a file's encoding.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// Where its files go unless the user names a folder.
    pub(crate) fn usual_folder(&self) -> PathBuf {
        Path::new("output").join(self.name())
    }

    /// The scenario that this one extends, as its own author wrote it.
    pub(crate) fn base(&self) -> Option<Result<Self, Diagnostics>> {
        let options = LoadOptions { set: Vec::new(), ..self.options.clone() };
        Some(Self::from_sources(self.scenario.sources.base()?, &options))
    }

    /// Loads `sources`. A variant that does not fit the newest edition of its base opens on the latest that it does.
    pub(crate) fn from_sources(sources: Sources, options: &LoadOptions) -> Result<Self, Diagnostics> {
        let faults = match Self::as_given(sources.clone(), options) {
            Ok(project) => return Ok(project),
            Err(faults) => faults,
        };
        let older = Self::on_older_editions(&sources, options).find(|(edition, it)| it.name() != edition);
        let Some((edition, project)) = older else { return Err(faults) };
        // A faulty `--set` is no reason to change the edition.
        let unchanged = LoadOptions { set: Vec::new(), ..options.clone() };
        let misfit =
            if options.set.is_empty() { Some(faults.clone()) } else { Self::as_given(sources, &unchanged).err() };
        let Some(misfit) = misfit else { return Err(faults) };
        let reason = misfit.iter().find(|fault| fault.level() == Level::Error).map_or("", Diagnostic::message);
        let note = format!("this variant is opened on `{edition}`, as it does not fit the newest edition: {reason}");
        let hint = format!("write `extends = \"{edition}\"` to keep to that edition");
        let note = Diagnostic::usage(note).with_level(Level::Note).with_hint(hint);
        Ok(Self { warnings: project.warnings.and(note), ..project })
    }

    /// `sources` on each older edition that they load on, the latest first, with that edition's name.
    pub(super) fn on_older_editions(sources: &Sources, options: &LoadOptions) -> impl Iterator<Item = (String, Self)> {
        let mut sources = sources.clone();
        let is_allowed = options.allow_read.iter().all(|folder| sources.allow(folder).is_ok());
        let older = if is_allowed { sources.on_older_editions() } else { Vec::new() };
        older.into_iter().filter_map(|(edition, sources)| Some((edition, Self::as_given(sources, options).ok()?)))
    }

    fn as_given(mut sources: Sources, options: &LoadOptions) -> Result<Self, Diagnostics> {
        let log = Log::default();
        options.allow_read.iter().try_for_each(|folder| sources.allow(folder))?;
        let project = sources.document(&[], &log).and_then(|tree| Self::read_every(tree, &sources, options, &log));
        sources.report(&log);
        let warnings = log.finish().map_err(|faults| blame_variant(faults, &sources))?;
        let project = project.ok_or_else(|| Diagnostic::usage(format!("`{}` could not be loaded", sources.name())))?;
        let project = Self { warnings, ..project };
        Ok(match &options.scenario_id {
            Some(id) => project.in_scenario(id)?,
            None => project,
        })
    }

    /// Reads the game that `tree` holds, and each of its scenarios.
    fn read_every(mut tree: Tree, sources: &Sources, options: &LoadOptions, log: &Log) -> Option<Self> {
        let own_changes = super::several::set_shared(&mut tree, &options.set, log);
        let written = (tree.scenario_count() > 0).then(|| tree.clone());
        let tree = lay_over_defaults(tree, sources, log)?;
        let shared = Self::read(&tree, sources, options, log)?;
        let Some(written) = written.filter(|_| !log.failed()) else { return Some(shared) };
        if shared.system.several().is_none() {
            let hint = "make each other scenario a variant, with `extends`; `classic` and `none` take several";
            return tree.root(log).get("scenario")?.reject("these rules print one scenario to a game", hint);
        }
        let changes = (options.scenario_id.as_deref(), &own_changes[..]);
        let list = ScenarioList::read(shared.scenario, shared.system, &written, changes, log)?;
        let (scenario, system) = (list.each[0].scenario.clone(), Arc::clone(&list.each[0].system));
        Some(Self { scenario, system, list: Some(Arc::new(list)), ..shared })
    }

    pub(super) fn read(tree: &Tree, sources: &Sources, options: &LoadOptions, log: &Log) -> Option<Self> {
        let root = tree.root(log);
        let (mut scenario, reader) = read_shared(root, sources);
        let system = reader.and_then(|reader| (reader.read)(root, &scenario));
        system.iter().for_each(|system| complete(&mut scenario, &**system));
        let theme = theme_name(root, sources, options).and_then(|name| Theme::load(&name, sources, log));
        let fonts = super::fonts::load(root, &scenario, theme.as_ref(), log);
        super::glyphs::check(tree, &scenario, &fonts, log);
        // With no system, there is no telling its keys from unknown ones.
        if reader.is_some() {
            tree.report_unread(log);
        }
        if let Some((theme, system)) = theme.as_ref().zip(system.as_ref()).filter(|_| !log.failed()) {
            super::strays::report(tree, &scenario, theme, system.borrowed_templates(), log);
        }
        Some(Self {
            scenario,
            system: system?.into(),
            list: None,
            theme: theme?,
            fonts: Arc::new(fonts),
            warnings: Diagnostics::default(),
            options: options.clone(),
        })
    }
}

/// `faults`, with a word on those that lie in a scenario that this one extends.
fn blame_variant(faults: Diagnostics, sources: &Sources) -> Diagnostics {
    let in_base = |fault: &Diagnostic| fault.file().is_some_and(|file| sources.depth_of_file(file) > 0);
    if !faults.iter().any(|fault| fault.level() == Level::Error && in_base(fault)) {
        return faults;
    }
    let note = Diagnostic::usage("a fault in the base may come from what this variant changes or takes out").with_hint(
        "take out the item at fault too, as in `without = [\"plan.ID\"]`; `hexpress new DIR --from BASE` shows its id",
    );
    faults.and(note.with_level(Level::Note))
}

fn theme_name(root: Entry<'_>, sources: &Sources, options: &LoadOptions) -> Option<String> {
    let themes = sources.template_names("themes");
    match (root.get("theme"), &options.theme) {
        (_, Some(name)) if themes.contains(name) => Some(name.clone()),
        (_, Some(name)) => {
            root.log().push(Diagnostic::usage(format!("unknown theme `{name}`")).with_hint(suggest(name, &themes)));
            None
        }
        (Some(entry), None) => Some(themes[entry.position("theme", themes.iter().map(String::as_str))?].clone()),
        (None, None) => Some(Theme::DEFAULT.to_owned()),
    }
}

#[cfg(test)]
impl Project {
    /// A scenario held in memory, as pairs of a path and its text; one is `scenario.toml`.
    pub(crate) fn inline(files: &[(&str, &str)]) -> Result<Self, Diagnostics> {
        Self::load_from_memory("test", files.iter().copied(), &LoadOptions::default())
    }
}
