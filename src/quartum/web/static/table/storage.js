// The browser keeps every opened file and the journal of its edits, both under the file's name.
// This is version 2 of what is kept; version-1.js reads the one before.

/** @import { Entry } from "./history.js" */
/** @import { Reading } from "./protocol.js" */

/**
 * @typedef {object} KeptFile
 * @property {string} name
 * @property {Blob} data
 * @property {Reading} reading
 * @property {string} [credit]
 * @property {string} [digest]
 * @property {string[]} [headings] Those for which `reading.columns` was chosen.
 * @property {Record<string, { columns: string, headings: string[] }>} [layouts] The same for each sheet that was open.
 * @property {number} [time] When it was last opened.
 */

/** @typedef {{ number: number, name: string, entry: Entry }} KeptEntry */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function openDatabase() {
  // A database of its own, since a window that still runs version 1 would block an upgrade.
  const opening = indexedDB.open("quartum-2");
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files", { keyPath: "name" });
    opening.result.createObjectStore("entries", { keyPath: "number", autoIncrement: true }).createIndex("name", "name");
  };
  return settled(opening);
}

/** @param {"files" | "entries"} name @param {IDBTransactionMode} [mode] */
const store = async (name, mode) => (await (database ??= openDatabase())).transaction(name, mode).objectStore(name);

/**
 * Resolves once the change is stored.
 * @param {"files" | "entries"} name @param {(store: IDBObjectStore) => void} change
 */
async function write(name, change) {
  const changed = await store(name, "readwrite");
  const { transaction } = changed;
  change(changed);
  transaction.commit(); // At once, so that closing the window does not abort it.
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {KeptFile} file */
export const keepFile = (file) => write("files", (files) => files.put({ ...file, time: Date.now() }));

/** @param {string} name @returns {Promise<KeptFile | undefined>} */
export const keptFile = async (name) => settled((await store("files")).get(name));

/** The last opened first. */
export async function keptFiles() {
  /** @type {KeptFile[]} */
  const files = await settled((await store("files")).getAll());
  return files.sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

/** Entries are only ever added, so no window can overwrite another's. @param {string} name @param {Entry[]} added */
export const keepEntries = (name, added) =>
  write("entries", (entries) => added.forEach((entry) => entries.add({ name, entry })));

/** @param {string} name @param {number} [after] The number of the last one that is known. */
export async function keptEntries(name, after) {
  const entries = await store("entries");
  /** @type {KeptEntry[]} */
  const found = await settled(
    after ? entries.getAll(IDBKeyRange.lowerBound(after, true)) : entries.index("name").getAll(name),
  );
  return found.filter((kept) => kept.name === name);
}

/** Deletes a file and its journal. @param {string} name */
export async function forget(name) {
  const kept = await keptEntries(name);
  await write("entries", (entries) => kept.forEach(({ number }) => entries.delete(number)));
  await write("files", (files) => files.delete(name));
}
