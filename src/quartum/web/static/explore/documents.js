// Which documents are searched: those of the server's index, or those that were added on the page.

import { about } from "../api.js";
import { byId, element, plural, showError } from "../dom.js";
import { takeDrops } from "../drops.js";
import { messageOf } from "../results.js";
import { addFiles, forgetCollection, readCollection } from "./collection.js";
import { chosenFiles, droppedFiles } from "./files.js";

/** @import { Collection } from "./collection.js" */
/** @import { Found } from "./files.js" */
/** @typedef {{ size: number, query: Record<string, string> }} Source `query` chooses it in a request. */

const MOST_UNFOLDED = 5;

const [choice, status] = [byId("searched", HTMLSelectElement), byId("documents-status")];
/** @type {Collection | undefined} */
let added;
let changes = Promise.resolve();
let onChanged = () => {};

/** @param {() => void} listener Called as a change begins, so that no earlier hit stays. */
export const onDocumentsChanged = (listener) => (onChanged = listener);

/** What to search, once the changes under way are done. @returns {Promise<Source>} */
export async function searchedDocuments() {
  await changes;
  if (added && choice.value === "added") return { size: added.files.length, query: { collection: added.id } };
  return { size: about.documents, query: {} };
}

/**
 * Changes wait their turn. After each, the page shows what the server then holds.
 * @param {() => Promise<unknown>} work
 */
function change(work) {
  const report = (/** @type {unknown} */ error) => showError(byId("documents-error"), messageOf(error));
  changes = changes.then(async () => {
    showError(byId("documents-error"), "");
    await work().catch(report);
    status.textContent = "Indexing…";
    added = await readCollection().catch((error) => void report(error));
    showSources();
  });
  onChanged();
}

function showSources() {
  const size = added?.files.length ?? 0;
  const options = [
    size && element("option", { value: "added" }, `${plural(size, "file")} added here`),
    about.documents && element("option", { value: "index" }, `${plural(about.documents, "document")} in the index`),
  ].filter((option) => option !== 0);
  choice.replaceChildren(...options);
  choice.hidden = options.length < 2;
  status.textContent = options.length === 1 ? options[0].text : "";
  byId("forget-files").hidden = !size;
}

/** @param {string[]} lines */
function showUnread(lines) {
  const list = element("ul", {}, ...lines.map((line) => element("li", {}, line)));
  const summary = element("summary", {}, `${plural(lines.length, "file")} not read`);
  const details = element("details.unread", { open: lines.length <= MOST_UNFOLDED }, summary, list);
  byId("unread").replaceChildren(lines.length ? details : "");
}

/** @param {AsyncIterable<Found> | Found[]} files */
function add(files) {
  change(async () => {
    showUnread([]);
    showUnread(await addFiles(files, (done, total) => (status.textContent = `Reading ${done + 1} of ${total}…`)));
  });
}

for (const kind of ["files", "folder"]) {
  const input = byId(`chosen-${kind}`, HTMLInputElement);
  byId(`add-${kind}`).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) add(chosenFiles(input.files));
    input.value = "";
  });
}
takeDrops("explore", (dropped) => add(droppedFiles(dropped)));
byId("forget-files").addEventListener("click", () => {
  byId("add-files").focus();
  change(() => forgetCollection().then(() => showUnread([])));
});
choice.addEventListener("change", () => onChanged());
change(async () => {});
