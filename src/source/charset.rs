//! The encodings that spreadsheets saved in before UTF-8, and how to tell them apart.
//!
//! `chardetng` names the likeliest of those used on the web, but it knows neither of Excel's
//! Macintosh and MS-DOS forms, and a unit table gives it few words to go on. So each candidate's
//! reading is also scored for how odd it looks.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

/// The upper half of code page 850.
const DOS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
    └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{ad}±‗¾¶§÷¸°¨·¹³²■\u{a0}";
/// Accented letters that names often have. `ź` and `ť` are left out, being what a Mac's `ü` and `ù` look like.
const USUAL_LETTERS: &str = "áàâäãåæçéèêëíìîïñóòôöõøœßúùûüýþðšžąćčďęěłńňőřśůűżğışăţșțāēīōūėįųļņģķľĺđ";
/// Signs that may touch a letter.
const USUAL_SIGNS: &str = "‘’“”„«»–—…°ºª´\u{a0}";
/// Signs that stand by themselves.
const LONE_SIGNS: &str = "×÷½¼¾£€¥§•·©®™±†‡¿¡²³№";
/// How much of a file is scored.
const SAMPLE: usize = 1 << 16;

/// An encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Charset {
    /// One that browsers know.
    Web(&'static Encoding),
    /// Code page 850, whose letters include nearly all of code page 437's.
    Dos,
}

impl Charset {
    /// The encoding that an author calls `label`.
    pub fn named(label: &str) -> Option<Self> {
        let label = label.trim().to_lowercase();
        let standard = match label.as_str() {
            "cp850" | "ibm850" | "dos" => return Some(Self::Dos),
            "cp932" | "shift-jis" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "macroman" | "mac-roman" => "macintosh",
            other => other,
        };
        Encoding::for_label_no_replacement(standard.as_bytes()).map(Self::Web)
    }

    pub fn name(self) -> String {
        match self {
            Self::Web(encoding) => encoding.name().to_lowercase(),
            Self::Dos => "cp850".to_owned(),
        }
    }

    /// `None` if `bytes` cannot be in this encoding.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let Self::Web(encoding) = self else {
            let chars: Vec<char> = (0..128_u8).map(char::from).chain(DOS.chars()).collect();
            return Some(bytes.iter().map(|&byte| chars[usize::from(byte)]).collect());
        };
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
    }

    fn is_east_asian(self) -> bool {
        matches!(self, Self::Web(encoding) if !encoding.is_single_byte())
    }

    /// Whether `c` is among the few thousand everyday characters that this encoding puts first.
    fn has_as_everyday(self, c: char) -> bool {
        let Self::Web(encoding) = self else { return false };
        let [lead, trail] = encoding.encode(c.encode_utf8(&mut [0; 4])).0[..] else { return false };
        let everyday = [
            (SHIFT_JIS, 0x88..=0x98, 0),
            (GBK, 0xb0..=0xd7, 0xa1),
            (BIG5, 0xa4..=0xc6, 0),
            (EUC_KR, 0xb0..=0xc8, 0xa1),
            (EUC_JP, 0xb0..=0xcf, 0xa1),
        ];
        let is_kana = matches!(c, '\u{3041}'..='\u{30ff}') && [SHIFT_JIS, EUC_JP].contains(&encoding);
        is_kana
            || matches!(c, '\u{3000}'..='\u{3011}' | '\u{ff01}'..='\u{ff5e}')
            || everyday.iter().any(|(of, leads, trails)| *of == encoding && leads.contains(&lead) && trail >= *trails)
    }
}

/// The best readings of `bytes`, which are not UTF-8: one if it can be told, none if all are nonsense.
pub(super) fn likeliest(bytes: &[u8]) -> Vec<(Charset, String)> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Only old Mac programs end lines with a bare carriage return.
    let is_from_a_mac = bytes.contains(&b'\r') && !bytes.contains(&b'\n');
    let guess = Charset::Web(detector.guess(None, Utf8Detection::Deny));
    let first = [Charset::Web(MACINTOSH)].into_iter().filter(|_| is_from_a_mac).chain([guess]);
    let others = [WINDOWS_1252, SHIFT_JIS, GBK, BIG5, EUC_KR, WINDOWS_1251, MACINTOSH].map(Charset::Web);
    let mut readings: Vec<(usize, Charset, String)> = Vec::new();
    for charset in first.clone().chain(others).chain([Charset::Dos]) {
        if let Some(text) = charset.decode(bytes).filter(|text| readings.iter().all(|(.., other)| other != text)) {
            // Many code pages agree on `ü`; the best known of them is the one to name.
            let is_western = WINDOWS_1252.decode_without_bom_handling(bytes).0 == text;
            let charset = if is_western { Charset::Web(WINDOWS_1252) } else { charset };
            readings.push((oddness(&text, charset), charset, text));
        }
    }
    let least = readings.iter().map(|reading| reading.0).min().unwrap_or(0);
    let evidence = bytes.iter().filter(|byte| !byte.is_ascii()).count().min(SAMPLE);
    readings.retain(|reading| reading.0 == least && least <= evidence);
    // Windows is so much the commonest that it wins a tie, but three characters may be Chinese or Korean alike.
    let is_favoured = |charset| first.clone().chain([Charset::Web(WINDOWS_1252)]).any(|it| it == charset);
    let is_too_short = evidence <= 6 && readings.iter().any(|reading| reading.1.is_east_asian());
    if readings.first().is_some_and(|reading| is_favoured(reading.1)) && !is_too_short {
        readings.truncate(1);
    }
    readings.into_iter().map(|(_, charset, text)| (charset, text)).collect()
}

/// How unlike names and prose the characters beyond ASCII are: 0 for each that is usual, up to 4.
fn oddness(text: &str, charset: Charset) -> usize {
    let chars: Vec<char> = "  ".chars().chain(text.chars()).chain([' ']).collect();
    let score = |window: &[char]| {
        let [earlier, before, c, after] = [window[0], window[1], window[2], window[3]];
        let is_latin = |c: char| c.is_alphabetic() && c < '\u{250}';
        let touches_ascii = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        let late_capital = c.is_uppercase()
            && before.is_alphabetic()
            && !(before.is_uppercase() && (earlier.is_uppercase() || after.is_uppercase()));
        match c {
            _ if c.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&c) => 4,
            _ if USUAL_SIGNS.contains(c) => {
                usize::from(before.is_alphabetic() && after.is_alphabetic() && !"’´–—\u{a0}".contains(c)) * 2
            }
            _ if LONE_SIGNS.contains(c) => {
                usize::from([before, after].iter().any(|c| c.is_alphabetic() || !c.is_ascii())) * 2
            }
            '\u{ff61}'..='\u{ff9f}' => 1 + usize::from(touches_ascii),
            '\u{2e80}'.. => usize::from(!charset.has_as_everyday(c)) + 2 * usize::from(touches_ascii),
            _ if !c.is_alphabetic() => 2,
            _ if is_latin(c) => {
                let is_usual = c.to_lowercase().all(|lower| USUAL_LETTERS.contains(lower));
                let in_a_run = [before, after].iter().any(|&c| !c.is_ascii() && c.is_alphabetic()) && !touches_ascii;
                usize::from(!is_usual) + usize::from(late_capital) + usize::from(in_a_run)
            }
            _ => 2 * usize::from(touches_ascii || charset.is_east_asian()) + usize::from(late_capital),
        }
    };
    chars.windows(4).filter(|window| !window[2].is_ascii()).take(SAMPLE).map(score).sum()
}
