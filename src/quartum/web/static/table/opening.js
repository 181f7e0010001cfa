// Opens a file with the edits that the browser has kept for it.

import { latestOnly } from "../api.js";
import { byId, plural, showError } from "../dom.js";
import { bench } from "./bench.js";
import { History } from "./history.js";
import { Journal } from "./journal.js";
import { OpenTable, ofSheet } from "./open-table.js";
import { connectLike, headingsOf, needsEncoding } from "./reading.js";
import { showFailure, working } from "./status.js";
import { keepFile, keptFile } from "./storage.js";
import { adoptCorrections, adoptFile } from "./version-1.js";
import { announce, onAnnounced } from "./windows.js";

/** @import { Connection } from "./connection.js" */
/** @import { Contents } from "./protocol.js" */
/** @import { KeptFile } from "./storage.js" */

const LAST_OPEN = "quartum-2-open";
const newOpening = latestOnly();
/** @type {Promise<void> | undefined} */
let latest;

/** Sends "unreadable", with the file as its `detail`, for one whose encoding must be chosen. */
export const openings = new EventTarget();

/**
 * Resolves when the table is shown, or its error.
 * @param {Promise<KeptFile | undefined> | KeptFile} coming One with no `time` is from outside.
 * @param {{ following?: boolean }} [options] Following another window, it stores nothing and leaves the focus alone.
 */
export function open(coming, { following = false } = {}) {
  const signal = newOpening();
  showFailure("");
  return (latest = working("Reading", async () => {
    const [file] = await Promise.all([coming, adoptFile()]);
    signal.throwIfAborted();
    if (!bench.table || !file) show(undefined);
    if (!file) return;
    const namesake = await keptFile(file.name);
    /** @type {Connection | undefined} */
    let connection;
    try {
      connection = await connectLike(file, file.time ? undefined : namesake);
      const table = await withItsEdits(connection, namesake, signal);
      const { opened, file: read } = connection;
      const headings = headingsOf(opened);
      read.layouts = { ...namesake?.layouts, [opened.sheet]: { columns: read.reading.columns ?? "", headings } };
      if (!following) await keepFile({ ...read, digest: opened.digest, headings });
      const isReadAnew = table.fileHasChanged || JSON.stringify(namesake?.reading) !== JSON.stringify(read.reading);
      if (isReadAnew && !following) announce("file", file.name);
      signal.throwIfAborted();
      show(table);
      if (!following) bench.grid.focus();
    } catch (error) {
      connection?.close();
      signal.throwIfAborted();
      if (!needsEncoding(error)) throw error;
      openings.dispatchEvent(new CustomEvent("unreadable", { detail: file }));
    }
  }));
}

/** Opens the table that this window had open, or else the last that any had, unless another was asked for since. */
export function restore() {
  const lastOpen = () => sessionStorage.getItem(LAST_OPEN) ?? localStorage.getItem(LAST_OPEN) ?? "";
  return latest ?? open(adoptFile().then((adopted) => keptFile(adopted ?? lastOpen())));
}

export function close() {
  newOpening();
  show(undefined);
  remember("");
}

/** @param {Connection} connection @param {KeptFile | undefined} namesake @param {AbortSignal} signal */
async function withItsEdits(connection, namesake, signal) {
  const { opened, file } = connection;
  const journal = new Journal(file.name);
  await journal.catchUp();
  await adoptCorrections(connection, journal);
  const history = new History(journal.entries, ofSheet(opened));
  /** @type {Contents} */
  const contents = await connection.ask("grid", { edits: history.edits }, signal);
  const table = new OpenTable(connection, journal, history, contents);
  table.fileHasChanged = namesake?.digest !== opened.digest;
  return table;
}

/** @param {string} name */
function remember(name) {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST_OPEN, name);
}

/** @param {OpenTable | undefined} table */
function show(table) {
  const elsewhere = table?.editsOfOtherSheets.flatMap(({ edits }) => edits).length;
  const notes = [
    elsewhere && `Other sheets have ${plural(elsewhere, "edit")}, which a download includes.`,
    ...(table?.opened.notes ?? []),
    table?.connection.file.credit,
  ];
  if (table) remember(table.name);
  byId("bench").hidden = !table;
  byId("welcome").hidden = Boolean(table);
  byId("notes").textContent = byId("notes").title = notes.filter(Boolean).join(" ");
  byId("problem").hidden = !table?.opened.problem;
  showError(byId("problem-text"), table?.opened.problem ?? "");
  bench.open(table);
}

onAnnounced("file", (name) => name === bench.table?.name && open(keptFile(name), { following: true }));
