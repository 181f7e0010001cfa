// Opens a file with the edits that the browser has kept for it.

import { latestOnly } from "../api.js";
import { byId, plural, sentence } from "../dom.js";
import { bench } from "./bench.js";
import { Connection, hasStatus } from "./connection.js";
import { History } from "./history.js";
import { Journal } from "./journal.js";
import { OpenTable, ofSheet } from "./open-table.js";
import { showFailure, working } from "./status.js";
import { keepFile, keptEntries, keptFile, keptFiles } from "./storage.js";
import { adoptCorrections } from "./version-1.js";
import { announce, onAnnounced } from "./windows.js";

/** @import { Contents, Opened } from "./protocol.js" */
/** @import { KeptFile } from "./storage.js" */

const OPEN = "quartum-2-open";
const newOpening = latestOnly();
let begun = false;

/** Whether this page has begun to open any table. */
export const hasBegun = () => begun;

/** Sends "unclear", with the file as its `detail`, for one that needs a choice under Layout. */
export const openings = new EventTarget();

/** The name of the table that this window had open, or else the last that any had; "" for none. */
export const lastOpen = () => sessionStorage.getItem(OPEN) ?? localStorage.getItem(OPEN) ?? "";

/** @param {OpenTable | undefined} table @param {(string | undefined | false)[]} notes */
function show(table, notes = []) {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(OPEN, table?.name ?? "");
  byId("bench").hidden = !table;
  byId("welcome").hidden = Boolean(table);
  byId("notes").textContent = byId("notes").title = notes.filter(Boolean).join(" ");
  byId("problem").hidden = !table?.opened.problem;
  byId("problem-text").textContent = sentence(withoutFlags(table?.opened.problem ?? ""));
  bench.open(table);
}

export function close() {
  newOpening();
  show(undefined);
}

/** The edits in force for a kept table. @param {string} name */
export const earlierEdits = async (name) => new History((await keptEntries(name)).map(({ entry }) => entry)).edits;

/** @param {Opened} opened */
export const headingsOf = ({ preview }) => preview.rows[preview.header ?? -1] ?? [];

/** Roles that were chosen for an earlier state of the file stay with their headings. @param {KeptFile} file */
async function connect(file) {
  const connection = await Connection.open(file);
  const { headings, reading } = file;
  const now = headingsOf(connection.opened);
  if (!reading.columns || !headings || JSON.stringify(now) === JSON.stringify(headings)) return connection;
  connection.close();
  const detected = await Connection.open({ ...file, reading: { ...reading, columns: "" } });
  detected.close();
  const chosen = reading.columns.split(",");
  const roles = headingsOf(detected.opened).map((heading, at) => chosen[headings.indexOf(heading)] ?? detected.opened.preview.roles[at]);
  return Connection.open({ ...file, reading: { ...reading, columns: roles.join(",") } });
}

/** A file from outside is read as its namesake was, if it can be. @param {KeptFile} file @param {KeptFile} [namesake] */
async function connectLike(file, namesake) {
  if (!namesake) return connect(file);
  const { sheet = "", columns = "" } = namesake.reading;
  // An old encoding reads any bytes, so it is tried only on a file that is not Unicode.
  for (const reading of [{ sheet, columns }, namesake.reading]) {
    try {
      return await connect({ ...file, reading, headings: namesake.headings });
    } catch (error) {
      if (!hasStatus(error, 400)) throw error;
    }
  }
  return connect(file);
}

/** The same bytes under a new name get the edits made under the old one. @param {Connection} connection @param {Journal} journal */
async function adoptFromTwin({ opened, file }, journal) {
  const twin = file.data.size && (await keptFiles()).find(({ digest }) => digest === opened.digest);
  const history = twin && new History((await keptEntries(twin.name)).map(({ entry }) => entry));
  for (const [id, step] of history ? history.done : []) await journal.add({ step }, id);
}

/**
 * @param {Promise<KeptFile | undefined> | KeptFile} coming A kept one has its `time`.
 * @param {{ quietly?: boolean }} [options] Quietly, it neither takes the focus nor tells other windows.
 */
export function open(coming, { quietly = false } = {}) {
  const signal = newOpening();
  begun = true;
  showFailure("");
  return working("Reading", async () => {
    const file = await coming;
    signal.throwIfAborted();
    if (!file) return show(undefined);
    const namesake = await keptFile(file.name);
    const connection = await connectLike(file, file.time ? undefined : namesake).catch((error) => {
      signal.throwIfAborted();
      if (!hasStatus(error, 400) || !/--(encoding|sheet)/.test(error.message)) throw error;
      openings.dispatchEvent(new CustomEvent("unclear", { detail: file }));
    });
    if (!connection) return;
    try {
      const { opened } = connection;
      const journal = new Journal(file.name);
      await journal.catchUp();
      if (!namesake) await adoptFromTwin(connection, journal);
      await adoptCorrections(connection, journal);
      const history = new History(journal.entries, ofSheet(opened));
      /** @type {Contents} */
      const contents = await connection.ask("grid", { edits: history.edits }, signal);
      const changed = namesake?.digest !== opened.digest;
      if (!quietly) await keepFile({ ...connection.file, digest: opened.digest, headings: headingsOf(opened) });
      signal.throwIfAborted();

      const back = history.edits.length - contents.misfits.length;
      const elsewhere = new History(journal.entries).edits.length - history.edits.length;
      show(new OpenTable(connection, journal, history, contents), [
        changed && back > 0 && `${plural(back, "earlier edit")} came back.`,
        elsewhere > 0 && `Other sheets have ${plural(elsewhere, "edit")}, which a download of this one leaves out.`,
        ...opened.notes.map(withoutFlags),
        file.credit,
      ]);
      if (quietly) return;
      bench.grid.focus();
      const readAnew = JSON.stringify(namesake?.reading) !== JSON.stringify(connection.file.reading);
      if (changed || readAnew) announce("file", file.name);
    } catch (error) {
      connection.close();
      throw error;
    }
  });
}

/** The server's notes are also the command's, and name its options. @param {string} note */
export const withoutFlags = (note) => note.replace(/--(columns|sheet|encoding)\b( "[^"]*"| '[^']*'| \S*[=,]\S*\w)?/g, "Layout");

onAnnounced("file", (name) => name === bench.table?.name && open(keptFile(name), { quietly: true }));
