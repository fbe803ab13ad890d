//! Filling templates and judging expressions.

use std::sync::Arc;

use crate::base::{Diagnostic, SourceText, limits};
use crate::source::testing::says;
use crate::source::{Markup, Names, Template};

fn template(text: &str) -> Template {
    Template::file(&Arc::new(SourceText { name: "notes.md".to_owned(), text: text.to_owned() }))
}

fn fill(text: &str) -> Result<String, Diagnostic> {
    let names =
        Names::default().with("objective.old-mill.points", 5).with("objective.barn.points", -2).with("nothing", ());
    template(text).fill(&names, Markup::Plain)
}

#[test]
fn names_nest_keep_their_order_and_take_underscores() {
    assert_eq!(
        fill("{{ objective.old_mill.points }} {{ objective['old-mill'].points | signed }}\n").unwrap(),
        "5 +5\n"
    );
    assert_eq!(
        fill("{% for id, it in objective | items %}{{ id }}{{ it.points | signed }} {% endfor %}").unwrap(),
        "old-mill+5 barn−2 "
    );
    assert_eq!(
        fill("[{{ nothing }}] {{ nothing | percent }} {{ 0.5 | percent }} {{ 0.7975 | percent(1) }}").unwrap(),
        "[] – 50% 79.8%"
    );
    assert_eq!(fill("# Title {#{{ 'id' }}} {#other}").unwrap(), "# Title {#id} {#other}");
}

#[test]
fn an_unknown_name_is_an_error_at_its_line_with_the_nearest() {
    says(
        fill("One\n\nand {{ objective.brn.points }}").unwrap_err(),
        &["unknown name `objective.brn.points`", "notes.md:3:8", "did you mean `barn`?"],
    );
    says(fill("{% if nthing %}{% endif %}").unwrap_err(), &["unknown name `nthing`", "did you mean `nothing`?"]);
    let names = Names::default().with("strength.red", 4);
    for expression in [
        "strength.rde > 3",
        "strength.rde == 3",
        "strength.rde != 3",
        "strength.rde",
        "1 + strength.rde",
        "not strength.rde",
    ] {
        says(
            template(expression).holds(&names).expect_err(expression),
            &["unknown name `strength.rde`", "did you mean `red`?"],
        );
    }
    assert_eq!(template("strength.red > 3").holds(&names), Ok(true));
    assert!(template("strength.red > 3").mentions("strength") && !template("strength.red > 3").mentions("red"));
}

#[test]
fn a_value_stays_text_in_markdown() {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    for value in [
        "*a* _b_ `c`",
        "[x](y) ![z](/etc/hosts)",
        "<b> &amp; a|b ~~c~~",
        "# One",
        "- two",
        "3. three",
        "---",
        "> q",
        "a\\*",
        "{#id}",
    ] {
        let text = template("{{ value }}").fill(&Names::default().with("value", value), Markup::Markdown).unwrap();
        let read =
            Parser::new_ext(&text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).map(|event| match event {
                Event::Text(text) => text.into_string(),
                Event::Start(Tag::Paragraph) | Event::End(_) => String::new(),
                other => panic!("{value} gave {other:?}"),
            });
        assert_eq!(read.collect::<String>(), value);
    }
    let twice = "{% macro bold(x) %}**{{ x }}**{% endmacro %}{{ bold('*') }} {{ '*a*' | safe }}";
    assert_eq!(template(twice).fill(&Names::default(), Markup::Markdown).unwrap(), "**\\*** *a*");
}

#[test]
fn a_template_stops_at_its_limits() {
    let written = |bytes: usize| fill(&format!("{{{{ 'x' }}}}{}", "x".repeat(bytes - 1))).map(|text| text.len());
    assert_eq!(written(limits::TEMPLATE_BYTES), Ok(limits::TEMPLATE_BYTES));
    says(written(limits::TEMPLATE_BYTES + 1).unwrap_err(), &["writes too much", "notes.md"]);
    let endless = "{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}";
    says(fill(endless).unwrap_err(), &["too many steps", "notes.md:1"]);
    says(fill("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}").unwrap_err(), &["recursion"]);
    says(fill("{% include 'scenario.toml' %}").unwrap_err(), &["notes.md:1"]);
}
