//! Recorded games, finished or not, read for a project that is already loaded.

use std::path::{Component, Path};
use std::sync::Arc;

use super::Project;
use crate::base::{Diagnostic, SourceText, Span};
use crate::check::{Ending, Origin, Record, fingerprint};
use crate::play::{DynGame, MatchSpec, Node, Outcome, Skill};

/// A record whose every move is legal in a project.
pub struct OpenedRecord {
    pub record: Record,
    /// `None` for a game that is not over.
    pub outcome: Option<Outcome>,
    /// How the scenario that it was played in differs from the project's, if it does.
    pub mismatch: Option<Mismatch>,
}

/// How a record's scenario differs from a project's.
pub struct Mismatch {
    /// To follow "this game was".
    pub text: String,
    /// Whether it is the same game and edition, and has only been edited since.
    pub is_edit: bool,
}

impl Project {
    /// Reads a record and plays it in `game`, which is this project's.
    pub(crate) fn open_record(&self, game: &dyn DynGame, file: &Arc<SourceText>) -> Result<OpenedRecord, Diagnostic> {
        let record = Record::read(file)?;
        let mismatch = self.mismatch(&record.scenario);
        let refuse = |why: String| match &mismatch {
            Some(it) => Diagnostic::error(&Span::whole(&file.name), format!("this game was {}, and {why}", it.text))
                .with_hint("open it in the scenario and the edition that it was played in"),
            None => Diagnostic::error(&Span::whole(&file.name), format!("this record is damaged: {why}"))
                .with_hint("a recorded game opens only as it was saved; ask for a fresh copy"),
        };
        let mut session = game.session(&MatchSpec::between([Skill::Passive; 2], 0, 0));
        for (at, line) in record.moves.iter().enumerate() {
            // Where the scenario differs, that is the reason, and the engine's would only bury it.
            let reason = |why: String| if mismatch.is_some() { String::new() } else { format!(": {why}") };
            session
                .apply(line)
                .map_err(|why| refuse(format!("its move {} is not allowed here{}", at + 1, reason(why))))?;
        }
        let (outcome, grades) = (if let Node::End(it) = session.node() { Some(it) } else { None }, game.facts().grades);
        let ending = outcome.map(|it| Ending::new(&self.scenario, it.margin, it.grade.map(|at| &grades[at])));
        match (&record.result, ending) {
            (Some(said), None) => Err(refuse(format!("it says {said}, but its moves stop before the end"))),
            (Some(said), Some(is)) if *said != is => Err(refuse(format!("it says {said}, but its moves give {is}"))),
            _ => Ok(OpenedRecord { record, outcome, mismatch }),
        }
    }

    fn mismatch(&self, theirs: &Origin) -> Option<Mismatch> {
        let ours = self.travelling_origin();
        let [their_game, our_game] = [theirs, &ours].map(|origin| origin.name.split('@').next());
        let is_changed = theirs.fingerprint.is_some() && theirs.fingerprint != ours.fingerprint;
        let (text, is_edit) = match () {
            () if their_game != our_game => (format!("played in `{}`, not in `{}`", theirs.name, ours.name), false),
            () if theirs.scenario_id.is_some() && theirs.scenario_id != ours.scenario_id => {
                (format!("played in the scenario `{}`", theirs.scenario_id.as_deref().unwrap_or_default()), false)
            }
            () if theirs.set != ours.set => ("played with other `--set` changes".to_owned(), false),
            () if !is_changed => return None,
            () if theirs.name != ours.name => (format!("played in another edition, `{}`", theirs.name), false),
            () => (format!("played in another edition of {}, or before it was changed", self.scenario.title), true),
        };
        Some(Mismatch { text, is_edit })
    }

    /// How a record that may be sent anywhere finds this project again: beside it, or else where it is now.
    pub(crate) fn travelling_origin(&self) -> Origin {
        let file = self.scenario.sources.origin().unwrap_or_default();
        origin(self, file.parent().unwrap_or(Path::new("")))
    }
}

/// How a record in the folder `out` finds `project` again.
pub(super) fn origin(project: &Project, out: &Path) -> Origin {
    let sources = &project.scenario.sources;
    let on_disk = sources.origin().filter(|path| path.is_absolute());
    let out = out.canonicalize().or_else(|_| std::path::absolute(out)).unwrap_or_default();
    Origin {
        name: sources.name().to_owned(),
        path: on_disk.as_ref().map(|file| route(&out, file)),
        absolute_path: on_disk.map(|file| file.display().to_string()),
        scenario_id: project.scenario_id().map(str::to_owned),
        set: project.options.set.clone(),
        fingerprint: Some(fingerprint(&project.scenario)),
    }
}

/// The way from the folder `from` to `to`, with `/` between its steps. Both are absolute.
fn route(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let steps = from.components().skip(shared).map(|_| Component::ParentDir).chain(to.components().skip(shared));
    steps.map(|step| step.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
