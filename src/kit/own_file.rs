//! Changing the `scenario.toml` that a project was loaded from.

use std::io::Write;
use std::path::PathBuf;

use super::Project;
use super::rewrite::with_plans;
use crate::base::{Diagnostic, Diagnostics};
use crate::check::Report;
use crate::play::SIDES;
use crate::source::{quoted, read_named};

impl Project {
    /// Adds the plans that the search behind `report` found to the scenario's own file, as `[[plan]]`s, keeping its
    /// comments and layout. `report` must be this project's own. Returns the file's path, or `None` if none was found.
    ///
    /// A project loaded with `set` changes is refused, since the plans are for another game than the file holds.
    pub fn write_plans(&self, report: &Report) -> Result<Option<PathBuf>, Diagnostics> {
        let Some(game) = self.subject().game.filter(|_| !report.found_plans().is_empty()) else { return Ok(None) };
        let mut tables = String::new();
        for (side, plan, _) in report.found_plans() {
            let [side, id, name] = [&self.scenario.side(SIDES[*side]).id, &plan.id, &plan.name].map(|it| quoted(it));
            let orders = plan.orders.as_ref().map(|orders| game.to_toml(orders)).unwrap_or_default();
            tables += &format!("\n[[plan]]\nside = {side}\nid = {id}\nname = {name}\nfound = true\n{orders}");
        }
        let by_hand = format!("add these to it yourself:\n{tables}");
        self.change_own_file(&by_hand, |text| with_plans(text, self.scenario_id(), &tables)).map(Some)
    }

    /// Replaces the file with what `change` makes of its text, in one step, and only once that is seen to load.
    pub(super) fn change_own_file(
        &self,
        by_hand: &str,
        change: impl FnOnce(&str) -> Result<String, String>,
    ) -> Result<PathBuf, Diagnostics> {
        let path = self.own_file()?;
        let failed = |why: String| {
            let message = format!("cannot change `{}`: {why}", path.display());
            Diagnostic::usage(message).with_hint(format!("nothing was changed; {by_hand}"))
        };
        let text = String::from_utf8(read_named(&path)?).map_err(|_| failed("it is not UTF-8".to_owned()))?;
        let text = change(&text).map_err(failed)?;
        let io = |error: std::io::Error| failed(error.to_string());
        let permissions = path.metadata().map_err(io)?.permissions();
        if permissions.readonly() {
            return Err(failed("it is read-only".to_owned()).into());
        }
        let folder = path.parent().unwrap_or(&path);
        let mut draft = tempfile::Builder::new().prefix(".changed-").suffix(".toml").tempfile_in(folder).map_err(io)?;
        draft.write_all(text.as_bytes()).and_then(|()| draft.as_file().sync_all()).map_err(io)?;
        draft.as_file().set_permissions(permissions).map_err(io)?;
        let why =
            |errors: Diagnostics| errors.iter().next().map(|error| error.message().to_owned()).unwrap_or_default();
        Self::load(draft.path(), &self.options)
            .map_err(|errors| failed(format!("it would not load: {}", why(errors))))?;
        draft.persist(&path).map_err(|error| io(error.error))?;
        Ok(path)
    }

    /// The TOML file on disk that holds this very game.
    pub(crate) fn own_file(&self) -> Result<PathBuf, Diagnostic> {
        if !self.options.set.is_empty() {
            return Err(Diagnostic::usage(
                "what is found with `--set` is not for the game in the file, so it cannot be written there",
            )
            .with_hint("make the change in the scenario itself, or leave out the option that writes"));
        }
        let sources = &self.scenario.sources;
        if sources.folders().is_empty() && sources.origin().is_some_and(|path| path.is_absolute()) {
            return Err(Diagnostic::usage(format!("`{}` is a zip file, so it cannot be changed", sources.name()))
                .with_hint("unpack it, and name its folder"));
        }
        let on_disk = sources.origin().filter(|path| path.is_absolute()).and_then(|path| path.canonicalize().ok());
        on_disk.ok_or_else(|| {
            Diagnostic::usage(format!("`{}` is built in, so it cannot be changed", sources.name()))
                .with_hint(format!("make a copy first, with `hexpress new DIR --from {}`", sources.name()))
        })
    }
}
