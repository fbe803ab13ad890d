//! Compiles a template or an expression so that every value it makes is weighed, and runs it.

use std::collections::BTreeMap;

use minijinja::Value;
use minijinja::machinery::{self, CodeGenerator, Instruction, Instructions};

use super::{Fault, Markup, bounds, parse};

/// The engine's instructions, with our checks among them.
pub struct Program<'s>(Instructions<'s>);

impl<'s> Program<'s> {
    pub fn template(source: &'s str) -> Result<Self, Fault> {
        let mut code = CodeGenerator::new("", source);
        code.compile_stmt(&parse::template(source)?);
        Ok(Self::weighed(code))
    }

    pub fn expression(source: &'s str) -> Result<Self, Fault> {
        let mut code = CodeGenerator::new("", source);
        code.compile_expr(&parse::expression(source)?);
        Ok(Self::weighed(code))
    }

    /// What it writes, and the value that an expression comes to.
    pub fn run(&self, context: Value, markup: Markup) -> Result<(String, Value), Fault> {
        let (mut output, blocks) = (String::new(), BTreeMap::new());
        let (environment, escaping) = (markup.environment(), markup.escaping());
        let (value, _) = machinery::eval(
            environment,
            &self.0,
            context,
            &blocks,
            &mut machinery::make_string_output(&mut output),
            escaping,
        )?;
        Ok((output, value.unwrap_or_default()))
    }

    /// Moves each instruction that makes a value to the end, with a check after it, and leaves a
    /// jump in its place. So no other instruction's address changes.
    fn weighed(code: CodeGenerator<'s>) -> Self {
        /// The filter cache's slot for a filter that is looked up each time.
        const UNCACHED: u8 = u8::MAX;
        let (mut instructions, _) = code.finish();
        let end = instructions.add(Instruction::Jump(u32::MAX));
        for at in 0..end {
            let Some(maker) = instructions.get(at).filter(|instruction| makes_a_value(instruction)).cloned() else {
                continue;
            };
            let span = instructions.get_span(at);
            let steps = [maker, Instruction::ApplyFilter(bounds::WEIGH, Some(1), UNCACHED), Instruction::Jump(at + 1)];
            let [moved, ..] = steps.map(|step| match span {
                Some(span) => instructions.add_with_span(step, span),
                None => instructions.add_with_line(step, 0),
            });
            instructions.get_mut(at).into_iter().for_each(|place| *place = Instruction::Jump(moved));
        }
        Self(instructions)
    }
}

/// Whether the result may be a text, a list or a table that is larger than each of its operands.
fn makes_a_value(instruction: &Instruction<'_>) -> bool {
    use Instruction::*;
    matches!(
        instruction,
        Add | Mul
            | StringConcat
            | Slice
            | BuildList(_)
            | BuildTuple(_)
            | BuildMap(_)
            | EndCapture
            | ApplyFilter(..)
            | CallFunction(..)
            | CallMethod(..)
            | CallObject(_)
    )
}
