//! Inputs for tests: edited copies of the starter, workbooks, and seeded damage.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use super::Sources;
use crate::base::{Diagnostic, Diagnostics, Rng};
use crate::kit::{LoadOptions, Project};

/// A scenario's files, to edit and load.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn shipped(name: &str) -> Self {
        Self(Sources::shipped(name).unwrap().all_files().unwrap().into_iter().collect())
    }

    pub fn starter() -> Self {
        Self::shipped("alder-ford@1")
    }

    /// A scenario under `none` that has only `toml`.
    pub fn free(toml: &str) -> Self {
        Self::default().with("scenario.toml", format!("system = \"none\"\n{toml}"))
    }

    /// A scenario under `none` that has only a unit table.
    pub fn table(bytes: impl AsRef<[u8]>) -> Self {
        Self::free("units = \"units.csv\"").with("units.csv", bytes)
    }

    pub fn with(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.to_owned(), bytes.as_ref().to_vec());
        self
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.0[name].clone()).unwrap()
    }

    /// With the first `old` replaced, in `scenario.toml` if it has one and else in `units.csv`.
    #[track_caller]
    pub fn edit(self, old: &str, new: &str) -> Self {
        let name = ["scenario.toml", "units.csv", "notes.md"]
            .into_iter()
            .find(|name| self.text(name).contains(old))
            .expect(old);
        let text = self.text(name).replacen(old, new, 1);
        self.with(name, text)
    }

    pub fn load_with(&self, set: &[&str]) -> Result<Project, Diagnostics> {
        let sources = Sources::in_memory("test", self.0.iter().map(|(name, bytes)| (name.as_str(), bytes)));
        Project::from_sources(
            sources,
            &LoadOptions { set: set.iter().map(|&change| change.to_owned()).collect(), ..LoadOptions::default() },
        )
    }

    #[track_caller]
    pub fn load(&self) -> Project {
        self.load_with(&[]).unwrap_or_else(|errors| panic!("{errors}"))
    }

    #[track_caller]
    pub fn errors(&self) -> Vec<Diagnostic> {
        let errors = self.load_with(&[]).expect_err("it loads");
        errors.iter().filter(|error| error.level() == crate::base::Level::Error).cloned().collect()
    }

    /// Its one error, as it is shown.
    #[track_caller]
    pub fn error(&self) -> String {
        let errors: Vec<String> = self.errors().iter().map(Diagnostic::to_string).collect();
        assert_eq!(errors.len(), 1, "{}", errors.join("\n"));
        errors[0].clone()
    }

    /// One column of the unit table, with a row counted as often as its `count`.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        self.load().scenario.roster.units.iter().map(|unit| unit.columns[name].clone()).collect()
    }

    /// Each unit with its columns, for comparing two loads.
    #[track_caller]
    pub fn units(&self) -> Vec<String> {
        let describe = |unit: &crate::model::Unit| {
            let columns: Vec<_> =
                unit.columns.iter().filter(|(column, text)| !text.is_empty() && *column != "hex").collect();
            format!(
                "{:?} {columns:?}",
                (&unit.id, unit.side, &unit.troop, unit.strength, unit.reduced, unit.movement, unit.hex, unit.arrives)
            )
        };
        self.load().scenario.roster.units.iter().map(describe).collect()
    }
}

/// The path of a file under `tests/cases`.
pub fn case_path(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// A file under `tests/cases`.
pub fn case(name: &str) -> Vec<u8> {
    std::fs::read(case_path(name)).unwrap()
}

/// Asserts that `text` holds each of `parts`.
#[track_caller]
pub fn says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

/// Something tried, which may have been refused.
pub trait Attempt {
    /// The error, as it is shown.
    fn refusal(self) -> Option<String>;
}

impl<T, E: ToString> Attempt for Result<T, E> {
    fn refusal(self) -> Option<String> {
        self.err().map(|error| error.to_string())
    }
}

/// Loading them. The first error must name a file.
impl Attempt for Files {
    fn refusal(self) -> Option<String> {
        let errors = self.load_with(&[]).err()?;
        let first = errors.iter().find(|error| error.level() == crate::base::Level::Error).unwrap();
        assert!(first.file().is_some(), "{first}");
        Some(first.to_string())
    }
}

/// What `attempt` gives at a limit, and one past it. Every limit must be passed to this or to [`holds_up_to`].
pub fn at_and_past<T>(limit: impl TryInto<usize>, attempt: impl Fn(usize) -> T) -> [T; 2] {
    let limit = limit.try_into().ok().unwrap();
    [limit, limit + 1].map(attempt)
}

/// Asserts that `attempt` succeeds at a limit, and that one past it is told the limit. Returns that refusal.
#[track_caller]
pub fn holds_up_to<A: Attempt>(limit: impl TryInto<usize>, attempt: impl Fn(usize) -> A) -> String {
    let limit: usize = limit.try_into().ok().unwrap();
    let [at, past] = at_and_past(limit, |size| attempt(size).refusal());
    assert_eq!(at, None, "{limit} is refused");
    let refusal = past.expect("one past the limit is accepted");
    let told = if refusal.contains(" MiB") { format!("{} MiB", limit >> 20) } else { limit.to_string() };
    assert!(refusal.contains(&format!(" {told}")), "expected {told} in:\n{refusal}");
    refusal
}

/// `each` of the numbers below `count`, joined.
pub fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An XLSX workbook of named sheets, each the XML inside `<worksheet>`. Style 1 is a date, and 2 a percentage.
pub fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    styled_xlsx(sheets, r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs>"#, "")
}

/// As [`xlsx`], with this XML inside `<styleSheet>`, and these `settings` at the end of `<workbook>`.
pub fn styled_xlsx(sheets: &[(&str, String)], styles: &str, settings: &str) -> Vec<u8> {
    const MAIN: &str = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
    const LINKS: &str = r#"xmlns="http://schemas.openxmlformats.org/package/2006/relationships""#;
    const TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>"#;
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |make: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(at, (name, _))| make(at, name)).collect::<String>()
    };
    let tabs = each(&|at, name| format!(r#"<sheet name="{name}" sheetId="{}" r:id="r{at}"/>"#, at + 1));
    let links =
        each(&|at, _| format!(r#"<Relationship Id="r{at}" Type="{OFFICE}/worksheet" Target="worksheets/{at}.xml"/>"#));
    let mut parts = vec![
        (
            "_rels/.rels".to_owned(),
            format!(
                r#"<Relationships {LINKS}><Relationship Id="w" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml".to_owned(),
            format!(r#"<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>{tabs}</sheets>{settings}</workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".to_owned(),
            format!(
                r#"<Relationships {LINKS}>{links}<Relationship Id="s" Type="{OFFICE}/styles" Target="styles.xml"/></Relationships>"#
            ),
        ),
        ("xl/styles.xml".to_owned(), format!("<styleSheet {MAIN}>{styles}</styleSheet>")),
        ("[Content_Types].xml".to_owned(), TYPES.to_owned()),
    ];
    parts.extend(
        sheets
            .iter()
            .enumerate()
            .map(|(at, (_, xml))| (format!("xl/worksheets/{at}.xml"), format!("<worksheet {MAIN}>{xml}</worksheet>"))),
    );
    zip(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())).collect::<Vec<_>>())
}

/// Plain CSV as an XLSX sheet. Digits become a number, as they do when typed, and `<c…` is left as it is.
pub fn xlsx_sheet(csv: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        _ if text.starts_with("<c") => text.to_owned(),
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let rows = csv.lines().map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>()));
    format!("<sheetData>{}</sheetData>", rows.collect::<String>())
}

/// Plain CSV as an ODS workbook, with `more` rows after it and the blank ones that LibreOffice adds.
pub fn ods(csv: &str, more: &str) -> Vec<u8> {
    let cell = |text: &str| {
        if text.starts_with('<') { text.to_owned() } else { format!("<t:table-cell><x:p>{text}</x:p></t:table-cell>") }
    };
    let blanks = r#"<t:table-cell t:number-columns-repeated="16000"/>"#;
    let rows: String = csv
        .lines()
        .map(|line| format!("<t:table-row>{}{blanks}</t:table-row>", line.split(',').map(cell).collect::<String>()))
        .collect();
    let content = format!(
        r#"<o:document-content xmlns:o="o" xmlns:t="t" xmlns:x="x"><o:body><o:spreadsheet><t:table t:name="Units">{rows}{more}
        <t:table-row t:number-rows-repeated="1048000">{blanks}</t:table-row></t:table></o:spreadsheet></o:body></o:document-content>"#
    );
    zip(&[("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", content.as_bytes())])
}

/// How many rounds a seeded test plays: `usual`, times `HEXPRESS_FUZZ` if that is set.
pub fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("HEXPRESS_FUZZ").ok().and_then(|times| times.parse().ok()).unwrap_or(1)
}

/// `bytes` with a few slips of the kinds that hands and programs make.
pub fn damage(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const ODD: [&str; 24] = [
        "0",
        "-1",
        "1",
        "99",
        "250",
        "10000",
        "4294967296",
        "9223372036854775807",
        "1e308",
        "0.5",
        "\"\"",
        "[]",
        "{}",
        "true",
        "\"",
        ",",
        "\n",
        "帥",
        "é",
        "{{ x }}",
        "0101",
        "none",
        "water",
        "-",
    ];
    let mut bytes = bytes.to_vec();
    for _ in 0..=rng.below(2) {
        let mut pick = |count: usize| rng.below(count as u32) as usize;
        let around = |at: usize, ends: fn(&u8) -> bool| {
            bytes[..at].iter().rposition(ends).map_or(0, |before| before + 1)
                ..bytes[at..].iter().position(ends).map_or(bytes.len(), |after| at + after)
        };
        let (at, other) = (pick(bytes.len()), pick(bytes.len()));
        let (word, line) =
            (|at| around(at, |byte| !byte.is_ascii_alphanumeric()), |at| around(at, |&byte| byte == b'\n'));
        let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |after| at + after);
        let (range, new) = match pick(10) {
            0 => (at..at, vec![pick(256) as u8]),
            1 | 2 => (line(at), Vec::new()),
            3 => (line(at), bytes[line(other)].to_vec()),
            4 => (word(at), bytes[word(other)].to_vec()),
            5 => (word(at), ODD[pick(ODD.len())].into()),
            6 | 7 => (word(digit), ODD[pick(10)].into()),
            _ => (digit..(digit + 1).min(bytes.len()), vec![b'0' + pick(10) as u8]),
        };
        bytes.splice(range, new);
    }
    bytes
}
