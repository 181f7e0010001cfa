// Saves the table as a file.

import { element } from "../dom.js";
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
  const name = `${stem}-${guesses ? "filled" : "edited"}${converted ? ".xlsx" : suffix}`;
  working("Writing the file", async () => {
    for (;;) {
      const { edits } = table;
      const { minConfidence } = table.history.settings;
      const wanted = { edits, format, tints, guesses, min_confidence: minConfidence };
      const file = await (await table.connection.post("file", wanted)).blob();
      if (edits === table.edits && minConfidence === table.history.settings.minConfidence) return save(file, name);
    }
  });
}

/** @param {Blob} file @param {string} name */
function save(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
