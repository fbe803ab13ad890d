//! Finds a profile, lays it over those that it extends, and reads it.

use std::path::Path;

use kurbo::Vec2;

use super::{
    Backs, CardOrder, CounterPrint, MapPrint, Output, Paper, Part, PressPrint, Profile, Standard, Stock, Tolerances,
};
use crate::base::{Diagnostic, Diagnostics, Log, Mm, limits, suggest};
use crate::source::{Entry, Sources, Tree, read_named};

impl Profile {
    /// The names of the built-in profiles and the scenario's own, sorted.
    pub fn names(sources: &Sources) -> Vec<String> {
        let files = sources.template_names("profiles");
        let mut names: Vec<String> =
            files.iter().filter_map(|file| file.strip_suffix(".toml")).map(str::to_owned).collect();
        names.sort();
        names
    }

    /// Reads the profile called `name`, or the file at that path.
    pub fn load(name: &str, sources: &Sources) -> Result<Self, Diagnostics> {
        let (log, names, path) = (Log::default(), Self::names(sources), Path::new(name));
        let tree = if names.iter().any(|known| known == name) {
            sources.template_tree(&format!("profiles/{name}.toml"), &log)
        } else if path.extension().is_some() || path.components().count() > 1 {
            log.keep(read_named(path).and_then(|bytes| sources.decode(name, &bytes)))
                .and_then(|file| Tree::parse(&file, &log))
        } else {
            return Err(Diagnostic::usage(format!("unknown profile `{name}`")).with_hint(suggest(name, names)).into());
        };
        let profile = tree.and_then(|tree| over_bases(tree, &names, sources, &log)).and_then(|tree| {
            let profile = read(&path.file_stem().unwrap_or_default().to_string_lossy(), tree.root(&log));
            tree.report_unread(&log);
            profile
        });
        log.finish()?;
        profile.ok_or_else(|| Diagnostic::usage(format!("the profile `{name}` could not be read")).into())
    }
}

fn over_bases(top: Tree, names: &[String], sources: &Sources, log: &Log) -> Option<Tree> {
    let named = |name: &str| sources.template_tree(&format!("profiles/{name}.toml"), log);
    let mut chain = vec![top];
    while let Some(entry) = chain.last()?.root(log).get("extends") {
        if chain.len() > limits::PROFILE_BASES {
            let hint = format!("the limit is {}; see that no profile extends itself", limits::PROFILE_BASES);
            return entry.reject("this chain of `extends` is too long", hint);
        }
        let base = named(&names[entry.position("profile", names.iter().map(String::as_str))?])?;
        chain.push(base);
    }
    Some(chain.into_iter().rfold(named(Profile::DEFAULT)?, |base, tree| tree.over(base)))
}

fn read(name: &str, root: Entry<'_>) -> Option<Profile> {
    let format = root.need("format").and_then(|entry| entry.within(1..=1));
    let source = root.required::<String>("source");
    let output = choice(root, "output", &Output::WORDS);
    let parts: Vec<Option<Part>> = root.list("parts").into_iter().map(|entry| part(entry, output)).collect();
    let paper = root.need("paper").and_then(|entry| entry.parse("a paper"));
    let (margin, bleed) = (length(root, "margin", 6.0, 25.0), length(root, "bleed", 0.0, 4.0));
    let (safe, marks) = (length(root, "safe", 0.0, 20.0), root.required("marks"));
    let (backs, back_offset) = (choice(root, "backs", &Backs::WORDS), root.need("back_offset").and_then(offset));
    let dpi = root.need("dpi").and_then(|entry| entry.within(72..=1200));
    let map = root.need("map").and_then(map);
    let counters = root.need("counters").and_then(counters);
    let card_order = root.need("cards").and_then(|cards| choice(cards, "order", &CardOrder::WORDS));
    let card_step = root.need("cards").and_then(|cards| length(cards, "step", 0.0, 10.0));
    let booklet = paper_or(root, "booklet", "paper");
    let cover_apart = root.required::<bool>("cover_apart");
    let press = root.need("press").and_then(press);
    let preflight = root.need("preflight").and_then(preflight);
    let stock = root.need("stock").and_then(stock);
    if let (Some(Output::Home), Some(Some(_))) = (output, booklet) {
        return root
            .get("booklet")?
            .reject("at home the booklet is printed on the kit's paper", "take this out, or set `paper`");
    }
    if cover_apart == Some(true) && output.is_some_and(|output| output != Output::Press) {
        return root.get("cover_apart")?.reject("only a press takes a cover by itself", "take this out");
    }
    format.and(source)?;
    Some(Profile {
        name: name.to_owned(),
        output: output?,
        parts: parts.into_iter().collect::<Option<_>>()?,
        paper: paper?,
        booklet: booklet?,
        cover_apart: cover_apart?,
        card_step: card_step?,
        margin: margin?,
        bleed: bleed?,
        safe: safe?,
        marks: marks?,
        backs: backs?,
        back_offset: back_offset?,
        dpi: dpi?,
        map: map?,
        counters: counters?,
        card_order: card_order?,
        press: press?,
        preflight: preflight?,
        stock: stock?,
    })
}

fn part(entry: Entry<'_>, output: Option<Output>) -> Option<Part> {
    let part: Part = entry.parse("a part")?;
    if output?.makes(part) {
        Some(part)
    } else {
        let hint = "list the `parts` that this profile makes, or start from another with `extends = \"press\"`";
        entry.reject(format!("this kind of `output` cannot make `{}`", part.name()), hint)
    }
}

fn offset(entry: Entry<'_>) -> Option<Vec2> {
    let [x, y] = entry.items()[..] else {
        return entry.reject("`back_offset` must be two lengths", "write it as [\"-1.5mm\", \"0.5mm\"]");
    };
    let (x, y) = (x.length(Profile::OFFSETS), y.length(Profile::OFFSETS));
    Some(Vec2::new(x?.0, y?.0))
}

fn map(table: Entry<'_>) -> Option<MapPrint> {
    let (paper, panel) = (paper_or(table, "paper", "fit"), paper_or(table, "panel", "none"));
    let (overlap, bleed) = (length(table, "overlap", 0.0, 40.0), length(table, "bleed", 0.0, 20.0));
    Some(MapPrint { paper: paper?, overlap: overlap?, bleed: bleed?, panel: panel? })
}

fn counters(table: Entry<'_>) -> Option<CounterPrint> {
    let (safe, nick) = (length(table, "safe", 0.0, 6.0), length(table, "nick", 0.0, 1.0));
    let sizes: Vec<Option<Mm>> = table.list("sizes").into_iter().map(|size| size.length(8.0..=100.0)).collect();
    let (die, sheet) =
        (choice(table, "layout", &[("blocks", false), ("die", true)]), paper_or(table, "sheet", "paper"));
    let strip = table.need("strip").and_then(|entry| entry.within(1..=40));
    let fill = table.required("fill");
    let mut sizes: Vec<Mm> = sizes.into_iter().collect::<Option<_>>()?;
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(CounterPrint { safe: safe?, sizes, die: die?, sheet: sheet?, fill: fill?, strip: strip?, nick: nick? })
}

fn press(table: Entry<'_>) -> Option<PressPrint> {
    let (standard, outlines) = (choice(table, "standard", &Standard::WORDS), table.required("outlines"));
    let [icc, condition, wants, die_color] =
        ["icc", "condition", "wants", "die_color"].map(|key| table.required::<String>(key));
    let overprint = table.required("overprint");
    let ink_limit = table.need("ink_limit").and_then(|entry| entry.within(150..=400));
    Some(PressPrint {
        standard: standard?,
        icc: icc?,
        condition: condition?,
        wants: wants.filter(|wants| !wants.is_empty()),
        ink_limit: ink_limit?,
        overprint: overprint?,
        outlines: outlines?,
        die_color: die_color?,
    })
}

fn stock(table: Entry<'_>) -> Option<Stock> {
    let [map, counters, cards, aids, rules, wrap, cover] =
        ["map", "counters", "cards", "aids", "rules", "box", "cover"].map(|key| table.required::<String>(key));
    Some(Stock {
        map: map?,
        counters: counters?,
        cards: cards?,
        aids: aids?,
        rules: rules?,
        wrap: wrap?,
        cover: cover?,
    })
}

fn preflight(table: Entry<'_>) -> Option<Tolerances> {
    let [type_size, line_width, fold_clearance] =
        ["type_size", "line_width", "fold_clearance"].map(|key| length(table, key, 0.0, 20.0));
    let image_dpi = table.need("image_dpi").and_then(|entry| entry.within(0..=2400))?;
    Some(Tolerances { type_size: type_size?, line_width: line_width?, image_dpi, fold_clearance: fold_clearance? })
}

fn length(table: Entry<'_>, key: &str, least: f64, most: f64) -> Option<Mm> {
    table.need(key)?.length(least..=most)
}

fn choice<T: Copy>(table: Entry<'_>, key: &str, words: &[(&str, T)]) -> Option<T> {
    table.need(key)?.choice(words)
}

/// A paper, or none where the value is `word`.
fn paper_or(table: Entry<'_>, key: &str, word: &str) -> Option<Option<Paper>> {
    let entry = table.need(key)?;
    if entry.text()? == word { Some(None) } else { entry.parse("a paper").map(Some) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own(text: &str) -> Result<Profile, Diagnostics> {
        Profile::load("mine", &Sources::in_memory("test", [("templates/profiles/mine.toml", text)]))
    }

    #[test]
    fn every_built_in_profile_reads() {
        let names = Profile::names(&Sources::bare());
        assert_eq!(names, ["drivethru", "fold", "gamecrafter", "home", "press", "press-x1a"]);
        assert!(names.iter().all(|name| Profile::sample(name).name == *name));
    }

    #[test]
    fn a_profile_lies_over_what_it_extends_and_then_over_home() {
        let profile = own("extends = 'press-x1a'\nback_offset = ['-3mm', '1mm']\n[map]\nbleed = '20mm'").unwrap();
        assert_eq!((profile.map.bleed, profile.bleed, profile.map.overlap), (Mm(20.0), Mm(3.0), Mm(12.0)));
        assert_eq!((profile.press.standard, profile.back_offset), (Standard::X1a, Vec2::new(-3.0, 1.0)));
    }

    #[test]
    fn faults_are_all_reported_with_their_lines() {
        let errors = own("papr = 'a4'\nbleed = '9mm'\nparts = ['die']\nback_offset = ['1mm']").unwrap_err();
        let mut lines: Vec<_> = errors.iter().filter(|error| error.hint().is_some()).map(Diagnostic::line).collect();
        lines.sort();
        assert_eq!(lines, [1, 2, 3, 4].map(Some), "{errors}");
        assert!(own("extends = 'mine'").unwrap_err().to_string().contains("is too long"));
        assert!(Profile::load("pres", &Sources::bare()).unwrap_err().to_string().contains("did you mean `press`"));
    }

    #[test]
    fn a_vendor_moves_a_counter_to_its_nearest_size_with_room_for_the_art() {
        let counters = Profile::sample("gamecrafter").counters;
        for (size, made) in [(8.0, 12.7), (12.7, 19.05), (15.875, 19.05), (19.05, 19.05), (40.0, 25.4)] {
            assert!((counters.size_for(Mm(size)).0 - made).abs() < 1e-9, "{size}");
        }
        assert_eq!(Profile::sample("home").counters.size_for(Mm(14.0)), Mm(14.0));
    }
}
