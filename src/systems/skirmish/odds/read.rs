//! Reads each `[study.ID]` and works out its table.

use std::collections::BTreeMap;

use super::procedure::{Budget, Distribution, Procedure, Values};
use super::{Study, StudyAxis, StudyColumn, StudyPlot, StudyRow};
use crate::base::{Diagnostic, Span, limits, signed, suggest};
use crate::source::{Entry, Formula};
use crate::systems::skirmish::catalogue::UnitCatalogue;
use crate::systems::skirmish::layers::{IncludedTables, number};
use crate::systems::skirmish::unit::{Order, ProfiledUnit};

/// Who rolls, at whom, and with which numbers fixed. A figure's stands over a case's, and that over the study's.
#[derive(Clone, Default)]
struct Setting {
    /// An index among the procedures.
    procedure: Option<usize>,
    /// The unit's stats and `cost`.
    unit: Option<Values>,
    /// The same of its target, each name after `target_`.
    target: Option<Values>,
    with: Values,
}

impl Setting {
    fn under(&self, top: &Self) -> Self {
        Self {
            procedure: top.procedure.or(self.procedure),
            unit: top.unit.clone().or_else(|| self.unit.clone()),
            target: top.target.clone().or_else(|| self.target.clone()),
            with: self.with.clone().into_iter().chain(top.with.clone()).collect(),
        }
    }
}

/// Where a column's figures come from.
enum FigureSource {
    /// One of the odds of a procedure's number, named here.
    Rolled(fn(Distribution) -> f64, String, Span),
    /// A sum over the setting and the figures to its left.
    Worked(Formula),
}

struct Recipe {
    setting: Setting,
    measure: FigureSource,
    bold: Option<Formula>,
    span: Span,
}

struct StudyReader<'a> {
    catalogue: &'a UnitCatalogue,
    /// Each id, and the procedure unless it is faulty.
    procedures: Vec<(String, Option<Procedure>)>,
    budget: Budget,
}

/// Reads every `[procedure.ID]` and `[study.ID]`, and works the studies out.
pub fn read(root: &IncludedTables<'_>, catalogue: &UnitCatalogue) -> Vec<Study> {
    let procedures = root.named("procedure").iter().map(|it| (it.id().to_owned(), Procedure::read(it))).collect();
    let mut reader = StudyReader { catalogue, procedures, budget: Budget(limits::ODDS_STEPS) };
    root.named("study").iter().filter_map(|table| reader.study(table)).collect()
}

impl StudyReader<'_> {
    fn study(&mut self, table: &IncludedTables<'_>) -> Option<Study> {
        let (setting, cases) = (self.setting(table), table.named("case"));
        let settings: Vec<Setting> = cases.iter().map(|case| setting.under(&self.setting(case))).collect();
        let mut axes: Vec<StudyAxis> = table.named("vary").iter().map(|it| self.axis(it.last())).collect();
        if !cases.is_empty() {
            let points = cases.iter().map(|case| (case.id().into(), case.name())).collect();
            axes.push(StudyAxis { id: "case".to_owned(), name: String::new(), points });
        }
        let figures: Vec<_> = table.named("figure").iter().map(|figure| self.figure(figure)).collect();
        let ids: Vec<&str> = table.named("figure").iter().map(IncludedTables::id).collect();
        let charts = table.list("chart").into_iter().filter_map(|chart| plot(chart, &axes, &ids)).collect();
        let (name, text, note) = (table.name(), table.optional("text"), table.optional("note"));
        table.need("figure")?;
        let (columns, recipes): (Vec<StudyColumn>, Vec<Recipe>) = figures.into_iter().collect::<Option<_>>()?;
        let count = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.points.len()));
        if !(1..=limits::STUDY_ROWS).contains(&count) {
            return table.last().reject(
                format!("this study has {count} rows"),
                format!("it may have from 1 to {}", limits::STUDY_ROWS),
            );
        }
        if ids.contains(&"rows") || cases.iter().any(|case| case.id() == "rows") {
            return table
                .last()
                .reject("`rows` is the name of a study's list of rows", "give the figure or case another id");
        }
        // Figures worked from faulty parts would only raise errors that are not the author's.
        if table.last().log().failed() {
            return None;
        }
        let mut rows = Vec::new();
        for index in 0..count {
            let stride = |axis: usize| axes[axis + 1..].iter().map(|later| later.points.len()).product::<usize>();
            let place: Vec<usize> =
                (0..axes.len()).map(|axis| index / stride(axis) % axes[axis].points.len()).collect();
            let mut setting = place.last().and_then(|&case| settings.get(case)).unwrap_or(&setting).clone();
            let varied =
                axes.iter().zip(&place).filter_map(|(axis, &at)| Some((axis.id.clone(), axis.points[at].0.as_i64()?)));
            setting.with.extend(varied);
            rows.push(StudyRow { place, figures: table.last().log().keep(self.row(&setting, &columns, &recipes))? });
        }
        Some(Study { id: table.id().to_owned(), name, text, note, axes, columns, rows, charts })
    }

    fn setting(&self, table: &IncludedTables<'_>) -> Setting {
        let profile = |key: &str, prefix: &str| {
            let unit =
                ProfiledUnit::new(Order::read(table.get(key)?, self.catalogue)?, self.catalogue, &BTreeMap::new());
            let values = unit.values().into_iter().chain([("cost".to_owned(), unit.cost.value.into())]);
            Some(values.map(|(name, value)| (format!("{prefix}{name}"), value)).collect())
        };
        let fixed = |it: &IncludedTables<'_>| Some((it.id().to_owned(), number(it.last())?.into()));
        Setting {
            procedure: table
                .get("procedure")
                .and_then(|id| id.position("procedure", self.procedures.iter().map(|(id, _)| id.as_str()))),
            unit: profile("unit", ""),
            target: profile("target", "target_"),
            with: table.named("with").iter().filter_map(fixed).collect(),
        }
    }

    /// `ID = [values]`, or `ID = { name, values }`. Values that are not all positive print with their signs.
    fn axis(&self, entry: Entry<'_>) -> StudyAxis {
        let (name, values) =
            if entry.is_table() { (entry.optional("name"), entry.need("values")) } else { (None, Some(entry)) };
        let values: Vec<i32> = values.map(Entry::items).unwrap_or_default().into_iter().filter_map(number).collect();
        let stat = self.catalogue.stats.iter().find(|stat| stat.id == entry.key()).and_then(|stat| stat.name.clone());
        let label = |value: i32| if values.iter().any(|&value| value < 0) { signed(value) } else { value.to_string() };
        let points = values.iter().map(|&value| (value.into(), label(value))).collect();
        StudyAxis { id: entry.key().to_owned(), name: name.or(stat).unwrap_or_else(|| entry.key().to_owned()), points }
    }

    fn figure(&self, table: &IncludedTables<'_>) -> Option<(StudyColumn, Recipe)> {
        let percent = table.optional("percent").unwrap_or(table.get("chance").is_some());
        let decimals = table.get("decimals").and_then(|it| it.within(0..=6)).unwrap_or(if percent { 1 } else { 2 });
        let legend = table.optional("legend").unwrap_or_else(|| table.name());
        let column = StudyColumn { id: table.id().to_owned(), name: table.optional("name"), legend, percent, decimals };
        let (setting, bold) = (self.setting(table), table.optional("bold"));
        let rolled = |key: &str, pick: fn(Distribution) -> f64| {
            table.get(key).map(|name| Some(FigureSource::Rolled(pick, name.read()?, name.span().clone())))
        };
        let worked = table.get("value").map(|formula| formula.read().map(FigureSource::Worked));
        let measures =
            [rolled("chance", |it| it.chance), rolled("mean", |it| it.mean), rolled("total", |it| it.total), worked];
        let mut measures = measures.into_iter().flatten();
        match (measures.next(), measures.next()) {
            (Some(measure), None) => {
                Some((column, Recipe { setting, measure: measure?, bold, span: table.last().span().clone() }))
            }
            _ => table
                .last()
                .reject("a figure is one thing", "give it just one of `chance`, `mean`, `total` and `value`"),
        }
    }

    fn row(
        &mut self,
        setting: &Setting,
        columns: &[StudyColumn],
        recipes: &[Recipe],
    ) -> Result<Vec<(f64, bool)>, Diagnostic> {
        let mut figures: Vec<f64> = Vec::new();
        let work = |formula: &Formula, known: &Values, figures: &[f64]| {
            let ids = || columns.iter().map(|column| &column.id).take(figures.len());
            let find = |name: &str| {
                ids().position(|id| id == name).map(|at| figures[at]).or(known.get(name).map(|&it| it as f64))
            };
            formula.value(find, || ids().chain(known.keys()).cloned().collect())
        };
        for recipe in recipes {
            let setting = setting.under(&recipe.setting);
            let known = self.known(&setting);
            self.budget.spend(1, &recipe.span)?;
            self.budget.spend_on_copies(1, known.len(), &recipe.span)?;
            let figure = match &recipe.measure {
                FigureSource::Worked(formula) => work(formula, &known, &figures)?,
                FigureSource::Rolled(pick, name, span) => {
                    let missing =
                        || Diagnostic::error(span, "no procedure rolls this").with_hint("add `procedure = \"ID\"`");
                    let procedure =
                        setting.procedure.and_then(|index| self.procedures[index].1.as_ref()).ok_or_else(missing)?;
                    let names = procedure.names();
                    let slot = names.iter().position(|known| known == name).ok_or_else(|| {
                        Diagnostic::error(span, format!("`{}` has no step `{name}`", procedure.id))
                            .with_hint(suggest(name, &names))
                    })?;
                    pick(procedure.odds(&known, &setting.with, &mut self.budget)?[slot])
                }
            };
            // Rounded, so that figures which are equal on paper compare equal.
            figures.push((figure * 1e12).round() / 1e12 + 0.0);
        }
        let known = self.known(setting);
        let bold = |recipe: &Recipe| recipe.bold.as_ref().map_or(Ok(0.0), |bold| work(bold, &known, &figures));
        recipes.iter().zip(&figures).map(|(recipe, &figure)| Ok((figure, bold(recipe)? != 0.0))).collect()
    }

    fn known(&self, setting: &Setting) -> Values {
        let defaults = self.catalogue.stats.iter().map(|stat| (stat.id.clone(), stat.default.into()));
        let chosen = [setting.unit.as_ref(), setting.target.as_ref(), Some(&setting.with)].into_iter().flatten();
        defaults.chain(self.catalogue.constant_values()).chain(chosen.flat_map(Values::clone)).collect()
    }
}

fn plot(table: Entry<'_>, axes: &[StudyAxis], columns: &[&str]) -> Option<StudyPlot> {
    let figures = table.need("figures").map(Entry::items).unwrap_or_default();
    let columns = figures.into_iter().filter_map(|id| id.position("figure", columns.iter().copied())).collect();
    let point = |axis: &StudyAxis| {
        let Some(entry) = table.get("at").and_then(|at| at.get(&axis.id)) else { return Some(0) };
        let value = serde_json::Value::from(number(entry)?);
        let found = axis.points.iter().position(|(point, _)| *point == value);
        found.or_else(|| {
            entry.reject(
                format!("this study has no row with `{}` at {value}", axis.id),
                "choose one of its `vary` values",
            )
        })
    };
    let (y_title, caption) =
        (table.optional("y_title").unwrap_or_default(), table.optional("caption").unwrap_or_default());
    let Some((_, others)) = axes.split_last() else {
        return table.reject("a study of one row has nothing to chart", "give it `vary` or some cases");
    };
    Some(StudyPlot { columns, at: others.iter().map(point).collect::<Option<_>>()?, y_title, caption })
}
