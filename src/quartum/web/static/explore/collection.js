// The documents that this window has given to the server. Their key outlasts a reload.

import { about, ApiError, call, request } from "../api.js";
import { plural } from "../dom.js";
import { messageOf } from "../results.js";

/** @import { Found } from "./files.js" */
/** @typedef {{ id: string, files: string[] }} Collection */

const KEY = "quartum-collection";

export const LARGEST_FILE = `${about.max_upload >> 20} MB`;

/** @param {unknown} error */
const isForgotten = (error) => error instanceof ApiError && error.status === 404;

/** Once it can be searched. Undefined if there is none; an error if the server has lost it. */
export async function readCollection() {
  const key = sessionStorage.getItem(KEY);
  if (!key) return undefined;
  try {
    return /** @type {Collection} */ (await call(`collections/${key}`));
  } catch (error) {
    if (isForgotten(error)) sessionStorage.removeItem(KEY);
    throw error;
  }
}

export async function forgetCollection() {
  await request(`collections/${sessionStorage.getItem(KEY)}`, { method: "DELETE" });
  sessionStorage.removeItem(KEY);
}

/**
 * Returns a line for each file that was not read, with its name and the cause. Too many files are refused as a whole.
 * @param {AsyncIterable<Found> | Found[]} coming @param {(done: number, total: number) => void} onProgress
 */
export async function addFiles(coming, onProgress) {
  const files = [];
  for await (const file of coming) {
    if (files.push(file) > about.max_collection_files) {
      throw new Error(
        `that is more than ${plural(about.max_collection_files, "file")}. For so many, use quartum index.`,
      );
    }
  }
  if (!files.length) throw new Error("the folder has no files to search.");
  const { id } = (await readCollection().catch(() => undefined)) ?? (await startCollection());
  const unread = [];
  for (const [done, file] of files.entries()) {
    onProgress(done, files.length);
    unread.push(...(await addFile(id, file)));
  }
  return unread;
}

async function startCollection() {
  /** @type {Collection} */
  const collection = await call("collections", { method: "POST" });
  sessionStorage.setItem(KEY, collection.id);
  return collection;
}

/** @param {string} key @param {Found} file */
async function addFile(key, { name, read }) {
  try {
    const file = await read();
    if (file.size > about.max_upload)
      return [`${name}: larger than ${LARGEST_FILE}. For such files, use quartum index.`];
    await request(`collections/${key}/files`, { method: "POST", query: { name }, body: await file.arrayBuffer() });
    return [];
  } catch (error) {
    if (!(error instanceof ApiError)) return [`${name}: ${messageOf(error)}`];
    const wouldFailForAll = error.status === 0 || isForgotten(error);
    if (wouldFailForAll) throw error;
    return [error.message.startsWith(name) ? error.message : `${name}: ${error.message}`];
  }
}
