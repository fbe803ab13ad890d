//! Changes the text of a `scenario.toml`, such as its victory table or its plans, and leaves the rest as it is.

use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike};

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

/// `text` with these `[[plan]]` tables after its own, and every comment still there.
pub fn with_plans(text: &str, tables: &str) -> Result<String, String> {
    edited(text, |document| {
        if let Some(inline) = document.get_mut("plan").and_then(Item::as_array_mut) {
            let added = parse(tables)?.remove("plan").and_then(|plans| plans.into_array_of_tables().ok());
            added
                .unwrap_or_default()
                .into_array()
                .into_iter()
                .for_each(|plan| inline.push_formatted(plan.decorated(" ", "")));
        } else {
            *document = parse(&format!("{}\n{tables}", document.to_string().trim_end()))?;
        }
        Ok(())
    })
}

/// `text` with the proposal in its `[victory]` table, and every comment still there.
pub fn rewrite(text: &str, proposal: &Proposal) -> Result<String, String> {
    edited(text, |document| put_proposal(document, proposal))
}

fn put_proposal(document: &mut DocumentMut, proposal: &Proposal) -> Result<(), String> {
    let item = document.entry("victory").or_insert(Item::Table(Table::new()));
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
        assert_eq!(rewrite(&text(5, 3, 30), &proposal()).unwrap(), text(-4, 2, 9));
    }

    #[test]
    fn plans_are_added_after_tables_and_into_a_list_on_one_line() {
        let added = "\n[[plan]]\nid = \"new\"\n";
        let tables = "\u{feff}[[plan]] # mine\r\nid = 'old'\r\n[turns]\r\ncount = 3\r\n# the end";
        assert_eq!(with_plans(tables, added).unwrap(), format!("{tables}\r\n{}", added.replace('\n', "\r\n")));
        let list = with_plans("plan = [{ id = 'old' }] # mine\n", added).unwrap();
        assert_eq!(list, "plan = [{ id = 'old' }, { id = \"new\" }] # mine\n");
    }

    #[test]
    fn bands_give_way_to_a_line_and_leave_their_comments() {
        let text = "[victory]\nside = \"red\"\n\n# from the box\n[[victory.band]]\nname = \"no. #1\" # odd\nfrom = 8\n";
        let expected =
            "[victory]\nside = \"red\"\n# from the box\n# odd\nline = -4\ngrades = { minor = 2, \"major win\" = 9 }\n";
        assert_eq!(rewrite(text, &proposal()).unwrap(), expected);
    }
}
