//! What an author's language decides: capitals, quotation marks, hyphens and where a line may end.

use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions, TrailingCase};
use icu_locale_core::{LanguageIdentifier, subtags};
use unicode_linebreak::BreakOpportunity;

/// The marks that open and close a quotation and then one inside it, and the languages that use them.
/// Any other language has the English ones.
const QUOTES: [([&str; 4], &[&str]); 10] = [
    (["„", "“", "‚", "‘"], &["cs", "de", "et", "hr", "is", "lb", "lt", "sk", "sl"]),
    (["„", "“", "’", "‘"], &["bg", "bs", "mk", "sr"]),
    (["„", "”", "«", "»"], &["pl", "ro"]),
    (["„", "”", "»", "«"], &["hu"]),
    (["”", "”", "’", "’"], &["fi", "he", "sv"]),
    (["»", "«", "›", "‹"], &["da"]),
    (["«", "»", "“", "”"], &["ar", "ca", "el", "es", "eu", "fa", "gl", "it", "pt", "sq"]),
    (["«", "»", "„", "“"], &["be", "ru", "uk"]),
    (["«", "»", "‘", "’"], &["nb", "nn", "no"]),
    (["«\u{a0}", "\u{a0}»", "“", "”"], &["fr"]),
];
const ENGLISH_QUOTES: [&str; 4] = ["“", "”", "‘", "’"];

/// A language, as a scenario's `language` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    code: subtags::Language,
    region: Option<subtags::Region>,
}

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

impl Language {
    /// The language of all that is built in.
    pub const ENGLISH: Self = Self { code: subtags::language!("en"), region: None };

    /// The language with a tag such as `de-CH`; English if there is no tag.
    pub fn new(tag: Option<&str>) -> Self {
        let Some(tag) = tag else { return Self::ENGLISH };
        let code = tag.split('-').next().unwrap_or(tag);
        let id = tag.parse().or_else(|_| code.parse()).unwrap_or(LanguageIdentifier::UNKNOWN);
        Self { code: id.language, region: id.region }
    }

    /// Its code, such as `de`.
    pub fn code(&self) -> &str {
        self.code.as_str()
    }

    /// Whether it is written from right to left.
    pub fn is_right_to_left(self) -> bool {
        matches!(self.code(), "ar" | "fa" | "he" | "ur" | "yi")
    }

    /// `text` in capitals.
    pub fn upper(self, text: &str) -> String {
        CaseMapper::new().uppercase_to_string(text, &self.code.into()).into_owned()
    }

    /// `text` in small letters.
    pub fn lower(self, text: &str) -> String {
        CaseMapper::new().lowercase_to_string(text, &self.code.into()).into_owned()
    }

    /// `text` with a capital first letter, and the rest as it is.
    pub fn sentence(self, text: &str) -> String {
        let mut options = TitlecaseOptions::default();
        options.trailing_case = Some(TrailingCase::Unchanged);
        options.leading_adjustment = Some(LeadingAdjustment::None);
        CaseMapper::new().titlecase_segment_with_only_case_data_to_string(text, &self.code.into(), options).into_owned()
    }

    /// The marks that open and close a quotation, and then those of one inside it.
    pub fn quotes(self) -> [&'static str; 4] {
        match (self.code(), self.region.as_ref().map(subtags::Region::as_str)) {
            ("de" | "fr" | "it", Some("CH" | "LI")) => ["«", "»", "‹", "›"],
            ("pt", Some("BR")) => ENGLISH_QUOTES,
            (code, _) => QUOTES.iter().find(|(_, codes)| codes.contains(&code)).map_or(ENGLISH_QUOTES, |row| row.0),
        }
    }

    /// Whether it is English, or has no hyphens of its own so that its words in Latin letters are taken for English.
    pub fn hyphenates_as_english(self) -> bool {
        matches!(self.code(), "en" | "ja" | "ko" | "zh")
    }

    /// The bytes of `word` before which it may be hyphenated, leaving `least` letters or more on each line.
    /// There are none in a language that has no patterns.
    pub fn hyphens(self, word: &str, least: usize) -> Vec<usize> {
        let is_cyrillic = word.contains(|c| ('\u{400}'..'\u{500}').contains(&c));
        let code = match self.code() {
            // The Serbian patterns are for Cyrillic, and the Croatian ones for the same sounds in Latin letters.
            "bs" | "sr" if is_cyrillic => "sr",
            "bs" | "sr" => "hr",
            _ if self.hyphenates_as_english() => "en",
            code => code,
        };
        let Some(patterns) = code.as_bytes().try_into().ok().and_then(hypher::Lang::from_iso) else {
            return Vec::new();
        };
        let (left, right) = patterns.bounds();
        let syllables = hypher::hyphenate_bounded(word, patterns, left.max(least), right.max(least));
        let ends = syllables.scan(0, |end, syllable| {
            *end += syllable.len();
            Some(*end)
        });
        ends.filter(|&end| end < word.len()).collect()
    }

    /// The bytes of `text` before which a line may end, each with whether it must. The last is the end of the text.
    pub fn line_breaks(self, text: &str) -> Vec<(usize, bool)> {
        let breaks = unicode_linebreak::linebreaks(text).map(|(at, kind)| (at, kind == BreakOpportunity::Mandatory));
        breaks.filter(|&(at, forced)| forced || !self.binds(&text[..at], &text[at..])).collect()
    }

    /// Whether the space between two texts holds them on one line, although Unicode's rules would part them.
    fn binds(self, before: &str, after: &str) -> bool {
        let Some(before) = before.strip_suffix(' ') else { return false };
        let (mut back, mut on) = (before.chars().rev(), after.chars());
        let (last, stands_alone) = (back.next(), back.next().is_none_or(|c| c.is_whitespace() || "(['’".contains(c)));
        // German and Danish point their guillemets inwards, but put no space inside them.
        let opens = stands_alone && matches!(last, Some('«' | '‹'));
        let closes = matches!(on.next(), Some('»' | '›' | '%')) && !on.next().is_some_and(char::is_alphanumeric);
        let is_lone_letter = stands_alone && last.is_some_and(char::is_alphabetic);
        opens
            || closes
            || is_lone_letter && matches!(self.code(), "cs" | "pl" | "sk")
            || after.starts_with('—') && matches!(self.code(), "be" | "ru" | "uk")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(tag: &str) -> Language {
        Language::new(Some(tag))
    }

    #[test]
    fn capitals_follow_the_language() {
        for (tag, text, capitals) in [
            ("tr", "İzmir ırmağı", "İZMİR IRMAĞI"),
            ("az-Latn", "birinci", "BİRİNCİ"),
            ("el", "Μάχη του Μάιου", "ΜΑΧΗ ΤΟΥ ΜΑΪΟΥ"),
            ("de", "Straße über", "STRASSE ÜBER"),
            ("en", "Izmir", "IZMIR"),
        ] {
            assert_eq!(of(tag).upper(text), capitals);
        }
        assert_eq!(of("tr").lower("IRMAK"), "ırmak");
        assert_eq!([of("nl").sentence("ijssel NATO"), of("en").sentence("1st Army")], ["IJssel NATO", "1st Army"]);
    }

    #[test]
    fn words_divide_as_their_dictionaries_do() {
        for (tag, divided) in [
            ("de-AT", "Auf-klä-rungs-ab-tei-lung"),
            ("fr", "ra-vi-taille-ment"),
            ("ru", "на-ступ-ле-ние"),
            ("el", "κι-νού-νται"),
            ("fi", "tais-te-lu"),
            ("sr-Latn", "voj-ni-ci"),
            ("DE-x-club", "Trup-pen"),
            ("lv", "uzbrukums"),
        ] {
            let mut word = divided.replace('-', "");
            of(tag).hyphens(&word, 2).into_iter().rev().for_each(|at| word.insert(at, '-'));
            assert_eq!(word, divided);
        }
    }

    #[test]
    fn marks_and_lone_letters_stay_with_their_words() {
        for (tag, parted) in [
            ("fr", "dit |« halte » : |10 % |(« oui ») !"),
            ("da", "sagde |»stop« |og"),
            ("pl", "atak |w lesie |i na"),
            ("ru", "ход — |это"),
            ("en", "a |unit |— |I |say"),
        ] {
            let mut text = parted.replace('|', "");
            of(tag).line_breaks(&text).into_iter().rev().skip(1).for_each(|(at, _)| text.insert(at, '|'));
            assert_eq!(text, parted);
        }
    }
}
