//! Text, however it was saved.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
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
    let mut cases: Vec<_> = western.map(|names| (WINDOWS_1252, names)).to_vec();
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
        match read(&encoding.encode(&text).0) {
            Ok((read, warning)) if read == text && warning.contains("not UTF-8") => {}
            other => wrong.push(format!("{} {names}: {other:?}", encoding.name())),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    says(read(b"name\nL\xe9gion").unwrap().1, &["`Légion` in windows-1252", "units.csv:2:1", "`macintosh`", "`cp850`"]);
}

#[test]
fn a_named_encoding_is_used_with_no_warning() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("GB2312 gbk cp936", b"\xb2\xdc", "曹"),
        ("cp850 ibm850 DOS", b"L\x81 S\x9bndre", "Lü Søndre"),
        ("cp437", b"L\x81 \x9b", "Lü ¢"),
        ("cp852", b"Pu\x88k", "Pułk"),
        ("macintosh macroman mac-roman", b"L\x9f", "Lü"),
        ("cp932 shift-jis shift_jis", b"\x91\x82", "曹"),
        ("cp949 euc-kr", b"\xf0\xc7", "曹"),
        ("cp950 big5", b"\xb1\xe4", "曹"),
        ("windows-1250 cp1250", b"Pu\xb3k", "Pułk"),
    ];
    for (labels, bytes, name) in cases {
        for label in labels.split(' ') {
            let files = Files::free(&format!("units = {{ file = 'u.csv', encoding = '{label}' }}"));
            let project = files.with("u.csv", [b"name\n", bytes].concat()).load();
            assert_eq!(project.scenario.roster.units[0].name, name, "{label}");
            assert!(project.warnings.is_empty());
        }
    }
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    let bytes = ["\u{feff}name\nIjūin\n".as_bytes(), b"D\xfcrer\n"].concat();
    says(read(&bytes).unwrap_err(), &["not in utf-8", "units.csv:3"]);
    let unmarked: Vec<u8> = "name\nГусары".encode_utf16().flat_map(u16::to_le_bytes).collect();
    says(read(&unmarked).unwrap_err(), &["not a text file", "UTF-16"]);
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
    type SavedForm<'f> = &'f dyn Fn(&str) -> Vec<u8>;
    let forms: [SavedForm<'_>; 5] = [
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.nfd().collect::<String>().into(),
        &|text| utf_16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
        &|text| utf_16(&format!("\u{feff}{text}"), u16::to_be_bytes),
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
