//! Which columns of a unit are joined into the factors across its foot.

/// Those columns, in order; none if its strength and movement stand in their corners. `given` is a column's text.
pub fn factor_columns<'t>(given: &dyn Fn(&str) -> Option<&'t str>) -> Vec<&'static str> {
    let first = |names: &[&'static str]| names.iter().copied().find(|name| given(name).is_some());
    let [strength, attack, defence, movement] =
        [&["strength"][..], &["attack"], &["defence", "defense", "defend"], &["move"]].map(first);
    let count = |text: &str, marks: &[char]| text.split(marks).filter(|part| !part.trim().is_empty()).count();
    // What is too long for the corner that holds a strength.
    let long = |text: &str| text.chars().count() > if text.bytes().all(|byte| byte.is_ascii_digit()) { 4 } else { 3 };
    let parts = match given("strength") {
        _ if given("factors").is_some() => [Some("factors"), None, None],
        _ if attack.and(defence).is_some() => [attack, defence, movement],
        Some(text) if count(text, &['-', '–', '/']) > 2 => [strength, None, None],
        Some(text) if defence.is_some() => [strength, defence.filter(|_| count(text, &['-', '–']) < 2), movement],
        Some(text) if long(text) => [strength, None, movement],
        None if attack.or(defence).is_some() => [attack, defence, movement],
        _ => [None; 3],
    };
    parts.into_iter().flatten().collect()
}
