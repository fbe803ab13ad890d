use crate::base::Log;
use crate::check::CheckOptions;
use crate::parts::{Block, Contents, Text};
use crate::source::testing::{Files, says};

const MAP: &str = "[map]\ngrid = '. w m ~'\nlegend = { '.' = 'clear', w = 'woods', m = 'mountain', '~' = 'water' }\n";

fn contents(files: &Files) -> Contents {
    let (project, log) = (files.load(), Log::default());
    let contents = project.contents(&project.check(&CheckOptions::exact()).unwrap(), &log);
    log.finish().unwrap();
    contents
}

/// The head, the rows and the notes of the first table among the play aids, with a bar between cells.
fn table(files: &Files) -> Vec<String> {
    let aids = contents(files).aids;
    let table = aids.iter().find_map(|block| if let Block::Table(table) = block { Some(table) } else { None }).unwrap();
    let line = |texts: Vec<&Text>| texts.into_iter().map(Text::plain).collect::<Vec<_>>().join("|");
    let head = line(table.columns.iter().map(|column| &column.title).collect());
    let rows = table.rows.iter().map(|row| line(row.iter().map(|cell| &cell.text).collect()));
    [head].into_iter().chain(rows).chain(table.notes.iter().map(Text::plain)).collect()
}

#[test]
fn a_combat_table_is_printed_as_written_with_only_the_meanings_given() {
    let combat = |more: &str| table(&Files::free(&format!("[combat]\n{more}")));
    let own = "columns = ['1:1', '2:1']\nresults = ['AE DR', 'AR DE']";
    assert_eq!(combat(own), ["Die|1:1|2:1", "1|AE|DR", "2|AR|DE"]);
    assert_eq!(
        combat("columns = ['+2', -1]\nresults = ['1/2 *', ['D2 R', 3]]\nrolls = ['0–4', 5]\nkey = { '*' = 'Rout.' }"),
        ["Die|+2|-1", "0–4|1/2|*", "5|D2 R|3", "* Rout."]
    );
    let built_in = combat("columns = ['1:1']\nresults = ['DE', 'DE']");
    assert_eq!(built_in[3], "DE The defender is eliminated.");
    let short = Files::free("[combat]\ncolumns = ['1:1', '2:1']\nresults = ['AE', 'AR DE']");
    says(short.error(), &["scenario.toml:4", "has 1 results"]);
}

#[test]
fn costs_are_printed_as_written_and_none_is_made_up() {
    let costs = |more: &str| table(&Files::free(&format!("{MAP}{more}")))[2..].to_vec();
    assert_eq!(costs("[terrain.woods]\ncost = 2"), ["Clear|–|–", "Woods|2|–", "Mountain|–|–", "Water|No entry|–"]);
    let ways = "[[map.path]]\nkind = 'road'\nhexes = ['0101', '0201']\n\
                [[map.edge]]\nkind = 'river'\nbetween = ['0101', '0201']\n\
                [[map.edge]]\nkind = 'wall'\nbetween = ['0201', '0301']\n";
    let given = "[terrain]\nclear.cost = 0.5\nmountain.cost = 'All'\nwater.cost = 3\n[path.road]\ncost = '1/3'\n\
                 [edge.river]\ncost = '+1'";
    let rows = costs(&format!("{ways}{given}"));
    for row in ["Clear|0.5|–", "Mountain|All|–", "Water|3|–", "Road|1/3 along it|–", "River|+1|–", "Wall|–|–"]
    {
        assert!(rows.contains(&row.to_owned()), "{row} in {rows:?}");
    }
}

#[test]
fn the_authors_play_aid_is_printed_from_either_folder() {
    let aid = "Table: Mine\n\n| Die | 1:1 |\n|---|---|\n| 1 | AE |";
    for folder in ["none", "margin"] {
        let files = Files::free("turns.count = 3").with(&format!("templates/systems/{folder}/aids.md"), aid);
        assert_eq!(table(&files), ["Die|1:1", "1|AE"]);
        assert!(files.load().warnings().is_empty());
    }
    assert!(contents(&Files::free("").with("templates/systems/none/rules.md", "# Mine")).book.is_some());
}

#[test]
fn dice_are_chosen_by_a_key_and_number_the_rows() {
    assert_eq!(contents(&Files::free("dice = ['d10', '2d6', 'D6']")).dice, [(6, 2), (10, 1)]);
    let files = Files::free(&format!("dice = '2d6'\n[combat]\ncolumns = ['1:1']\nresults = {:?}", ["X"; 11]));
    let rows = table(&files);
    assert_eq!((&*rows[1], &*rows[11], contents(&files).dice), ("2|X", "12|X", vec![(6, 2)]));
    for wrong in ["six", "d1", "0d6", "d101"] {
        says(Files::free(&format!("dice = '{wrong}'")).error(), &["is not a die", "2d6"]);
    }
}

#[test]
fn the_set_up_chart_shows_the_factors_on_the_counter() {
    for (columns, shown) in [
        ("attack = 9\ndefence = 6\nmove = 8", "9-6-8"),
        ("factors = '9-6-8'", "9-6-8"),
        ("factors = '9-6-8'\nback_factors = '4-3-8'", "9-6-8 (4-3-8)"),
    ] {
        let files = Files::free(&format!("{MAP}[[unit]]\nside = 'a'\nname = '1 Pz'\nhex = '0101'\n{columns}"));
        assert_eq!(table(&files)[..2], ["Hex|Unit|Factors".to_owned(), format!("0101|1 Pz|{shown}")]);
    }
}
