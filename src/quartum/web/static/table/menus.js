// What the menus of a cell, of a column and of the toolbar offer.

import { plural } from "../dom.js";
import { bench } from "./bench.js";
import { askForColumn } from "./column-dialog.js";
import { accepting, addWord, fill, removeColumns, removeWords, sort } from "./commands.js";
import { download } from "./download.js";
import { GUESSED, shown } from "./kinds.js";
import { showLayout } from "./layout.js";

/** @import { Area } from "./commands.js" */
/** @import { Kind } from "./kinds.js" */
/** @import { Item } from "./menu.js" */
/** @import { OpenTable } from "./open-table.js" */

/** A table that is no inflection table has rows, not words. @param {OpenTable} table */
export const rowNoun = (table) => (table.opened.kind === "plain" ? "row" : "word");

/** @param {OpenTable} table @param {string} label @param {Area} area @param {Kind[]} kinds @returns {Item} */
function acceptItem(table, label, area, kinds) {
  const edits = accepting(table, area, kinds);
  return { label, hint: edits.length.toLocaleString("en"), disabled: !edits.length, act: () => table.edit(edits) };
}

/** @param {OpenTable} table @returns {Item[][]} */
export function acceptMenu(table) {
  const all = { words: bench.words, columns: bench.columns };
  const where = bench.arrangement.filter ? ` in the ${rowNoun(table)}s shown` : "";
  return [
    [acceptItem(table, "Accept the selected guesses", bench.selected, GUESSED)],
    [
      acceptItem(table, `Accept the sure ones${where}`, all, ["sure"]),
      acceptItem(table, `Accept the likely and sure ones${where}`, all, ["sure", "likely"]),
      acceptItem(table, `Accept every guess${where}`, all, GUESSED),
    ],
  ];
}

/** @param {OpenTable} table @returns {Item[][]} */
export function downloadMenu(table) {
  return [
    [
      { label: "Workbook with tints and reasons", act: () => download(table, { format: "xlsx" }) },
      { label: "Workbook without tints", act: () => download(table, { format: "xlsx", tints: false }) },
    ],
    [{ label: "Only my edits, with no guesses", act: () => download(table, { guesses: false, tints: false }) }],
  ];
}

/** @param {OpenTable} table @returns {Item[][]} */
export function columnMenu(table) {
  const { columns } = bench.selected;
  const unsort = () => {
    bench.arrangement.unsort();
    bench.redraw();
    bench.goTo(bench.chosen.word);
  };
  return [
    [
      { label: "Sort ascending", act: () => sort(table, false) },
      { label: "Sort descending", act: () => sort(table, true) },
      { label: "Back to the file's order", act: unsort, disabled: !bench.arrangement.sort },
    ],
    [
      { label: "Rename the column…", act: () => askForColumn(bench.chosen.column) },
      { label: "Change its role…", act: () => changeRole(table) },
      { label: "Add a column…", act: () => askForColumn() },
      {
        label: columns.length > 1 ? `Remove ${columns.length} columns` : "Remove the column",
        act: () => removeColumns(table),
      },
    ],
  ];
}

/** The roles of the file's own columns are its layout. @param {OpenTable} table */
function changeRole(table) {
  const { column } = bench.chosen;
  const wasAdded = table.edits.some((edit) => edit.op === "add_column" && edit.column === column);
  if (wasAdded) askForColumn(column);
  else showLayout(table.connection.file);
}

/**
 * It has the column's menu too, which the keyboard reaches in this way.
 * @param {OpenTable} table @returns {Item[][]}
 */
export function cellMenu(table) {
  const { word, column } = bench.chosen;
  const { words } = bench.selected;
  const noun = rowNoun(table);
  const text = word ? shown(table, word, column).text : "";
  const showAlike = () => {
    const alike = [...table.sheet.words.keys()].filter((other) => shown(table, other, column).text === text);
    bench.showOnly(`${table.sheet.columns.get(column)?.heading}: ${text || "empty"}`, alike);
  };
  const removal = words.length > 1 ? plural(words.length, noun) : `the ${noun}`;
  return [
    [
      acceptItem(table, "Accept the selected guesses", bench.selected, GUESSED),
      { label: "Empty the selected cells", act: () => fill(table, ""), disabled: !words.length },
      { label: `Show only ${noun}s with this text here`, act: showAlike, disabled: !word },
    ],
    [
      { label: `Add a ${noun}`, act: () => addWord(table) },
      { label: `Remove ${removal}`, act: () => removeWords(table), disabled: !words.length },
    ],
    ...columnMenu(table),
  ];
}
