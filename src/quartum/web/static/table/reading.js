// Sends a file to the server, to be read as the user chose under Layout, even if the file has changed since.

import { Connection, hasStatus } from "./connection.js";

/** @import { Opened } from "./protocol.js" */
/** @import { KeptFile } from "./storage.js" */

/** @param {Opened} opened */
export const headingsOf = ({ preview }) => preview.rows[preview.header ?? -1] ?? [];

/** Roles that were chosen for an earlier state of the file stay with their headings. @param {KeptFile} file */
export async function connect(file) {
  const connection = await Connection.open(file);
  const { headings, reading } = file;
  const now = headingsOf(connection.opened);
  if (!reading.columns || !headings || JSON.stringify(now) === JSON.stringify(headings)) return connection;
  connection.close();
  const detected = await Connection.open({ ...file, reading: { ...reading, columns: "" } });
  detected.close();
  const chosen = reading.columns.split(",");
  const roles = headingsOf(detected.opened).map(
    (heading, at) => chosen[headings.indexOf(heading)] ?? detected.opened.preview.roles[at],
  );
  return Connection.open({ ...file, reading: { ...reading, columns: roles.join(",") } });
}

/**
 * The file as it is read on one of its sheets, with the roles that were chosen there.
 * @param {KeptFile} file @param {string} sheet @returns {KeptFile}
 */
export function onSheet(file, sheet) {
  const { columns = "", headings } = file.layouts?.[sheet] ?? {};
  return { ...file, reading: { ...file.reading, sheet, columns }, headings };
}

/**
 * A file from outside is read as its namesake was, if it can be.
 * @param {KeptFile} file @param {KeptFile} [namesake]
 */
export async function connectLike(file, namesake) {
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

/** @param {unknown} error */
export const needsEncoding = (error) =>
  error instanceof Error && hasStatus(error, 400) && error.message.includes("--encoding");
