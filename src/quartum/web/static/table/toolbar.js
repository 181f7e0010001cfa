// The buttons above the grid, with the table's name and the count of each kind of cell.

import { byId, element, plural } from "../dom.js";
import { bench } from "./bench.js";
import { askForColumn } from "./column-dialog.js";
import { addWord, retrace } from "./commands.js";
import { download } from "./download.js";
import { goToNext } from "./finding.js";
import { KINDS, tally } from "./kinds.js";
import { showLayout } from "./layout.js";
import { showMenu } from "./menu.js";
import { acceptMenu, cellMenu, downloadMenu, rowNoun } from "./menus.js";

/** @import { Item } from "./menu.js" */
/** @import { OpenTable } from "./open-table.js" */

const keep = byId("min-confidence", HTMLSelectElement);

const tallies = Object.entries(KINDS).map(([kind, name]) => {
  const onclick = () => {
    goToNext((cell) => cell.kind === kind);
    bench.grid.focus();
  };
  return {
    kind,
    name,
    button: byId("tallies").appendChild(element(`button.badge.${kind}`, { title: "Go to the next", onclick })),
  };
});

/** The focus goes on to the grid, so that typing does. @param {string} id @param {(table: OpenTable) => void} act */
function onClick(id, act) {
  byId(id).addEventListener("click", () => {
    bench.grid.field.finish();
    bench.grid.focus();
    if (bench.table) act(bench.table);
  });
}

/** @param {string} id @param {(table: OpenTable) => Item[][]} items */
function withMenu(id, items) {
  onClick(id, (table) => {
    const { left, bottom } = byId(id).getBoundingClientRect();
    showMenu(left, bottom + 4, items(table), () => bench.grid.focus());
  });
}

onClick("undo", (table) => retrace(table, "undo"));
onClick("redo", (table) => retrace(table, "redo"));
onClick("add-word", addWord);
onClick("add-column", () => askForColumn());
onClick("show-layout", (table) => showLayout(table.connection.file));
onClick("download", download);
withMenu("edit-menu", cellMenu);
withMenu("accept-menu", acceptMenu);
withMenu("download-menu", downloadMenu);
keep.addEventListener("change", () => bench.table?.record({ settings: { minConfidence: Number(keep.value) } }));

bench.addEventListener("change", () => {
  const { table, words, columns } = bench;
  if (!table) return;
  const all = plural(table.sheet.words.size, rowNoun(table));
  const some = bench.arrangement.filter && `${words.length.toLocaleString("en")} of `;
  byId("table-name").textContent = [table.name, table.opened.sheets.length > 1 && table.opened.sheet]
    .filter(Boolean)
    .join(" · ");
  byId("table-size").textContent = `${some}${all}, ${plural(columns.length, "column")}`;
  byId("add-word").textContent = `Add ${rowNoun(table)}`;
  byId("undo", HTMLButtonElement).disabled = !table.history.done.length;
  byId("redo", HTMLButtonElement).disabled = !table.history.undone.length;
  keep.value = `${table.history.settings.minConfidence}`;
  const counts = tally(table);
  for (const { kind, name, button } of tallies) {
    button.textContent = `${counts.get(kind)?.toLocaleString("en")} ${name}`;
    button.hidden = !counts.has(kind);
  }
});
