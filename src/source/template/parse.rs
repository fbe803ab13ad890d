//! Parses a template, refusing what would overflow the stack or the memory before it even runs.

use minijinja::machinery::ast::{BinOpKind, CallArg, Expr, Stmt};
use minijinja::machinery::{self, Span, Token};
use minijinja::value::ValueKind;

use super::Fault;
use super::language::PLAIN;
use crate::base::limits;

pub fn template(source: &str) -> Result<Stmt<'_>, Fault> {
    count_words(source, false)?;
    let template = machinery::parse(source, "", PLAIN.syntax().clone())?;
    check(expressions(&template)?)?;
    Ok(template)
}

pub fn expression(source: &str) -> Result<Expr<'_>, Fault> {
    count_words(source, true)?;
    let expression = machinery::parse_expr(source)?;
    check(vec![&expression])?;
    Ok(expression)
}

/// The parser and the compiler recurse along a chain of operators or of `elif`.
fn count_words(source: &str, is_expression: bool) -> Result<(), Fault> {
    if source.len() <= limits::TEMPLATE_WORDS {
        return Ok(());
    }
    let (mut words, mut branches) = (0, 0);
    // The parser reports whatever stops the tokens.
    for (token, span) in machinery::tokenize(source, is_expression, PLAIN.syntax().clone()).map_while(Result::ok) {
        use Token::{BlockEnd, BlockStart, TemplateData, VariableEnd, VariableStart};
        let is_outside = matches!(token, VariableStart | VariableEnd | BlockStart | BlockEnd | TemplateData(_));
        words = if is_outside { 0 } else { words + 1 };
        branches += usize::from(matches!(token, Token::Ident("elif")));
        if words.max(branches) > limits::TEMPLATE_WORDS {
            let message = match words > branches {
                true => "this expression has too many words and signs",
                false => "this template has too many of `elif`",
            };
            return Err(at(span, Fault::past(limits::TEMPLATE_WORDS, message)));
        }
    }
    Ok(())
}

/// The expression of every tag in a template.
fn expressions<'a, 's>(template: &'a Stmt<'s>) -> Result<Vec<&'a Expr<'s>>, Fault> {
    let (mut found, mut waiting) = (Vec::new(), vec![template]);
    while let Some(statement) = waiting.pop() {
        let (own, body, other): (Vec<&Expr<'_>>, &[Stmt<'_>], &[Stmt<'_>]) = match statement {
            Stmt::EmitRaw(_) => continue,
            Stmt::Template(it) => (vec![], &it.children, &[]),
            Stmt::EmitExpr(it) => (vec![&it.expr], &[], &[]),
            Stmt::ForLoop(it) => (it.filter_expr.iter().chain([&it.iter]).collect(), &it.body, &it.else_body),
            Stmt::IfCond(it) => (vec![&it.expr], &it.true_body, &it.false_body),
            Stmt::WithBlock(it) => (it.assignments.iter().map(|(_, value)| value).collect(), &it.body, &[]),
            Stmt::Set(it) => (vec![&it.expr], &[], &[]),
            Stmt::SetBlock(it) => (it.filter.iter().collect(), &it.body, &[]),
            Stmt::AutoEscape(it) => (vec![&it.enabled], &it.body, &[]),
            Stmt::FilterBlock(it) => (vec![&it.filter], &it.body, &[]),
            Stmt::Macro(it) => (it.defaults.iter().collect(), &it.body, &[]),
            Stmt::CallBlock(it) => {
                let given = it.macro_decl.defaults.iter().chain([&it.call.expr]);
                (given.chain(arguments(&it.call.args)?).collect(), &it.macro_decl.body, &[])
            }
            Stmt::Do(it) => (arguments(&it.call.args)?.chain([&it.call.expr]).collect(), &[], &[]),
            // Another crate in the same build may switch on more of the engine's tags.
            #[allow(unreachable_patterns)]
            _ => return Err(Fault::new("this kind of tag is not allowed", "use `if`, `for`, `set` and `macro`")),
        };
        found.extend(own);
        waiting.extend(body.iter().chain(other));
    }
    Ok(found)
}

/// Refuses a constant list times a constant, which the compiler would work out at once and with no limit.
fn check(mut parts: Vec<&Expr<'_>>) -> Result<(), Fault> {
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        match part {
            Expr::Var(_) | Expr::Const(_) => {}
            Expr::Slice(it) => parts.extend([&it.start, &it.stop, &it.step].into_iter().flatten().chain([&it.expr])),
            Expr::UnaryOp(it) => parts.push(&it.expr),
            Expr::BinOp(it) => parts.extend([&it.left, &it.right]),
            Expr::Compare(it) => parts.extend(it.ops.iter().map(|step| &step.expr).chain([&it.expr])),
            Expr::IfExpr(it) => parts.extend(it.false_expr.iter().chain([&it.test_expr, &it.true_expr])),
            Expr::Filter(it) => parts.extend(arguments(&it.args)?.chain(&it.expr)),
            Expr::Test(it) => parts.extend(arguments(&it.args)?.chain([&it.expr])),
            Expr::GetAttr(it) => parts.push(&it.expr),
            Expr::GetItem(it) => parts.extend([&it.expr, &it.subscript_expr]),
            Expr::Call(it) => parts.extend(arguments(&it.args)?.chain([&it.expr])),
            Expr::List(it) => parts.extend(&it.items),
            Expr::Tuple(it) => parts.extend(&it.items),
            Expr::Map(it) => parts.extend(it.keys.iter().chain(&it.values)),
        }
        next += 1;
    }
    // Innermost first, so that only what has been passed is worked out.
    for part in parts.into_iter().rev() {
        if let Expr::BinOp(it) = part
            && matches!(it.op, BinOpKind::Mul)
            && let (Some(left), Some(right)) = (it.left.as_const(), it.right.as_const())
            && [left, right].iter().any(|value| matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable))
        {
            let fault = Fault::new("a list that is written out cannot be multiplied", "name it first, with `set`");
            return Err(at(it.span(), fault));
        }
    }
    Ok(())
}

/// The values of a call's arguments. None may be spread: `map` recurses along its own, however many they are.
fn arguments<'a, 's>(given: &'a [CallArg<'s>]) -> Result<std::vec::IntoIter<&'a Expr<'s>>, Fault> {
    let values = given.iter().map(|argument| match argument {
        CallArg::Pos(value) | CallArg::Kwarg(_, value) => Ok(value),
        CallArg::PosSplat(list) | CallArg::KwargSplat(list) => {
            Err(at(list.span(), Fault::new("arguments cannot be spread with `*`", "write each one out")))
        }
    });
    Ok(values.collect::<Result<Vec<_>, _>>()?.into_iter())
}

fn at(span: Span, fault: Fault) -> Fault {
    Fault { range: Some(span.start_offset as usize..span.end_offset as usize), ..fault }
}
