// What version 1 kept in the browser: the one open file in IndexedDB, and in localStorage each file's corrections,
// by the number of their slot. Either is deleted only once it is stored in the present form.

import { keepFile, keptFile, settled } from "./storage.js";

/** @import { Connection } from "./connection.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Edit, Reading } from "./protocol.js" */

const DATABASE = "quartum";
const PREFIX = "quartum-1-";

/** Moves the file that was open among the kept ones, and returns its name. */
export async function adoptFile() {
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return undefined;
  const database = await settled(indexedDB.open(DATABASE));
  const files = () => database.transaction("files", "readwrite").objectStore("files");
  /** @type {{ name: string, data: ArrayBuffer, reading: Reading, credit?: string } | undefined} */
  const file = await settled(files().get("open"));
  if (file && !(await keptFile(file.name))) await keepFile({ ...file, data: new Blob([file.data]) });
  await settled(files().delete("open"));
  database.close();
  return file?.name;
}

/** Puts the corrections of this file, if there are any, at the start of its journal. @param {Connection} connection @param {Journal} journal */
export async function adoptCorrections(connection, journal) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  if (!keys.length) return;
  const stored = Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage[key])]));
  /** @type {{ fingerprint: string | null, edits: Edit[] }} */
  const { fingerprint, edits } = await connection.ask("old-corrections", { stored });
  if (!fingerprint) return;
  const key = PREFIX + fingerprint;
  // Two windows that do this at once make the same id.
  const id = key + JSON.stringify(stored[fingerprint]).length;
  if (edits.length) await journal.add({ step: { edits, sheet: connection.opened.sheet, earliest: true } }, id);
  localStorage.removeItem(key);
}
