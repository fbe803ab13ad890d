//! The editions of a built-in scenario.
//!
//! `scenarios/NAME` is the newest. `scenarios/NAME@N` holds only the files in which edition N differs from the next.
//! They are kept whole, because a recorded game's fingerprint is taken from their text.

use std::sync::LazyLock;

use super::built_in;

/// The folder that holds every built-in scenario.
pub(super) const SCENARIOS: &str = "scenarios";
/// What stands between a scenario's name and the number of its edition.
const MARK: char = '@';

/// The folder of each edition of each game.
static FOLDERS: LazyLock<Vec<String>> = LazyLock::new(|| built_in::list(SCENARIOS));

/// `name` without its edition, and that edition as it was written.
pub(super) fn split(name: &str) -> (&str, Option<&str>) {
    name.rsplit_once(MARK).map_or((name, None), |(game, edition)| (game, Some(edition)))
}

/// What commands call edition `number` of `game`.
pub(super) fn named(game: &str, number: usize) -> String {
    format!("{game}{MARK}{number}")
}

/// The built-in scenarios, sorted, each by its plain name.
pub(super) fn games() -> Vec<String> {
    let mut names = FOLDERS.clone();
    names.retain(|name| !name.starts_with('.') && !name.contains(MARK));
    names.sort();
    names
}

/// The name of each edition of `game`, from the first; none if it is not built in.
pub(super) fn all(game: &str) -> Vec<String> {
    let count = FOLDERS.iter().filter(|folder| split(folder).0 == game).count();
    (1..=count).map(|number| named(game, number)).collect()
}

/// Whether `name` is a built-in scenario, or an edition of one.
pub(super) fn exists(name: &str) -> bool {
    match split(name) {
        (game, None) => games().iter().any(|known| known == game),
        (game, Some(_)) => all(game).iter().any(|known| known == name),
    }
}

/// The built-in folders in which a file of `folder` is looked for: itself, and then each later edition.
pub(super) fn folders(folder: &str) -> Vec<String> {
    let name = folder.strip_prefix(SCENARIOS).unwrap_or("").trim_start_matches('/');
    let (game, Some(_)) = split(name) else { return vec![folder.to_owned()] };
    let later = all(game).into_iter().skip_while(|edition| edition != name);
    later.chain([game.to_owned()]).map(|name| format!("{SCENARIOS}/{name}")).collect()
}
