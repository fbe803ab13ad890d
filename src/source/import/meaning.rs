//! What other tools' words for ground most likely mean.

/// Kinds by their ids, each with words that suggest it. Where a name has two, the earlier kind wins.
pub type Meanings = [(&'static str, &'static str)];

pub const TERRAINS: &Meanings = &[
    ("castle", "castle keep citadel"),
    ("fort", "fort fortress tower redoubt"),
    ("town", "town city village thorp hamlet house urban settlement"),
    ("mountain", "mountain moutain peak volcano"),
    ("marsh", "marsh swamp bog fen wetland moor"),
    ("hill", "hill ridge rough highland"),
    ("woods", "wood woodland forest tree jungle fir pine taiga"),
    ("paddy", "paddy rice"),
    ("field", "field farm farmland crop"),
    ("shallows", "shallow ford"),
    ("water", "water sea ocean lake pond coast blue"),
    ("clear", "clear plain grass grassland open empty meadow steppe desert sand tundra soil dust"),
];

pub const SITES: &Meanings = &[
    ("shrine", "shrine"),
    ("temple", "temple church"),
    ("battery", "battery"),
    ("tents", "camp tent"),
    ("mound", "mound barrow"),
];

pub const PATHS: &Meanings =
    &[("road", "road highway"), ("track", "track trail path"), ("embankment", "embankment causeway dyke dike")];

pub const EDGES: &Meanings = &[
    ("river", "river"),
    ("stream", "stream creek brook"),
    ("canal", "canal"),
    ("wall", "wall"),
    ("palisade", "palisade fence"),
];

/// The kind that `name` suggests, as in `dark-forest`, `DeepWater` or `hills_02`.
pub fn meaning(name: &str, meanings: &Meanings) -> Option<&'static str> {
    let mut spaced = String::new();
    for (c, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        spaced.extend((c.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
    }
    let words: Vec<&str> = spaced.split(|c: char| !c.is_alphabetic()).collect();
    // `blue-green` is a colour of land.
    let is_said = |clue: &str| {
        words.iter().any(|word| *word == clue || word.strip_suffix('s') == Some(clue))
            && !(clue == "blue" && words.contains(&"green"))
    };
    meanings.iter().find(|(_, clues)| clues.split(' ').any(is_said)).map(|(kind, _)| *kind)
}
