//! Reads a folder of games that people have played.

use std::collections::BTreeMap;
use std::path::Path;

use super::Project;
use super::records::OpenedRecord;
use crate::base::{Diagnostic, Diagnostics, Log};
use crate::check::{PeoplesGame, PeoplesGames, Report, Seat};
use crate::play::DynGame;
use crate::source::{read_named, to_text};

impl Project {
    /// Plays again each recorded game in `folder`, and adds the results of those that people finished to `report`,
    /// which must be this project's own. They change no simulated figure and no finding.
    ///
    /// A file that does not count, such as a damaged one or a game between bots, is named in the report with the reason.
    pub fn check_records(&self, folder: impl AsRef<Path>, report: &mut Report) -> Result<(), Diagnostics> {
        report.people = Some(self.read_records(folder.as_ref())?);
        Ok(())
    }

    pub(crate) fn read_records(&self, folder: &Path) -> Result<PeoplesGames, Diagnostic> {
        let hint = "name a folder of the games that `hexpress play` saves";
        let game = self.subject().game.ok_or_else(|| {
            Diagnostic::usage(format!("{} is not a game that hexpress plays", self.scenario.title))
                .with_hint("leave out `--records`")
        })?;
        let entries = std::fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
        let entries = entries.map_err(|error| {
            Diagnostic::usage(format!("cannot read `{}`: {error}", folder.display())).with_hint(hint)
        })?;
        let mut paths: Vec<_> = entries.iter().map(std::fs::DirEntry::path).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")));
        paths.sort();
        if paths.is_empty() {
            return Err(
                Diagnostic::usage(format!("there are no recorded games in `{}`", folder.display())).with_hint(hint)
            );
        }
        let (mut all, mut seen) = (PeoplesGames::default(), BTreeMap::new());
        for path in paths {
            let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match self.peoples_game(game, &path, &file, &mut seen) {
                Ok(game) => all.games.push(game),
                Err(why) => all.left_out.push((file, why)),
            }
        }
        Ok(all)
    }

    /// The error says why the file does not count. `seen` holds the file of each game so far, by its moves.
    fn peoples_game(
        &self,
        game: &dyn DynGame,
        path: &Path,
        file: &str,
        seen: &mut BTreeMap<Vec<String>, String>,
    ) -> Result<PeoplesGame, String> {
        let text = read_named(path).and_then(|bytes| to_text(file, &bytes, None, &Log::default()));
        let OpenedRecord { record, outcome, mismatch } =
            text.and_then(|text| self.open_record(game, &text)).map_err(|fault| fault.message().to_owned())?;
        if let Some(mismatch) = mismatch.as_ref().filter(|it| !it.is_edit) {
            return Err(format!("this game was {}", mismatch.text));
        }
        let people =
            [0, 1].map(|side| record.seat(&self.scenario.sides[side].id).is_none_or(|it| it.bot == Seat::PERSON));
        if people == [false; 2] {
            return Err("bots played both sides".to_owned());
        }
        let outcome = outcome.ok_or("the game is not over")?;
        match seen.entry(record.moves).or_insert_with(|| file.to_owned()) {
            first if first != file => Err(format!("it is the same game as {first}")),
            _ => Ok(PeoplesGame { file: file.to_owned(), people, outcome, is_stale: mismatch.is_some() }),
        }
    }
}
