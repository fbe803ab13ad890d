//! Markdown read as blocks.

use std::sync::Arc;

use super::*;
use crate::base::{Diagnostics, Hex, SourceText};
use crate::parts::{Figure, Outline, self_contained, unnumbered};

fn read(text: &str) -> Result<Vec<Block>, Diagnostics> {
    let (log, file) = (Log::default(), Arc::new(SourceText { name: "notes.md".into(), text: text.into() }));
    let inserts = Inserts::from(
        [("odds", 1), ("two", 2)].map(|(name, count)| (name.into(), vec![Block::Table(Table::default()); count])),
    );
    let names = TemplateContext::default().with("name", "*[a](#b)* <i>");
    let mut blocks = markdown(&Template::file(&file), &names, &inserts, &Scenario::sample("alder-ford@1"), &log);
    Outline::new(&mut blocks).cite(&mut blocks, &log);
    log.finish().map(|_| blocks)
}

fn said(block: &Block) -> String {
    let Block::Paragraph(text) = block else { panic!("{block:?}") };
    text.plain()
}

#[test]
fn references_print_the_numbers_of_sections_and_cases() {
    let text = "# A\n# Notes {.unnumbered}\n## Aside\n# B {#b}\n## One\n## Two {#two}\n\n[](#b) [](#two) [](#aside) [see](#one)";
    assert_eq!(said(read(text).unwrap().last().unwrap()), "2.0 2.2 Aside see");
}

#[test]
fn an_authors_references_lead_to_their_own_headings_first() {
    let parse = |text: &str| {
        let file = Arc::new(SourceText { name: "notes.md".into(), text: text.into() });
        let scenario = Scenario::sample("alder-ford@1");
        markdown(&Template::file(&file), &TemplateContext::default(), &Inserts::new(), &scenario, &Log::default())
    };
    let rules = parse("# Move {#move}\n# Fight {#combat}\n# Win {#win}\n\n[](#move) [](#extra)");
    let notes = parse("# Mine {#move}\n# Combat\n# Extra\n\n[](#move) [](#combat) [](#win)");
    let mut blocks = [rules, self_contained(notes)].concat();
    Outline::new(&mut blocks).cite(&mut blocks, &Log::default());
    assert_eq!([said(&blocks[3]), said(&blocks[7])], ["1.0 6.0", "4.0 5.0 3.0"]);
}

#[test]
fn the_contents_show_a_reference_in_a_heading() {
    let mut blocks = read("# A\n# Beyond [](#a) end").unwrap();
    let Block::Heading { text, .. } = &mut blocks[1] else { panic!() };
    text.0[1].text.clear();
    let mut outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, &Log::default());
    assert_eq!(outline.topics[1].title, "Beyond 1.0 end");
}

#[test]
fn braces_in_a_heading_and_the_caption_of_a_long_part_are_printed() {
    let blocks = read("## Set {a, b}\n\n![Both](part:two)").unwrap();
    assert!(matches!(&blocks[0], Block::Heading { text, .. } if text.plain() == "Set {a, b}"), "{blocks:?}");
    assert_eq!(said(&blocks[3]), "Both");
}

#[test]
fn appended_notes_lose_their_numbers_and_may_sink() {
    let mut blocks = unnumbered(read("# A\n## B").unwrap(), 1);
    let topics: Vec<_> =
        Outline::new(&mut blocks).topics.into_iter().map(|topic| (topic.level, topic.number)).collect();
    assert_eq!(topics, [(2, None), (3, None)]);
}

#[test]
fn html_and_filled_names_stay_text() {
    let blocks = read("<script>x</script>\n\nA <b>b</b> {{ name }}").unwrap();
    assert_eq!(blocks.iter().map(said).collect::<Vec<_>>(), ["<script>x</script>", "A <b>b</b> *[a](#b)* <i>"]);
}

#[test]
fn a_table_takes_its_title_alignment_subheadings_and_pictures() {
    let blocks = read("Table: Forces\n| Unit | CS |\n|---|--:|\n| **Red** | |\n| ![](counter:r1) Ashby | 4 |").unwrap();
    let [Block::Table(table)] = &blocks[..] else { panic!("{blocks:?}") };
    assert_eq!((table.title.as_deref(), table.columns[1].align), (Some("Forces"), Align::Right));
    assert_eq!(table.rows.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2]);
    assert!(matches!(table.rows[1][0].figure.as_deref(), Some(Figure::Counters(_))));
}

#[test]
fn figures_parts_and_page_controls_are_blocks() {
    let blocks = read("::: wide\n![Ford](map:0505-0203)\n:::\n\n---\n\n![Odds](part:odds)\n\n> - a\n>   1. b").unwrap();
    let [Block::Wide(wide), Block::PageBreak, Block::Table(table), Block::Aside(aside)] = &blocks[..] else {
        panic!("{blocks:?}")
    };
    let [Block::Figure(Figure::Map(view), caption)] = &wide[..] else { panic!("{wide:?}") };
    assert_eq!((view.area, caption.plain()), (Some((Hex { col: 1, row: 2 }, Hex { col: 4, row: 4 })), "Ford".into()));
    assert_eq!(table.title.as_deref(), Some("Odds"));
    assert!(
        matches!(&aside[..], [Block::List { start: None, items }] if matches!(items[0][1], Block::List { start: Some(1), .. }))
    );
}

#[test]
fn an_author_draws_counters_marks_and_arrows_on_a_map() {
    let blocks = read("![](map:0303;move=0202,0203,0303;units=r1@0202;outline=0304,0305;labels=2@0303)").unwrap();
    let [Block::Figure(Figure::Map(view), _)] = &blocks[..] else { panic!("{blocks:?}") };
    let [(hex, face)] = &view.counters[..] else { panic!("{view:?}") };
    assert_eq!((*hex, view.arrows[0].hexes.len(), Some(view.arrows[0].color)), (Hex { col: 1, row: 1 }, 3, face.color));
    assert_eq!(Vec::from_iter(view.marks.iter().map(|mark| mark.text.as_deref())), [None, None, Some("2")]);
}

#[test]
fn each_fault_is_reported_on_its_line_with_a_hint() {
    let deep = format!("{} x", ">".repeat(5_000));
    for (line, message, hint) in [
        ("[](#mvoe)", "no heading has the id `mvoe`", "`move`"),
        ("![](counter:r1,r99)", "unknown unit `r99`", "`r"),
        ("![](map:0101-4040)", "there is no hex `4040`", "from `0101`"),
        ("![](map:0101-0303;units=r1@0505)", "no hex `0505` in this figure", "to `0303`"),
        ("![](map:0303;units=r1)", "`r1` is not placed", "`r1@`"),
        ("![](map:0303;move=0303)", "two hexes or more", "tail"),
        ("![](map:0303;atack=0303,0304)", "cannot show `atack`", "`attack`"),
        ("![](terrain:wods)", "unknown terrain `wods`", "`woods`"),
        ("![](part:odd)", "unknown part `odd`", "`odds`"),
        ("![](conter:r1)", "unknown kind of figure `conter`", "`counter`"),
        ("![](https://example.org/a.png)", "must be a file", "save it"),
        ("# B {.unumbered}", "unknown class", "`.unnumbered`"),
        ("| ![](counter:r1) |\n|---|\n| a |", "head cannot hold a picture", "row below"),
        ("Table: see [](#b)\n| a |\n|---|", "cannot hold a reference", "text before"),
        ("::: wide", "never closed", "`:::`"),
        (&deep, "nested more than", "headings"),
    ] {
        let errors = read(&format!("# Moving {{#move}}\n\n{line}\n")).unwrap_err();
        let error = errors.iter().next().unwrap();
        assert!(error.message().contains(message) && error.hint().unwrap().contains(hint), "{error}");
        assert_eq!((error.file(), error.line()), (Some("notes.md"), Some(3)), "{error}");
    }
}

#[test]
fn a_short_text_has_emphasis_and_no_blocks() {
    let text = Text::markdown("1. **Move** *or*\n- `--fire`", Language::ENGLISH);
    assert_eq!(text.plain(), "1. Move or\n- --fire");
    assert!(text.0[1].bold && text.0[3].italic && text.0.last().unwrap().code);
    assert!(Text::markdown("**(a)** b", Language::ENGLISH).0[0].bold);
}

#[test]
fn quotation_marks_are_the_languages_own_and_apostrophes_stay() {
    for (tag, typed, printed) in [
        ("en", r#""Hold," he said, 'it's 6" away'"#, "“Hold,” he said, ‘it’s 6” away’"),
        ("de", r#""Halt, 'wie geht's' *hier*" und's 6" weit"#, "„Halt, ‚wie geht’s‘ hier“ und’s 6” weit"),
        ("de-CH", r#""Halt""#, "«Halt»"),
        ("fr", r#"l'ordre "halte""#, "l’ordre «\u{a0}halte\u{a0}»"),
        ("pl", r#""stój 'tu'""#, "„stój «tu»”"),
        ("sv", r#""halt""#, "”halt”"),
        ("ru", r#""стой" `"a"`"#, "«стой» \"a\""),
    ] {
        assert_eq!(Text::markdown(typed, Language::new(Some(tag))).plain(), printed);
    }
}

#[test]
fn footnotes_are_numbered_as_cited_and_close_their_section() {
    let blocks =
        read("# A\n\nOne[^z] two[^a][^z]\n\n[^a]: Second.\n[^z]: First.\n\n# B\n\nThree[^b]\n\n[^b]: Third.").unwrap();
    let Block::Paragraph(text) = &blocks[1] else { panic!("{blocks:?}") };
    assert_eq!(text.0.iter().filter(|it| it.rise == 1).map(|it| it.text.as_str()).collect::<Vec<_>>(), ["1", "2,1"]);
    let notes = |block: &Block| {
        let Block::Aside(inside) = block else { panic!("{block:?}") };
        let [Block::List { start: Some(start), items }] = &inside[..] else { panic!("{inside:?}") };
        format!("{start} {}", items.iter().map(|item| said(&item[0])).collect::<String>())
    };
    assert_eq!([notes(&blocks[2]), notes(&blocks[5])], ["1 First.Second.", "3 Third."]);
}

#[test]
fn struck_text_is_marked_and_comments_are_left_out() {
    let blocks = read("<!-- a\n\nb -->\n\n~~Old~~ <!-- c --> ~5~ km, 2*3*4, H<sub>2</sub><br>end").unwrap();
    let [Block::Paragraph(text)] = &blocks[..] else { panic!("{blocks:?}") };
    assert_eq!(text.plain(), "Old ~5~ km, 2*3*4, H2\nend");
    let marked = text.0.iter().filter(|it| it.struck || it.rise != 0).map(|it| (it.text.as_str(), it.struck, it.rise));
    assert_eq!(marked.collect::<Vec<_>>(), [("Old", true, 0), ("2", false, -1)]);
}

#[test]
fn a_name_that_starts_a_line_is_never_markup() {
    let scenario = Scenario::sample("alder-ford@1");
    for name in
        ["::: wide", ":::", "Table: A", "---", "1. Armee", "> a", "    a", "~~a~~", "[^1]: a", "<!-- a -->", "```"]
    {
        let text = "{{ name }}\n\n| a |\n|---|\n| b |".into();
        let (log, file) = (Log::default(), Arc::new(SourceText { name: "notes.md".into(), text }));
        let names = TemplateContext::default().with("name", name);
        let blocks = markdown(&Template::file(&file), &names, &Inserts::new(), &scenario, &log);
        assert!(blocks.len() == 2 && log.finish().unwrap().is_empty(), "{name}");
        assert_eq!(said(&blocks[0]), name.trim());
    }
}
