//! Changes the text of a `scenario.toml`, such as its victory table or its plans, and leaves the rest as it is.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike};

use crate::check::Proposal;

/// The value of `grades`.
pub fn inline_grades(proposal: &Proposal) -> InlineTable {
    proposal.grades.iter().map(|(name, distance)| (Key::new(name), i64::from(*distance))).collect()
}

/// `text` after `change`, with its byte-order mark and its kind of line end.
pub fn edited(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<(), String>) -> Result<String, String> {
    let mut document = parse(&plain(text))?;
    change(&mut document)?;
    Ok(in_manner_of(text, &document.to_string()))
}

/// `text` with no byte-order mark, and with plain line ends.
pub fn plain(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n")
}

/// `plain` text with the byte-order mark and the kind of line end that `model` has.
pub fn in_manner_of(model: &str, plain: &str) -> String {
    let mark = if model.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    format!("{mark}{}", plain.replace('\n', if model.contains("\r\n") { "\r\n" } else { "\n" }))
}

pub fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())
}

/// The `[[scenario]]` with this id, which is added if the file only inherits it; with no id, the top of the file.
fn table_of<'d>(document: &'d mut DocumentMut, id: Option<&str>) -> Result<&'d mut Table, String> {
    let Some(id) = id else { return Ok(document) };
    let list = document.entry("scenario").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
    let list = list.as_array_of_tables_mut().ok_or("its scenarios are not written as `[[scenario]]` tables")?;
    let is_it = |table: &Table| table.get("id").and_then(Item::as_str) == Some(id);
    if !list.iter().any(is_it) {
        list.push(Table::from_iter([("id", id)]));
    }
    list.iter_mut().find(|table| is_it(table)).ok_or_else(|| format!("it has no scenario `{id}`"))
}

/// `text` with these `[[plan]]` tables after its own, or after those of one `scenario`, and every comment still there.
pub fn with_plans(text: &str, scenario: Option<&str>, tables: &str) -> Result<String, String> {
    edited(text, |document| {
        let added = parse(tables)?.remove("plan").and_then(|plans| plans.into_array_of_tables().ok());
        let (added, table) = (added.unwrap_or_default(), table_of(document, scenario)?);
        if let Some(inline) = table.get_mut("plan").and_then(Item::as_array_mut) {
            added.into_array().into_iter().for_each(|plan| inline.push_formatted(plan.decorated(" ", "")));
        } else if scenario.is_some() {
            let plans = table.entry("plan").or_insert(Item::ArrayOfTables(ArrayOfTables::new()));
            let plans = plans.as_array_of_tables_mut().ok_or("`plan` is not a list")?;
            // A fresh table has no place in the file, and so is written after the one before it.
            plans.extend(added.into_iter().map(|plan| plan.into_iter().collect::<Table>()));
        } else {
            *document = parse(&format!("{}\n{tables}", document.to_string().trim_end()))?;
        }
        Ok(())
    })
}

/// `text` with the proposal in its `[victory]` table, or in that of one `scenario`, and every comment still there.
pub fn rewrite(text: &str, scenario: Option<&str>, proposal: &Proposal) -> Result<String, String> {
    edited(text, |document| put_proposal(table_of(document, scenario)?, proposal))
}

fn put_proposal(owner: &mut Table, proposal: &Proposal) -> Result<(), String> {
    let item = owner.entry("victory").or_insert(Item::Table(Table::new()));
    if let Some(table) = item.as_table_mut() {
        table.set_implicit(table.is_dotted());
    }
    let victory = item.as_table_like_mut().ok_or("`victory` is not a table")?;
    let orphans = victory.remove("band").map(|bands| comments(&bands)).unwrap_or_default();
    put(victory, "line", i64::from(proposal.line));
    if let Some(mut key) = victory.key_mut("line").filter(|_| !orphans.is_empty()) {
        key.leaf_decor_mut().set_prefix(orphans);
    }
    match victory.get_mut("grades").and_then(Item::as_table_like_mut) {
        Some(grades) => proposal.grades.iter().for_each(|(name, distance)| put(grades, name, i64::from(*distance))),
        None => drop(victory.insert("grades", toml_edit::value(inline_grades(proposal)))),
    }
    Ok(())
}

/// Sets a value, leaving the spaces and the comment round the old one.
pub fn put(table: &mut dyn TableLike, key: &str, value: impl Into<toml_edit::Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

/// Every comment in and above the bands, each on a line of its own.
fn comments(bands: &Item) -> String {
    let mut alone = DocumentMut::new();
    alone.insert("band", bands.clone());
    let comment = |line: &str| {
        // A `#` starts a comment unless an odd number of quotes stands before it.
        let outside = |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
        line.match_indices('#').find(outside).map(|(at, _)| format!("{}\n", &line[at..]))
    };
    alone.to_string().lines().filter_map(comment).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proposal() -> Proposal {
        Proposal { line: -4, grades: vec![("minor".to_owned(), 2), ("major win".to_owned(), 9)] }
    }

    #[test]
    fn only_the_numbers_change() {
        let text = |line, minor, major| {
            format!(
                "# top\r\n[victory] # head\r\nline = {line}   # why\r\ngrades = {{ minor = {minor}, \"major win\" = {major} }} # far\r\n"
            )
        };
        assert_eq!(rewrite(&text(5, 3, 30), None, &proposal()).unwrap(), text(-4, 2, 9));
    }

    #[test]
    fn plans_are_added_after_tables_and_into_a_list_on_one_line() {
        let added = "\n[[plan]]\nid = \"new\"\n";
        let tables = "\u{feff}[[plan]] # mine\r\nid = 'old'\r\n[turns]\r\ncount = 3\r\n# the end";
        assert_eq!(with_plans(tables, None, added).unwrap(), format!("{tables}\r\n{}", added.replace('\n', "\r\n")));
        let list = with_plans("plan = [{ id = 'old' }] # mine\n", None, added).unwrap();
        assert_eq!(list, "plan = [{ id = 'old' }, { id = \"new\" }] # mine\n");
    }

    #[test]
    fn plans_and_proposals_go_into_their_own_scenario() {
        let text = "[turns]\ncount = 3\n\n[[scenario]]\nid = 'a'\n\n[[scenario]] # next\nid = 'b'\n";
        let text = with_plans(text, Some("a"), "\n[[plan]]\nid = 'new'\ngoal = [{ share = 5 }]\n").unwrap();
        let text = rewrite(&rewrite(&text, Some("a"), &proposal()).unwrap(), Some("c"), &proposal()).unwrap();
        let read: serde_json::Value = toml::from_str(&text).unwrap();
        let [a, b, c] = &read["scenario"].as_array().unwrap()[..] else { panic!("{text}") };
        assert_eq!((&a["plan"][0]["goal"][0]["share"], &a["victory"]["line"]), (&5.into(), &(-4).into()), "{text}");
        assert_eq!((b, &c["victory"]), (&serde_json::json!({ "id": "b" }), &a["victory"]), "{text}");
        assert!(text.contains("# next") && read.get("victory").is_none(), "{text}");
    }

    #[test]
    fn bands_give_way_to_a_line_and_leave_their_comments() {
        let text = "[victory]\nside = \"red\"\n\n# from the box\n[[victory.band]]\nname = \"no. #1\" # odd\nfrom = 8\n";
        let expected =
            "[victory]\nside = \"red\"\n# from the box\n# odd\nline = -4\ngrades = { minor = 2, \"major win\" = 9 }\n";
        assert_eq!(rewrite(text, None, &proposal()).unwrap(), expected);
    }
}
