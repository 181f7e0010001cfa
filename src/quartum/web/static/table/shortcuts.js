// The keys and the clipboard that change the table.

import { byId } from "../dom.js";
import { bench } from "./bench.js";
import { readBlock, writeBlock } from "./blocks.js";
import { accept, fill, paste, retrace, typing } from "./commands.js";
import { download } from "./download.js";
import { goToNext } from "./finding.js";
import { isCommand, isComposing } from "./grid/keys.js";
import { shown } from "./kinds.js";
import { showMenu } from "./menu.js";
import { cellMenu, columnMenu } from "./menus.js";
import { openPasted } from "./sources.js";

/** @import { OpenTable } from "./open-table.js" */

const { grid } = bench;
const { input } = grid.field;

/** @param {boolean} backwards */
const goToDoubt = (backwards) => goToNext(({ kind }) => kind === "suspect" || kind === "doubtful", backwards);

function showMenuAtCell() {
  grid.choose(grid.selection.chosen, grid.selection.corner);
  const { left, bottom } = input.getBoundingClientRect();
  grid.onMenu(left, bottom, false);
}

/** While no cell is being typed in. @type {Record<string, ((table: OpenTable) => void) | undefined>} */
const KEYS = {
  Delete: (table) => fill(table, ""),
  Backspace: (table) => fill(table, ""),
  "Ctrl+Enter": accept,
  "Ctrl+z": (table) => retrace(table, "undo"),
  "Ctrl+Shift+z": (table) => retrace(table, "redo"),
  "Ctrl+y": (table) => retrace(table, "redo"),
  "Ctrl+a": () => grid.select({ row: 0, column: 0 }, { row: bench.words.length - 1, column: Infinity }),
  F8: () => goToDoubt(false),
  "Shift+F8": () => goToDoubt(true),
  "Shift+F10": showMenuAtCell,
  ContextMenu: showMenuAtCell,
};

/** Anywhere in the tab. @type {typeof KEYS} */
const TAB_KEYS = {
  "Ctrl+f": () => byId("find", HTMLInputElement).select(),
  "Ctrl+s": (table) => download(table),
};

/**
 * Such as "Ctrl+Shift+z". A keyboard of another script has its shortcuts where the Latin letters are.
 * @param {KeyboardEvent} event
 */
function chord(event) {
  const isLetter = /^\p{L}$/u.test(event.key);
  const latin = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
  const held = (isCommand(event) ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
  return held + (isLetter ? latin.toLowerCase() : event.key);
}

byId("bench").addEventListener("keydown", (event) => {
  const { target } = event;
  const isTyping =
    target === input ? grid.field.isOpen : target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const isForGrid = target === input || /^(Ctrl\+(Shift\+)?[yz]|(Shift\+)?F8)$/.test(chord(event));
  const act = TAB_KEYS[chord(event)] ?? (!isTyping && isForGrid ? KEYS[chord(event)] : undefined);
  if (!act || !bench.table || event.defaultPrevented || isComposing(event)) return;
  event.preventDefault();
  grid.field.finish();
  act(bench.table);
});

for (const type of /** @type {const} */ (["copy", "cut"])) {
  input.addEventListener(type, (event) => {
    const { table } = bench;
    if (!table || grid.field.isOpen) return;
    event.preventDefault();
    const { words, columns } = bench.selected;
    const block = words.map((word) => columns.map((column) => shown(table, word, column).text));
    event.clipboardData?.setData("text/plain", writeBlock(block));
    if (type === "cut") fill(table, "");
  });
}

input.addEventListener("paste", (event) => {
  const { table } = bench;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const block = readBlock(text);
  const isOneText = block.length === 1 && block[0].length === 1;
  if (!table || (grid.field.isOpen && isOneText)) return;
  event.preventDefault();
  grid.field.finish();
  // In a table with nothing in it yet, a block brings its own headings and layout.
  const isUnused = !table.sheet.words.size && bench.columns.length === 1;
  if (isUnused && block.length > 1 && block[0].length > 1) openPasted(text);
  else if (text) paste(table, block);
});

grid.onType = () => (bench.table ? typing(bench.table) : () => {});
grid.onMenu = (x, y, ofColumn) =>
  bench.table && showMenu(x, y, (ofColumn ? columnMenu : cellMenu)(bench.table), () => grid.focus());
