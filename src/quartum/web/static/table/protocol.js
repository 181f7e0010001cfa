// The types of what the page and the server tell each other about a table.
// Words and columns go by keys, which no edit changes.

/** @typedef {"lemma" | "forms" | "attribute" | "gloss" | "other"} Role */
/** @typedef {{ key: string, heading: string, role: Role, by_example: boolean }} Column */

/**
 * @typedef {object} Word
 * @property {string} key
 * @property {(string | null)[]} cells "" is a gap, and null a form for which the file has no row.
 * @property {number[]} edited The cells that edits have set.
 */

/**
 * @typedef {{ op: "set", word: string, column: string, text: string, was: string, namesakes?: number }
 *   | { op: "add_word", word: string, file: string }
 *   | { op: "remove_word", word: string, was: string[] }
 *   | { op: "add_column", column: string, heading: string, role: Role }
 *   | { op: "rename_column", column: string, heading: string }
 *   | { op: "remove_column", column: string, was: string[] }
 *   | { op: "by_example", column: string, on: boolean }} Edit
 */

/**
 * @typedef {{ edit: number, what: string, why: string }} Misfit An edit, by its index, that the file has no place for.
 */
/** @typedef {{ columns: Column[], rows: Word[], misfits: Misfit[] }} Contents */

/** @typedef {{ sheet?: string, encoding?: string, columns?: string }} Reading What the user chose under Layout. */

/**
 * @typedef {object} Opened
 * @property {string} id
 * @property {string} digest
 * @property {boolean} workbook
 * @property {string[]} sheets
 * @property {string} sheet
 * @property {"wide" | "long" | "turned" | "plain"} kind
 * @property {string} problem
 * @property {string[]} notes
 * @property {{ rows: string[][], header: number | null, roles: string[] }} preview
 */

/** @typedef {{ form: string, confidence: number, reason: string, alternatives: [string, number][] }} Guess */
/** @typedef {{ column: string, description: string, sources: string[], filled: number, unfit: number, check: string[] }} Learned */
/** @typedef {{ words: Record<string, Record<string, Guess>>, learned: Learned[] }} Guesses */

/**
 * @typedef {object} Suspect
 * @property {string} word
 * @property {string} column
 * @property {string} form
 * @property {string} suggestion
 * @property {string} mended The whole text of the cell, with the suggestion.
 * @property {number} suspicion
 * @property {string} reason
 * @property {"typo" | "look-alike" | "swapped" | "shifted" | "pasted"} kind
 */

/** @typedef {{ name: string, done?: number, total?: number | null }} Stage */

/** What each role is called on the page. @type {Record<Role, string>} */
export const ROLES = { lemma: "lemma", forms: "forms", attribute: "attribute", gloss: "gloss", other: "note" };

/** Whether a word or column was added here, and is not the file's. @param {string} key */
export const isNew = (key) => key.startsWith("new:");

/** `randomUUID` is missing from pages served over plain HTTP to another machine. */
export const newKey = () => `new:${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
