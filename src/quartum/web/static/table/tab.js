// The Table tab. Its parts attach themselves to the bench; the panels appear in the order of their imports.

import "./panels/cell.js";
import "./panels/edits.js";
import "./panels/ask.js";
import "./panels/classes.js";
import "./panels/by-example.js";
import "./shortcuts.js";
import "./toolbar.js";
import "./welcome.js";

import { byId } from "../dom.js";
import { takeDrops } from "../drops.js";
import { bench } from "./bench.js";
import { showLayout } from "./layout.js";
import { close, restore } from "./opening.js";
import { openFile } from "./sources.js";

export async function showTable() {
  await restore();
  const hasNoFocus = !byId("table-tab").contains(document.activeElement);
  if (bench.table && hasNoFocus) bench.grid.focus();
}

takeDrops("table", ({ files }) => openFile(files[0]));
byId("close").addEventListener("click", () => {
  close();
  byId("choose").focus();
});
byId("problem-layout").addEventListener("click", () => bench.table && showLayout(bench.table.connection.file));

/** For other tabs, which work with the open table's language. */
export async function openTableName() {
  await restore();
  return bench.table?.name ?? null;
}

/** @template T @param {string} route @param {object} json @param {AbortSignal} [signal] @returns {Promise<T>} */
export async function callOnOpenTable(route, json, signal) {
  await restore();
  if (!bench.table) throw new Error("no table is open.");
  return bench.table.ask(route, json, signal);
}
