// The Table tab: getting a file in, by dropping, choosing, or from the last visit.

import { about, latestOnly } from "../api.js";
import { byId } from "../dom.js";
import { takeDrops } from "../drops.js";
import { closeBench, openBench } from "./bench.js";
import { Connection, readExample, readFile } from "./connection.js";
import { working } from "./status.js";
import { forgetFile, keepFile, keptFile } from "./storage.js";

let file;
let visited = false;
const newOpening = latestOnly();

export function showTable() {
  if (!visited) open(keptFile());
  visited = true;
}

function open(coming) {
  const signal = newOpening();
  working("Reading", async () => {
    const arrived = await coming;
    // The kept file can arrive after one that was chosen since.
    signal.throwIfAborted();
    if (!arrived) return;
    file = arrived;
    for (const field of byId("reading").querySelectorAll("input")) field.value = file.reading[field.name] ?? "";
    const connection = new Connection(file);
    const table = await connection.upload().catch((error) => {
      showReading(/--(columns|sheet|encoding)/.test(error.message));
      throw error;
    });
    signal.throwIfAborted();
    await keepFile(file);
    showBench(true, [...table.notes, file.credit]);
    openBench(connection, table);
  });
}

function showBench(shown, notes = []) {
  byId("bench").hidden = !shown;
  byId("welcome").hidden = shown;
  byId("notes").textContent = notes.join(" ").replaceAll("see --", "see Layout, --");
  showReading(false);
}

function showReading(shown) {
  byId("reading").hidden = !shown;
  byId("show-reading").ariaExpanded = shown;
}

byId("form").maxLength = about.max_term;
byId("choose").addEventListener("click", () => byId("file").click());
byId("example").addEventListener("click", () => open(readExample()));
byId("show-reading").addEventListener("click", () => showReading(byId("reading").hidden));
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) open(readFile(target.files[0]));
  target.value = "";
});
byId("reading").addEventListener("submit", (event) => {
  event.preventDefault();
  open({ ...file, reading: Object.fromEntries(new FormData(event.target)) });
});
byId("close").addEventListener("click", () =>
  working("Closing", async () => {
    closeBench();
    await forgetFile();
    showBench(false);
    byId("choose").focus();
  }),
);

takeDrops("table", ({ files }) => {
  visited = true;
  open(readFile(files[0]));
});
