//! Text, however it was saved.

use encoding_rs::{BIG5, EUC_KR, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::base::{Diagnostic, Log};
use crate::source::decode::decode;
use crate::source::testing::{Files, says};

fn read(bytes: &[u8]) -> Result<(String, String), Diagnostic> {
    let log = Log::default();
    let text = decode("units.csv", bytes, None, &log)?.text.clone();
    Ok((text, log.finish().unwrap().to_string()))
}

fn table(names: &str) -> String {
    names.split(',').fold("side,name,strength\n".to_owned(), |table, name| format!("{table}red,{name},4\n"))
}

#[test]
fn old_encodings_are_told_apart_and_the_guess_is_shown() {
    let western = [
        "Lü Kuang",
        "Dürer",
        "Légion étrangère,Chasseurs à pied",
        "Jäger,Großherzog,Württemberg",
        "España,Cazadores de León",
    ];
    let mut cases: Vec<_> = western.iter().flat_map(|names| [(WINDOWS_1252, *names), (MACINTOSH, *names)]).collect();
    cases.extend([
        (WINDOWS_1252, "King’s Own,1st – 2nd,“Iron” Brigade"),
        (WINDOWS_1252, "Søndre,Åbo,Östgöta"),
        (WINDOWS_1252, "1ère DB,2° Bersaglieri,3ª División"),
        (WINDOWS_1250, "Pułk Łuczników,Chorągiew Królewska,Dragoni Książęcy"),
        (WINDOWS_1251, "Преображенский полк,Гусары"),
        (SHIFT_JIS, "新選組,会津藩,伝習隊"),
        (SHIFT_JIS, "薩摩,長州,土佐,ライフル隊"),
        (GBK, "曹操,袁绍,张郃,高览,夏侯惇"),
        (BIG5, "曹操,袁紹,張遼,高覽,許褚"),
        (EUC_KR, "이순신,권율,곽재우"),
    ]);
    let mut wrong = Vec::new();
    for (encoding, names) in cases {
        let text = table(names);
        let saved = if encoding == MACINTOSH { text.replace('\n', "\r") } else { text.clone() };
        match read(&encoding.encode(&saved).0) {
            Ok((read, warning)) if read == text && warning.contains("not UTF-8") => {}
            other => wrong.push(format!("{} {names}: {other:?}", encoding.name())),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(read(b"name\nL\x81 Kuang\nD\x81rer\nJ\x84ger\n").unwrap().0, "name\nLü Kuang\nDürer\nJäger\n");
    assert_eq!(read(b"name\nL\x9f Kuang\n").unwrap().0, "name\nLü Kuang\n");
    says(read(b"name\nL\xfc Kuang").unwrap().1, &["`Lü` in windows-1252", "units.csv:2:1"]);
}

#[test]
fn an_encoding_that_cannot_be_told_is_asked_for() {
    let bytes = GBK.encode("name\n曹\n").0;
    says(Files::table(&bytes).error(), &["cannot be told", "`曹` in gbk", "encoding = "]);
    let named = Files::free("units = { file = 'u.csv', encoding = 'GB2312' }").with("u.csv", &bytes).load();
    assert_eq!(named.scenario.roster.units[0].name, "曹");
    assert!(named.warnings.is_empty());
}

#[test]
fn a_stray_byte_in_utf_8_is_an_error_at_its_line() {
    let bytes = ["name\nIjūin\n".as_bytes(), b"D\xfcrer\n"].concat();
    says(read(&bytes).unwrap_err(), &["another encoding", "units.csv:3"]);
    says(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err(), &["not a text file"]);
}

#[test]
fn old_forms_of_characters_in_names_are_kept() {
    assert_eq!(read("e\u{301}\u{fa10}u\u{308}".as_bytes()).unwrap().0, "é\u{fa10}ü");
}

#[test]
fn every_file_of_a_scenario_loads_as_windows_and_macs_save_it() {
    let plain = Files::starter().edit("Alder Ford", "Älder Ford").edit("Two small", "Twö small");
    let utf_16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    type Form<'f> = &'f dyn Fn(&str) -> Vec<u8>;
    let forms: [Form<'_>; 6] = [
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.nfd().collect::<String>().into(),
        &|text| utf_16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        &|text| utf_16(text, u16::to_le_bytes),
    ];
    let facts = |files: &Files| {
        let scenario = files.load().scenario;
        (scenario.title, scenario.notes.unwrap().text, scenario.board.unwrap().cells, files.units())
    };
    for form in forms {
        let saved = ["scenario.toml", "notes.md", "units.csv"]
            .iter()
            .fold(plain.clone(), |files, name| files.with(name, form(&plain.text(name))));
        assert_eq!(facts(&saved), facts(&plain));
    }
    let ansi = plain.clone().with("scenario.toml", WINDOWS_1252.encode(&plain.text("scenario.toml")).0);
    assert_eq!(facts(&ansi), facts(&plain));
    says(ansi.load().warnings, &["`Älder` in windows-1252"]);
}
