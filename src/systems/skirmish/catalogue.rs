//! What units are made of: stats, types, weapons, options, origins and tiers of discipline.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::layers::{IncludedTables, number, span};
use crate::base::suggest;
use crate::source::{Entry, Markup, Template, TemplateContext};

/// The keys that say who may take an item.
pub const RESTRICTIONS: [&str; 3] = ["for", "needs", "excludes"];

/// A number, and whether it rests on one that nobody has confirmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatValue {
    pub value: i32,
    pub assumed: bool,
}

/// A `[stat.ID]`.
#[derive(Clone, Debug)]
pub struct Stat {
    pub id: String,
    /// A stat with no name is used by procedures alone.
    pub name: Option<String>,
    /// How it is printed, from the unit's stats.
    pub shown: Option<Template>,
    /// Its value for a unit that nothing gives it to.
    pub default: i32,
    /// The range within which a force may fix it for a unit; it is otherwise left blank.
    pub choose: Option<(i32, i32)>,
    /// Whether a card has a box to tick for each point of it.
    pub boxes: bool,
}

/// What sort of thing an [`CatalogueItem`] is. A unit has any number of options, and one at most of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Type,
    Discipline,
    Origin,
    Weapon,
    Option,
    Tag,
}

impl Sort {
    /// In the order that their changes are made.
    const ALL: [Self; 6] = [Self::Type, Self::Discipline, Self::Origin, Self::Weapon, Self::Option, Self::Tag];

    /// The key of its tables.
    pub fn key(self) -> &'static str {
        ["type", "discipline", "origin", "weapon", "option", "tag"][self as usize]
    }
}

/// What an item does to a stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Add,
}

/// A type, weapon, option, origin, tier or tag. Other items are indices into [`UnitCatalogue::items`].
#[derive(Clone, Debug)]
pub struct CatalogueItem {
    pub id: String,
    pub sort: Sort,
    pub name: String,
    pub cost: StatValue,
    /// Other costs that players may agree on.
    pub agreed_costs: Vec<i32>,
    /// By index into [`UnitCatalogue::stats`].
    pub changes: Vec<(Change, usize, StatValue)>,
    /// What comes with it: tags, a tier, a weapon, options, or the type that it is a kind of.
    pub brings: Vec<usize>,
    /// A unit that has it must have one of these, if there are any.
    pub is_for: Vec<usize>,
    /// It must also have one of each of these.
    pub needs: Vec<Vec<usize>>,
    /// And none of these.
    pub excludes: Vec<usize>,
    /// Which of its [`RESTRICTIONS`] nobody has confirmed.
    pub assumed_terms: Vec<&'static str>,
    /// Whose rules its own take the place of on a card.
    pub replaces: Vec<usize>,
    /// Its rule in a line or two of Markdown, for cards and tables.
    pub text: String,
    /// More about it, for the booklet.
    pub note: Option<Template>,
    /// An index into [`UnitCatalogue::chapters`].
    pub chapter: Option<usize>,
    /// The line that puts it in its chapter, by which the chapter is ordered.
    pub place: Option<usize>,
    /// Its picture on a card.
    pub symbol: Option<String>,
}

/// A `[value.ID]`: a number of the rules that belongs to no unit.
#[derive(Clone, Debug)]
pub struct Constant {
    pub id: String,
    pub name: String,
    pub figure: StatValue,
}

/// A `[chapter.ID]`: a section of the booklet that holds items.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub id: String,
    pub name: String,
    pub text: Option<Template>,
}

/// Everything that a unit can be made of.
#[derive(Clone, Debug, Default)]
pub struct UnitCatalogue {
    pub stats: Vec<Stat>,
    /// By sort, and then in the order written.
    pub items: Vec<CatalogueItem>,
    pub constants: Vec<Constant>,
    pub chapters: Vec<Chapter>,
    /// `points.force`: the most that a force may cost, unless it says otherwise.
    pub force_points: Option<i32>,
    /// `points.unit`: the least and the most that a unit may cost.
    pub unit_points: Option<(i32, i32)>,
}

impl UnitCatalogue {
    /// Reads every table that describes troops. Faults go to the log.
    pub fn read(root: &IncludedTables<'_>) -> Self {
        let points = IncludedTables::new(root.list("points"));
        let chapter =
            |it: &IncludedTables<'_>| Chapter { id: it.id().to_owned(), name: it.name(), text: it.optional("text") };
        let mut catalogue = Self {
            stats: root.named("stat").iter().map(stat).collect(),
            items: Vec::new(),
            constants: root.named("value").iter().map(constant).collect(),
            chapters: root.named("chapter").iter().map(chapter).collect(),
            force_points: points.get("force").and_then(number),
            unit_points: points.get("unit").and_then(span),
        };
        let tables: Vec<(Sort, IncludedTables<'_>)> = Sort::ALL
            .into_iter()
            .flat_map(|sort| root.named(sort.key()).into_iter().map(move |it| (sort, it)))
            .collect();
        let ids: Vec<(Sort, &str)> = tables.iter().map(|(sort, table)| (*sort, table.id())).collect();
        for (index, (sort, table)) in tables.iter().enumerate() {
            if let Some((first, id)) = ids[..index].iter().find(|(_, id)| *id == table.id()) {
                table.last().error(format!("`{id}` is already the id of a {}", first.key()), "give this one another");
            }
            let item = catalogue.read_item(*sort, table, &ids);
            catalogue.items.push(item);
        }
        if catalogue.of(Sort::Type).next().is_none() {
            root.last().error("this supplement has no types of unit", "add a `[type.ID]` with a `cost`");
        }
        catalogue
    }

    fn read_item(&self, sort: Sort, table: &IncludedTables<'_>, ids: &[(Sort, &str)]) -> CatalogueItem {
        let any = |id: Entry<'_>| id.position("type, option, weapon, origin or tag", ids.iter().map(|(_, id)| *id));
        let list = |key: &str| table.get(key).map(Entry::items).unwrap_or_default();
        let of_sort = |(key, sort): (&str, Sort)| {
            let first = ids.iter().position(|(other, _)| *other == sort).unwrap_or(0);
            let alike = || ids.iter().filter(|(other, _)| *other == sort).map(|(_, id)| *id);
            list(key).into_iter().filter_map(|id| Some(first + id.position(sort.key(), alike())?)).collect::<Vec<_>>()
        };
        let mut brought = vec![("tags", Sort::Tag), ("includes", Sort::Option)];
        match sort {
            Sort::Type => brought.extend([("like", Sort::Type), ("weapon", Sort::Weapon)]),
            Sort::Origin => brought.push(("discipline", Sort::Discipline)),
            _ => {}
        }
        let assumed = self.assumptions(table);
        let figure = |id: &str, value| StatValue { value, assumed: assumed(id) };
        let mut changes = Vec::new();
        for (key, change) in [("set", Change::Set), ("add", Change::Add)] {
            for entry in table.named(key).iter().map(IncludedTables::last) {
                let known = self.stat(entry).zip(number(entry));
                changes.extend(known.map(|(stat, value)| (change, stat, figure(entry.key(), value))));
            }
        }
        let own: TemplateContext =
            changes.iter().map(|&(_, stat, figure)| (self.stats[stat].id.as_str(), figure.value)).collect();
        let mut names = self.constant_names();
        names.extend(&own);
        let text = table
            .optional::<Template>("text")
            .and_then(|text| table.last().log().keep(text.fill(&names, Markup::Plain)));
        CatalogueItem {
            id: table.id().to_owned(),
            sort,
            name: table.name(),
            cost: table.get("cost").and_then(number).map(|cost| figure("cost", cost)).unwrap_or_default(),
            agreed_costs: list("agreed_costs").into_iter().filter_map(number).collect(),
            changes,
            brings: brought.into_iter().flat_map(of_sort).collect(),
            is_for: list("for").into_iter().filter_map(any).collect(),
            needs: list("needs").into_iter().map(|one| one.items().into_iter().filter_map(any).collect()).collect(),
            excludes: list("excludes").into_iter().filter_map(any).collect(),
            assumed_terms: RESTRICTIONS.into_iter().filter(|key| assumed(key)).collect(),
            replaces: list("replaces").into_iter().filter_map(any).collect(),
            text: text.unwrap_or_default().trim().to_owned(),
            note: table.optional("note"),
            chapter: table
                .get("chapter")
                .and_then(|id| id.position("chapter", self.chapters.iter().map(|it| it.id.as_str()))),
            place: table.get("chapter").and_then(|chapter| chapter.span().line()),
            symbol: table.optional("symbol"),
        }
    }

    /// Whether `assumed`, a list of stats, `cost` and restrictions, covers one. `true` covers all but the restrictions.
    fn assumptions(&self, table: &IncludedTables<'_>) -> impl Fn(&str) -> bool + use<> {
        let entry = table.get("assumed");
        let all = entry.filter(|entry| !entry.is_list()).and_then(Entry::read).unwrap_or(false);
        let figures: Vec<&str> =
            self.stats.iter().map(|stat| stat.id.as_str()).chain(["cost"]).chain(RESTRICTIONS).collect();
        let listed = entry.filter(|entry| entry.is_list()).map(Entry::items).unwrap_or_default();
        let listed: Vec<String> = listed
            .into_iter()
            .filter_map(|id| Some(figures[id.position("stat", figures.iter().copied())?].to_owned()))
            .collect();
        move |id| (all && !RESTRICTIONS.contains(&id)) || listed.iter().any(|listed| listed == id)
    }

    /// The stat that is the key of `entry`.
    pub fn stat(&self, entry: Entry<'_>) -> Option<usize> {
        let hint =
            || format!("{}, or add `[stat.{}]`", suggest(entry.key(), self.stats.iter().map(|it| &it.id)), entry.key());
        let found = self.stats.iter().position(|stat| stat.id == entry.key());
        found.or_else(|| entry.reject(format!("unknown stat `{}`", entry.key()), hint()))
    }

    /// The items of one sort, with their indices.
    pub fn of(&self, sort: Sort) -> impl Iterator<Item = (usize, &CatalogueItem)> {
        self.items.iter().enumerate().filter(move |(_, item)| item.sort == sort)
    }

    /// The item of one of `sorts` with this id or name, in any case; the error is a hint.
    pub fn find(&self, sorts: &[Sort], word: &str) -> Result<usize, String> {
        let alike = || self.items.iter().enumerate().filter(|(_, item)| sorts.contains(&item.sort));
        let lower = word.to_lowercase();
        let found = alike()
            .find(|(_, item)| item.id == word)
            .or_else(|| alike().find(|(_, item)| item.id.to_lowercase() == lower || item.name.to_lowercase() == lower));
        found.map(|(index, _)| index).ok_or_else(|| suggest(word, alike().map(|(_, item)| &item.id)))
    }

    /// Each `[value.ID]` by its id.
    pub fn constant_values(&self) -> BTreeMap<String, i64> {
        self.constants.iter().map(|constant| (constant.id.clone(), constant.figure.value.into())).collect()
    }

    fn constant_names(&self) -> TemplateContext {
        self.constants.iter().map(|constant| (constant.id.as_str(), constant.figure.value)).collect()
    }

    /// `value.ID`, `limit`, and `type.ID`, `option.ID` and so on, each with its name, cost and stats.
    pub fn names(&self) -> TemplateContext {
        let (least, most) = self.unit_points.unzip();
        let mut names = TemplateContext::default()
            .with("limit", json!({ "force": self.force_points, "unit_least": least, "unit_most": most }))
            .with("value", self.constant_values().into_iter().collect::<Value>());
        for item in &self.items {
            let mut facts = json!({ "name": item.name, "cost": item.cost.value, "agreed_costs": item.agreed_costs });
            item.changes.iter().for_each(|&(_, stat, figure)| facts[&self.stats[stat].id] = figure.value.into());
            names.set(item.sort.key(), json!({ &item.id: facts }));
        }
        names
    }
}

fn stat(table: &IncludedTables<'_>) -> Stat {
    Stat {
        id: table.id().to_owned(),
        name: table.optional("name"),
        shown: table.optional("shown"),
        default: table.get("default").and_then(number).unwrap_or(0),
        choose: table.get("choose").and_then(span),
        boxes: table.optional("boxes").unwrap_or(false),
    }
}

fn constant(table: &IncludedTables<'_>) -> Constant {
    let value = table.need("is").and_then(number).unwrap_or(0);
    let figure = StatValue { value, assumed: table.optional("assumed").unwrap_or(false) };
    Constant { id: table.id().to_owned(), name: table.name(), figure }
}
