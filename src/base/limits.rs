//! The most that any input may hold. Each is far above a real game.

/// Columns, and rows, of a map.
pub const MAP_SIDE: usize = 250;
/// Counters in a kit.
pub const COUNTERS: usize = 20_000;
/// Turns in a game.
pub const TURNS: u32 = 1_000;
/// Any strength, points value or threshold, so that sums of them fit 32 bits.
pub const POINTS: i32 = 10_000;
/// Pixels along either side of a PNG that is written.
pub const PNG_SIDE: u32 = 65_535;
/// A movement allowance, a movement cost or a range.
pub const MOVEMENT: u32 = 60;
/// Columns of a combat table, and the columns that one feature may shift.
pub const COMBAT_COLUMNS: u32 = 16;
/// Rows of a combat table: the faces of its die.
pub const COMBAT_ROWS: usize = 20;
/// Plans that an author may write for one side, and goals in one plan.
pub const PLANS: usize = 64;
/// Hexes in the `via` or the `hold` of one goal of a plan.
pub const WAYPOINTS: usize = 32;
/// The strength of all units together.
pub const TOTAL_STRENGTH: u32 = 1_000_000;
/// Exit points for each point of strength.
pub const EXIT_POINTS: i32 = 100;
/// Sides in a scenario.
pub const SIDES: usize = 16;
/// `[[scenario]]`s of one game.
pub const SCENARIOS: usize = 24;
/// Objectives, exits, groups, claims, grades, contingents, or kinds of one thing, in a scenario.
pub const ITEMS: usize = 250;
/// Paths, edges, sites or labels on a map.
pub const MAP_FEATURES: usize = 10_000;
/// Hexes that all of a map's paths and edges pass, together.
pub const MAP_STEPS: usize = 250_000;
/// Bytes in any file.
pub const FILE_BYTES: usize = 64 << 20;
/// Bytes in a TOML, Markdown or other text file.
pub const TEXT_BYTES: usize = 8 << 20;
/// Steps that one template or expression may take.
pub const TEMPLATE_STEPS: u64 = 1_000_000;
/// Words and signs in one tag or expression, and `elif` tags in one template.
pub const TEMPLATE_WORDS: usize = 500;
/// Bytes that one template may write.
pub const TEMPLATE_BYTES: usize = 4 << 20;
/// Rows of a spreadsheet.
pub const SHEET_ROWS: usize = 25_000;
/// Columns of a spreadsheet.
pub const SHEET_COLUMNS: usize = 100;
/// Characters in a spreadsheet's cell.
pub const CELL_CHARS: usize = 2_000;
/// Actions in one simulated or recorded game. A simulated game that reaches it is cut off and reported.
pub const GAME_ACTIONS: u32 = 1_000_000;
/// Games behind a check's reported shares.
pub const GAMES: u32 = 100_000_000;
/// Dice, or tests, rolled in one step of a dice procedure.
pub const ROLLS: u32 = 200;
/// Dice added together in one test, and the faces of a die.
pub const DICE: u32 = 100;
/// Rounds of a procedure.
pub const ROUNDS: u32 = 100;
/// Rows of one table of odds.
pub const STUDY_ROWS: usize = 500;
/// Ways for the dice to fall, followed one step each, in all of a supplement's odds.
pub const ODDS_STEPS: u64 = 2_000_000;
/// Inches of a ruler.
pub const RULER_INCHES: u32 = 120;
/// Threads that a check may use.
pub const THREADS: usize = 512;
/// Pixels in an author's PNG or JPEG: a 22 × 34 in map at 360 dpi.
pub const PICTURE_PIXELS: u64 = 100_000_000;
/// Elements and runs of text in an author's SVG.
pub const SVG_NODES: u32 = 200_000;
/// Elements inside one another in an author's SVG.
pub const SVG_DEPTH: u32 = 64;
/// How many times its own size an author's SVG may reach past its page.
pub const SVG_REACH: u32 = 10_000;
/// Layouts that one layout extends, one through another.
pub const LAYOUT_DEPTH: usize = 8;
/// Tick boxes, stats or sections in one item of a card.
pub const CARD_BOXES: usize = 100;
/// Bytes in the manifest of an earlier build.
pub const MANIFEST_BYTES: u64 = 64 << 20;
/// Lists and asides inside one another, in Markdown.
pub const MARKDOWN_NESTING: usize = 6;
/// Fonts in one `fallback` list.
pub const FALLBACK_FONTS: usize = 16;
/// Cells of a spreadsheet: its rows times its columns, with a row counted as often as its `count`.
pub const SHEET_CELLS: usize = 500_000;
/// Bytes of text in a spreadsheet's cells, counted in the same way.
pub const SHEET_BYTES: usize = 8 << 20;
/// Visible sheets of a workbook in which the table is searched for.
pub const WORKBOOK_SHEETS: usize = 32;
/// Bytes that a workbook, a map's compressed layers or an SVG's entities may unpack to.
pub const UNPACKED_BYTES: usize = 64 << 20;
/// Steps in a chain of `extends`.
pub const EXTENDS: usize = 8;
/// Tables and lists within one another, in TOML or in a Tiled map.
pub const NESTING: usize = 32;
/// Diagnostics shown from one run.
pub const DIAGNOSTICS: usize = 200;
/// Spreadsheets that make up one unit table.
pub const SHEETS: usize = 16;
/// Tiles or types in one hex of an imported map.
pub const MAP_LAYERS: usize = 32;
/// Files and folders in a scenario that `new` copies.
pub const COPIED_FILES: usize = 2_000;
/// Bytes in those files, together.
pub const COPIED_BYTES: usize = 256 << 20;
/// Cards in a scenario's decks, together.
pub const CARDS: usize = 5_000;
/// Steps in a profile's chain of `extends`.
pub const PROFILE_BASES: usize = 8;
/// Sheets in `map-tiles.pdf`.
pub const MAP_TILES: usize = 2_000;
/// Characters in one printed text of a `scenario.toml`.
pub const PRINTED_CHARS: usize = 20_000;
/// Folders in which `watch` hears of changes.
pub const WATCHED_FOLDERS: usize = 2_000;
/// Conditions or wins in a game, and the tests of one.
pub const CONDITIONS: usize = 32;
/// Classes of mover.
pub const CLASSES: usize = 8;
/// Phases in one side's turn.
pub const PHASES: usize = 12;
/// Units that a hex may hold.
pub const STACK: u32 = 20;
/// Hexes of one retreat.
pub const RETREAT: u32 = 8;
/// What a strength or a movement allowance may be multiplied by.
pub const MULTIPLIER: u32 = 6;
/// Lines of `credits`.
pub const CREDITS: usize = 8;
/// Tinted zones on a map.
pub const ZONES: usize = 16;
/// Charts, tracks or holding boxes of the author's own, and the parts in `map.show`.
pub const OWN_AIDS: usize = 32;
/// Rows of such a chart.
pub const CHART_ROWS: usize = 200;
/// Its columns.
pub const CHART_COLUMNS: usize = 30;
/// Boxes of such a track.
pub const TRACK_BOXES: usize = 200;
/// Sheets of one map.
pub const MAP_SHEETS: usize = 9;
