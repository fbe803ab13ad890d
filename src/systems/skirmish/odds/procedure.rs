//! A dice procedure, and the exact chance of everything that it can lead to.
//!
//! A procedure is a list of steps, each of which names one whole number. Every way for the dice to
//! fall is followed, and ways that leave the same numbers are joined.

use std::collections::BTreeMap;

use crate::base::{Diagnostic, Span, limits};
use crate::source::{Entry, Formula};
use crate::systems::skirmish::layers::IncludedTables;

/// Numbers by their names.
pub type Values = BTreeMap<String, i64>;

/// How a step comes by its number.
enum Source {
    Value(Box<Formula>),
    Dice(Box<DiceRoll>),
}

/// `rolls` rolls, each the sum of `dice` dice. With a test the number is how many pass; otherwise their total.
struct DiceRoll {
    rolls: Option<Formula>,
    dice: Option<Formula>,
    at_least: Option<Formula>,
    below: Option<Formula>,
}

/// A `[procedure.ID]`.
pub struct Procedure {
    pub id: String,
    faces: u32,
    /// What is carried from round to round, each with its first value.
    start: Vec<(String, Formula)>,
    rounds: Option<Formula>,
    steps: Vec<(String, Source)>,
    span: Span,
}

/// What is known of one number of a procedure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distribution {
    /// That it is above 0 in the last round.
    pub chance: f64,
    /// Its mean in the last round.
    pub mean: f64,
    /// The mean of its sum over all the rounds.
    pub total: f64,
}

/// How much more enumeration a supplement may ask for.
pub struct Budget(pub u64);

/// The chance of each set of values for the names of a procedure.
type Ways = BTreeMap<Vec<i64>, f64>;

impl Procedure {
    /// `None` if it is faulty, with the fault in the log.
    pub fn read(table: &IncludedTables<'_>) -> Option<Self> {
        let step = |entry: Entry<'_>| Some((entry.key().to_owned(), source(entry)?));
        let carried = |entry: Entry<'_>| Some((entry.key().to_owned(), entry.read()?));
        let steps: Vec<_> = table.named("steps").iter().map(|it| step(it.last())).collect();
        let start: Vec<_> = table.named("start").iter().map(|it| carried(it.last())).collect();
        let faces = table.get("faces").and_then(|faces| faces.within(2..=limits::DICE)).unwrap_or(6);
        let rounds = table.optional("rounds");
        table.need("steps")?;
        let (start, steps) = (start.into_iter().collect::<Option<_>>()?, steps.into_iter().collect::<Option<_>>()?);
        Some(Self { id: table.id().to_owned(), faces, start, rounds, steps, span: table.last().span().clone() })
    }

    /// The name of each number that it gives, those carried between rounds first.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.start.iter().map(|(name, _)| name.as_str()).collect();
        let carried = names.clone();
        names.extend(self.steps.iter().map(|(name, _)| name.as_str()).filter(|name| !carried.contains(name)));
        names
    }

    /// The odds of each of [`Self::names`], from the numbers in `known`. A step whose name is in
    /// `given` is not rolled, but takes that value.
    pub fn odds(&self, known: &Values, given: &Values, budget: &mut Budget) -> Result<Vec<Distribution>, Diagnostic> {
        let names = self.names();
        // A name stands for the procedure's own number only once a step has made it.
        let mut scope = FormulaScope { names: &names, made: 0, known };
        let mut first = vec![0; names.len()];
        for (index, (_, formula)) in self.start.iter().enumerate() {
            first[index] = scope.whole(formula, &first)?;
        }
        let rounds = scope.count(self.rounds.as_ref(), &first, limits::ROUNDS)?;
        let mut ways = Ways::from([(first, 1.0)]);
        let mut odds = vec![Distribution::default(); names.len()];
        measure(&ways, &mut odds);
        for _ in 0..rounds {
            budget.spend(1, &self.span)?;
            scope.made = self.start.len();
            ways = join(ways.into_iter().map(|(mut values, chance)| {
                values[scope.made..].fill(0);
                (values, chance)
            }));
            for (name, source) in &self.steps {
                let slot = names.iter().position(|known| known == name).unwrap_or(0);
                let mut next = Ways::new();
                for (values, chance) in &ways {
                    let results = match given.get(name) {
                        Some(&value) => budget.spend(1, &self.span).map(|()| vec![(value, 1.0)])?,
                        None => self.results(source, &scope, values, budget)?,
                    };
                    budget.spend_on_copies(results.len(), names.len(), &self.span)?;
                    for (result, share) in results.into_iter().filter(|&(_, share)| share > 0.0) {
                        let mut values = values.clone();
                        values[slot] = result;
                        *next.entry(values).or_default() += chance * share;
                    }
                }
                (ways, scope.made) = (next, scope.made.max(slot + 1));
            }
            measure(&ways, &mut odds);
            odds.iter_mut().for_each(|odds| odds.total += odds.mean);
        }
        Ok(odds)
    }

    /// Each number that a step can give, with its chance.
    fn results(
        &self,
        source: &Source,
        scope: &FormulaScope<'_>,
        values: &[i64],
        budget: &mut Budget,
    ) -> Result<Vec<(i64, f64)>, Diagnostic> {
        let dice = match source {
            Source::Value(formula) => {
                return budget
                    .spend(1, formula.span())
                    .and(scope.whole(formula, values))
                    .map(|value| vec![(value, 1.0)]);
            }
            Source::Dice(dice) => dice,
        };
        let rolls = scope.count(dice.rolls.as_ref(), values, limits::ROLLS)?;
        let each = scope.count(dice.dice.as_ref(), values, limits::DICE)?;
        let tested = dice.at_least.is_some() || dice.below.is_some();
        let summed = if tested { each } else { each * rolls };
        if let Some(formula) = [&dice.rolls, &dice.dice, &dice.at_least, &dice.below].into_iter().flatten().next() {
            // The sums cost far less each than a way that is followed, but there can be very many.
            let sums = (u64::from(summed) * u64::from(self.faces)).pow(2) + u64::from(rolls).pow(2);
            budget
                .spend(1 + u64::from(if tested { rolls } else { summed * self.faces }) + sums / 100, formula.span())?;
        }
        let die: Vec<f64> = (0..=self.faces).map(|face| f64::from(face > 0) / f64::from(self.faces)).collect();
        let totals = (0..).zip(repeated(&die, summed));
        if !tested {
            return Ok(totals.collect());
        }
        let bound =
            |formula: &Option<Formula>| formula.as_ref().map(|formula| scope.whole(formula, values)).transpose();
        let passing = bound(&dice.at_least)?.unwrap_or(i64::MIN)..bound(&dice.below)?.unwrap_or(i64::MAX);
        let mut one_roll = [0.0; 2];
        totals.for_each(|(total, chance)| one_roll[usize::from(passing.contains(&total))] += chance);
        Ok((0..).zip(repeated(&one_roll, rolls)).collect())
    }
}

impl Budget {
    /// Pays for `copies` of a list of `numbers`, which is nothing while the lists are short.
    pub fn spend_on_copies(&mut self, copies: usize, numbers: usize, at: &Span) -> Result<(), Diagnostic> {
        /// The numbers that are copied in the time of one step.
        const NUMBERS_A_STEP: usize = 16;
        self.spend((copies * (numbers / NUMBERS_A_STEP)) as u64, at)
    }

    /// Takes `steps` from what is left; too many are an error at `at`.
    pub fn spend(&mut self, steps: u64, at: &Span) -> Result<(), Diagnostic> {
        self.0 = self.0.checked_sub(steps).ok_or_else(|| {
            let hint = format!("roll fewer dice, or vary less; the limit is {} steps in all", limits::ODDS_STEPS);
            Diagnostic::error(at, "these odds take too long to work out").with_hint(hint)
        })?;
        Ok(())
    }
}

/// What a formula can name: the first `made` of a procedure's numbers, and then those `known`.
struct FormulaScope<'a> {
    names: &'a [&'a str],
    made: usize,
    known: &'a Values,
}

impl FormulaScope<'_> {
    fn whole(&self, formula: &Formula, values: &[i64]) -> Result<i64, Diagnostic> {
        let made = &self.names[..self.made];
        let own = |name: &str| Some(values[made.iter().position(|made| *made == name)?]);
        let find = |name: &str| own(name).or_else(|| self.known.get(name).copied()).map(|value| value as f64);
        let listed = || made.iter().map(|&name| name.to_owned()).chain(self.known.keys().cloned()).collect();
        let value = formula.value(find, listed)?;
        if value.fract() != 0.0 || value.abs() > f64::from(i32::MAX) {
            let hint = "divide with `//`, which rounds down, and keep within two thousand million";
            return Err(Diagnostic::error(
                formula.span(),
                format!("this comes to {value}, not a whole number that dice can use"),
            )
            .with_hint(hint));
        }
        Ok(value as i64)
    }

    /// How many of something: 1 if there is no formula, and none if it comes to less than 0.
    fn count(&self, formula: Option<&Formula>, values: &[i64], most: u32) -> Result<u32, Diagnostic> {
        let Some(formula) = formula else { return Ok(1) };
        let count = self.whole(formula, values)?.max(0) as u32;
        let too_many = || {
            Diagnostic::error(formula.span(), format!("this comes to {count}"))
                .with_hint(format!("the limit is {most}"))
        };
        Some(count).filter(|&count| count <= most).ok_or_else(too_many)
    }
}

fn source(entry: Entry<'_>) -> Option<Source> {
    if !entry.is_table() {
        return entry.read().map(Box::new).map(Source::Value);
    }
    let [rolls, dice, at_least, below] =
        ["rolls", "dice", "at_least", "below"].map(|key| entry.get(key).map(Entry::read::<Formula>));
    if [&rolls, &dice, &at_least, &below].iter().all(|part| part.is_none()) {
        return entry.reject("this step rolls nothing", "give it `rolls`, `dice`, `at_least` or `below`");
    }
    let sound = |part: Option<Option<Formula>>| part.map_or(Some(None), |formula| formula.map(Some));
    Some(Source::Dice(Box::new(DiceRoll {
        rolls: sound(rolls)?,
        dice: sound(dice)?,
        at_least: sound(at_least)?,
        below: sound(below)?,
    })))
}

/// The chance of each total of `times` draws, where `once` gives that of 0, 1, 2 and so on in one.
fn repeated(once: &[f64], times: u32) -> Vec<f64> {
    (0..times).fold(vec![1.0], |so_far, _| {
        let mut next = vec![0.0; so_far.len() + once.len() - 1];
        for (total, before) in so_far.iter().enumerate() {
            once.iter().enumerate().for_each(|(more, chance)| next[total + more] += before * chance);
        }
        next
    })
}

fn join(ways: impl Iterator<Item = (Vec<i64>, f64)>) -> Ways {
    let mut joined = Ways::new();
    ways.for_each(|(values, chance)| *joined.entry(values).or_default() += chance);
    joined
}

fn measure(ways: &Ways, odds: &mut [Distribution]) {
    for (slot, odds) in odds.iter_mut().enumerate() {
        odds.mean = ways.iter().map(|(values, chance)| values[slot] as f64 * chance).sum();
        odds.chance = ways.iter().map(|(values, chance)| f64::from(values[slot] > 0) * chance).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::testing::{holds_up_to, says};

    /// Odds of that many steps take too long for a test, so this is the guard alone.
    #[test]
    fn the_budget_is_spent_up_to_the_limit() {
        let spend = |steps| Budget(limits::ODDS_STEPS).spend(steps as u64, &Span::whole("odds.toml"));
        says(holds_up_to(limits::ODDS_STEPS, spend), &["odds.toml"]);
    }
}
