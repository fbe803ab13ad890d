//! Reprints: which counters one holds, and where it goes so that the full sheets stay.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use kurbo::{Affine, BezPath, PathEl};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::BuildOptions;
use super::art::KitArt;
use crate::base::{Color, Diagnostic, Fingerprint, Log, parallel, suggest};
use crate::canvas::{Frame, Item};
use crate::impose::DrawnPiece;
use crate::kit::output::{Ledger, LedgerFacts, MANIFEST, Sink};
use crate::model::Part;
use crate::parts::Counter;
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

/// The ids of the counters that `asked` gives by id or by name. A name stands for every counter that bears it.
/// Each that there is not is an error in `log`.
pub fn chosen(asked: &[String], counters: &[Counter], log: &Log) -> BTreeSet<String> {
    fn titles(counter: &Counter) -> impl Iterator<Item = &String> {
        [&counter.id].into_iter().chain(counter.front.fields.get("name")).filter(|title| !title.is_empty())
    }
    if asked.is_empty() {
        return BTreeSet::new();
    }
    let folded = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let ids: BTreeSet<&str> = counters.iter().map(|counter| counter.id.as_str()).collect();
    let mut called: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for counter in counters {
        titles(counter).for_each(|title| called.entry(folded(title)).or_default().push(&counter.id));
    }
    let find = |text: &str| match ids.get(text.trim()) {
        Some(id) => Some(vec![*id]),
        None => called.get(&folded(text)).cloned(),
    };
    let (mut chosen, mut rest) = (BTreeSet::new(), asked);
    while let [first, others @ ..] = rest {
        // The command line parts the list at each comma, even one inside a name.
        let with_comma = || Some((find(&format!("{first},{}", others.first()?))?, 2));
        let (found, used) = find(first).map(|ids| (ids, 1)).or_else(with_comma).unwrap_or_else(|| {
            let known: BTreeSet<&String> = counters.iter().flat_map(titles).collect();
            let unknown = Diagnostic::usage(format!("unknown counter `{}`", first.trim()));
            log.push(unknown.with_hint(suggest(first.trim(), known)));
            (Vec::new(), 1)
        });
        chosen.extend(found.into_iter().map(str::to_owned));
        rest = &rest[used..];
    }
    chosen
}

/// Narrows the counters to those of a reprint, and returns the ones that the manifest is to list:
/// those that someone who has printed everything in the folder holds.
pub fn printed_counters(
    art: &mut KitArt,
    chosen: &BTreeSet<String>,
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
        choose(&mut art.counters, &now, chosen, options)?;
    }
    if options.reprints() && options.changed_since.is_none() {
        now.retain(|printed| chosen.contains(&printed.id));
        now.extend(earlier.into_iter().flatten().filter(|printed| !chosen.contains(&printed.id)));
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

/// Leaves in `pieces` only those `chosen`, and the copies that `options` finds changed. `now` describes them all.
fn choose(
    pieces: &mut Vec<DrawnPiece>,
    now: &[PrintedCounter],
    chosen: &BTreeSet<String>,
    options: &BuildOptions,
) -> Result<(), Diagnostic> {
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
            path(&shape.path.unpacked(), print);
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
