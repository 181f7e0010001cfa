// What typing, pasting and the menus do to the open table, each as one step to undo.

import { bench } from "./bench.js";
import { GUESSED, shown } from "./kinds.js";
import { newKey } from "./protocol.js";
import { showFailure } from "./status.js";

/** @import { Entry } from "./grid/field.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { OpenTable } from "./open-table.js" */
/** @import { Edit } from "./protocol.js" */

/** @typedef {{ words: string[], columns: string[] }} Area */

/** @param {OpenTable} table @param {string} word @returns {Edit} */
const adding = (table, word) => ({ op: "add_word", word, file: table.opened.digest });

/**
 * No edit if the cell has that text already.
 * @param {OpenTable} table @param {string} word @param {string} column @param {string} text
 */
const changing = (table, word, column, text) =>
  text === table.sheet.text(word, column) ? [] : [table.setting(word, column, text)];

/**
 * Typing belongs to the cell in which it began, wherever that is when it ends.
 * @param {OpenTable} table @returns {Entry}
 */
export function typing(table) {
  let { word, column } = bench.chosen;
  return (typed) => {
    const text = typed.trim();
    // Another window may have removed the word meanwhile. The edit is then listed as not fitting.
    if (word) table.edit(changing(table, word, column, text));
    else if (text) table.edit([adding(table, (word = newKey())), table.setting(word, column, text)]);
  };
}

/** Puts one text in every selected cell. @param {OpenTable} table @param {string} text */
export function fill(table, text) {
  const { words, columns } = bench.selected;
  table.edit(words.flatMap((word) => columns.flatMap((column) => changing(table, word, column, text))));
}

/**
 * Puts a block at the selection, with new words and columns for what does not fit.
 * @param {OpenTable} table @param {string[][]} block
 */
export function paste(table, block) {
  const { range, isOneCell } = bench.grid.selection;
  const width = block.reduce((most, row) => Math.max(most, row.length), 0);
  if (block.length === 1 && width === 1 && !isOneCell) return fill(table, block[0][0].trim());
  /** @type {Edit[]} */
  const edits = [];
  const role = table.opened.kind === "plain" ? "other" : "forms";
  const columns = bench.columns.slice(range.first, range.first + width);
  for (let number = bench.columns.length + 1; columns.length < width; number++) {
    const [column, heading] = [newKey(), `column ${number}`];
    if (hasHeading(table, heading)) continue;
    edits.push({ op: "add_column", column, heading, role });
    columns.push(column);
  }
  for (const [at, row] of block.entries()) {
    let word = bench.words[range.top + at];
    if (!word && row.some((text) => text.trim())) edits.push(adding(table, (word = newKey())));
    if (word) edits.push(...row.flatMap((text, column) => changing(table, word, columns[column], text.trim())));
  }
  table.edit(edits);
  const bottom = Math.min(range.top + block.length, bench.words.length) - 1;
  bench.grid.select({ row: range.top, column: range.first }, { row: bottom, column: range.first + width - 1 });
}

/** @param {OpenTable} table @param {string} heading */
export const hasHeading = ({ sheet }, heading) =>
  [...sheet.columns.values()].some((column) => column.heading === heading);

/**
 * The edits that accept an area's guesses of some kinds.
 * @param {OpenTable} table @param {Area} area @param {Kind[]} kinds
 */
export function accepting(table, { words, columns }, kinds = GUESSED) {
  return words.flatMap((word) =>
    columns.flatMap((column) => {
      const { text, kind } = shown(table, word, column);
      return kinds.includes(kind) ? [table.setting(word, column, text)] : [];
    }),
  );
}

/** Accepts the selected guesses, or the suggestion for one suspect. @param {OpenTable} table */
export function accept(table) {
  const { word, column } = bench.chosen;
  const isSuspect = word && bench.grid.selection.isOneCell && shown(table, word, column).kind === "suspect";
  const suspect = isSuspect && table.results.suspect(word, column);
  if (suspect) table.set(word, column, suspect.mended);
  else table.edit(accepting(table, bench.selected));
}

/** Opens the empty row under the table for typing. @param {OpenTable} table */
export function addWord(table) {
  bench.goTo(undefined, table.sheet.namingColumn);
  bench.grid.field.open();
}

/** @param {OpenTable} table */
export function removeWords(table) {
  const { top, first } = bench.grid.selection.range;
  const { sheet } = table;
  const held = (/** @type {string} */ word) => [...sheet.columns.keys()].map((column) => sheet.text(word, column));
  table.edit(bench.selected.words.map((word) => ({ op: "remove_word", word, was: held(word) })));
  bench.grid.choose({ row: top, column: first });
}

/** @param {OpenTable} table */
export function removeColumns(table) {
  const { columns } = bench.selected;
  if (columns.length === bench.columns.length) return showFailure("a table needs at least one column.");
  if (columns.some((column) => table.sheet.columns.get(column)?.role === "lemma")) {
    return showFailure("the lemmas name the words, so their column stays. Layout can choose another.");
  }
  const { sheet } = table;
  const held = (/** @type {string} */ column) => [...sheet.words.keys()].map((word) => sheet.text(word, column));
  table.edit(columns.map((column) => ({ op: "remove_column", column, was: held(column) })));
  bench.grid.choose(bench.grid.selection.chosen);
}

/** Goes to where the step was made. @param {OpenTable} table @param {"undo" | "redo"} action */
export function retrace(table, action) {
  const [id, step] = (action === "undo" ? table.history.done : table.history.undone).at(-1) ?? [];
  if (!step) return;
  table.record({ [action]: id });
  const edit = step.edits.find(({ op }) => op === "set") ?? step.edits[0];
  if (edit) bench.goTo("word" in edit ? edit.word : bench.chosen.word, "column" in edit ? edit.column : undefined);
}

/** @param {OpenTable} table @param {boolean} descending */
export function sort(table, descending) {
  const { column } = bench.chosen;
  const words = [...table.sheet.words.keys()];
  bench.arrangement.sortBy(
    column,
    descending,
    words.map((word) => [word, shown(table, word, column).text]),
  );
  bench.redraw();
  bench.goTo(bench.words[0]);
}
