//! What to build, and the profile that those choices make.

use std::collections::BTreeSet;
use std::path::PathBuf;

use kurbo::Vec2;

use crate::base::{Diagnostic, Diagnostics, Level, Log};
use crate::check::CheckOptions;
use crate::model::{Backs, Output, Paper, Part, Profile, Scenario};
use crate::source::Sources;

/// What to build, and how. Whatever is set here overrides the profile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The kit's folder; `None` for `output/<scenario>`.
    ///
    /// A reprint goes into `reprint` inside that, unless this names a folder with no full kit in it.
    pub out: Option<PathBuf>,
    /// The name of a print profile, or the path of its file; `None` for `home`.
    pub profile: Option<String>,
    /// The paper of everything but the whole map.
    pub paper: Option<Paper>,
    /// The paper of the whole map.
    pub map_paper: Option<Paper>,
    /// How backs get behind their fronts.
    pub backs: Option<Backs>,
    /// How far to move the backs, right and down in millimetres, looking at the back.
    pub back_offset: Option<[f64; 2]>,
    /// The parts to write; empty for those of the profile.
    pub only: Vec<Part>,
    /// Reprint only the counters with these ids or names.
    pub counters: Vec<String>,
    /// Reprint only the counters that differ from those of the kit in this folder.
    pub changed_since: Option<PathBuf>,
    /// The games behind the booklet's page of results; 0 leaves the page out.
    pub games: u32,
    /// Whether to write a kit that fails the exact checks or preflight.
    pub force: bool,
    /// The printer's own ICC profile.
    pub icc: Option<PathBuf>,
    /// Whether to draw text as outlines.
    pub outlines: bool,
    /// The date of press files where the scenario has no `published`, in seconds since 1970.
    pub epoch: Option<u64>,
    /// Whether to show the progress of simulated games, if stderr is a terminal.
    pub progress: bool,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self {
            out: None,
            profile: None,
            paper: None,
            map_paper: None,
            backs: None,
            back_offset: None,
            only: Vec::new(),
            counters: Vec::new(),
            changed_since: None,
            games: CheckOptions::default().games,
            force: false,
            icc: None,
            outlines: false,
            epoch: None,
            progress: false,
        }
    }
}

impl BuildOptions {
    pub(super) fn reprints(&self) -> bool {
        !self.counters.is_empty() || self.changed_since.is_some()
    }

    /// The profile with these options laid over it. An option that it has no use for is noted in `log`.
    pub(super) fn resolve(&self, sources: &Sources, log: &Log) -> Result<Profile, Diagnostics> {
        let mut profile = Profile::load(self.profile.as_deref().unwrap_or(Profile::DEFAULT), sources)?;
        profile.paper = self.paper.unwrap_or(profile.paper);
        profile.map.paper = self.map_paper.or(profile.map.paper);
        profile.backs = self.backs.unwrap_or(profile.backs);
        profile.press.outlines |= self.outlines;
        if let Some([x, y]) = self.back_offset {
            if !Profile::OFFSETS.contains(&x) || !Profile::OFFSETS.contains(&y) {
                let hint = format!("give two readings in millimetres, each within {} of zero", Profile::OFFSETS.end());
                return Err(Diagnostic::usage(format!("backs cannot be moved by {x},{y}")).with_hint(hint).into());
            }
            profile.back_offset = Vec2::new(x, y);
        }
        let home = profile.output == Output::Home;
        let unused = [
            ("backs", self.backs.is_none() && profile.backs != Backs::LongEdge),
            ("back_offset", self.back_offset.is_none() && profile.back_offset != Vec2::ZERO),
        ];
        let unused = unused.map(|(key, is_given)| (key, is_given && !home));
        if !home {
            (profile.backs, profile.back_offset) = (Backs::LongEdge, Vec2::ZERO);
        }
        let idle = [
            ("--backs", self.backs.is_some() && !home),
            ("--back-offset", self.back_offset.is_some() && (!home || profile.backs == Backs::Fold)),
            ("--icc", self.icc.is_some() && profile.output != Output::Press),
        ];
        for (flag, _) in idle.into_iter().chain(unused).filter(|(_, idle)| *idle) {
            let message = format!("`{flag}` does nothing in this build, under the profile `{}`", profile.name);
            log.push(Diagnostic::usage(message).with_level(Level::Warning));
        }
        Ok(profile)
    }

    /// The parts to write. A scenario that describes no box gets one only by asking.
    pub(super) fn parts(&self, profile: &Profile, scenario: &Scenario) -> Result<BTreeSet<Part>, Diagnostic> {
        let parts = match &self.only[..] {
            [] if self.reprints() => &[Part::Counters],
            [] => &profile.parts[..],
            only => only,
        };
        if self.reprints() && !super::art::needs(&parts.iter().copied().collect()).contains(&Part::Counters) {
            return Err(Diagnostic::usage("a reprint is of counters, and `--only` leaves them out")
                .with_hint("leave out `--only`"));
        }
        let makes = |part: Part| profile.output.makes(part) && (part != Part::Die || profile.counters.die);
        match self.only.iter().find(|&&part| !makes(part)) {
            Some(part) => {
                let made: Vec<&str> =
                    Part::WORDS.iter().filter(|(_, part)| makes(*part)).map(|(word, _)| *word).collect();
                Err(Diagnostic::usage(format!("the profile `{}` cannot make `{}`", profile.name, part.name()))
                    .with_hint(format!("it makes {}", made.join(", "))))
            }
            None => {
                let has_box = scenario.packaging.is_some() || !self.only.is_empty();
                Ok(parts.iter().copied().filter(|&part| part != Part::Box || has_box).collect())
            }
        }
    }
}
