use super::Sheet;
use super::options::SheetOptions;
use crate::base::{Log, Rng, limits};
use crate::source::testing::{Files, at_and_past, damage, holds_up_to, ods, rounds, says, xlsx, xlsx_sheet, zip};

fn clean() -> String {
    Files::starter().text("units.csv")
}

fn units(table: impl AsRef<[u8]>) -> Vec<String> {
    Files::starter().with("units.csv", table).units()
}

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    let csv = clean();
    let (header, body) = csv.split_once('\n').unwrap();
    let each_line = |change: &dyn Fn(&str) -> String| csv.lines().map(|line| change(line) + "\n").collect::<String>();
    let forms = [
        csv.replace(',', ";"),
        csv.replace(',', "\t"),
        csv.replace(',', "|"),
        format!("sep=;\n{}", csv.replace(',', ";")),
        format!("Order of battle, 1868\n\nName,The club\nSaved,today\n{csv}"),
        format!("Who,,,,Factors,,,,Where,,,,\n{csv}"),
        format!("{}\n,,,,\n  \n{body}\n,,,,,,,,,,,,\n", header.to_uppercase().replace(',', " , ")),
        format!("```csv\n{csv}```"),
        format!("{csv}{header}\nTotal,,,,37,19,,,,,,,\n"),
        each_line(&|line| format!(",{},", line.replacen(',', ",,", 1))),
        each_line(&|line| format!("\"{}\"", line.replace(',', "\", \""))),
        each_line(&|line| line.split(',').rev().collect::<Vec<_>>().join(",")),
        each_line(&|line| line.trim_end_matches(',').to_owned()),
        csv.replace(",0", ",").replace("infantry,4,2,4,,", "infantry,4.0,2.00E+00,４,-,"),
        csv.replace(",0404,", ",=\"0404\","),
    ];
    let expected = units(&csv);
    for form in forms {
        assert_eq!(units(&form), expected, "{form}");
    }
    assert_eq!(units(xlsx(&[("Units", xlsx_sheet(&format!("Title\n\n{csv}")))])), expected);
    assert_eq!(units(ods(&format!("Title\n\n{csv}"), "")), expected);
}

#[test]
fn a_side_or_type_may_be_given_by_its_name_in_any_case() {
    let scenario =
        Files::starter().edit("b1,blue,Garnet,infantry", "b1,BLUE ARMY,Garnet,Horse Archers").load().scenario;
    let unit = &scenario.roster.units[6];
    assert_eq!((unit.side.unwrap().0, unit.troop.as_deref()), (1, Some("horse-archers")));
}

#[test]
fn fields_are_split_as_the_csv_crate_writes_them() {
    for seed in rounds(300) {
        let mut rng = Rng::new(seed, &[]);
        let separator = [b',', b';', b'\t'][seed as usize % 3];
        let mut word = || {
            format!(
                "a{}z",
                (0..rng.below(6))
                    .map(|_| [',', ';', '"', '\n', ' ', 'é', '='][rng.below(7) as usize])
                    .collect::<String>()
            )
        };
        let rows: Vec<[String; 2]> = (0..4).map(|_| [word(), word()]).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["name", "note"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let log = Log::default();
        let sheet = parse(
            "t.csv",
            &writer.into_inner().unwrap(),
            &SheetOptions { expected: vec!["name".into()], ..SheetOptions::default() },
            &log,
        );
        let read: Vec<[String; 2]> = sheet
            .unwrap()
            .rows
            .iter()
            .map(|row| ["name", "note"].map(|column| row.cells[column].text.clone()))
            .collect();
        assert_eq!(read, rows, "seed {seed}: {:?}", log.finish());
    }
}

#[test]
fn quotes_and_commas_in_names_are_kept() {
    assert_eq!(
        Files::table("name\nSmith, John\n\"Iron\" Brigade\n6\" guns").column("name"),
        ["Smith, John", "\"Iron\" Brigade", "6\" guns"]
    );
    assert_eq!(Files::table("name,type\nNey,Commander").column("name"), ["Ney"]);
}

#[test]
fn what_would_be_misread_is_refused_at_its_cell() {
    for (table, parts) in [
        ("name,Strength,strength \nA,1,2", &["two columns are headed", "(row 1, column C)", "column B"][..]),
        ("name,move\nA,4\nSmith, John,4\nB,3", &["this row has 3 cells, but the header has 2", "(row 3,"]),
        ("name,move,note\nA,4,\nSmith, John,4,\nB,3,", &["this row has 4 cells"]),
        ("name,move\n\"Ashby,4\nBrandt,4", &["never closed", "(row 2, column A)"]),
        ("name,move\n\"Ashby,4\n\"Brandt\",4", &["never closed", "(row 2, column A)"]),
        ("name,move\nA,#REF!", &["formula failed", "(row 2, column B)"]),
        ("name,count\nA,two", &["`count` cannot be `two`"]),
        ("", &["this table is empty"]),
    ] {
        says(Files::table(table).error(), parts);
    }
    for date in ["04/06/2005", "4/6/2005", "2005-04-06", "04.06.05", "6-Apr", "Apr-06", "06-Apr-05", "4月6日", "38448"]
    {
        says(
            Files::table(format!("name,factors\nA,3-3-4\nB,{date}")).error(),
            &["holds the date", date, "(row 3, column B)"],
        );
    }
    says(Files::table("name,values\nA,4/6/2005").load().warnings, &["holds the date"]);
    says(Files::table("name,move\n").load().warnings, &["a header, but no rows"]);
    says(Files::starter().edit("Fenwick,infantry,2", "Fenwick,infantry,#N/A").error(), &["formula failed"]);
    says(Files::table("name,strenght\nA,4").load().warnings, &["`strenght` is not read as `strength`", "column B"]);
    says(Files::table("name,,move\nA,x,4").load().warnings, &["no heading", "column B"]);
}

#[test]
fn factors_stay_text_and_count_repeats_a_row() {
    let files = Files::table(
        "name,Strength,Back Factors,count,date\nA,4-6-5,2-3-5,2,4/6/2005\nB,+2,10-4-12,,\nC,1.000,1/2,1,\nD,3,,0,",
    );
    assert_eq!(files.column("strength"), ["4-6-5", "4-6-5", "+2", "1.000"]);
    assert_eq!(files.column("back_factors"), ["2-3-5", "2-3-5", "10-4-12", "1/2"]);
    let project = files.load();
    assert_eq!(
        project.warnings.iter().map(|it| it.message()).collect::<Vec<_>>(),
        ["the column `date` is printed nowhere"]
    );
    assert!(project.scenario.roster.units.iter().all(|unit| unit.strength.is_none()));
    assert_eq!(
        project.scenario.roster.units.iter().map(|unit| unit.id.as_str()).collect::<Vec<_>>(),
        ["a", "a-2", "b", "c"]
    );
}

#[test]
fn columns_are_mapped_and_worked_out() {
    let mapped = |columns: &str| {
        Files::free(&format!("[units]\nfile = 'u.csv'\ncolumns = {{ {columns} }}"))
            .with("u.csv", "Liste\nEinheit;Att;Def Value\nJäger;4;6")
    };
    let files = mapped("name = 'Einheit', factors = '{{ att }}-{{ def_value }}'");
    assert_eq!([files.column("name"), files.column("factors")], [["Jäger"], ["4-6"]]);
    says(mapped("name = 'Einhiet'").error(), &["no column `Einhiet`", "did you mean `einheit`?"]);
}

#[test]
fn a_mapped_column_takes_its_back_from_the_backs_of_its_sources() {
    let mapped = |columns: &str| {
        Files::free(&format!("[units]\nfile = 'u.csv'\ncolumns = {{ {columns} }}"))
            .with("u.csv", "name,a,d,back_a,other\nA,4,6,2,9\nB,3,5,,8")
    };
    assert_eq!(mapped("strength = 'a'").column("back_strength"), ["2", ""]);
    assert_eq!(mapped("factors = '{{ a }}-{{ d }}'").column("back_factors"), ["2-6", ""]);
    assert_eq!(mapped("back_strength = 'other', strength = 'a'").column("back_strength"), ["9", "8"]);
}

#[test]
fn a_workbook_gives_what_its_cells_show() {
    let merged = xlsx_sheet(
        r#"side,name,morale
Red,A,<c s="2"><v>0.35</v></c>
,B,0.30000000000000004"#,
    ) + r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    let files = Files::table(xlsx(&[("Read me", xlsx_sheet("Our club")), ("Army", merged)]));
    assert_eq!([files.column("side"), files.column("morale")], [["Red", "Red"], ["35%", "0.3"]]);
    says(files.load().warnings, &["`Army` is read"]);
    let chosen = |sheet: &str| {
        files.clone().with(
            "scenario.toml",
            format!("system = 'none'\nunits = {{ file = 'units.csv', sheet = '{sheet}', ignore = ['Morale'] }}"),
        )
    };
    assert!(chosen("Army").load().warnings.is_empty());
    says(chosen("Armee").error(), &["unknown sheet `Armee`", "`Army`"]);
    let spanned = r#"<t:table-cell t:number-rows-spanned="2"><x:p>Red</x:p><o:annotation><x:p>note</x:p></o:annotation></t:table-cell>"#;
    assert_eq!(
        Files::table(ods(&format!("side,name\n{spanned},A\n<t:covered-table-cell/>,B"), "")).column("side"),
        ["Red", "Red"]
    );
}

#[test]
fn a_workbooks_dates_and_failed_formulas_are_caught() {
    let with = |cell: &str| Files::table(xlsx(&[("Units", xlsx_sheet(&format!("name,strength\nA,{cell}")))]));
    says(with(r#"<c s="1"><v>38448</v></c>"#).error(), &["holds the date `2005-04-06`", "(row 2, column B)"]);
    says(with(r#"<c t="e"><v>#DIV/0!</v></c>"#).error(), &["formula failed"]);
    says(with("<c><f>1+1</f><v/></c>").error(), &["never been worked out"]);
    assert_eq!(with("<c><f>1+1</f><v>2</v></c>").column("strength"), ["2"]);
    assert_eq!(with(r#"<c t="str"><f>""</f><v></v></c>"#).column("strength"), [""]);
    let date = r#"<t:table-cell o:value-type="date"><x:p>6 April</x:p></t:table-cell>"#;
    says(Files::table(ods(&format!("name,strength\nA,{date}"), "")).error(), &["holds the date"]);
    says(Files::table(b"\xd0\xcf\x11\xe0\xa1\xb1").error(), &["old XLS format"]);
    says(Files::table(zip(&[("word/document.xml", b"")])).error(), &["not a workbook"]);
}

#[test]
fn a_small_workbook_cannot_grow_past_the_limits() {
    let repeated = r#"<t:table-row t:number-rows-repeated="999999999"><t:table-cell t:number-columns-repeated="99"><x:p>x</x:p></t:table-cell></t:table-row>"#;
    says(Files::table(ods("name", repeated)).error(), &["too many rows"]);
    let far = xlsx_sheet("name\n<c r=\"XFD1048576\"><v>1</v></c>");
    says(Files::table(xlsx(&[("Units", far)])).error(), &["too many rows"]);
    let unpacking_to =
        |bytes: usize| Files::table(zip(&[("a", &vec![0; bytes / 2]), ("b", &vec![0; bytes - bytes / 2])])).error();
    let [at, past] = at_and_past(limits::UNPACKED_BYTES, unpacking_to);
    says(at, &["not a workbook"]);
    says(past, &["unpacks to too much", "units.csv"]);
    let last_of = |count: usize| {
        let names: Vec<String> = (1..=count).map(|number| number.to_string()).collect();
        let sheets = names
            .iter()
            .map(|name| (name.as_str(), xlsx_sheet(if *name == names[count - 1] { "name\nA" } else { "x" })));
        Files::table(xlsx(&sheets.collect::<Vec<_>>()))
    };
    says(holds_up_to(limits::WORKBOOK_SHEETS, last_of), &["too many sheets", "sheet = "]);
    let never = r#"<t:table-row t:number-rows-repeated="999999999999"><t:table-cell t:number-columns-repeated="0"><x:p>x</x:p></t:table-cell></t:table-row>"#;
    says(Files::table(ods("name", never)).error(), &["too many rows"]);
    let within = ["<t:table-row><t:table-cell><x:p>", "</x:p></t:table-cell></t:table-row>"].map(|tags| tags.repeat(9));
    assert_eq!(Files::table(ods("name", &within.join("A"))).column("name"), ["A"]);
}

#[test]
fn damaged_tables_never_panic() {
    let (csv, mut read) = (clean(), 0);
    for seed in rounds(300) {
        let mut rng = Rng::new(seed, &[]);
        let mut damaged = |text: &str| String::from_utf8_lossy(&damage(text.as_bytes(), &mut rng)).into_owned();
        let bytes = match seed % 4 {
            0 => xlsx(&[("Units", damaged(&xlsx_sheet(&csv)))]),
            1 => ods(&damaged(&csv), ""),
            2 => damage(&ods(&csv, ""), &mut rng),
            _ => damage(csv.as_bytes(), &mut rng),
        };
        let log = Log::default();
        let sheet = parse("t", &bytes, &SheetOptions::default(), &log);
        assert!(sheet.is_some() || log.failed(), "seed {seed}");
        read += usize::from(sheet.is_some());
    }
    assert!(read > 50);
}

fn parse(name: &str, bytes: &[u8], options: &SheetOptions<'_>, log: &Log) -> Option<Sheet> {
    super::header::table(&super::read::cells(name, bytes, options, log)?, options, log)
}
