//! The inks and the date of a press build.

use std::sync::Arc;

use super::BuildOptions;
use crate::base::{Diagnostic, Level, Log};
use crate::export::ink::Inks;
use crate::export::pdf::{Date, Press};
use crate::model::{Output, Profile, Scenario, Standard};
use crate::source::read_named;

/// Where an ICC profile has its major version, and its signature.
const ICC_VERSION: usize = 8;
const ICC_SIGNATURE: usize = 36;

/// What PDF/X files need beyond their profile.
pub struct PressJob {
    inks: Inks,
    /// Whether the ICC profile is the printer's own.
    own: bool,
    date: Date,
}

impl PressJob {
    /// `None` if the profile makes no PDF/X, or with an error in `log`. The printer's own ICC
    /// profile becomes the profile's printing condition.
    pub fn new(scenario: &Scenario, profile: &mut Profile, options: &BuildOptions, log: &Log) -> Option<Self> {
        let press = Some(&mut profile.press).filter(|_| profile.output == Output::Press)?;
        let (name, icc): (String, Arc<[u8]>) = match &options.icc {
            Some(path) => (path.display().to_string(), log.keep(read_named(path))?.into()),
            None => (press.icc.clone(), scenario.sources.template_bytes(&format!("icc/{}", press.icc), log)?),
        };
        if let Some(version) = icc.get(ICC_VERSION).filter(|&&version| version > 2 && press.standard == Standard::X1a)
            && icc.get(ICC_SIGNATURE..).is_some_and(|rest| rest.starts_with(b"acsp"))
        {
            let fault = Diagnostic::usage(format!(
                "`{name}` is an ICC profile of version {version}, which PDF/X-1a does not allow"
            ));
            log.push(fault.with_hint("ask the printer for one of version 2, or use a profile that writes PDF/X-4"));
            return None;
        }
        let inks = log.keep(Inks::new(&name, icc, press.ink_limit))?;
        if options.icc.is_some() {
            press.condition.clone_from(&inks.description);
        } else if let Some(wanted) = &press.wants {
            let message =
                format!("this vendor prints to {wanted}, but the colours are converted for {}", press.condition);
            let hint = format!("before you order, build with `--icc FILE` and the vendor's {wanted} profile");
            log.push(Diagnostic::usage(message).with_hint(hint).with_level(Level::Warning));
        }
        Some(Self { inks, own: options.icc.is_some(), date: log.keep(date(scenario, options, log))? })
    }

    pub fn for_pdf<'a>(&'a self, profile: &'a Profile) -> Press<'a> {
        let press = &profile.press;
        Press {
            standard: press.standard,
            inks: &self.inks,
            condition: (!self.own).then_some(press.condition.as_str()),
            date: self.date,
            overprint: press.overprint,
            die_color: &press.die_color,
        }
    }
}

fn date(scenario: &Scenario, options: &BuildOptions, log: &Log) -> Result<Date, Diagnostic> {
    let published = scenario.published.as_deref().and_then(Date::on);
    if published.is_none() && options.epoch.is_none() {
        let note = Diagnostic::usage("press files must carry a date, so these say 1 January 1970");
        log.push(note.with_hint("add `published = \"YYYY-MM-DD\"` to the scenario").with_level(Level::Note));
    }
    published.or_else(|| Date::after_epoch(options.epoch.unwrap_or(0))).ok_or_else(|| {
        Diagnostic::usage("SOURCE_DATE_EPOCH is past the year 9999").with_hint("give it in seconds since 1970")
    })
}
