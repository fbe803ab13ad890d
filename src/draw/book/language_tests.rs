//! Lines as each language divides and orders them.

use super::paragraph::{Flush, Paragraph, Styled};
use crate::canvas::{Family, Fonts, Frame, Item, TextStyle};

/// The lines of `text` at `width`, each with its letters as they stand from left to right.
fn lines(fonts: &Fonts, text: &str, width: f64, hyphenate: bool) -> Vec<String> {
    let style = TextStyle::new(Family::Serif, 10.0);
    let span = Styled { whole: false, language: fonts.language, ..Styled::new(text, style) };
    let seen = |line: Frame| {
        let mut letters = String::new();
        line.walk(&mut |item, _, _| {
            if let Item::Text(_, run) = item {
                letters.extend(run.glyphs.iter().map(|glyph| &run.text[glyph.text.clone()]));
            }
        });
        letters
    };
    Paragraph::new(fonts, vec![span], hyphenate).lines(width, Flush::Justified, 4.0).into_iter().map(seen).collect()
}

#[test]
fn a_word_is_divided_only_between_its_syllables() {
    for (tag, syllables) in [("de", "Auf-klä-rungs-ab-tei-lung"), ("fr", "l’ar-tille-rie"), ("ru", "на-ступ-ле-ние")]
    {
        let (fonts, word) = (Fonts::bundled(Some(tag)), syllables.replace('-', ""));
        let allowed: Vec<_> = syllables.match_indices('-').map(|(at, _)| syllables[..at].replace('-', "")).collect();
        let all = (30..60).flat_map(|width| lines(&fonts, &format!("{word} ").repeat(9), width.into(), true));
        let heads: Vec<_> =
            all.filter_map(|line| Some(line.strip_suffix('-')?.rsplit_once(' ')?.1.to_owned())).collect();
        assert!(heads.len() > 5 && heads.iter().all(|head| allowed.contains(head)), "{tag}: {heads:?}");
    }
    let heading = lines(&Fonts::bundled(Some("de")), "Aufklärungsabteilung", 22.0, false);
    assert_eq!(heading, ["Aufklärungs-", "abteilung"]);
}

#[test]
fn french_marks_keep_to_their_words_at_any_width() {
    let (fonts, text) = (Fonts::bundled(Some("fr")), "dit « halte » : oui ; « non ! » ou ? ".repeat(6));
    for line in (20..70).flat_map(|width| lines(&fonts, &text, width.into(), true)) {
        assert!(!line.ends_with('«') && !line.starts_with(['»', ':', ';', '!', '?']), "{line}");
    }
}

#[test]
fn hebrew_and_arabic_run_leftward_with_figures_and_latin_the_right_way_round() {
    let seen = |tag: &str, text: &str, width: f64| lines(&Fonts::bundled(Some(tag)), text, width, true);
    let back = |word: &str| word.chars().rev().collect::<String>();
    for (tag, one, two) in [("he", "אחת", "שתיים"), ("ar", "واحد", "اثنان"), ("en", "אחת", "שתיים")]
    {
        let (first, second) = (back(one), back(two));
        assert_eq!(seen(tag, &format!("{one} 12 {two} ZOC."), 90.0), [format!(".ZOC {second} 12 {first}")]);
        assert_eq!(seen(tag, &format!("{one} {two}"), 13.0), [first, second]);
    }
    assert_eq!(seen("en", "אחת moves before the others.", 90.0), [format!("{} moves before the others.", back("אחת"))]);
}
