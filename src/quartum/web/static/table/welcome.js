// The Table tab with no table open: the ways to begin, and the tables that the browser keeps.

import { byId, element, plural } from "../dom.js";
import { bench } from "./bench.js";
import { keptHistory } from "./journal.js";
import { open } from "./opening.js";
import { openEmpty, openExample, openFile, openPasted } from "./sources.js";
import { working } from "./status.js";
import { forget, keptFile, keptFiles } from "./storage.js";
import { announce } from "./windows.js";

/** @import { KeptFile } from "./storage.js" */

const chooser = byId("file", HTMLInputElement);

/** @param {KeptFile} file */
async function keptItem({ name, time }) {
  const { length } = (await keptHistory(name)).edits;
  const when = new Date(time ?? 0).toLocaleDateString("en", { dateStyle: "medium" });
  const drop = async () => {
    if (length && !confirm(`Forget ${name} and its ${plural(length, "edit")}?`)) return;
    await forget(name);
    announce("file", name);
    await listKept();
    byId("choose").focus();
  };
  return element(
    "li",
    {},
    element("button.link", { onclick: () => open(keptFile(name)) }, element("bdi", {}, name)),
    element("span.quiet", {}, length ? `${plural(length, "edit")} · ${when}` : when),
    element("button.link.quiet", { onclick: () => working("", drop), ariaLabel: `Forget ${name}` }, "Forget"),
  );
}

async function listKept() {
  const items = await Promise.all((await keptFiles()).map(keptItem));
  byId("kept").replaceChildren(...items);
  byId("kept-part").hidden = !items.length;
}

bench.addEventListener("open", () => bench.table || working("", listKept));
byId("choose").addEventListener("click", () => chooser.click());
byId("example").addEventListener("click", openExample);
byId("start-empty").addEventListener("click", openEmpty);
chooser.addEventListener("change", () => {
  if (chooser.files?.length) openFile(chooser.files[0]);
  chooser.value = "";
});
document.addEventListener("paste", (event) => {
  if (!byId("welcome").checkVisibility()) return;
  event.preventDefault();
  // A spreadsheet puts a picture of the block on the clipboard too.
  const [text, file] = [event.clipboardData?.getData("text/plain"), event.clipboardData?.files[0]];
  if (text?.trim() && (!file || file.type.startsWith("image/"))) openPasted(text);
  else if (file) openFile(file);
});
