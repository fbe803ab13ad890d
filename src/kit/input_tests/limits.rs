//! The limits of the rule systems, of drawing and of whole jobs, each at its edge.

use std::sync::Arc;

use super::draw;
use crate::base::Mm;
use crate::base::limits::*;
use crate::canvas::Frame;
use crate::check::CheckOptions;
use crate::export::png::{self, Raster};
use crate::impose::Imposer;
use crate::kit::{LoadOptions, Recording};
use crate::model::Profile;
use crate::source::testing::{Files, holds_up_to, numbered, says};

fn margin(toml: &str) -> Files {
    let starter = Files::starter();
    starter.clone().with("scenario.toml", starter.text("scenario.toml") + toml)
}

#[test]
fn under_margin() {
    holds_up_to(MOVEMENT, |cost| margin(&format!("[terrain.woods]\ncost = {cost}")));
    holds_up_to(MOVEMENT, |allowance| margin("").edit("cavalry,3,1,6", &format!("cavalry,3,1,{allowance}")));
    holds_up_to(MOVEMENT, |range| margin("").edit("artillery,2,1,3,3", &format!("artillery,2,1,3,{range}")));
    let table = |columns: usize, rows: usize| {
        let (odds, row) = (numbered(columns, |at| format!("'{}:1',", at + 1)), format!("'{}',", "DR ".repeat(columns)));
        margin(&format!("[combat]\ncolumns = [{odds}]\nresults = [{}]", row.repeat(rows)))
    };
    holds_up_to(COMBAT_COLUMNS, |columns| table(columns, 6));
    holds_up_to(COMBAT_COLUMNS, |shift| margin(&format!("[terrain.woods]\ncover = {shift}")));
    holds_up_to(COMBAT_ROWS, |rows| table(2, rows));
    let plan = |id: usize| format!("[[plan]]\nside = 'red'\nid = 'p{id}'\n");
    holds_up_to(WAYPOINTS, |hexes| margin(&format!("{}goal.via = [{}]", plan(0), "'0404',".repeat(hexes))));
    holds_up_to(PLANS, |plans| margin(&numbered(plans, plan)));
    holds_up_to(PLANS, |goals| margin(&(plan(0) + &"[[plan.goal]]\nobjectives = ['easton']\n".repeat(goals))));
}

/// A battle on so many `hexes`, in rows of 16, between so many `pieces`.
fn banners(hexes: usize, pieces: usize, toml: &str) -> Files {
    let grid =
        numbered(256, |at| format!("{}{}", if at < hexes { 'x' } else { '_' }, if at % 16 == 15 { "\n" } else { "" }));
    let piece = |at: usize| {
        format!("U{at},{},spearmen,{:02}{:02}\n", ["a", "b"][at % 2], at / 2 % 16 + 1, at % 2 * 9 + at / 32 + 1)
    };
    let scenario = format!(
        "system = 'banners'\nunits = 'units.csv'\nside = [{{ id = 'a' }}, {{ id = 'b' }}]\n{toml}\n\
        [map]\nlegend = {{ x = 'clear', _ = 'none' }}\ngrid = '''\n{grid}'''"
    );
    Files::default()
        .with("scenario.toml", scenario)
        .with("units.csv", format!("name,side,type,hex\n{}", numbered(pieces, piece)))
}

#[test]
fn under_banners() {
    use crate::systems::banners_limits as most;
    let with = |toml: String| banners(240, 12, &toml);
    holds_up_to(most::HEXES, |hexes| banners(hexes, 12, ""));
    holds_up_to(most::PIECES, |pieces| banners(240, pieces, ""));
    holds_up_to(most::STEPS, |steps| with(format!("troop.spearmen.steps = {steps}")));
    holds_up_to(most::ROLL_DICE, |dice| with(format!("dice.count = {dice}")));
    holds_up_to(most::DIE_SIDES, |sides| with(format!("dice.faces = [{}]", "'sword',".repeat(sides))));
    let usual = crate::source::Sources::bare().template("systems/banners/defaults.toml", &Default::default()).unwrap();
    let usual = usual.text.matches("\n[command.").count();
    holds_up_to(most::CARD_KINDS, |kinds| {
        with(numbered(kinds - usual, |id| format!("command.c{id} = {{ name = 'C', count = 1, left = 1 }}\n")))
    });
}

/// A supplement with one table of odds, of the `procedure` given.
fn skirmish(procedure: &str, toml: &str) -> Files {
    let scenario = format!(
        "system = 'skirmish'\npoints = {{ force = 6, unit = [1, 4] }}\nstat.men.name = 'Men'\n\
        type.foot = {{ cost = 2, set.men = 3 }}\nprocedure.volley = {{ {procedure} }}\n\
        [study.fire]\nunit = 'foot'\nprocedure = 'volley'\nfigure.hits = {{ name = 'Hits', mean = 'hits' }}\n{toml}"
    );
    Files::default().with("scenario.toml", scenario)
}

#[test]
fn under_skirmish() {
    holds_up_to(ROLLS, |rolls| skirmish(&format!("steps.hits = {{ rolls = {rolls}, at_least = 5 }}"), ""));
    holds_up_to(DICE, |dice| skirmish(&format!("steps.hits = {{ dice = {dice}, at_least = 5 }}"), ""));
    holds_up_to(DICE, |faces| skirmish(&format!("faces = {faces}, steps.hits.at_least = 5"), ""));
    holds_up_to(ROUNDS, |rounds| skirmish(&format!("rounds = {rounds}, steps.hits.at_least = 5"), ""));
    holds_up_to(STUDY_ROWS, |rows| {
        // One past the limit is 3 × 167.
        let (across, values) = (if rows % 2 == 0 { 2 } else { 3 }, |count| numbered(count, |at| format!("{at},")));
        skirmish(
            "steps.hits.at_least = 5",
            &format!("vary = {{ a = [{}], b = [{}] }}", values(across), values(rows / across)),
        )
    });
    holds_up_to(RULER_INCHES, |inches| {
        skirmish("steps.hits.at_least = 5", &format!("[ruler.long]\ninches = {inches}"))
    });
    let endless = skirmish(&format!("steps.hits = {{ rolls = {ROLLS}, dice = {DICE} }}"), "");
    says(endless.error(), &["take too long", "scenario.toml:5"]);
}

#[test]
fn in_drawing() {
    let drawn = |files: Files| draw(&files.load());
    let notes = |depth| Files::free("notes = 'notes.md'").with("notes.md", format!("{}Deep", "> ".repeat(depth)));
    says(holds_up_to(MARKDOWN_NESTING, |depth| drawn(notes(depth))), &["notes.md:1"]);
    let card = |column: &str, cell: String| {
        let deck = "[[deck]]\nid = 'd'\ncards = 'cards.csv'\nsize = ['180mm', '250mm']";
        drawn(Files::free(deck).with("cards.csv", format!("title,text,{column}\nA,B,{cell}")))
    };
    says(holds_up_to(CARD_BOXES, |boxes| card("ticks", boxes.to_string())), &["cards.csv:2"]);
    says(holds_up_to(CARD_BOXES, |cells| card("sections", format!("*{}", "|".repeat(cells - 1)))), &["cards.csv:2"]);
    let layouts = |steps: usize| {
        let link = |at| if at < steps { format!("extends = 'l{}'", at + 1) } else { String::new() };
        let table = Files::table("name,layout\nA,l0");
        drawn((0..=steps).fold(table, |files, at| files.with(&format!("templates/layouts/l{at}.toml"), link(at))))
    };
    says(holds_up_to(LAYOUT_DEPTH, layouts), &["templates/layouts/l8.toml:1"]);
    let fonts = Files::free("").load().fonts;
    let style = crate::canvas::TextStyle::new(crate::canvas::Family::Sans, 10.0);
    let font = fonts.shape("a", &style).runs[0].1.face.data.clone();
    holds_up_to(FALLBACK_FONTS, |count| {
        Files::free(&format!("fonts.fallback = [{}]", "'a.ttf',".repeat(count))).with("a.ttf", &font)
    });
}

#[test]
fn in_writing() {
    holds_up_to(PNG_SIDE, |pixels| png::bytes(&Frame::new((pixels as f64, 1.0)), Raster::at(Mm::INCH.0)));
    let (project, profile) = (Files::free("").load(), Profile::sample(Profile::DEFAULT));
    let imposer = Imposer { profile: &profile, fonts: &project.fonts, words: &project.scenario.words, title: "" };
    let overlap = profile.map.overlap.0;
    let step = profile.paper.size().height - 2.0 * profile.margin.0 - overlap;
    holds_up_to(MAP_TILES, |sheets| imposer.tiles(&Arc::new(Frame::new((overlap + sheets as f64 * step, 50.0)))));
}

#[test]
fn in_checks_and_records() {
    // No game is played under `none`, so the guards are met without the work.
    let project = Files::free("").load();
    holds_up_to(GAMES, |games| project.check(&CheckOptions { games: games as u32, ..CheckOptions::default() }));
    holds_up_to(THREADS, |threads| project.check(&CheckOptions { threads: Some(threads), ..CheckOptions::default() }));
    let file = tempfile::Builder::new().suffix("game.json").tempfile().unwrap();
    let opened = |moves: usize| {
        let moves = "\"\",".repeat(moves - 1);
        std::fs::write(&file, format!(r#"{{"format":1,"scenario":{{"name":"alder-ford@1"}},"moves":[{moves}""]}}"#))
            .unwrap();
        Recording::open(&file, None, &LoadOptions::default())
    };
    says(holds_up_to(GAME_ACTIONS, opened), &["game.json"]);
}
