//! Keeps a running template from using up the memory.
//!
//! The engine counts steps, and charges for the text that it copies. But its lists are lazy and share
//! their items, so `[a, a]` doubles for nothing, until the result is printed or compared. So each
//! value is weighed when it is made, as if nothing in it were shared, and none can change afterwards.

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs};
use minijinja::{Environment, Error, ErrorKind, State, Value, filters};

use super::Fault;
use crate::base::limits;

/// The filter that a [`Program`](super::Program) passes each new value through.
pub const WEIGH: &str = "<weigh>";
/// What an item of a list or a table weighs besides its text, in bytes.
const ITEM: usize = 16;
/// How many items are weighed for one step.
const ITEMS_A_STEP: u64 = 16;

/// Sets the limits, and takes out what could evade them.
pub fn impose(environment: &mut Environment<'_>) {
    // A program ends with a jump of ours, and the engine fails on the step that uses the last of its fuel.
    environment.set_fuel(Some(limits::TEMPLATE_STEPS + 2));
    environment.set_recursion_limit(100);
    environment.add_filter(WEIGH, weigh);
    // A namespace can grow after it is weighed, and come to hold itself.
    for global in ["debug", "namespace"] {
        environment.remove_global(global);
    }
    for filter in ["chain", "pprint", "slice"] {
        environment.remove_filter(filter);
    }
    // These three can grow too far before there is a result to weigh.
    environment.add_filter("format", format);
    environment.add_filter("sort", sort);
    environment.add_filter("sum", sum);
}

/// `value`, unless it is too large. A lazy list is written out, so that none stands on a chain of others.
fn weigh(state: &State<'_, '_>, value: Value) -> Result<Value, Error> {
    Scales::hold(state, [&value], 1)?;
    Ok(if value.kind() == ValueKind::Iterable { value.try_iter()?.collect() } else { value })
}

/// The weight so far.
#[derive(Default)]
struct Scales {
    bytes: usize,
    items: u64,
}

impl Scales {
    /// Refuses unless so many `copies` of `values` would be within the limits.
    fn hold<'v>(
        state: &State<'_, '_>,
        values: impl IntoIterator<Item = &'v Value>,
        copies: usize,
    ) -> Result<(), Error> {
        let mut scales = Self::default();
        values.into_iter().try_for_each(|value| scales.add(value, copies, 0))?;
        state.consume_fuel(scales.items / ITEMS_A_STEP)
    }

    fn add(&mut self, value: &Value, copies: usize, depth: usize) -> Result<(), Fault> {
        let own = value.as_str().map_or(0, str::len) + if depth > 0 { ITEM } else { 0 };
        self.bytes = self.bytes.saturating_add(own.saturating_mul(copies));
        self.items += 1;
        if self.bytes > limits::TEMPLATE_BYTES {
            let limit = format_args!("{} MiB", limits::TEMPLATE_BYTES >> 20);
            return Err(Fault::past(limit, "this template makes too large a value"));
        }
        let Some(object) = value.as_object() else { return Ok(()) };
        if depth == limits::NESTING {
            return Err(Fault::past(limits::NESTING, "this template nests its lists too deeply"));
        }
        let mut inner = |item: Value| self.add(&item, copies, depth + 1);
        if value.kind() == ValueKind::Map {
            object
                .try_iter_pairs()
                .into_iter()
                .flatten()
                .try_for_each(|(key, item)| inner(key).and_then(|()| inner(item)))
        } else {
            object.try_iter().into_iter().flatten().try_for_each(inner)
        }
    }
}

/// Each `%` may print any of the values.
fn format(state: &mut State<'_, '_>, pattern: &Value, values: Rest<ValueOrKwargs>) -> Result<Value, Error> {
    let copies = pattern.as_str().map_or(0, |pattern| pattern.matches('%').count());
    Scales::hold(state, &Rest(values.0.clone()).into_values(), copies.max(1))?;
    filters::format(state, pattern, values)
}

/// Each attribute to sort by is copied out of every item.
fn sort(state: &State<'_, '_>, items: Value, options: Kwargs) -> Result<Value, Error> {
    let copies = options.peek::<Option<&str>>("attribute")?.map_or(1, |keys| keys.split(',').count());
    let items = filters::list(state, items)?;
    Scales::hold(state, [&items], copies)?;
    filters::sort(state, items, options)
}

/// Only numbers are summed: a sum of texts or lists copies its total for every item.
fn sum(state: &State<'_, '_>, items: Value, attribute: Option<&str>, options: Kwargs) -> Result<Value, Error> {
    if options.peek::<Option<Value>>("start")?.is_some_and(|start| !start.is_number()) {
        return Err(Error::new(ErrorKind::InvalidOperation, "a sum must start from a number"));
    }
    filters::sum(state, items, attribute, None, options)
}
