// What a cell shows, and of what kind that is: given, entered by the user, suspect, or a guess of some confidence.

import { about } from "../api.js";

/** @import { OpenTable } from "./open-table.js" */

/**
 * @typedef {keyof typeof KINDS | "given" | "blank" | "outside"} Kind `blank` is an empty gloss or note, which is no
 * gap.
 */

/** The kinds that are counted, and what the page calls them. */
export const KINDS = {
  suspect: "suspect",
  doubtful: "doubtful",
  likely: "likely",
  sure: "sure",
  gap: "empty",
  settled: "yours",
};

/** @type {Kind[]} */
export const GUESSED = ["sure", "likely", "doubtful"];

/** @param {OpenTable} table @param {string} word @param {string} column @returns {{ text: string, kind: Kind }} */
export function shown({ sheet, results, history }, word, column) {
  const text = sheet.text(word, column);
  if (text) {
    return {
      text,
      kind: sheet.isEdited(word, column) ? "settled" : results.suspect(word, column) ? "suspect" : "given",
    };
  }
  const guess = results.guess(word, column);
  if (guess && guess.confidence >= history.settings.minConfidence) {
    const { form, confidence } = guess;
    return { text: form, kind: confidence >= about.sure ? "sure" : confidence >= about.likely ? "likely" : "doubtful" };
  }
  if (!sheet.hasPlace(word, column)) return { text, kind: "outside" };
  return { text, kind: guess || sheet.columns.get(column)?.role === "forms" ? "gap" : "blank" };
}

/** How many cells there are of each of `KINDS`. @param {OpenTable} table */
export function tally(table) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const columns = [...table.sheet.columns.values()];
  for (const { key: word, cells, edited } of table.sheet.words.values()) {
    const hasSuspects = table.results.hasSuspects(word);
    for (const { key: column, at } of columns) {
      const isSimplyGiven = cells[at] && !hasSuspects && !edited.includes(at); // Most are, and this is quicker.
      if (isSimplyGiven) continue;
      const { kind } = shown(table, word, column);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  }
  return counts;
}
