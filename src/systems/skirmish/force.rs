//! Forces, from TOML or a spreadsheet, and whether they are legal.

use std::collections::BTreeMap;
use std::path::Path;

use super::catalogue::{Sort, UnitCatalogue};
use super::layers::{IncludedTables, number};
use super::unit::{Order, ProfiledUnit, find};
use crate::base::{Color, Diagnostic, Log, Span, limits, suggest};
use crate::check::Finding;
use crate::model::Scenario;
use crate::source::{Entry, Row, Sheet, SheetCell, TableKind, Template};

/// The most units in a force, and so the most of one row.
const UNITS: u32 = limits::ITEMS as u32;
/// The columns of a force's spreadsheet, besides the stats that a force may choose.
const COLUMNS: [&str; 7] = ["name", "type", "origin", "weapon", "options", "count", "notes"];

/// An army list.
#[derive(Clone, Debug)]
pub struct ArmyList {
    /// Its `id`, or else its file's name.
    pub id: String,
    pub name: String,
    pub color: Option<Color>,
    pub crest: Option<String>,
    /// A few words for the booklet.
    pub note: Option<Template>,
    /// The most that it may cost.
    pub limit: Option<i32>,
    /// Costs that the players have agreed, by item.
    pub prices: BTreeMap<usize, i32>,
    /// One for each card.
    pub units: Vec<ProfiledUnit>,
    pub span: Span,
}

impl ArmyList {
    /// What its units cost together.
    pub fn points(&self) -> i64 {
        self.units.iter().map(|unit| i64::from(unit.cost.value)).sum()
    }

    /// An error for each rule that it breaks.
    pub fn breaches(&self, catalogue: &UnitCatalogue) -> Vec<Finding> {
        let mut breaches: Vec<String> = Vec::new();
        for unit in &self.units {
            let place = format!("{}, {} ({})", self.name, unit.name, unit.order.span);
            breaches.extend(unit.breaches(catalogue).into_iter().map(|breach| format!("{place}: {breach}")));
        }
        let mut seen = std::collections::BTreeSet::new();
        breaches.retain(|breach| seen.insert(breach.clone()));
        let place = format!("{} ({})", self.name, self.span);
        for (&item, price) in &self.prices {
            let item = &catalogue.items[item];
            let allowed: Vec<i32> = [item.cost.value].into_iter().chain(item.agreed_costs.iter().copied()).collect();
            if !allowed.contains(price) {
                let allowed = allowed.iter().map(i32::to_string).collect::<Vec<_>>().join(" or ");
                breaches.push(format!("{place}: {} costs {allowed}, not {price}; change `prices`", item.name));
            }
        }
        if let Some(limit) = self.limit.filter(|&limit| self.points() > limit.into()) {
            let (points, over) = (self.points(), self.points() - i64::from(limit));
            breaches.push(format!("{place}: it costs {points} points, over its limit of {limit}; cut {over}"));
        }
        breaches.into_iter().map(|breach| Finding::error("force-illegal", breach)).collect()
    }
}

/// Reads each of `forces`: a TOML file, a spreadsheet, or a table.
pub fn read_all(root: &IncludedTables<'_>, catalogue: &UnitCatalogue, scenario: &Scenario) -> Vec<ArmyList> {
    let mut forces: Vec<ArmyList> = Vec::new();
    for entry in root.get("forces").map(Entry::items).unwrap_or_default() {
        let path = entry.is_text().then(|| entry.text()).flatten().map(Path::new);
        let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        let id = stem.unwrap_or_else(|| format!("force-{}", forces.len() + 1));
        let force = match path {
            Some(path) if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("toml")) => {
                let Some(tree) = super::tree(entry, scenario) else { continue };
                let force = read(tree.root(entry.log()), id, catalogue, scenario);
                tree.report_unread(entry.log());
                force
            }
            Some(_) => {
                let orders = spreadsheet(entry, catalogue, scenario);
                muster(unnamed(id, entry.span(), catalogue), orders, None, catalogue, entry.log())
            }
            None => read(entry, id, catalogue, scenario),
        };
        if forces.iter().any(|other| other.id == force.id) {
            entry.error(format!("two forces are called `{}`", force.id), "rename one's file, or give it an `id`");
        } else if forces.len() == limits::ITEMS {
            entry.error("there are too many forces", format!("the limit is {}", limits::ITEMS));
            break;
        }
        forces.push(force);
    }
    forces
}

fn unnamed(id: String, span: &Span, catalogue: &UnitCatalogue) -> ArmyList {
    let (limit, prices, units, span) = (catalogue.force_points, BTreeMap::new(), Vec::new(), span.clone());
    ArmyList { name: id.clone(), id, color: None, crest: None, note: None, limit, prices, units, span }
}

fn read(table: Entry<'_>, id: String, catalogue: &UnitCatalogue, scenario: &Scenario) -> ArmyList {
    let price = |entry: Entry<'_>| {
        find(catalogue, &[Sort::Option, Sort::Weapon], entry.key(), entry.span(), entry.log()).zip(number(entry))
    };
    let plain = unnamed(table.optional("id").unwrap_or(id), table.span(), catalogue);
    let force = ArmyList {
        name: table.optional("name").unwrap_or_else(|| plain.name.clone()),
        color: table.optional("color"),
        crest: table.optional("crest"),
        note: table.optional("note"),
        limit: table.get("points").and_then(number).or(plain.limit),
        prices: table.entries_up_to("prices", limits::ITEMS).into_iter().filter_map(price).collect(),
        ..plain
    };
    let origin = table.get("origin").and_then(|id| find(catalogue, &[Sort::Origin], id.text()?, id.span(), id.log()));
    let counted = |unit: Entry<'_>| {
        let count = unit.is_table().then(|| unit.get("count")?.within(1..=UNITS)).flatten();
        Some((Order::read(unit, catalogue)?, count.unwrap_or(1)))
    };
    let mut orders: Vec<(Order, u32)> =
        table.list_up_to("unit", limits::ITEMS).into_iter().filter_map(counted).collect();
    orders.extend(table.get("units").map(|sheet| spreadsheet(sheet, catalogue, scenario)).unwrap_or_default());
    muster(force, orders, origin, catalogue, table.log())
}

/// `force` with its units. `origin` is that of each unit which names none.
fn muster(
    mut force: ArmyList,
    orders: Vec<(Order, u32)>,
    origin: Option<usize>,
    catalogue: &UnitCatalogue,
    log: &Log,
) -> ArmyList {
    if orders.iter().map(|&(_, count)| u64::from(count)).sum::<u64>() > UNITS.into() {
        log.push(
            Diagnostic::error(&force.span, "this force has too many units").with_hint(format!("the limit is {UNITS}")),
        );
        return force;
    }
    if orders.is_empty() && !log.failed() {
        log.push(Diagnostic::error(&force.span, "this force has no units").with_hint("add a `[[unit]]` with a `type`"));
    }
    for (order, count) in orders {
        let unit = ProfiledUnit::new(Order { origin: order.origin.or(origin), ..order }, catalogue, &force.prices);
        force.units.extend(std::iter::repeat_n(unit, count as usize));
    }
    force
}

fn spreadsheet(entry: Entry<'_>, catalogue: &UnitCatalogue, scenario: &Scenario) -> Vec<(Order, u32)> {
    let known: Vec<&str> = COLUMNS.into_iter().chain(catalogue.stats.iter().map(|stat| stat.id.as_str())).collect();
    let Some(sheet) = Sheet::read(entry, &scenario.sources, TableKind { known: &known, ..TableKind::default() }) else {
        return Vec::new();
    };
    let log = entry.log();
    // A misspelt column would drop options in silence; any other is the author's own.
    for column in sheet.columns.iter().filter(|column| !known.contains(&column.as_str())) {
        let hint = suggest(column, &known);
        let fault = Diagnostic::warning(&sheet.span, format!("the column `{column}` is not read"));
        log.push(
            if hint.starts_with("did you mean") { fault.with_level(crate::base::Level::Error) } else { fault }
                .with_hint(hint),
        );
    }
    sheet.rows.iter().filter_map(|row| order(row, catalogue, log)).collect()
}

fn order(row: &Row, catalogue: &UnitCatalogue, log: &Log) -> Option<(Order, u32)> {
    let item = |sort, cell: &SheetCell| find(catalogue, &[sort], &cell.text, &cell.span, log);
    let options = row.get("options").into_iter().flat_map(|cell| {
        let words = cell.text.split([',', ';', '+', '\n']).map(str::trim).filter(|word| !word.is_empty());
        words.filter_map(|word| find(catalogue, &[Sort::Option, Sort::Weapon], word, &cell.span, log))
    });
    let picks = options.chain(row.get("weapon").and_then(|cell| item(Sort::Weapon, cell))).collect();
    let stats = catalogue.stats.iter().enumerate().filter_map(|(index, stat)| {
        Some((index, row.get(&stat.id)?.within(&stat.id, 0..=limits::POINTS as u32, log)? as i32))
    });
    let (stats, origin) = (stats.collect(), row.get("origin").and_then(|cell| item(Sort::Origin, cell)));
    let count = row.get("count").and_then(|cell| cell.within("count", 1..=UNITS, log)).unwrap_or(1);
    let untyped = || Diagnostic::error(&row.span, "this unit has no type").with_hint("fill in its `type` column");
    let kind = item(Sort::Type, log.keep(row.get("type").ok_or_else(untyped))?)?;
    Some((
        Order {
            name: row.text("name").map(str::to_owned),
            kind,
            origin,
            picks,
            stats,
            symbol: None,
            span: row.span.clone(),
        },
        count,
    ))
}
