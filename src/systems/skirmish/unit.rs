//! One unit: what it was given, what that makes it, and which rules it breaks.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{CatalogueItem, Change, Sort, StatValue, UnitCatalogue};
use super::layers::number;
use crate::base::{Diagnostic, Log, Span};
use crate::source::{Entry, Markup, TemplateContext};

/// What an author chose for a unit, as indices into the catalogue.
#[derive(Clone, Debug)]
pub struct Order {
    pub name: Option<String>,
    pub kind: usize,
    pub origin: Option<usize>,
    /// Its options and its weapon.
    pub picks: Vec<usize>,
    /// Stats that the force fixes for it.
    pub stats: Vec<(usize, i32)>,
    /// Its picture, in place of its type's.
    pub symbol: Option<String>,
    pub span: Span,
}

impl Order {
    /// A unit of this type and nothing more.
    pub fn plain(kind: usize, span: &Span) -> Self {
        Self { name: None, kind, origin: None, picks: Vec::new(), stats: Vec::new(), symbol: None, span: span.clone() }
    }

    /// Reads `{ name, type, origin, weapon, options, stats, symbol }`, or the id of a type alone.
    pub fn read(table: Entry<'_>, catalogue: &UnitCatalogue) -> Option<Self> {
        let item = |sorts: &[Sort], id: Entry<'_>| find(catalogue, sorts, id.text()?, id.span(), id.log());
        if table.is_text() {
            return Some(Self::plain(item(&[Sort::Type], table)?, table.span()));
        }
        let kind = table.need("type");
        let weapon = table.get("weapon").and_then(|id| item(&[Sort::Weapon], id));
        let options = table.list("options").into_iter().filter_map(|id| item(&[Sort::Option, Sort::Weapon], id));
        let stats = table.get("stats").map(Entry::entries).unwrap_or_default();
        Some(Self {
            name: table.optional("name"),
            symbol: table.optional("symbol"),
            origin: table.get("origin").and_then(|id| item(&[Sort::Origin], id)),
            picks: options.chain(weapon).collect(),
            stats: stats.into_iter().filter_map(|entry| catalogue.stat(entry).zip(number(entry))).collect(),
            kind: item(&[Sort::Type], kind?)?,
            span: kind?.span().clone(),
        })
    }
}

/// The item that `word`, written at `span`, names; otherwise an error in `log`.
pub fn find(catalogue: &UnitCatalogue, sorts: &[Sort], word: &str, span: &Span, log: &Log) -> Option<usize> {
    let unknown = |hint| Diagnostic::error(span, format!("unknown {} `{word}`", sorts[0].key())).with_hint(hint);
    log.keep(catalogue.find(sorts, word).map_err(unknown))
}

/// A unit with its final profile.
#[derive(Clone, Debug)]
pub struct ProfiledUnit {
    pub name: String,
    pub order: Order,
    /// Everything that it has, chosen or brought, in the catalogue's order.
    pub items: Vec<usize>,
    pub cost: StatValue,
    /// Every stat by its id, and whether anything gave it to this unit.
    pub profile: BTreeMap<String, (StatValue, bool)>,
}

impl ProfiledUnit {
    /// `prices` are the costs that the players have agreed, by item.
    pub fn new(order: Order, catalogue: &UnitCatalogue, prices: &BTreeMap<usize, i32>) -> Self {
        let is = |item: usize, sort| catalogue.items[item].sort == sort;
        // The first weapon met is the unit's own choice, or else its type's, or else that of the type it is like.
        let mut armed = order.picks.iter().any(|&pick| is(pick, Sort::Weapon));
        let mut queue: Vec<usize> =
            [order.kind].into_iter().chain(order.origin).chain(order.picks.iter().copied()).collect();
        let (mut items, mut next) = (BTreeSet::new(), 0);
        while let Some(&item) = queue.get(next) {
            next += 1;
            for &brought in catalogue.items[item].brings.iter().filter(|_| !items.contains(&item)) {
                if !is(brought, Sort::Weapon) || !std::mem::replace(&mut armed, true) {
                    queue.push(brought);
                }
            }
            items.insert(item);
        }
        let mut figures: Vec<Option<StatValue>> = vec![None; catalogue.stats.len()];
        let mut cost = StatValue::default();
        // A type's own stats stand over those of the type that it is like.
        let mut in_turn: Vec<usize> = items.iter().copied().collect();
        in_turn.sort_by_key(|&item| (!is(item, Sort::Type), item == order.kind));
        for &item in &in_turn {
            let listed = catalogue.items[item].cost;
            cost = sum(cost, prices.get(&item).map_or(listed, |&value| StatValue { value, assumed: false }));
        }
        for wanted in [Change::Set, Change::Add] {
            let changes = in_turn.iter().flat_map(|&item| &catalogue.items[item].changes);
            for &(_, stat, figure) in changes.filter(|(change, ..)| *change == wanted) {
                let before =
                    figures[stat].unwrap_or(StatValue { value: catalogue.stats[stat].default, assumed: false });
                figures[stat] = Some(if wanted == Change::Set { figure } else { sum(before, figure) });
            }
        }
        order.stats.iter().for_each(|&(stat, value)| figures[stat] = Some(StatValue { value, assumed: false }));
        let profile = catalogue.stats.iter().zip(figures).map(|(stat, figure)| {
            (stat.id.clone(), (figure.unwrap_or(StatValue { value: stat.default, assumed: false }), figure.is_some()))
        });
        let name = order.name.clone().unwrap_or_else(|| catalogue.items[order.kind].name.clone());
        Self { name, items: items.into_iter().collect(), cost, profile: profile.collect(), order }
    }

    /// Each stat's value by its id.
    pub fn values(&self) -> BTreeMap<String, i64> {
        self.profile.iter().map(|(id, (figure, _))| (id.clone(), figure.value.into())).collect()
    }

    /// A stat as it is printed, and whether it is assumed; `None` if the unit does not have it.
    pub fn shown(&self, catalogue: &UnitCatalogue, stat: usize, log: &Log) -> Option<(String, bool)> {
        let stat = &catalogue.stats[stat];
        let (figure, _) = self.profile.get(&stat.id).filter(|(_, given)| *given)?;
        let Some(shown) = &stat.shown else { return Some((figure.value.to_string(), figure.assumed)) };
        let names: TemplateContext = self.profile.iter().map(|(id, (figure, _))| (id.as_str(), figure.value)).collect();
        Some((log.keep(shown.fill(&names, Markup::Plain))?, figure.assumed))
    }

    /// Its items of one sort.
    pub fn of<'c>(&self, catalogue: &'c UnitCatalogue, sort: Sort) -> impl Iterator<Item = &'c CatalogueItem> {
        self.items.iter().map(|&item| &catalogue.items[item]).filter(move |item| item.sort == sort)
    }

    /// Each rule that it breaks, and what to change.
    pub fn breaches(&self, catalogue: &UnitCatalogue) -> Vec<String> {
        let name = |item: &usize| catalogue.items[*item].name.as_str();
        let either = |items: &[usize]| items.iter().map(name).collect::<Vec<_>>().join(" or ");
        let has = |item: &usize| self.items.contains(item);
        let mut breaches = Vec::new();
        for index in &self.items {
            let (item, own) = (&catalogue.items[*index], name(index));
            let drop = if item.sort == Sort::Type { "choose another type".to_owned() } else { format!("drop {own}") };
            let mend = |key: &str| match item.assumed_terms.contains(&key) {
                true => format!(", or take out this assumed `{key}` if your rulebook allows it"),
                false => String::new(),
            };
            if !item.is_for.is_empty() && !item.is_for.iter().any(has) {
                breaches.push(format!("{own} is only for {}; {drop}{}", either(&item.is_for), mend("for")));
            }
            let unmet = item.needs.iter().filter(|one_of| !one_of.iter().any(has));
            breaches.extend(
                unmet.map(|one_of| format!("{own} needs {}; add that, or {drop}{}", either(one_of), mend("needs"))),
            );
            let clashes = item.excludes.iter().filter(|other| has(other));
            breaches
                .extend(clashes.map(|other| {
                    format!("{own} cannot go with {}; drop one of them{}", name(other), mend("excludes"))
                }));
        }
        let weapons: Vec<&str> = self.of(catalogue, Sort::Weapon).map(|weapon| weapon.name.as_str()).collect();
        if weapons.len() > 1 {
            breaches.push(format!("a unit has one weapon; choose between {}", weapons.join(" and ")));
        }
        let picks = &self.order.picks;
        let repeated: BTreeSet<&usize> =
            (0..picks.len()).filter(|&at| picks[..at].contains(&picks[at])).map(|at| &picks[at]).collect();
        breaches.extend(repeated.into_iter().map(|pick| format!("{} is taken twice; take it once", name(pick))));
        for &(stat, value) in &self.order.stats {
            let id = &catalogue.stats[stat].id;
            breaches.extend(match catalogue.stats[stat].choose {
                Some((least, most)) if (least..=most).contains(&value) => None,
                Some((least, most)) => Some(format!("`{id}` runs from {least} to {most}; change its {value}")),
                None => Some(format!("a force cannot choose `{id}`; leave it out")),
            });
        }
        if let Some((least, most)) =
            catalogue.unit_points.filter(|&(least, most)| !(least..=most).contains(&self.cost.value))
        {
            breaches.push(format!(
                "a unit costs from {least} to {most} points, and this one {}; change its options",
                self.cost.value
            ));
        }
        breaches
    }
}

fn sum(a: StatValue, b: StatValue) -> StatValue {
    StatValue { value: a.value + b.value, assumed: a.assumed || b.assumed }
}
