//! A cell is what its spreadsheet shows.

use std::process::Command;

use super::options::SheetOptions;
use super::read::cells;
use crate::base::{Level, Log, Rng};
use crate::source::testing::{Files, case, ods, rounds, says, styled_xlsx, xlsx_sheet, zip};

/// The text of each cell in the second column, by row; blank where a row has none.
fn second_column(name: &str, bytes: &[u8]) -> Vec<String> {
    let log = Log::default();
    let sheet = cells(name, bytes, &SheetOptions::default(), &log).unwrap_or_else(|| panic!("{:?}", log.finish()));
    sheet.rows.values().map(|row| row.cells.get(&2).map(|cell| cell.text.clone()).unwrap_or_default()).collect()
}

/// A workbook with a row for each format and value, after a header.
fn formatted(cases: &[(&str, String)]) -> Vec<u8> {
    let (mut formats, mut styles, mut table) =
        (String::new(), "<xf numFmtId=\"0\"/>".to_owned(), "name,shown".to_owned());
    for (at, (format, value)) in cases.iter().enumerate() {
        let id = format.strip_prefix("id ").map_or((164 + at).to_string(), str::to_owned);
        if !format.starts_with("id ") {
            let code = format.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
            formats += &format!("<numFmt numFmtId=\"{id}\" formatCode=\"{code}\"/>");
        }
        styles += &format!("<xf numFmtId=\"{id}\" applyNumberFormat=\"1\"/>");
        table += &match value.parse::<f64>() {
            Ok(_) => format!("\nx,<c s=\"{}\"><v>{value}</v></c>", at + 1),
            Err(_) => format!("\nx,<c s=\"{}\" t=\"inlineStr\"><is><t>{value}</t></is></c>", at + 1),
        };
    }
    styled_xlsx(
        &[("Units", xlsx_sheet(&table))],
        &format!("<numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs>"),
        "",
    )
}

/// `workbook` as LibreOffice saves it in each of `formats`, if that is installed. In CI it must be.
fn saved_by_libreoffice<const N: usize>(workbook: &[u8], formats: [&str; N]) -> Option<[Vec<u8>; N]> {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("table.xlsx"), workbook).unwrap();
    let save = |format: &str| {
        let mut command = Command::new("soffice");
        command.arg(format!("-env:UserInstallation=file://{}/profile", desk.path().display()));
        command.args(["--headless", "--convert-to", format, "table.xlsx"]).current_dir(desk.path()).env("LC_ALL", "C");
        command.output().ok()?;
        Some(std::fs::read(desk.path().join(format!("table.{}", &format[..3]))).unwrap())
    };
    let saved: Option<Vec<_>> = formats.into_iter().map(save).collect();
    assert!(saved.is_some() || std::env::var_os("CI").is_none(), "CI needs `soffice`");
    saved?.try_into().ok()
}

#[test]
fn a_number_reads_as_libreoffice_shows_it_from_xlsx_ods_and_csv() {
    let formats = [
        "General",
        "0",
        "0.0",
        "0.00",
        "00",
        "0000",
        "#",
        "#.#",
        "0.##",
        "#,##0",
        "#,##0.00",
        "0%",
        "0.0%",
        "# ?/?",
        "# ??/??",
        "?/?",
        "# ?/2",
        "# ?/4",
        "\\(0\\)",
        "(0)",
        "\\+0",
        "+0;-0;0",
        "\"+\"0;\"−\"0;\"–\"",
        "0;(0)",
        "0\"*\"",
        "0\\\"",
        "\"[\"0\"]\"",
        "0\" MP\"",
        "General\" in\"",
        "\"x\"General",
        "0;-0;",
        "[Red]0;[Blue]-0",
        "[>=10]\"X\";0",
        "[=0]\"-\";0",
        "[<1]0.0;0",
        "0.00E+00",
        "#,##0,\"k\"",
        "0\\-0\\-0",
        "00\\.00",
        "[$€-407] 0.00",
        "0_)",
        "@",
        "_(* #,##0_);_(* \\(#,##0\\);_(* \"-\"_);_(@_)",
        "id 1",
        "id 2",
        "id 3",
        "id 9",
        "id 12",
        "id 37",
        "id 49",
        "id 4",
        "id 10",
        "id 11",
        "id 13",
        "id 48",
        "0.",
        "0\".\"",
        ".00",
        "0.0#",
        "0.0?",
        "???",
        "0,000",
        "0.0,",
        "##0.0E+0",
        "0E-0",
        "0 ?/?",
        "# ?/10",
        "# ?/16",
        "#/#",
        "\"(\"# ?/?\")\"",
        "# ???/???",
        "\"X\"",
        "0;\"X\"",
        ";;;",
        "0;;",
        "[<0]\"n\"0;0",
        "[>=0]0;\"n\"0",
        "[>3]\"a\"0;[<1]\"b\"0;\"c\"0",
        "[=3]\"a\";General",
        "+General;-General",
        "\\(General\\)",
        "0\" - \"0",
        "0;@",
        "[Color10]0",
    ];
    let values = [
        "0",
        "0.5",
        "0.25",
        "1.5",
        "2.5",
        "3",
        "4.6",
        "-2",
        "-0.4",
        "12",
        "465",
        "1234.567",
        "1.005",
        "3.3333333333333335",
    ];
    let values = values.into_iter().chain(["9.996", "0.999", "0.045", "1234567.5"]);
    let mut cases: Vec<_> =
        formats.iter().flat_map(|&format| values.clone().map(move |value| (format, value.to_owned()))).collect();
    // LibreOffice works this one percentage out in binary, and so rounds its half down.
    cases.retain(|(format, value)| !(["0%", "id 9"].contains(format) && value == "1.005"));
    cases.extend(["\"(\"@\")\"", "0;0;0;@\"*\"", "0.0"].map(|format| (format, "A".to_owned())));
    let dates =
        ["d-mmm", "yyyy-mm-dd", "dddd d mmmm yy", "ddd dd/mm/yyyy", "hh:mm", "h:mm:ss AM/PM", "[h]:mm", "mm:ss"];
    for days in ["38448.25", "36585", "36586.75", "45657.5", "61", "48000.0625"] {
        cases.extend(dates.map(|format| (format, days.to_owned())));
    }
    let workbook = formatted(&cases);
    let Some([ods, csv]) = saved_by_libreoffice(&workbook, ["ods", "csv:Text - txt - csv (StarCalc):9,34,76"]) else {
        return eprintln!("skipped: `soffice` is not installed");
    };
    let mut judge = csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).flexible(true).from_reader(&csv[..]);
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown: Vec<String> = judge.records().map(|row| tidy(row.unwrap().get(1).unwrap_or(""))).collect();
    assert_eq!(shown.len(), cases.len() + 1);
    let mut wrong = Vec::new();
    for (name, bytes) in [("table.xlsx", workbook), ("table.ods", ods), ("table.csv", csv.clone())] {
        let ours = second_column(name, &bytes);
        assert_eq!(ours.len(), shown.len());
        for ((case, ours), shown) in cases.iter().zip(&ours[1..]).zip(&shown[1..]) {
            wrong.extend((tidy(ours) != *shown).then(|| format!("{name} {case:?}: `{ours}`, not `{shown}`")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn number_formats_give_the_same_from_xlsx_and_ods() {
    for name in ["number-formats.xlsx", "number-formats.ods"] {
        let files = Files::table(case(&format!("sheets/{name}")));
        assert_eq!(files.column("strength"), ["1/2", "+2", "(3)", "5", "75%", "3", "3.33333333333333"], "{name}");
        assert_eq!(files.column("hex")[0], "0404");
    }
}

#[test]
fn rules_play_the_number_under_a_format() {
    let table = Files::starter().text("units.csv").replacen("infantry,4,", "infantry,<c s=\"1\"><v>4</v></c>,", 1);
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="0&quot; SP&quot;"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>"#;
    let workbook = styled_xlsx(&[("Units", xlsx_sheet(&table))], styles, "");
    assert_eq!(Files::starter().with("units.csv", workbook).units(), Files::starter().units());
}

#[test]
fn damaged_number_formats_never_panic() {
    const PARTS: [&str; 30] = [
        "0",
        "#",
        "?",
        ".",
        ",",
        "%",
        "/",
        " ",
        ";",
        "\"",
        "\\",
        "_",
        "*",
        "@",
        "E+",
        "e-",
        "[",
        "]",
        "[>1]",
        "[h]",
        "yy",
        "m",
        "d",
        "s",
        "AM/PM",
        "General",
        "é",
        "99999999999",
        "000000000000",
        "??????????",
    ];
    const VALUES: [&str; 9] = ["0", "-1", "0.3", "1e-300", "1e19", "-1e300", "2958465.999", "12345.678901", "é"];
    let mut rng = Rng::new(1, &[]);
    let formats: Vec<String> =
        rounds(3000).map(|_| (0..=rng.below(7)).map(|_| PARTS[rng.below(30) as usize]).collect()).collect();
    for formats in formats.chunks(1000) {
        let cases: Vec<_> =
            formats.iter().map(|format| (format.as_str(), VALUES[rng.below(9) as usize].to_owned())).collect();
        assert_eq!(second_column("table.xlsx", &formatted(&cases)).len(), cases.len() + 1);
    }
}

#[test]
fn raised_text_is_raised_and_struck_text_is_gone() {
    for name in ["superscript.xlsx", "superscript.ods"] {
        let files = Files::table(case(&format!("sheets/{name}")));
        assert_eq!(files.column("strength"), ["4²", "5"], "{name}");
        says(files.load().warnings, &["struck-out text is left out", "(row 3, column D)"]);
    }
}

#[test]
fn styles_and_hidden_rows_read_the_same_once_libreoffice_has_saved_them() {
    let rich = |plain: &str, style: &str, text: &str| {
        format!("<c t=\"inlineStr\"><is><r><t>{plain}</t></r><r><rPr>{style}</rPr><t>{text}</t></r></is></c>")
    };
    let [raised, lowered] = ["super", "sub"].map(|word| format!("<vertAlign val=\"{word}script\"/>"));
    let struck = |text: &str| format!("<c s=\"1\" t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let table = [
        "name,strength,move".to_owned(),
        format!("{},{},4", rich("1", &raised, "st"), rich("4", &lowered, "12")),
        format!("B,{},4", rich("4", &raised, "A")),
        format!("C,{},<c s=\"1\"><v>4</v></c>", rich("4", "<strike val=\"0\"/>", "*")),
        format!("{},3,3", struck("D")),
        "Hidden,1,1".to_owned(),
    ];
    let sheet = xlsx_sheet(&table.join("\n"))
        .replace("<row><c t=\"inlineStr\"><is><t>Hid", "<row hidden=\"1\"><c t=\"inlineStr\"><is><t>Hid");
    let styles = r#"<fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1" applyFont="1"/></cellXfs>"#;
    let workbook = styled_xlsx(&[("Units", sheet)], styles, "");
    for bytes in saved_by_libreoffice(&workbook, ["ods"]).into_iter().flatten().chain([workbook]) {
        let files = Files::table(bytes);
        assert_eq!(files.column("name"), ["1ˢᵗ", "B", "C"]);
        assert_eq!(files.column("strength"), ["4₁₂", "4A", "4*"]);
        assert_eq!(files.column("move"), ["4", "4", ""]);
        let told: Vec<_> = files.load().warnings.iter().map(|it| (it.level(), it.line().unwrap())).collect();
        assert_eq!(told, [(Level::Warning, 3), (Level::Note, 4), (Level::Note, 5), (Level::Note, 6)]);
    }
}

#[test]
fn a_result_that_was_never_calculated_is_an_error_at_its_cell() {
    says(Files::table(case("sheets/uncalculated.xlsx")).error(), &["never been worked out", "(row 2, column D)"]);
    let saved = |result: &str, settings: &str| {
        let sheet = xlsx_sheet(&format!("name,attack\nA,<c><f>1-1</f><v>{result}</v></c>"));
        Files::table(styled_xlsx(&[("Units", sheet)], "", settings))
    };
    assert_eq!(saved("0", "<calcPr calcId=\"1\"/>").column("attack"), ["0"]);
    assert_eq!(saved("7", "<calcPr fullCalcOnLoad=\"1\"/>").column("attack"), ["7"]);
    says(saved("0", "<calcPr fullCalcOnLoad=\"true\"/>").error(), &["never been worked out"]);
    says(
        Files::table(ods("name,move\nA,<t:table-cell t:formula=\"of:=1+1\"/>", "")).error(),
        &["never been worked out"],
    );
    says(Files::table("name,move\nA,=C2/1000").load().warnings, &["looks like a formula", "(row 2, column B)"]);
}

#[test]
fn an_error_value_in_any_language_is_an_error_at_its_cell() {
    let lines: Vec<_> = Files::table(case("sheets/german-errors.csv")).errors().iter().map(|it| it.line()).collect();
    assert_eq!(lines, [Some(2), Some(3), Some(4)]);
    let failures = "#¡REF!|#¿NOMBRE?|#N/D|#VALEUR !|#ССЫЛКА!|#Н/Д|#DZIEL/0!|#DEL.CON.0!|#PUUTTUU!|#YOK|#ÜBERLAUF!|#Δ/Υ|Fehler:502|Err :522";
    for failure in failures.split('|') {
        says(Files::table(format!("name;attack\nA;{failure}")).error(), &["formula failed", "(row 2, column B)"]);
    }
    assert_eq!(Files::table("name,color\n#1,#FFAA00\nHill:512,\n#B,\nCharge!,").column("name").len(), 4);
}

#[test]
fn every_raised_and_lowered_character_can_be_printed() {
    let run = |word: &str, text: &str| {
        format!("<c t=\"inlineStr\"><is><r><rPr><vertAlign val=\"{word}script\"/></rPr><t>{text}</t></r></is></c>")
    };
    let table = format!(
        "name\n{}\n{}",
        run("super", "0123456789+-=()abcdefghijklmnoprstuvwxyz"),
        run("sub", "0123456789+-=()")
    );
    let files = Files::table(styled_xlsx(&[("Units", xlsx_sheet(&table))], "", ""));
    assert!(!files.column("name").concat().contains(|c: char| c.is_ascii()));
    assert!(files.load().warnings.is_empty());
}

#[test]
fn an_ods_style_inherits_its_line_from_a_named_one() {
    let content = r#"<document><style name="ce1" parent-style-name="Dead"/><spreadsheet><table>
        <table-row><table-cell><p>name</p></table-cell></table-row>
        <table-row><table-cell style-name="ce1"><p>A</p></table-cell></table-row>
        <table-row><table-cell><p>B</p></table-cell></table-row></table></spreadsheet></document>"#;
    let named = r#"<styles><style name="Dead" parent-style-name="Dead"><text-properties text-line-through-style="solid"/></style></styles>"#;
    let files = Files::table(zip(&[("content.xml", content.as_bytes()), ("styles.xml", named.as_bytes())]));
    assert_eq!(files.column("name"), ["B"]);
}

#[test]
fn a_number_too_wide_for_its_column_is_named() {
    says(Files::table("name,move\nA,####").load().warnings, &["too narrow", "(row 2, column B)"]);
}
