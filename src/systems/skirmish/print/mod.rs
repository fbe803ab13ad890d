//! What a supplement's kit says: its booklet, cards, markers and play aids.

mod cards;
mod odds;
mod tables;

pub use odds::study_table;
pub use tables::forces_table;

use super::Supplement;
use super::aids::{Marker, MarkerFace};
use super::catalogue::{CatalogueItem, Sort, StatValue, UnitCatalogue};
use crate::base::Log;
use crate::check::Report;
use crate::model::Scenario;
use crate::parts::{
    Block, Contents, Counter, CounterFace, CounterKind, Cover, Deck, Figure, Inline, Inserts, Table, Text, markdown,
};
use crate::source::{Template, TemplateContext};
use crate::systems::shared::Booklet;

/// A supplement, and the scenario whose words it is printed in.
#[derive(Clone, Copy)]
struct Printer<'a> {
    supplement: &'a Supplement,
    catalogue: &'a UnitCatalogue,
    scenario: &'a Scenario,
    log: &'a Log,
}

/// Everything in the kit.
pub fn contents(supplement: &Supplement, scenario: &Scenario, report: &Report, log: &Log) -> Contents {
    let printer = Printer { supplement, catalogue: &supplement.catalogue, scenario, log };
    let mut contents = Contents {
        counters: supplement.markers.iter().map(|marker| printer.marker(marker)).collect(),
        decks: supplement.forces.iter().map(|force| printer.deck(force)).collect(),
        ..Contents::default()
    };
    let names = TemplateContext::default()
        .with("has_forces", !supplement.forces.is_empty())
        .with("has_odds", supplement.studies.iter().any(|study| study.is_printed()))
        .with("has_markers", !supplement.markers.is_empty())
        .with("has_rulers", !supplement.rulers.is_empty())
        .with("has_origins", supplement.catalogue.of(Sort::Origin).next().is_some())
        .with("has_assumptions", printer.has_assumptions())
        .with("assumed_mark", printer.say("assumed_mark"));
    let booklet = Booklet::new(scenario, report, &contents, &names, printer.inserts(&report.names(), &contents), log);
    let [body, back, aids] =
        ["rules", "summary", "aids"].map(|name| booklet.blocks(&format!("systems/skirmish/{name}.md")));
    let mut book = booklet.bind(body, back, vec![printer.say("blurb")]);
    if let Some(cards) = cover(&contents.decks).filter(|_| scenario.cover.is_none()) {
        book.cover = Cover::Figure(Box::new(cards));
    }
    (contents.book, contents.aids) = (Some(book), aids);
    contents
}

impl Printer<'_> {
    fn say(self, key: &str) -> String {
        self.scenario.words.say(&format!("skirmish.{key}"))
    }

    fn fill<const N: usize>(self, key: &str, values: [(&str, String); N]) -> String {
        self.scenario.words.fill(&format!("skirmish.{key}"), &values.into_iter().collect())
    }

    /// `text`, with a mark if nobody has confirmed it.
    fn marked(self, text: String, assumed: bool) -> String {
        if assumed { text + &self.say("assumed_mark") } else { text }
    }

    fn has_assumptions(self) -> bool {
        self.catalogue.items.iter().any(is_assumed) || self.catalogue.constants.iter().any(|it| it.figure.assumed)
    }

    fn marker(self, marker: &Marker) -> Counter {
        let face = |face: &MarkerFace| {
            let plain = CounterFace::marker(self.scenario, &face.name, &face.symbol, face.color);
            face.value.iter().fold(plain, |face, value| face.with("value", value))
        };
        let (id, front, back) = (marker.id.clone(), face(&marker.front), Some(face(&marker.back)));
        Counter { id, kind: CounterKind::Marker, count: marker.count, front, back, ..Counter::default() }
    }

    /// The blocks that templates and notes place with `![](part:NAME)`.
    fn inserts(self, names: &TemplateContext, contents: &Contents) -> Inserts {
        let prose = |text: &Option<Template>| {
            text.as_ref()
                .map(|text| markdown(text, names, &Inserts::new(), self.scenario, self.log))
                .unwrap_or_default()
        };
        let table = |table: Option<Table>| table.into_iter().map(Block::Table).collect::<Vec<_>>();
        let Supplement { studies, forces, rulers, .. } = self.supplement;
        let study = |study: &super::Study| {
            let head = vec![heading(2, &study.name, format!("odds-{}", study.id))];
            [
                head,
                prose(&study.text),
                table(Some(study_table(self.scenario, study))),
                odds::charts(study, self.scenario.language()),
            ]
            .concat()
        };
        let force = |force: &super::force::ArmyList| {
            let head = vec![heading(2, &force.name, format!("force-{}", force.id))];
            [head, prose(&force.note), table(Some(self.army_list(force)))].concat()
        };
        let faces = contents.counters.iter().flat_map(|counter| {
            let back = counter.back.clone().filter(|back| *back != counter.front);
            [(counter.front.clone(), String::new())].into_iter().chain(back.map(|back| (back, self.say("back"))))
        });
        let blocks = [
            ("types", table(Some(self.types()))),
            ("weapons", table(self.weapons())),
            ("values", table(self.constants())),
            ("discipline", table(self.discipline())),
            ("options", table(self.options())),
            ("chapters", self.chapters(&prose)),
            ("odds", studies.iter().filter(|it| it.is_printed()).flat_map(study).collect()),
            ("forces", forces.iter().flat_map(force).collect()),
            (
                "rosters",
                forces
                    .iter()
                    .map(Some)
                    .chain([None; 3])
                    .map(|force| Block::Wide(table(Some(self.roster(force)))))
                    .collect(),
            ),
            ("markers", vec![Block::Figure(Figure::Counters(faces.collect()), Text::default())]),
            ("rulers", rulers.iter().cloned().map(Block::Ruler).collect()),
        ];
        blocks.into_iter().map(|(name, blocks)| (name.to_owned(), blocks)).collect()
    }

    /// A section for each chapter, with a case for each of its items; then one for the options in no chapter.
    fn chapters(self, prose: &dyn Fn(&Option<Template>) -> Vec<Block>) -> Vec<Block> {
        let case = |item: &CatalogueItem| {
            let terms = Inline { text: self.terms(item) + " ", italic: true, ..Inline::default() };
            let terms = Text([vec![terms], Text::markdown(&item.text, self.scenario.language()).0].concat());
            [vec![heading(2, &item.name, item.id.clone()), Block::Paragraph(terms)], prose(&item.note)].concat()
        };
        let mut blocks = Vec::new();
        for (index, chapter) in self.catalogue.chapters.iter().enumerate() {
            blocks.push(heading(1, &chapter.name, format!("chapter-{}", chapter.id)));
            blocks.extend(prose(&chapter.text));
            blocks.extend(self.items_of(Some(index)).into_iter().flat_map(case));
        }
        let others: Vec<Block> = self.items_of(None).into_iter().flat_map(case).collect();
        blocks.extend((!others.is_empty()).then(|| heading(1, &self.say("other_options"), "other-options".to_owned())));
        [blocks, others].concat()
    }

    /// The items of a chapter; with `None`, the options and weapons that have a cost or a rule but no chapter.
    fn items_of(&self, chapter: Option<usize>) -> Vec<&CatalogueItem> {
        let has_terms = |item: &CatalogueItem| item.cost.value != 0 || !item.text.is_empty();
        let listed = |item: &CatalogueItem| {
            chapter.is_some() || item.sort == Sort::Option || (item.sort == Sort::Weapon && has_terms(item))
        };
        let mut items: Vec<&CatalogueItem> =
            self.catalogue.items.iter().filter(|item| item.chapter == chapter && listed(item)).collect();
        items.sort_by_key(|item| item.place);
        items
    }

    /// Who may take an item, what it needs, and what it costs, as sentences.
    fn terms(self, item: &CatalogueItem) -> String {
        let cost = self.fill("terms_cost", [("cost", self.price(item))]);
        self.restrictions(item).into_iter().chain([cost]).collect::<Vec<_>>().join(" ")
    }

    fn restrictions(self, item: &CatalogueItem) -> Vec<String> {
        let sentence = |key: &str, items: &[usize]| {
            let names = self.marked(self.either(items), item.assumed_terms.contains(&key));
            (!items.is_empty()).then(|| self.fill(&format!("terms_{key}"), [("items", names)]))
        };
        let needs = item.needs.iter().map(|one_of| sentence("needs", one_of));
        let all =
            [sentence("for", &item.is_for)].into_iter().chain(needs).chain([sentence("excludes", &item.excludes)]);
        all.flatten().collect()
    }

    fn either(self, items: &[usize]) -> String {
        items.iter().map(|&item| self.catalogue.items[item].name.as_str()).collect::<Vec<_>>().join(&self.say("or"))
    }

    /// A type's whole cost, or what an option adds.
    fn price(self, item: &CatalogueItem) -> String {
        let StatValue { value, assumed } = if item.sort == Sort::Type { self.plain(item).cost } else { item.cost };
        let cost =
            self.marked(if item.sort == Sort::Type { value.to_string() } else { crate::base::signed(value) }, assumed);
        let agreed = item.agreed_costs.iter().map(i32::to_string).collect::<Vec<_>>().join(&self.say("or"));
        if agreed.is_empty() { cost } else { self.fill("agreed", [("cost", cost), ("others", agreed)]) }
    }
}

/// Two rows of cards, or one: from each deck in turn, those with the most to read.
fn cover(decks: &[Deck]) -> Option<Figure> {
    const ROW: usize = 3;
    let ranked = decks.iter().flat_map(|deck| {
        let mut cards: Vec<_> = deck.cards.iter().map(|(card, _)| card).collect();
        cards.sort_by_key(|card| std::cmp::Reverse(card.fields.get("text").map(String::len)));
        cards.into_iter().enumerate()
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.truncate(if ranked.len() < 2 * ROW { ROW } else { 2 * ROW });
    (!ranked.is_empty()).then(|| Figure::Cards(ranked.into_iter().map(|(_, card)| card.clone()).collect()))
}

fn is_assumed(item: &CatalogueItem) -> bool {
    item.cost.assumed || !item.assumed_terms.is_empty() || item.changes.iter().any(|(.., figure)| figure.assumed)
}

fn heading(level: u8, text: &str, id: String) -> Block {
    Block::Heading { level, text: text.into(), id: Some(id), numbered: true }
}
