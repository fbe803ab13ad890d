//! A scenario's own files, and the templates built into the binary.

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use super::archive::{MAIN, NamedFiles};
use super::decode::decode;
use super::disk::{Refusal, reach, read_file, real_path};
use super::folder::{SourceFolder, UnsavedFiles, inside};
use super::{Tree, archive, built_in, edition};
use crate::base::{Diagnostic, Log, SourceText, Span, limits, suggest};

/// Gives the contents of a file that the user named.
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Diagnostic>;

/// Where a scenario's files come from. Nothing outside its folder is read.
#[derive(Clone, Debug)]
pub struct Sources {
    name: String,
    /// The scenario, then each that it extends.
    pub(super) layers: Vec<Layer>,
    /// Other folders that the user lets it read, with no links in their paths.
    pub(super) allowed: Vec<PathBuf>,
    /// The edition that `extends` takes where it names none, if that is not the newest.
    pub(super) edition: Option<usize>,
    /// The zip file that it was unpacked from, with no links in its path.
    packed_in: Option<PathBuf>,
    /// Warnings about files that were read all the same.
    remarks: Arc<Log>,
}

/// One scenario in a chain of `extends`.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub folder: SourceFolder,
    /// Its TOML file, or the spreadsheet that stands for one.
    pub main: String,
}

impl Layer {
    pub fn built_in(name: &str) -> Option<Self> {
        let folder = SourceFolder::BuiltIn(format!("{}/{name}", edition::SCENARIOS));
        edition::exists(name).then(|| Self { folder, main: MAIN.to_owned() })
    }

    /// Its folder's name, or its file's where that is not the usual one.
    fn name(&self) -> String {
        let name = match &self.folder {
            SourceFolder::Disk { root, .. } if self.main == MAIN => root.file_name(),
            SourceFolder::BuiltIn(folder) => Path::new(folder).file_name(),
            _ => Path::new(&self.main).file_stem(),
        };
        let name = name.map(|name| name.to_string_lossy().into_owned());
        name.filter(|name| !name.trim_matches('.').is_empty()).unwrap_or_else(|| "scenario".to_owned())
    }

    /// The scenario at `path`, a folder or a file, which the user knows as `shown`.
    pub fn on_disk(path: &Path, shown: &Path) -> std::io::Result<Self> {
        if path.is_dir() {
            return Ok(Self {
                folder: SourceFolder::Disk { root: real_path(path)?, shown: shown.to_owned(), unsaved: Arc::default() },
                main: MAIN.to_owned(),
            });
        }
        let parent = |path: &Path| path.parent().unwrap_or(Path::new("")).to_owned();
        let root = real_path(&Path::new(".").join(parent(path)))?;
        let folder = SourceFolder::Disk { root, shown: parent(shown), unsaved: Arc::default() };
        Ok(Self { folder, main: path.file_name().unwrap_or_default().to_string_lossy().into_owned() })
    }
}

impl Sources {
    /// Opens a folder, a zip file of one, a `scenario.toml`, or the name of a built-in scenario.
    pub fn open(scenario: &Path) -> Result<Self, Diagnostic> {
        let given = scenario.to_string_lossy();
        if !reach(scenario).is_ok_and(|path| path.is_file() || path.join(MAIN).exists()) {
            if let Some(sources) = Self::shipped(&given) {
                return Ok(sources);
            }
            return Err(if reach(scenario).is_ok_and(Path::is_dir) {
                Diagnostic::usage(format!("the folder `{given}` has no {MAIN}"))
                    .with_hint("start one with `hexpress new DIR`")
            } else {
                Diagnostic::usage(format!("there is no scenario `{given}`")).with_hint(in_place_of(&given))
            });
        }
        if archive::is_zip(&given) && scenario.is_file() {
            let name = scenario.file_stem().unwrap_or_default().to_string_lossy();
            let files = archive::unpack_scenario(&given, &read_named(scenario)?)?;
            return Ok(Self { packed_in: real_path(scenario).ok(), ..Self::in_memory(&name, files) });
        }
        let layer = Layer::on_disk(scenario, scenario)
            .map_err(|error| Diagnostic::usage(format!("cannot open `{given}`: {error}")))?;
        Ok(Self::of(layer.name(), layer))
    }

    fn of(name: String, layer: Layer) -> Self {
        Self { name, layers: vec![layer], allowed: Vec::new(), edition: None, packed_in: None, remarks: Arc::default() }
    }

    /// Lets the scenario read files in `folder` too.
    pub fn allow(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let refuse = |error| Diagnostic::usage(format!("cannot allow reading in `{}`: {error}", folder.display()));
        self.allowed.push(real_path(folder).map_err(refuse)?);
        Ok(())
    }

    /// Moves into `log` the warnings about files read so far, such as a guess at an encoding.
    pub fn report(&self, log: &Log) {
        self.remarks.finish().unwrap_or_else(|all| all).iter().for_each(|remark| log.push(remark.clone()));
    }

    /// The built-in scenario called `name`.
    pub fn shipped(name: &str) -> Option<Self> {
        Some(Self::of(name.to_owned(), Layer::built_in(name)?))
    }

    /// A scenario held in memory, as pairs of a path and its contents.
    pub fn in_memory(name: &str, files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Self {
        // A path that leads out of the folder can never be asked for.
        let files = files
            .into_iter()
            .filter_map(|(path, bytes)| Some((inside(path.as_ref()).ok()?, bytes.as_ref().to_vec())))
            .collect();
        let layer = Layer { folder: SourceFolder::Memory(Arc::new(files)), main: MAIN.to_owned() };
        Self::of(name.to_owned(), layer)
    }

    /// The built-in templates, with no scenario over them.
    pub fn bare() -> Self {
        Self::in_memory("scenario", [("", ""); 0])
    }

    /// The names of the built-in scenarios, sorted.
    pub fn built_in_names() -> Vec<String> {
        edition::games()
    }

    /// What commands call each edition of the built-in scenario `name`, from the first.
    pub fn editions(name: &str) -> Vec<String> {
        edition::all(name)
    }

    /// These sources on each older edition, the latest first, if they are or extend a built-in scenario and name no
    /// edition of it. Each comes with that edition's name.
    pub fn on_older_editions(&self) -> Vec<(String, Self)> {
        let fresh = || Self { remarks: Arc::default(), ..self.clone() };
        let mut chain = fresh();
        chain.document(&[], &Log::default());
        let Some(depth) = chain.layers.iter().position(|it| matches!(it.folder, SourceFolder::BuiltIn(_))) else {
            return Vec::new();
        };
        let mut older = edition::all(&chain.layers[depth].name());
        older.pop();
        let open = |(at, name): (usize, String)| {
            let sources = if depth == 0 { Self::shipped(&name)? } else { Self { edition: Some(at + 1), ..fresh() } };
            Some((name, sources))
        };
        older.into_iter().enumerate().rev().filter_map(open).collect()
    }

    /// The scenario's short name, which names its output folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What [`Self::open`] takes to open it again from anywhere: a built-in name, or an absolute path.
    pub fn origin(&self) -> Option<PathBuf> {
        match &self.layers[0].folder {
            SourceFolder::Disk { root, .. } => Some(root.join(&self.layers[0].main)),
            SourceFolder::BuiltIn(_) => Some(PathBuf::from(&self.name)),
            SourceFolder::Memory(_) => self.packed_in.clone(),
        }
    }

    /// The scenario's own TOML file, or the spreadsheet that stands for one, by its path in its folder.
    pub fn main(&self) -> &str {
        &self.layers[0].main
    }

    /// The file at `path` in the scenario's own folder, if it is there and may be read.
    pub fn own_bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.layers[0].folder.read(path, &[]).ok()
    }

    /// The path in the scenario's own folder of the file that diagnostics call `name`, if it lies there.
    pub fn own_path(&self, name: &str) -> Option<String> {
        let path = inside(name.strip_prefix(&self.layers[0].folder.show(""))?).ok()?;
        self.own_bytes(&path).map(|_| path)
    }

    /// These sources as they will be once `files` are saved in the scenario's own folder.
    pub fn once_saved(&self, files: UnsavedFiles) -> Self {
        let mut sources = Self { remarks: Arc::default(), ..self.clone() };
        match &mut sources.layers[0].folder {
            SourceFolder::Disk { unsaved, .. } => *unsaved = Arc::new(files),
            SourceFolder::Memory(held) => {
                let held = Arc::make_mut(held);
                held.retain(|path, _| !files.contains_key(path));
                held.extend(files.into_iter().filter_map(|(path, bytes)| Some((path, bytes?))));
            }
            SourceFolder::BuiltIn(_) => {}
        }
        sources
    }

    /// The sources of the scenario that this one extends.
    pub fn base(&self) -> Option<Self> {
        let layer = self.layers.get(1)?;
        Some(Self { name: layer.name(), layers: self.layers[1..].to_vec(), ..self.clone() })
    }

    /// The folders on disk that the scenario's files come from, its own first.
    pub fn folders(&self) -> Vec<&Path> {
        let roots = self.layers.iter().filter_map(|layer| match &layer.folder {
            SourceFolder::Disk { root, .. } => Some(root.as_path()),
            _ => None,
        });
        roots.collect()
    }

    /// A file in the scenario's folder. `named_at` is where the author asked for it.
    pub fn bytes(&self, path: &str, named_at: &Span) -> Result<Arc<[u8]>, Diagnostic> {
        Ok(self.named(path, named_at)?.1.into())
    }

    /// A text file in the scenario's folder, decoded.
    pub fn text(&self, path: &str, named_at: &Span) -> Result<Arc<SourceText>, Diagnostic> {
        let (name, bytes) = self.named(path, named_at)?;
        self.decode(&name, &bytes)
    }

    /// Whether there is a `templates/<path>`, the scenario's or built in.
    pub fn has_template(&self, path: &str) -> bool {
        self.template_files(path).next().is_some()
    }

    /// `templates/<path>` undecoded: the scenario's own if it has one, or else the built-in one.
    pub fn template_bytes(&self, path: &str, log: &Log) -> Option<Arc<[u8]>> {
        Some(log.keep(self.top_template(path))?.1.into())
    }

    /// `templates/<path>`: the scenario's own if it has one, or else the built-in one. Having neither is an error.
    pub fn template(&self, path: &str, log: &Log) -> Option<Arc<SourceText>> {
        let (name, bytes) = log.keep(self.top_template(path))?;
        log.keep(self.decode(&name, &bytes))
    }

    /// The TOML file `templates/<path>`: the scenario's own, laid over the built-in one.
    pub fn template_tree(&self, path: &str, log: &Log) -> Option<Tree> {
        let parse = |file: Result<(String, Vec<u8>), Diagnostic>| {
            Tree::parse(&log.keep(file.and_then(|(name, bytes)| self.decode(&name, &bytes)))?, log)
        };
        let trees: Vec<Tree> = self.template_files(path).map(parse).collect::<Option<_>>()?;
        log.keep(trees.into_iter().rev().reduce(|base, top| top.over(base)).ok_or_else(|| self.no_template(path)))
    }

    /// The names of the files and folders in `templates/<folder>`, the scenario's and built in, sorted.
    pub fn template_names(&self, folder: &str) -> Vec<String> {
        let mut names = SourceFolder::BuiltIn("templates".to_owned()).list(folder, &[]);
        names.extend(self.own_template_names(folder));
        names.sort();
        names.dedup();
        names
    }

    /// As [`Self::template_names`], without those that are only built in.
    pub fn own_template_names(&self, folder: &str) -> Vec<String> {
        let folder = format!("templates/{folder}");
        let mut names: Vec<String> =
            self.layers.iter().flat_map(|layer| layer.folder.list(&folder, &self.allowed)).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The `bytes` of the file called `name` as text. A guess at its encoding is kept for [`Self::report`].
    pub fn decode(&self, name: &str, bytes: &[u8]) -> Result<Arc<SourceText>, Diagnostic> {
        decode(name, bytes, None, &self.remarks)
    }

    /// The name to show for the file at `path`, and its contents, from the first layer that has it.
    pub(super) fn named(&self, path: &str, named_at: &Span) -> Result<(String, Vec<u8>), Diagnostic> {
        self.versions(path, named_at).next().unwrap_or_else(|| {
            let (folder, file) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
            let near: Vec<String> =
                self.layers.iter().flat_map(|layer| layer.folder.list(folder, &self.allowed)).collect();
            let hint = if near.is_empty() {
                "paths start from the folder that holds the scenario".to_owned()
            } else {
                suggest(file, near)
            };
            Err(Diagnostic::error(named_at, format!("there is no file `{path}`")).with_hint(hint))
        })
    }

    /// The file at `path` in each layer that has it.
    fn versions(
        &self,
        path: &str,
        named_at: &Span,
    ) -> impl Iterator<Item = Result<(String, Vec<u8>), Diagnostic>> + use<'_> {
        let (path, named_at) = (path.to_owned(), named_at.clone());
        self.layers.iter().filter_map(move |layer| match layer.folder.read(&path, &self.allowed) {
            Ok(bytes) => Some(Ok((layer.folder.show(&path), bytes))),
            Err(Refusal::Missing) => None,
            Err(refusal) => Some(Err(explain(&refusal, &path).at(Some(&named_at)))),
        })
    }

    fn template_files(&self, path: &str) -> impl Iterator<Item = Result<(String, Vec<u8>), Diagnostic>> + use<'_> {
        let full = format!("templates/{path}");
        let own = self.versions(&full, &Span::whole(self.layers[0].folder.show(&full)));
        let shipped = inside(path).ok().and_then(|path| built_in::read(&format!("templates/{path}")));
        own.chain(shipped.map(|bytes| Ok((format!("{}/{full}", SourceText::BUILT_IN), bytes))))
    }

    fn top_template(&self, path: &str) -> Result<(String, Vec<u8>), Diagnostic> {
        self.template_files(path).next().unwrap_or_else(|| Err(self.no_template(path)))
    }

    fn no_template(&self, path: &str) -> Diagnostic {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        Diagnostic::usage(format!("there is no template `templates/{path}`"))
            .with_hint(suggest(file, self.template_names(folder)))
    }
}

/// What to write in place of `given`, which names no scenario.
pub(super) fn in_place_of(given: &str) -> String {
    let game = edition::split(given).0;
    match &edition::all(game)[..] {
        [] => format!("give a folder or a file, or a built-in name: {}", suggest(game, edition::games())),
        editions => format!("give `{game}` for its newest edition, or one of these: `{}`", editions.join("`, `")),
    }
}

/// A file that the user named on the command line.
pub fn read_named(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_file(path).map_err(|refusal| explain(&refusal, &path.display().to_string()))
}

/// Why the file at `path` was not read, for its author.
pub(super) fn explain(refusal: &Refusal, path: &str) -> Diagnostic {
    let (message, hint) = match refusal {
        Refusal::Missing => (format!("there is no file `{path}`"), "check its spelling and its folder".to_owned()),
        Refusal::Outside => (
            format!("`{path}` lies outside the scenario's folder"),
            "move it in, or, if you trust this scenario, pass `--allow-read DIR`".to_owned(),
        ),
        Refusal::NotAFile => {
            (format!("`{path}` is not a plain file"), "name a file, not a folder or a device".to_owned())
        }
        Refusal::TooLarge => {
            (format!("`{path}` is too large"), format!("the limit is {} MiB", limits::FILE_BYTES >> 20))
        }
        Refusal::Failed(error) => (format!("cannot read `{path}`: {error}"), "check that you may read it".to_owned()),
    };
    Diagnostic::usage(message).with_hint(hint)
}
