// The Layout dialog: a role above each column of the file, and a preview of how the table is then read.

import { latestOnly } from "../api.js";
import { byId, element, plural, showError } from "../dom.js";
import { Connection } from "./connection.js";
import { open, openings } from "./opening.js";
import { ROLES } from "./protocol.js";
import { connect, headingsOf, needsEncoding, onSheet } from "./reading.js";
import { working } from "./status.js";

/** @import { Contents, Opened, Reading } from "./protocol.js" */
/** @import { KeptFile } from "./storage.js" */

const CHOICES = {
  lemma: "Lemma",
  forms: "Forms",
  attribute: "Attribute",
  gloss: "Gloss",
  other: "Note",
  features: "Features",
  form: "Form, one a row",
  lemmas: "One word's forms",
};
const LAYOUTS = {
  wide: "A word a row",
  long: "A form a row",
  turned: "A word a column",
  plain: "A plain table, filled by example",
};
const FILE_ROWS = 6;
const READ_ROWS = 3;

const dialog = byId("layout", HTMLDialogElement);
const sheets = byId("layout-sheet", HTMLSelectElement);
const encodings = byId("layout-encoding", HTMLSelectElement);
const apply = byId("layout-apply", HTMLButtonElement);
const newPreview = latestOnly();
/** The file with the choices made so far. @type {KeptFile} */
let draft;

/** @param {KeptFile} file */
export function showLayout(file) {
  draft = file;
  const { encoding = "" } = file.reading;
  if (![...encodings.options].some(({ value }) => value === encoding)) encodings.add(new Option(encoding, encoding));
  encodings.value = encoding;
  for (const id of ["layout-file", "layout-result", "layout-summary"]) byId(id).replaceChildren();
  byId("layout-sheet-row").hidden = true;
  dialog.showModal();
  preview({});
}

/** @param {Reading} change @param {typeof connect} [send] */
function preview(change, send = Connection.open) {
  const signal = newPreview();
  const file = (draft = { ...draft, reading: { ...draft.reading, ...change } });
  apply.disabled = true;
  working("", async () => {
    try {
      const connection = await send(file);
      /** @type {Contents} */
      const contents = await connection.ask("grid", { edits: [] }, signal).finally(() => connection.close());
      // With a time, the file is opened as it is read here, and not as its namesake was.
      draft = { ...connection.file, headings: headingsOf(connection.opened), time: Date.now() };
      drawFile(connection.opened);
      drawResult(connection.opened, contents);
      apply.disabled = false;
    } catch (error) {
      if (signal.aborted || !(error instanceof Error)) return;
      const advice = `${file.name}: this is not its encoding. Choose another.`;
      showError(byId("layout-problem"), needsEncoding(error) ? advice : error.message);
      byId("layout-encoding-row").hidden &&= !needsEncoding(error);
    }
  });
}

/** @param {string} tag @param {(string | null)[]} texts */
const tableRow = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, element("bdi", {}, text))));

/** @param {Opened} opened */
function drawFile({ preview: { rows, header, roles }, workbook, sheet, sheets: names }) {
  sheets.replaceChildren(...names.map((name) => new Option(name, name, false, name === sheet)));
  byId("layout-sheet-row").hidden = names.length < 2;
  byId("layout-encoding-row").hidden = workbook;
  // Half-way to another layout the roles make none, and the server calls every column a note.
  const chosen = draft.reading.columns?.split(",") ?? [];
  const shown = chosen.length === roles.length && chosen.every((role) => role in CHOICES) ? chosen : roles;
  const focused = [...dialog.querySelectorAll("th select")].findIndex((select) => select === document.activeElement);
  const selects = shown.map((role, at) => {
    const options = Object.entries(CHOICES).map(([value, label]) => new Option(label, value, false, value === role));
    const onchange = () => {
      // A table has one column of lemmas.
      for (const other of selects)
        if (other !== selects[at] && other.value === "lemma" && selects[at].value === "lemma") other.value = "other";
      preview({ columns: selects.map(({ value }) => value).join(",") });
    };
    return element(
      "select",
      { ariaLabel: `Role of ${rows[header ?? -1]?.[at] || `column ${at + 1}`}`, onchange },
      ...options,
    );
  });
  const lines = rows.slice(0, (header ?? 0) + FILE_ROWS).map((row, at) => tableRow(at === header ? "th" : "td", row));
  byId("layout-file").replaceChildren(
    element("tr.roles", {}, ...selects.map((select) => element("th", {}, select))),
    ...lines,
  );
  selects[focused]?.focus();
}

/** @param {Opened} opened @param {Contents} contents */
function drawResult({ kind, problem }, { columns, rows }) {
  const forms = plural(columns.filter(({ role }) => role === "forms").length, "form");
  const size = kind === "plain" ? plural(rows.length, "row") : `${plural(rows.length, "word")} with ${forms} each`;
  showError(byId("layout-problem"), problem);
  byId("layout-summary").textContent = `${LAYOUTS[kind]}: ${size}.`;
  const headings = columns.map(({ heading, role }) =>
    element("th", {}, element("bdi", {}, heading), element("small", {}, ROLES[role])),
  );
  byId("layout-result").replaceChildren(
    element("tr", {}, ...headings),
    ...rows.slice(0, READ_ROWS).map(({ cells }) => tableRow("td", cells)),
  );
}

sheets.addEventListener("change", () => {
  draft = onSheet(draft, sheets.value);
  preview({}, connect);
});
encodings.addEventListener("change", () => preview({ encoding: encodings.value }));
byId("layout-detect").addEventListener("click", () => preview({ columns: "" }));
byId("layout-cancel").addEventListener("click", () => dialog.close());
apply.addEventListener("click", () => {
  dialog.close();
  open(draft);
});
openings.addEventListener("unreadable", (event) => event instanceof CustomEvent && showLayout(event.detail));
