//! Filling templates and judging expressions.

use std::sync::Arc;

use crate::base::{Diagnostic, Language, Rng, SourceText, limits};
use crate::source::testing::{damage, holds_up_to, rounds, says};
use crate::source::{FieldCondition, FieldText, Markup, Template, TemplateContext};

fn template(text: &str) -> Template {
    Template::file(&Arc::new(SourceText { name: "notes.md".to_owned(), text: text.to_owned() }))
}

fn fill(text: &str) -> Result<String, Diagnostic> {
    let names = TemplateContext::default()
        .with("objective.old-mill.points", 5)
        .with("objective.barn.points", -2)
        .with("nothing", ());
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
    let names = TemplateContext::default().with("strength.red", 4);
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
        "12\" Battery -- the rest... a---b",
    ] {
        let text =
            template("{{ value }}").fill(&TemplateContext::default().with("value", value), Markup::Markdown).unwrap();
        let read = Parser::new_ext(
            &text,
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_SMART_PUNCTUATION,
        )
        .map(|event| match event {
            Event::Text(text) => text.into_string(),
            Event::Start(Tag::Paragraph) | Event::End(_) => String::new(),
            other => panic!("{value} gave {other:?}"),
        });
        assert_eq!(read.collect::<String>(), value);
    }
    let twice = "{% macro bold(x) %}**{{ x }}**{% endmacro %}{{ bold('*') }} {{ '*a*' | safe }}";
    assert_eq!(template(twice).fill(&TemplateContext::default(), Markup::Markdown).unwrap(), "**\\*** *a*");
}

#[test]
fn a_template_stops_at_its_limits() {
    let written = |bytes: usize| fill(&format!("{{{{ 'x' }}}}{}", "x".repeat(bytes - 1))).map(|text| text.len());
    says(holds_up_to(limits::TEMPLATE_BYTES, written), &["writes too much", "notes.md"]);
    // To load a number and to store it are a step each, and so is each pass of a loop.
    let stepping = |steps: usize| {
        let (passes, ones) = (vec!["1"; 100].join(","), "{%set a=1%}".repeat(47));
        let laps = format!("{{%for a in [{passes}]%}}{{%for b in [{passes}]%}}{ones}{{%endfor%}}{{%endfor%}}");
        let rest = steps - (2 + 100 * (3 + 2 + 100 * (3 + 2 * 47)));
        fill(&format!("{laps}{}{}", "{%set a=1%}".repeat(rest / 2), "x".repeat(rest % 2)))
    };
    says(holds_up_to(limits::TEMPLATE_STEPS, stepping), &["too many steps", "notes.md"]);
    let endless = "{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}";
    says(fill(endless).unwrap_err(), &["too many steps", "notes.md:1"]);
    says(fill("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}").unwrap_err(), &["recursion"]);
    says(fill("{% include 'scenario.toml' %}").unwrap_err(), &["notes.md:1"]);
}

#[test]
fn no_chain_in_a_template_overflows_the_stack() {
    let signs = |count: usize| format!("{}turn", "- ".repeat(count - 1));
    let branches = |count: usize| format!("{{% if 0 %}}{}", "{% elif 0 %}".repeat(count));
    let names = TemplateContext::default().with("turn", 1);
    says(holds_up_to(limits::TEMPLATE_WORDS, |count| template(&signs(count)).holds(&names)), &["words and signs"]);
    says(holds_up_to(limits::TEMPLATE_WORDS, |count| fill(&(branches(count) + "{% endif %}"))), &["`elif`"]);
    let most = limits::TEMPLATE_WORDS;
    let (opening, closing) = ("{% for a in [1] %}".repeat(90), "{% endfor %}".repeat(90));
    let deepest = format!("{opening}{}{{% else %}}{{{{ {} }}}}{{% endif %}}{closing}", branches(most), signs(most));
    assert_eq!(template(&deepest).fill(&names, Markup::Plain).unwrap(), "-1");
    assert_eq!(template(&deepest).uses().unwrap().len(), 1);
    for link in [" + 1", " | abs", ".a", " if 1", " and 1"] {
        let chain = format!("1{}", link.repeat(100_000));
        says(template(&chain).check_expression().unwrap_err(), &["too many words"]);
        says(template(&format!("{{{{ {chain} }}}}")).uses().unwrap_err(), &["too many words"]);
    }
}

#[test]
fn a_template_that_doubles_a_value_is_refused() {
    let doublings = [
        ("'x'", "a ~ a"),
        ("'x'", "a + a"),
        ("'x'", "a * 2"),
        ("'x'", "a | replace('x', 'xx')"),
        ("'x'", "[a, a] | join"),
        ("'x'", "'%s%s' | format(a, a)"),
        ("'x\\nx'", "a | indent(a | length)"),
        ("'x'", "twice(a)"),
        ("['x' * 99]", "a * 2"),
        ("['x' * 99]", "[a, a]"),
        ("['x' * 99]", "{1: a, 2: a}"),
    ];
    for (first, doubled) in doublings {
        let start = format!("{{% macro twice(x) %}}{{{{ x }}}}{{{{ x }}}}{{% endmacro %}}{{% set a = {first} %}}");
        let text = format!("{start}\n{}{{{{ a }}}}", format!("{{% set a = {doubled} %}}").repeat(64));
        says(fill(&text).expect_err(doubled), &["notes.md"]);
    }
    let block = format!("{{% set a = 'x' %}}{}", "{% set a %}{{ a }}{{ a }}{% endset %}".repeat(64));
    says(fill(&block).unwrap_err(), &["too many steps", "the limit is", "notes.md:1"]);
    says(fill("{% set a = namespace() %}{% set a.a = a %}{{ a }}").unwrap_err(), &["namespace is unknown"]);
}

#[test]
fn a_condition_on_fields_means_the_same_in_brackets() {
    let field = |name: &str| match name {
        "strength" => "4",
        "hex" => "0404",
        "weight" => "1.5",
        "stärke" => "0",
        "side" => "red",
        _ => "",
    };
    for (text, expected) in [
        ("strength == '4'", true),
        ("strength != '4'", false),
        ("strength == 4", true),
        ("'4' == strength and strength > 3", true),
        ("strength == '5' or strength > 5", false),
        ("strength in ['3', \"4\"]", true),
        ("strength not in ('3', '4')", false),
        ("strength | string == '4' and side ~ strength == 'red4' and '' ~ strength == '4'", true),
        ("strength == '04'", false),
        ("hex == '0404' and weight == '1.5'", true),
        ("stärke or loop or dict or range", false),
        ("not stärke and stärke == '0' and side != '4'", true),
        ("side > 0", false),
    ] {
        for text in [text.to_owned(), format!("({text})")] {
            assert_eq!(FieldCondition::new(template(&text)).holds(&field), Ok(expected), "{text}");
        }
    }
    let text = FieldText::new(template("{{ hex }} '4' {% if strength == '4' %}{{ strength + 1 }}{% endif %}"));
    assert_eq!(text.fill(&field, Language::ENGLISH).unwrap(), "0404 '4' 5");
}

#[test]
fn filters_change_case_as_the_language_does() {
    let (turkish, name) = (Language::new(Some("tr")), "izmir *IRMAK*");
    let text =
        "{% macro m() %}{{ name | upper }}{% endmacro %}{{ m() | sentence }}, {{ name | lower }}, {{ name | title }}";
    let names = TemplateContext::default().with("name", name).in_language(turkish);
    let filled = template(text).fill(&names, Markup::Markdown).unwrap();
    assert_eq!(filled, r"İZMİR \*IRMAK\*, izmir \*ırmak\*, İzmir \*ırmak\*");
    let text = FieldText::new(template("{{ name | sentence }}, {{ name | capitalize }}"));
    assert_eq!(text.fill(&|_| name, turkish).unwrap(), "İzmir *IRMAK*, İzmir *ırmak*");
    assert_eq!(text.fill(&|_| name, Language::ENGLISH).unwrap(), "Izmir *IRMAK*, Izmir *irmak*");
}

#[test]
fn no_built_in_template_lowers_the_case_of_a_name() {
    let mut folders = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("templates")];
    while let Some(path) = folders.pop() {
        folders.extend(std::fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        let text = std::fs::read_to_string(&path).unwrap_or_default().replace(' ', "");
        for filter in ["|lower", "|capitalize", "|title", "\"lower\"", "'lower'"] {
            assert!(!text.contains(filter), "{} has `{filter}`", path.display());
        }
    }
}

#[test]
fn damaged_templates_never_panic() {
    let text = "{% macro m(x) %}{{ x | signed }}{% endmacro %}{% for id, it in objective | items %}\n\
        {{ m(it.points * 2 ** 3 // 4) ~ id[1:5:2] }} {{ (range(12) | runs)[0] | join('é') }}\n\
        {% if 7 % 3 > 1 %}{{ 0.25 | percent(1) }}{% else %}{{ '%5d' | format(10 | round(2)) }}{% endif %}{% endfor %}";
    let filled = rounds(500).filter(|&seed| {
        let damaged = damage(text.as_bytes(), &mut Rng::new(seed, &[]));
        fill(&String::from_utf8_lossy(&damaged)).map_err(|error| error.to_string()).is_ok()
    });
    assert!(filled.count() > 50);
}
