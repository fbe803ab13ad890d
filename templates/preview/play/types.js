// The shapes of what the Play tab is told. `src/play/scene.rs` and `src/desk/play` describe each field.

/** @typedef {{ who: "person" | "planner" | "search", plan?: string | null }} Chair */
/** @typedef {{ chairs: Chair[], seed: number, moves: string[] }} Sitting */
/** @typedef {{ png: string, size: [number, number], name: string, text: string }} Face */
/** @typedef {{ name: string, color: string, ink: string, plans: { id: string, name: string }[] }} SideAbout */

/**
 * @typedef {object} About
 * @property {string} title
 * @property {string | null} subtitle
 * @property {number} turns
 * @property {SideAbout[]} sides
 * @property {string[]} units
 * @property {string[]} aims
 * @property {[string, string][]} bands
 * @property {Record<string, Face>} faces
 * @property {Record<string, string>} cases
 */

/** @typedef {{ text: string, case: string }} Objection */
/** @typedef {{ code: string, meaning: string, ways: number }} OddsRow */
/** @typedef {{ title: string, steps: string[], results: OddsRow[], of: number, case: string }} Odds */

/**
 * @typedef {object} Offer
 * @property {string} line
 * @property {"move" | "contact" | "attack" | "join" | "proceed" | "other"} kind
 * @property {string} label
 * @property {number} [unit]
 * @property {string} [hex]
 * @property {string} [card]
 * @property {number[]} [enables]
 * @property {string} [badge]
 * @property {Odds} [odds]
 * @property {Objection} [warning]
 */

/** @typedef {{ unit: number, owner: number, lost: number }} Piece */
/** @typedef {Piece & { hex: string }} Placed */
/** @typedef {{ unit: number, text: string, face: string | null, spent: boolean, urgent: boolean }} UnitNote */
/** @typedef {{ side: number | null, name: string }} Stage */

/**
 * @typedef {object} Scene
 * @property {string} prompt
 * @property {string} case
 * @property {{ side: number | null, name: string, value: string }[]} score
 * @property {[string, string][]} counts
 * @property {UnitNote[]} notes
 * @property {(Piece & { text: string })[]} reserves
 * @property {{ hex: string, face: string, text: string }[]} markers
 * @property {{ side: number, face: string }[]} cards
 * @property {number[]} fighters
 * @property {string[]} targets
 * @property {string[]} owed
 * @property {Odds | null} odds
 * @property {[string, Objection][]} barred
 */

/**
 * @typedef {object} Table
 * @property {number} turn
 * @property {string[]} captions
 * @property {Stage} stage
 * @property {number | null} decider
 * @property {Placed[]} units
 * @property {Scene} scene
 * @property {Offer[]} offers
 * @property {boolean} covered
 * @property {string | null} standing
 * @property {{ title: string, winner: number | null } | null} result
 */

/**
 * @typedef {object} LogEntry
 * @property {number} turn
 * @property {Stage} stage
 * @property {string} text
 * @property {string | null} roll
 * @property {string | null} card
 * @property {[string, string][]} arrows
 * @property {string[]} hexes
 */

/** @typedef {(request: Record<string, unknown>) => Promise<any>} AskPlay */

export {};
