// Saves the table as a file.

import { element } from "../dom.js";
import { connect, onSheet } from "./reading.js";
import { working } from "./status.js";

/** @import { OpenTable } from "./open-table.js" */

/**
 * Nothing cancels it. If the table is edited while the file is being written, it is written again.
 * @param {OpenTable} table @param {{ format?: "same" | "xlsx", tints?: boolean, guesses?: boolean }} [options]
 */
export function download(table, options = {}) {
  const [, stem, suffix = ""] = table.name.match(/^(.*?)(\.\w+)?$/s) ?? [];
  const keepsMacros = suffix.toLowerCase() === ".xlsm";
  const { format = "same", tints = true, guesses = true } = keepsMacros ? { ...options, format: "same" } : options;
  const converted = format === "xlsx" || /^\.(xls|ods)$/i.test(suffix);
  const bare = stem.replace(/-(filled|edited)$/, "");
  const name = `${bare}-${guesses ? "filled" : "edited"}${converted ? ".xlsx" : suffix}`;
  working("Writing the file", async () => {
    for (;;) {
      const { edits } = table;
      const { minConfidence } = table.history.settings;
      const wanted = { edits, format, tints, guesses, min_confidence: minConfidence };
      const written = await (await table.connection.post("file", wanted)).blob();
      const file = await withOtherSheets(table, written, name, tints);
      if (edits === table.edits && minConfidence === table.history.settings.minConfidence) return save(file, name);
    }
  });
}

/**
 * The workbook with the edits of its other sheets too. Their guesses are not shown, and so are not written.
 * @param {OpenTable} table @param {Blob} data @param {string} name @param {boolean} tints
 */
async function withOtherSheets(table, data, name, tints) {
  for (const { sheet, edits } of table.editsOfOtherSheets) {
    const connection = await connect(onSheet({ ...table.connection.file, name, data }, sheet));
    // This sheet is still as it was opened, so it has none of the words that were added since.
    const [opened, file] = [table.opened.digest, connection.opened.digest];
    const moved = edits.map((edit) => (edit.op === "add_word" && edit.file === opened ? { ...edit, file } : edit));
    try {
      data = await (await connection.post("file", { edits: moved, tints, guesses: false })).blob();
    } finally {
      connection.close();
    }
  }
  return data;
}

/** @param {Blob} file @param {string} name */
function save(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
