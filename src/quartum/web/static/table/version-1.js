// What version 1 kept in the browser: the one open file in IndexedDB, and in localStorage each file's corrections,
// by the number of their slot. Either is deleted only once it is stored in the present form.

import { Connection, hasStatus } from "./connection.js";
import { Journal } from "./journal.js";
import { keepFile, keptFile, settled } from "./storage.js";

/** @import { Edit, Reading } from "./protocol.js" */

const DATABASE = "quartum";
const PREFIX = "quartum-1-";

/** @type {Promise<string | undefined> | undefined} */
let adopting;

/** Moves the file that was open among the kept ones, with its corrections, and returns its name. */
export const adoptFile = () =>
  (adopting ??= moveFile().catch((error) => {
    adopting = undefined;
    throw error;
  }));

async function moveFile() {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return undefined;
  const database = await settled(indexedDB.open(DATABASE));
  const files = () => database.transaction("files", "readwrite").objectStore("files");
  /** @type {{ name: string, data: ArrayBuffer, reading: Reading, credit?: string } | undefined} */
  const old = await settled(files().get("open"));
  if (!old) return undefined;
  const file = { ...old, data: new Blob([old.data]) };
  if (!(await keptFile(file.name))) await keepFile(file);
  // Only these very bytes say which words the slots were, and a newer file of the same name may be next to open.
  const connection = await Connection.open(file).catch((error) =>
    hasStatus(error, 400) ? null : Promise.reject(error),
  );
  if (connection) await adoptCorrections(connection, new Journal(file.name)).finally(() => connection.close());
  await settled(files().delete("open"));
  return file.name;
}

/**
 * Puts the corrections of this file, if there are any, at the start of its journal.
 * @param {Connection} connection @param {Journal} journal
 */
export async function adoptCorrections(connection, journal) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (!keys.length) return;
  const stored = Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage[key])]));
  /** @type {{ fingerprint: string | null, edits: Edit[] }} */
  const { fingerprint, edits } = await connection.ask("old-corrections", { stored });
  if (edits.length) await journal.add({ step: { edits, sheet: connection.opened.sheet, earliest: true } });
  if (fingerprint) localStorage.removeItem(PREFIX + fingerprint);
}
