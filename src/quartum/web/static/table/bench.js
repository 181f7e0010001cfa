// Work on the open table: corrections, the new guesses that follow from them, and the download.

import { latestOnly } from "../api.js";
import { byId, element, plural } from "../dom.js";
import { Grid } from "./grid.js";
import { Inspector, KINDS } from "./inspector.js";
import { TableModel } from "./model.js";
import { showFailure, showStage, working } from "./status.js";

let model, connection;
const newRefresh = latestOnly();
const inspector = new Inspector(correct);
const grid = new Grid(byId("grid"), () => inspector.show(model, grid.row, grid.column));

const tallies = Object.keys(KINDS).map((kind) => {
  const button = element(`button.badge.${kind}`, { title: "Go to the next", onclick: () => goToNext([kind]) });
  return [kind, byId("tallies").appendChild(button)];
});

export function openBench(opened, table) {
  closeBench();
  [connection, model] = [opened, new TableModel(table)];
  model.minConfidence = Number(byId("min-confidence").value);
  byId("table-name").textContent = connection.file.name;
  byId("table-size").textContent = `${plural(new Set(table.words).size, "word")}, ${plural(table.cells.length, "cell")}`;
  byId("download-workbook").hidden = table.workbook;
  grid.show(model);
  byId("grid").focus();
  refresh();
}

export function closeBench() {
  newRefresh();
  connection?.close();
  connection = undefined;
}

function redraw() {
  const counts = model.tally();
  for (const [kind, button] of tallies) {
    button.textContent = `${(counts[kind] ?? 0).toLocaleString("en")} ${KINDS[kind]}`;
    button.hidden = !counts[kind];
  }
  byId("undo").disabled = !model.canUndo;
  grid.draw();
  inspector.show(model, grid.row, grid.column);
}

function refresh() {
  const signal = newRefresh();
  const { corrections } = model;
  const bySlot = async (route) => {
    const found = await (await connection.ask(route, { corrections }, showStage, signal)).json();
    signal.throwIfAborted();
    return new Map(found.reverse().map((one) => [one.slot, one]));
  };
  model.filling = true;
  redraw();
  working("Filling", async () => {
    model.guesses = await bySlot("guesses");
    model.filling = false;
    redraw();
    model.suspects = await bySlot("suspects");
    redraw();
  });
}

function correct(text) {
  try {
    model.correct(grid.slot, text);
  } catch (error) {
    return showFailure(new Error(`The browser could not keep this correction. Download the table. (${error.message})`));
  }
  byId("grid").focus();
  refresh();
}

function goTo(slot) {
  if (slot !== undefined) grid.choose(...model.slots[slot]);
  byId("grid").focus();
}

function goToNext(kinds) {
  goTo(model.next(kinds, grid.slot));
}

function undo() {
  if (!model.canUndo) return;
  goTo(model.undo());
  refresh();
}

function download(format) {
  const [, stem, suffix = ""] = connection.file.name.match(/^(.+?)(\.\w+)?$/s);
  const converted = format === "xlsx" || /^\.(xls|ods)$/i.test(suffix);
  const wanted = { corrections: model.corrections, min_confidence: model.minConfidence, format };
  working("Writing the file", async () => {
    const href = URL.createObjectURL(await (await connection.ask("file", wanted, showStage)).blob());
    element("a", { href, download: `${stem}-filled${converted ? ".xlsx" : suffix}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

function onGridKey(event) {
  const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (command && event.key.toLowerCase() === "z") undo();
  else if (event.key === "F8") goToNext(["suspect", "doubtful"]);
  else if (command || grid.slot === undefined) return;
  else if (event.key === "Enter" || event.key === "F2") inspector.edit();
  else if (event.key === "Delete") correct("");
  // The key goes on into the field, as it would in a spreadsheet.
  else if ([...event.key].length === 1 || ["Dead", "Process", "Backspace"].includes(event.key)) return inspector.edit();
  else return;
  event.preventDefault();
}

function findWord({ target }) {
  const wanted = target.value.trim().normalize().toLowerCase();
  const words = model.words.map((word) => word.normalize().toLowerCase());
  const rows = [words.indexOf(wanted), words.findIndex((word) => word.startsWith(wanted))];
  const row = [...rows, words.findIndex((word) => word.includes(wanted))].find((found) => found >= 0);
  target.ariaInvalid = row === undefined;
  if (wanted && row !== undefined) grid.choose(row, grid.column);
}

byId("grid").addEventListener("keydown", onGridKey);
byId("grid").addEventListener("dblclick", () => inspector.edit());
byId("find").addEventListener("input", findWord);
byId("find").addEventListener("keyup", ({ key }) => key === "Enter" && goTo());
byId("undo").addEventListener("click", undo);
byId("download").addEventListener("click", () => download("same"));
byId("download-workbook").addEventListener("click", () => download("xlsx"));
byId("min-confidence").addEventListener("change", ({ target }) => {
  model.minConfidence = Number(target.value);
  redraw();
});
addEventListener("pagehide", () => connection?.close());
