//! The kinds of table, and the headings that mean something in each.

/// The columns of a unit table that mean something to every system.
pub const UNIT_COLUMNS: [&str; 17] = [
    "id",
    "side",
    "name",
    "type",
    "strength",
    "reduced",
    "move",
    "range",
    "hex",
    "arrives",
    "group",
    "contingent",
    "size",
    "count",
    "commander",
    "badge",
    "factors",
];

/// What the rows of a table are, and so what its headings mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableKind<'a> {
    /// The columns that the reader takes. The header is the row that has most of them.
    pub known: &'a [&'a str],
    /// Further columns that the built-in layouts print.
    pub printed: &'a [&'a str],
    /// The column that names a row.
    pub naming: &'a str,
    /// Our columns, each with what authors often call it.
    pub synonyms: &'a [(&'a str, &'a [&'a str])],
    /// Whether those are guessed at even in a table that has its `naming` column.
    pub is_always_guessed: bool,
    /// The columns of which any one, by itself, gives a piece something to show. Where there are none, a row with one
    /// cell is never taken for a heading unless it is merged.
    pub standalone: &'a [&'a str],
}

impl TableKind<'_> {
    /// A row for each counter.
    pub const UNITS: TableKind<'static> = TableKind {
        known: &UNIT_COLUMNS,
        printed: &[
            "symbol", "attack", "defence", "defense", "defend", "setup", "stripe", "crest", "echelon", "steps",
            "color", "shape", "layout", "value", "remove",
        ],
        naming: "name",
        synonyms: &[
            ("name", &["unit", "unit_name", "designation", "title", "label", "formation", "counter", "unit_id"]),
            ("side", &["army", "faction", "nation", "nationality", "country", "force", "player", "allegiance"]),
            ("type", &["unit_type", "kind", "class", "arm", "branch", "troop_type"]),
            ("attack", &["att", "atk", "af", "attack_factor", "attack_strength", "attack_value", "offense", "offence"]),
            (
                "defence",
                &[
                    "def",
                    "defense",
                    "defend",
                    "df",
                    "defence_factor",
                    "defense_factor",
                    "defence_strength",
                    "defense_strength",
                    "defence_value",
                    "defense_value",
                ],
            ),
            ("factors", &["values", "ratings"]),
            (
                "strength",
                &[
                    "cs",
                    "sp",
                    "str",
                    "cf",
                    "cv",
                    "combat",
                    "combat_strength",
                    "combat_factor",
                    "combat_value",
                    "strength_points",
                    "full_strength",
                    "value",
                ],
            ),
            ("reduced", &["back", "flipped"]),
            (
                "move",
                &[
                    "movement",
                    "mp",
                    "ma",
                    "mf",
                    "mv",
                    "mov",
                    "movement_allowance",
                    "movement_factor",
                    "movement_points",
                    "speed",
                ],
            ),
            ("range", &["rng", "range_factor"]),
            ("count", &["qty", "quantity", "copies", "how_many"]),
            ("commander", &["leader", "officer"]),
        ],
        is_always_guessed: false,
        standalone: &["type", "symbol", "crest", "strength", "factors", "attack", "value", "badge", "color"],
    };

    /// A row for each card.
    pub const CARDS: TableKind<'static> = TableKind {
        known: &[
            "title", "name", "count", "layout", "color", "kind", "cost", "symbol", "picture", "sections", "stats",
            "ticks", "text", "flavour", "footer",
        ],
        printed: &["flavor", "ticks_label"],
        naming: "title",
        synonyms: &[
            ("title", &["name", "card_name", "card_title", "card", "event", "heading"]),
            ("text", &["description", "effect", "effects", "card_text", "rules", "rules_text", "rule", "body"]),
            ("kind", &["type", "card_type", "category"]),
            ("flavour", &["flavor", "flavour_text", "flavor_text", "quote"]),
            ("count", &["qty", "quantity", "copies"]),
        ],
        is_always_guessed: true,
        standalone: &[],
    };

    /// Whether the reader or a built-in layout takes `column`, on the front or the back.
    pub fn takes(&self, column: &str) -> bool {
        let bare = column.strip_prefix("back_").unwrap_or(column);
        self.known.contains(&bare) || self.printed.contains(&bare)
    }

    /// The headings that may be guessed at, in a table that is `given` these columns.
    pub(super) fn guessable<'s>(&'s self, given: &'s [String]) -> impl Iterator<Item = &'s str> {
        let lacks = move |ours: &str| given.iter().all(|column| column != ours);
        let is_guessed = self.is_always_guessed || lacks(self.naming);
        self.synonyms.iter().filter(move |(ours, _)| is_guessed && lacks(ours)).flat_map(|(_, theirs)| *theirs).copied()
    }

    /// `ours`, and then what authors call it.
    pub(super) fn headings_for<'s>(&'s self, ours: &'s str) -> impl Iterator<Item = &'s str> {
        let theirs = self.synonyms.iter().filter(move |(name, _)| *name == ours).flat_map(|(_, theirs)| *theirs);
        [ours].into_iter().chain(theirs.copied())
    }
}
