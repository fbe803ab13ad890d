// The shapes of what the engine answers. `src/desk/messages.rs` has what may be asked.

/**
 * @typedef {"error" | "warning" | "note"} Level
 * @typedef {{ level: Level, message: string, hint?: string | null, file?: string | null, path?: string | null, line?: number | null }} Problem
 * @typedef {{ errors: number, warnings: number, findings: Problem[], paragraphs?: string[], text: string }} Verdict
 * @typedef {Verdict & { chart: string | null, report: string, pdf: string, games: { name: string, record: string }[] }} FullVerdict
 * @typedef {{ name: string, data: string }} Parcel A file, in base 64.
 * @typedef {{ file: Parcel | null, findings: Problem[], problems: Problem[] }} Made
 */

/**
 * @typedef {object} Edition One save that loaded.
 * @property {number} number
 * @property {string} title
 * @property {string[]} tabs
 * @property {Verdict} verdict
 * @property {boolean} playing Whether games are being simulated for it unasked.
 * @property {boolean} playable
 * @property {boolean} proofread
 * @property {{ id: string, title: string }[]} [scenarios] Those of a game that has several.
 * @property {string | null} [scenario] The id of the one that is open.
 */

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {"watch" | "edit" | "play"} purpose
 * @property {string | null} name The scenario's short name, once one is open.
 * @property {string | null} folder Where it is saved, if that is on disk.
 * @property {Edition | null} edition
 * @property {string | null} error
 * @property {boolean} loads Whether the edition is that of the latest save.
 * @property {Problem[]} problems
 * @property {boolean} undo
 * @property {boolean} redo
 */

/**
 * @typedef {[left: number, top: number, width: number, height: number, listed: string, hasBack: boolean, name: string, id: string]} PieceSpot
 * @typedef {[x: number, y: number, name: string, terrain: string]} HexSpot
 * @typedef {{ width: number, height: number, spots: { pieces?: PieceSpot[], hexes?: HexSpot[], hex?: number, pointy?: boolean } }} Page
 * @typedef {{ edition: number, pages: Page[], error: string | null }} Pages
 */

/**
 * @typedef {{ id: string, name: string }} Kind
 * @typedef {"terrain" | "path" | "edge" | "site"} GroundClass
 * @typedef {{ id: string, name: string, color: string, crest: string | null }} Side
 * @typedef {{ id: string, name: string, side: string | null, type: string | null, hex: string | null, arrives: number | null, columns: Record<string, string> }} Unit
 * @typedef {{ id: string, name: string, points: number, holder: string | null, hexes: string[] }} Objective
 * @typedef {{ list: string, index: number, kind: string | null, name: string | null, hexes: string[] }} Feature
 * @typedef {{ columns: number, rows: number, kinds: Record<GroundClass, Kind[]>, features: Feature[] }} Board
 * @typedef {{ edition: number, sides: Side[], units: Unit[], objectives: Objective[], troops: Kind[], symbols: string[], crests: string[], sets: string[], map: Board | null }} Game
 * @typedef {{ file: string, columns: { theirs: string, ours: string, samples: string[] }[], choices: string[] }} Sheet
 * @typedef {{ settings?: Record<string, string>, sheet?: Sheet | null, game?: Game | null }} Outline
 * @typedef {{ name: string, about: string }} Listing
 * @typedef {{ scenarios: Listing[], themes: Listing[], profiles: Listing[], papers: [string, string][], backs: string[], playable: string[] }} Catalogue
 * @typedef {{ do: string } & Record<string, unknown>} Edit
 */

/**
 * @typedef {object} Answers What each message is answered with.
 * @property {State} state
 * @property {State} proof
 * @property {State} choose
 * @property {Catalogue} catalogue
 * @property {Pages | null} tab
 * @property {Blob | null} picture
 * @property {FullVerdict | null} check
 * @property {Made} build
 * @property {Made} export
 * @property {{ state: State, remarks: Problem[] }} start
 * @property {Outline} outline
 * @property {Record<string, string>} swatches
 * @property {State} edit
 * @property {State} undo
 * @property {State} redo
 * @property {string[]} texts
 * @property {{ text: string, stamp: string }} read
 * @property {{ state: State, stamp: string }} write
 * @property {{ data: string }} file
 * @property {Parcel} pack
 * @property {unknown} play
 */

/**
 * @typedef {object} Tab One part of the page.
 * @property {HTMLElement} element
 * @property {(options: Record<string, unknown>) => void} show Called when it is opened, and at each change while it is.
 * @property {(files: File[], target: Element) => boolean} [drop] Takes files that are dropped on it, if it has a use for them.
 * @property {() => void} [leave] Called when the user goes to another tab.
 * @property {() => void} [escape] Ends whatever is in hand.
 */

export {};
