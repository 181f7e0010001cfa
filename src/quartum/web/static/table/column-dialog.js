// Asks for the heading and the role of a new column, or for another heading.

import { byId } from "../dom.js";
import { bench } from "./bench.js";
import { hasHeading } from "./commands.js";
import { newKey } from "./protocol.js";

/** @import { OpenTable } from "./open-table.js" */
/** @import { Role } from "./protocol.js" */

const dialog = byId("column-dialog", HTMLDialogElement);
const headingField = byId("column-heading", HTMLInputElement);
const roleField = byId("column-role", HTMLSelectElement);

/** @param {string} [key] Of the column to change. Without it, one is added. */
export function askForColumn(key) {
  const { table } = bench;
  if (!table) return;
  const column = key === undefined ? undefined : table.sheet.columns.get(key);
  const addedAt = table.edits.findIndex((edit) => edit.op === "add_column" && edit.column === key);
  const isPlain = table.opened.kind === "plain";
  byId("column-title").textContent = column ? "Change the column" : "Add a column";
  byId("column-role-row").hidden = isPlain || (column !== undefined && addedAt < 0);
  headingField.value = column?.heading ?? "";
  roleField.value = column?.role ?? (isPlain ? "other" : "forms");

  const check = () => {
    const heading = headingField.value.trim();
    const isTaken = heading !== column?.heading && hasHeading(table, heading);
    headingField.setCustomValidity(isTaken ? "Another column has this heading." : heading ? "" : "Give it a heading.");
  };
  headingField.oninput = check;
  check();
  dialog.onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const [heading, role] = [headingField.value.trim(), /** @type {Role} */ (roleField.value)];
    if (column) change(table, column.key, heading, role);
    else add(table, heading, role);
    bench.grid.focus();
  };
  bench.grid.focus(); // The dialog gives the focus back to where it was.
  dialog.showModal();
  headingField.select();
}

/** @param {OpenTable} table @param {string} heading @param {Role} role */
function add(table, heading, role) {
  const column = newKey();
  table.edit([{ op: "add_column", column, heading, role }]);
  bench.goTo(bench.words[0], column);
}

/**
 * An added column gets another role as if it had been added so.
 * @param {OpenTable} table @param {string} column @param {string} heading @param {Role} role
 */
function change(table, column, heading, role) {
  const at = table.edits.findIndex((edit) => edit.op === "add_column" && edit.column === column);
  const added = table.edits[at];
  const hasNewRole = added?.op === "add_column" && added.role !== role;
  const amends = hasNewRole ? { [table.history.names[at]]: { ...added, role } } : undefined;
  const isRenamed = heading !== table.sheet.columns.get(column)?.heading;
  table.edit(isRenamed ? [{ op: "rename_column", column, heading }] : [], amends);
}

byId("column-cancel").addEventListener("click", () => dialog.close());
