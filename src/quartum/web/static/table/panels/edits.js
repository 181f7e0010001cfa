// The panel of the table's edits: how many there are, which of them no longer fit, and those of other tables.

import { byId, element, plural, sentence } from "../../dom.js";
import { bench } from "../bench.js";
import { keptHistory } from "../journal.js";
import { ofSheet } from "../open-table.js";
import { addPanel } from "../panels.js";
import { showFailure, working } from "../status.js";
import { keptFiles } from "../storage.js";

/** @import { OpenTable } from "../open-table.js" */

/** More misfits than this are listed as the first are dismissed. */
const LISTED = 200;
const others = byId("other-tables", HTMLSelectElement);
let listed = "";

/** @param {OpenTable} table */
function update(table) {
  const { edits, misfits } = table;
  const fitting = plural(edits.length - misfits.length, "edit");
  const fate = table.fileHasChanged ? "in force, with those that came back from earlier work" : "in force";
  byId("edit-count").textContent = edits.length ? `${fitting} ${fate}.` : "No edits yet.";
  byId("withdraw-all").hidden = !edits.length;
  byId("misfit-part").hidden = !misfits.length;
  byId("misfit-count").textContent =
    `${plural(misfits.length, "edit")} no longer ${misfits.length === 1 ? "fits" : "fit"}`;
  const state = JSON.stringify([table.opened.id, misfits.slice(0, LISTED)]);
  if (state === listed) return;
  listed = state;
  const items = misfits.slice(0, LISTED).map(({ what, why, name }) => {
    const dismiss = element("button.link", { onclick: () => table.withdraw([name]) }, "Dismiss");
    return element("li", {}, element("bdi.word", {}, what), element("span.quiet", {}, sentence(why)), dismiss);
  });
  byId("misfits").replaceChildren(...items);
}

async function listOthers() {
  const names = (await keptFiles()).map(({ name }) => name).filter((name) => name !== bench.table?.name);
  others.replaceChildren(...names.map((name) => element("option", { value: name }, name)));
  byId("other-tables-part").hidden = !names.length;
}

/** Each sheet of a workbook gets the edits of its namesake. */
async function takeOver() {
  const [{ table }, name] = [bench, others.value];
  if (!table) return;
  if (!(await keptHistory(name)).edits.length) return showFailure("that file has no edits.");
  for (const sheet of table.opened.sheets.filter((sheet) => sheet !== table.opened.sheet)) {
    const { edits } = await keptHistory(name, (step) => step.sheet === sheet);
    if (edits.length) table.record({ step: { edits, sheet } });
  }
  table.edit((await keptHistory(name, ofSheet(table.opened))).edits);
}

byId("withdraw-all").addEventListener("click", () => bench.table?.withdraw(bench.table.history.names));
byId("dismiss-all").addEventListener("click", () => bench.table?.withdraw(bench.table.misfits.map(({ name }) => name)));
byId("take-over").addEventListener("click", () => working("", takeOver));
bench.addEventListener("open", () => working("", listOthers));

addPanel({
  name: "Edits",
  element: byId("edits-panel"),
  update,
  prefers: ({ edits, misfits, fileHasChanged }) => misfits.length > 0 || (fileHasChanged && edits.length > 0),
  count: ({ misfits }) => misfits.length,
});
