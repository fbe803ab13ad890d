//! Reprints: which counters one holds, and where it goes so that the full sheets stay.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use kurbo::{Affine, BezPath, PathEl};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::BuildOptions;
use super::art::KitArt;
use crate::base::{Color, Diagnostic, Fingerprint, parallel, suggest};
use crate::canvas::{Frame, Item};
use crate::impose::DrawnPiece;
use crate::kit::output::{Ledger, LedgerFacts, MANIFEST, Sink};
use crate::model::{Part, Unit};
use crate::source::read_named;

/// The folder inside a kit's that takes its reprints.
const FOLDER: &str = "reprint";

/// Where a build goes, if the kit's own folder is `usual`. A reprint never goes where a kit is, or will be.
pub fn destination(usual: PathBuf, options: &BuildOptions) -> PathBuf {
    let holds_kit = |folder: &Path| {
        let facts = recorded_facts(folder).unwrap_or_default();
        !facts.is_empty() && facts.get("reprint") != Some(&Value::Bool(true))
    };
    let mut folder = options.out.clone().unwrap_or(if options.reprints() { usual.join(FOLDER) } else { usual });
    while options.reprints() && holds_kit(&folder) {
        folder.push(FOLDER);
    }
    folder
}

/// What the manifest in `folder` says besides its files, if it can be read.
fn recorded_facts(folder: &Path) -> Option<LedgerFacts> {
    Some(Ledger::parse(&read_named(&folder.join(MANIFEST)).ok()?).ok()?.facts().clone())
}

/// Narrows the counters to those of a reprint, and returns the ones that the manifest is to list:
/// those that someone who has printed everything in the folder holds.
pub fn printed_counters(
    art: &mut KitArt,
    units: &[Unit],
    sink: &dyn Sink,
    wanted: &BTreeSet<Part>,
    options: &BuildOptions,
) -> Result<Option<Vec<PrintedCounter>>, Diagnostic> {
    let earlier = sink.earlier_facts().and_then(PrintedCounter::listed);
    if !options.reprints() && !wanted.contains(&Part::Counters) && !wanted.contains(&Part::Kit) {
        return Ok(earlier);
    }
    let mut now = PrintedCounter::all(&art.counters);
    if options.reprints() {
        choose(&mut art.counters, &now, units, options)?;
    }
    if options.reprints() && options.changed_since.is_none() {
        now.retain(|printed| options.counters.contains(&printed.id));
        now.extend(earlier.into_iter().flatten().filter(|printed| !options.counters.contains(&printed.id)));
    }
    Ok(Some(now))
}

/// A counter as it was printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PrintedCounter {
    id: String,
    count: u32,
    /// Changes when anything that shows on either face does.
    fingerprint: String,
}

impl PrintedCounter {
    fn all(pieces: &[DrawnPiece]) -> Vec<Self> {
        let printed = |piece: &DrawnPiece| {
            let mut print = Fingerprint::default();
            print.number(piece.shape as u64);
            [Some(&piece.front), piece.back.as_ref()]
                .into_iter()
                .flatten()
                .for_each(|face| trace(&face.frame, &mut print));
            Self { id: piece.id.clone(), count: piece.count, fingerprint: print.to_string() }
        };
        parallel::map_items(pieces, printed)
    }

    /// The counters in a manifest, if it lists any.
    fn listed(facts: &LedgerFacts) -> Option<Vec<Self>> {
        Vec::deserialize(facts.get("counters")?).ok()
    }

    /// The counters of the kit in `folder`.
    fn in_kit(folder: &Path) -> Result<Vec<Self>, Diagnostic> {
        recorded_facts(folder).as_ref().and_then(Self::listed).ok_or_else(|| {
            Diagnostic::usage(format!("there is no kit with counters in `{}`", folder.display()))
                .with_hint(format!("name the folder that holds the {MANIFEST} of the counters you have"))
        })
    }
}

/// Leaves in `pieces` only the copies that `options` asks to reprint. `now` describes them all.
fn choose(
    pieces: &mut Vec<DrawnPiece>,
    now: &[PrintedCounter],
    units: &[Unit],
    options: &BuildOptions,
) -> Result<(), Diagnostic> {
    let (ids, chosen): (BTreeSet<&String>, BTreeSet<&String>) =
        (now.iter().map(|printed| &printed.id).collect(), options.counters.iter().collect());
    if let Some(unknown) = chosen.difference(&ids).next() {
        let named = units.iter().find(|unit| unit.name.to_lowercase() == unknown.to_lowercase());
        let hint = named.map_or_else(|| suggest(unknown, &ids), |unit| format!("give its id, `{}`", unit.id));
        return Err(Diagnostic::usage(format!("unknown counter `{unknown}`")).with_hint(hint));
    }
    let before = options.changed_since.as_deref().map(PrintedCounter::in_kit).transpose()?;
    // Counters that look alike stand for each other, since ids made from names shift when a row is put in.
    let mut had: BTreeMap<&String, u32> = BTreeMap::new();
    for printed in before.iter().flatten() {
        let count = had.entry(&printed.fingerprint).or_default();
        *count = count.saturating_add(printed.count);
    }
    for (piece, printed) in pieces.iter_mut().zip(now).filter(|(_, printed)| !chosen.contains(&printed.id)) {
        let spare = had.entry(&printed.fingerprint).or_default();
        let kept = piece.count.min(*spare);
        *spare -= kept;
        piece.count = if before.is_some() { piece.count - kept } else { 0 };
    }
    pieces.retain(|piece| piece.count > 0);
    Ok(())
}

/// Mixes in everything that shows in a frame.
fn trace(frame: &Frame, print: &mut Fingerprint) {
    fn place(transform: Affine, print: &mut Fingerprint) {
        transform.as_coeffs().into_iter().for_each(|value| print.measure(value));
    }
    fn color(color: Option<Color>, print: &mut Fingerprint) {
        let bytes = color.into_iter().flat_map(|color| color.rgb.into_iter().chain(color.cmyk.into_iter().flatten()));
        print.number(bytes.fold(1, |sum, byte| sum << 8 | u64::from(byte)));
    }
    fn path(path: &BezPath, print: &mut Fingerprint) {
        for element in path.elements() {
            let points = match *element {
                PathEl::MoveTo(to) | PathEl::LineTo(to) => &[to][..],
                PathEl::QuadTo(a, to) => &[a, to],
                PathEl::CurveTo(a, b, to) => &[a, b, to],
                PathEl::ClosePath => &[],
            };
            for point in points {
                print.measure(point.x);
                print.measure(point.y);
            }
        }
    }
    print.measure(frame.size.width);
    frame.walk(&mut |item, parent, _| match item {
        Item::Shape(shape) => {
            place(parent, print);
            path(&shape.path, print);
            color(shape.fill, print);
            color(shape.stroke.as_ref().map(|pen| pen.color), print);
            shape
                .stroke
                .iter()
                .flat_map(|pen| pen.dash.iter().chain([&pen.width]))
                .for_each(|&length| print.measure(length));
        }
        Item::Text(transform, run) => {
            place(parent * *transform * Affine::scale(run.size.0), print);
            [&run.face.name, &*run.text].into_iter().for_each(|text| print.text(text));
            print.measure(run.width);
            [Some(run.color), run.halo.map(|(halo, _)| halo)].into_iter().for_each(|ink| color(ink, print));
        }
        Item::Image(transform, image) => {
            place(parent * *transform, print);
            print.bytes(&image.bytes);
        }
        Item::Group(group) => {
            group.clip.iter().for_each(|clip| path(clip, print));
            print.measure(group.opacity);
        }
        Item::Symbol(..) | Item::Link(..) | Item::Anchor(..) => {}
    });
}
