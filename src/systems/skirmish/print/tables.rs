//! The tables of troops, options and forces.

use std::collections::BTreeMap;

use super::{Printer, is_assumed};
use crate::base::{Log, Span};
use crate::model::Scenario;
use crate::parts::{Align, Cell, Column, Table, Text};
use crate::systems::skirmish::Supplement;
use crate::systems::skirmish::catalogue::{CatalogueItem, Sort, Stat};
use crate::systems::skirmish::force::ArmyList;
use crate::systems::skirmish::unit::{Order, ProfiledUnit};

/// Each force's total against its limit, for the checker's report.
pub fn forces_table(scenario: &Scenario, supplement: &Supplement) -> Option<Table> {
    let printer = Printer { supplement, catalogue: &supplement.catalogue, scenario, log: &Log::default() };
    let row = |force: &ArmyList| {
        let limit = force.limit.map(|limit| limit.to_string()).unwrap_or_default();
        let legal = printer.say(if force.breaches(printer.catalogue).is_empty() { "legal" } else { "illegal" });
        [force.name.clone(), force.units.len().to_string(), force.points().to_string(), limit, legal]
            .map(Cell::from)
            .into()
    };
    let mut columns = vec![printer.head("force", Align::Left)];
    columns.extend(["units", "points", "limit", "verdict"].map(|key| printer.head(key, Align::Right)));
    printer.table("forces", columns, supplement.forces.iter().map(row).collect(), false)
}

impl<'a> Printer<'a> {
    fn head(self, key: &str, align: Align) -> Column {
        Column::new(self.say(key), align)
    }

    /// `None` if there are no rows.
    fn table(self, title: &str, columns: Vec<Column>, rows: Vec<Vec<Cell>>, assumed: bool) -> Option<Table> {
        let notes = assumed.then(|| self.say("assumed_note").into()).into_iter().collect();
        (!rows.is_empty()).then(|| Table { title: Some(self.say(title)), columns, rows, notes })
    }

    /// The stats that are printed, with their indices.
    pub(super) fn columns(self) -> impl Iterator<Item = (usize, &'a Stat)> {
        self.catalogue.stats.iter().enumerate().filter(|(_, stat)| stat.name.is_some())
    }

    pub(super) fn stat_text(self, unit: &ProfiledUnit, stat: usize) -> Option<String> {
        unit.shown(self.catalogue, stat, self.log).map(|(text, assumed)| self.marked(text, assumed))
    }

    /// A unit that has this item and only what it brings.
    pub(super) fn plain(self, item: &CatalogueItem) -> ProfiledUnit {
        let index = self.catalogue.items.iter().position(|other| other.id == item.id).unwrap_or(0);
        ProfiledUnit::new(Order::plain(index, &Span::whole(&item.id)), self.catalogue, &BTreeMap::new())
    }

    /// Each item of a sort beside its cost and whichever stats any of them gives.
    fn profiles(self, sort: Sort, title: &str) -> Option<Table> {
        let units: Vec<(&CatalogueItem, ProfiledUnit)> =
            self.catalogue.of(sort).map(|(_, item)| (item, self.plain(item))).collect();
        let given = |(_, stat): &(usize, &Stat)| units.iter().any(|(_, unit)| unit.profile[&stat.id].1);
        let stats: Vec<(usize, &Stat)> = self.columns().filter(given).collect();
        let row = |(item, unit): &(&CatalogueItem, ProfiledUnit)| {
            let figures = stats.iter().map(|&(stat, _)| self.stat_text(unit, stat).unwrap_or_else(|| "–".to_owned()));
            [item.name.clone(), self.price(item)].into_iter().chain(figures).map(Cell::from).collect()
        };
        let mut columns = vec![self.head(sort.key(), Align::Left), self.head("points", Align::Centre)];
        columns.extend(stats.iter().filter_map(|(_, stat)| Some(Column::new(stat.name.as_deref()?, Align::Centre))));
        self.table(title, columns, units.iter().map(row).collect(), units.iter().any(|(item, _)| is_assumed(item)))
    }

    pub(super) fn types(self) -> Table {
        self.profiles(Sort::Type, "types").unwrap_or_default()
    }

    pub(super) fn weapons(self) -> Option<Table> {
        self.profiles(Sort::Weapon, "weapons")
    }

    pub(super) fn constants(self) -> Option<Table> {
        let constants = &self.catalogue.constants;
        let rows = constants.iter().map(|it| {
            vec![it.name.as_str().into(), self.marked(it.figure.value.to_string(), it.figure.assumed).into()]
        });
        let columns = vec![self.head("figure", Align::Left), self.head("value", Align::Centre)];
        self.table("values", columns, rows.collect(), constants.iter().any(|it| it.figure.assumed))
    }

    /// Each tier, and the troops that are in it.
    pub(super) fn discipline(self) -> Option<Table> {
        let row = |(index, tier): (usize, &CatalogueItem)| {
            let origins = self.catalogue.of(Sort::Origin).filter(|(_, origin)| origin.brings.contains(&index));
            let troops =
                origins.map(|(_, origin)| if origin.text.is_empty() { &origin.name } else { &origin.text }.as_str());
            let unit = self.plain(tier);
            let stats: Vec<String> = self.columns().filter_map(|(stat, _)| self.stat_text(&unit, stat)).collect();
            let name = if stats.is_empty() { tier.name.clone() } else { stats.join(" ") };
            vec![
                Text::bold(name).into(),
                Text::markdown(&troops.collect::<Vec<_>>().join("; "), self.scenario.language()).into(),
            ]
        };
        let columns = vec![self.head("tier", Align::Centre), self.head("troops", Align::Left)];
        self.table("discipline", columns, self.catalogue.of(Sort::Discipline).map(row).collect(), false)
    }

    /// Every option by chapter: who may take it, its cost and its rule.
    pub(super) fn options(self) -> Option<Table> {
        let chapters =
            self.catalogue.chapters.iter().enumerate().map(|(index, chapter)| (Some(index), chapter.name.clone()));
        let (mut rows, mut assumed) = (Vec::new(), false);
        for (chapter, name) in chapters.chain([(None, self.say("other_options"))]) {
            let items: Vec<&CatalogueItem> =
                self.items_of(chapter).into_iter().filter(|item| item.sort != Sort::Type).collect();
            rows.extend((!items.is_empty() && !self.catalogue.chapters.is_empty()).then(|| vec![name.into()]));
            for item in items {
                let mut row = vec![
                    Text::bold(&item.name).into(),
                    self.restrictions(item).join(" ").into(),
                    self.price(item).into(),
                ];
                row.push(Text::markdown(&item.text, self.scenario.language()).into());
                assumed |= is_assumed(item);
                rows.push(row);
            }
        }
        let mut columns =
            vec![self.head("option", Align::Left), self.head("terms", Align::Left), self.head("points", Align::Centre)];
        columns.push(self.head("effect", Align::Left));
        self.table("options", columns, rows, assumed)
    }

    /// A unit's type, and the weapon and options chosen for it.
    fn make_up(self, unit: &ProfiledUnit) -> String {
        let items = [unit.order.kind].into_iter().chain(unit.order.picks.iter().copied());
        items.map(|item| self.catalogue.items[item].name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn total(self, force: &ArmyList) -> Cell {
        Text::bold(self.marked(force.points().to_string(), force.units.iter().any(|unit| unit.cost.assumed))).into()
    }

    /// A force in brief, for the booklet.
    pub(super) fn army_list(self, force: &ArmyList) -> Table {
        let row = |unit: &ProfiledUnit| {
            let cost = self.marked(unit.cost.value.to_string(), unit.cost.assumed);
            vec![unit.name.as_str().into(), self.make_up(unit).into(), cost.into()]
        };
        let total = vec![Text::bold(self.say("total")).into(), Cell::default(), self.total(force)];
        let columns =
            vec![self.head("unit", Align::Left), self.head("make_up", Align::Left), self.head("points", Align::Right)];
        Table { columns, rows: force.units.iter().map(row).chain([total]).collect(), ..Table::default() }
    }

    /// A force with every profile and room to write in; with `None`, a blank sheet.
    pub(super) fn roster(self, force: Option<&ArmyList>) -> Table {
        const BLANK_ROWS: usize = 7;
        let mut columns = vec![self.head("unit", Align::Left), self.head("make_up", Align::Left)];
        columns.extend(self.columns().filter_map(|(_, stat)| Some(Column::new(stat.name.as_deref()?, Align::Centre))));
        columns.extend([self.head("points", Align::Centre), self.head("losses", Align::Left)]);
        let blank = vec![Cell::default(); columns.len()];
        let Some(force) = force else {
            return Table {
                title: Some(self.say("own_force")),
                columns,
                rows: vec![blank; BLANK_ROWS],
                notes: Vec::new(),
            };
        };
        let row = |unit: &ProfiledUnit| {
            let mut row = vec![Cell { tint: force.color, ..Text::bold(&unit.name).into() }, self.make_up(unit).into()];
            let missing = |stat: &Stat| if stat.choose.is_some() { "" } else { "–" }.to_owned();
            row.extend(
                self.columns().map(|(index, stat)| self.stat_text(unit, index).unwrap_or_else(|| missing(stat)).into()),
            );
            row.extend([self.marked(unit.cost.value.to_string(), unit.cost.assumed).into(), Cell::default()]);
            row
        };
        let limit = force.limit.map(|limit| limit.to_string()).unwrap_or_default();
        let title = self
            .fill("roster", [("force", force.name.clone()), ("points", force.points().to_string()), ("limit", limit)]);
        Table { title: Some(title), columns, rows: force.units.iter().map(row).collect(), notes: Vec::new() }
    }
}
