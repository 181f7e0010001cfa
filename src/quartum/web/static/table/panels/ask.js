// "Ask next": the gaps whose answers teach the most, one at a time, as in a session with a speaker.

import { byId, element, percent, quiet, sentence, word as wordOf } from "../../dom.js";
import { bench } from "../bench.js";
import { addPanel } from "../panels.js";
import { Following } from "./following.js";

/** @import { OpenTable } from "../open-table.js" */

/**
 * @typedef {object} Question
 * @property {string} word
 * @property {string} column
 * @property {string} name
 * @property {string} gloss
 * @property {string} heading
 * @property {string} guess
 * @property {number} confidence
 * @property {string} reason
 */

const [PLANNED, MOST_PLANNED, LISTED] = [20, 100, 5];
const NO_SUCH_FORM = "-";
const field = byId("ask-form", HTMLInputElement);
/** @type {Following<Question[]>} */
const plan = new Following("questions", "Choosing", show);
/** @type {Set<string>} */
const skipped = new Set();
/** It stays until it is answered or skipped, whatever a newer plan prefers. @type {Question | undefined} */
let current;

/** @param {Question} question */
const cellOf = ({ word, column }) => JSON.stringify([word, column]);

/** @param {OpenTable} table @param {Question} question */
function isOpen({ sheet }, question) {
  const { word, column } = question;
  return sheet.words.has(word) && sheet.columns.has(column) && !sheet.text(word, column) && !skipped.has(cellOf(question));
}

/** @param {Question} question */
const title = ({ name, heading }) => [wordOf(name), " ", element("bdi.features", {}, heading)];

/** @param {OpenTable} table */
function show(table) {
  const open = (plan.answer ?? []).filter((question) => isOpen(table, question));
  const earlier = current && isOpen(table, current) ? current : undefined;
  current = earlier ? (open.find((question) => cellOf(question) === cellOf(earlier)) ?? earlier) : open[0];
  if (!earlier) field.value = "";
  const isLastAnswered = !current && byId("ask").contains(document.activeElement);
  byId("ask").hidden = !current;
  byId("ask-again").hidden = !skipped.size;
  byId("ask-none").hidden = Boolean(current);
  byId("ask-none").textContent = !plan.isCurrent(table) ? "Choosing…" : skipped.size ? "No other gap is left." : "The table has no gap.";
  if (isLastAnswered) byId("ask-none").focus();
  if (!current) return;
  const { gloss, guess, confidence, reason } = current;
  const why = [gloss && quiet(`‘${gloss}’`), quiet(`${sentence(reason)}.`)].filter((line) => line !== "");
  const asked = element("div", {}, element("h2", {}, ...title(current)), ...why);
  if (asked.textContent !== byId("ask-question").textContent) byId("ask-question").replaceChildren(asked);
  byId("ask-accept").hidden = !guess;
  byId("ask-guess").textContent = guess;
  byId("ask-confidence").textContent = percent(confidence);
  const later = open.filter((question) => question !== current).slice(0, LISTED);
  byId("ask-later-part").hidden = !later.length;
  byId("ask-later").replaceChildren(...later.map((question) => element("li", {}, ...title(question))));
}

/** @param {OpenTable} table */
function update(table) {
  plan.update(table, { top: Math.min(MOST_PLANNED, PLANNED + skipped.size) });
  show(table);
}

const pointAtQuestion = () => current && bench.goTo(current.word, current.column);

/** Settles the question in one way or another, and goes on. @param {(table: OpenTable, question: Question) => void} settle */
function advance(settle) {
  const { table } = bench;
  if (!table || !current) return;
  field.focus();
  settle(table, current);
  update(table);
  pointAtQuestion();
}

/** @param {string} form */
const answer = (form) => advance((table, { word, column }) => table.set(word, column, form));

/** @param {OpenTable} _ @param {Question} question */
function skip(_, question) {
  skipped.add(cellOf(question));
  if (plan.answer?.every((planned) => skipped.has(cellOf(planned)))) plan.expire();
}

byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value.trim()) answer(field.value.trim());
});
field.addEventListener("focus", pointAtQuestion);
byId("ask-accept").addEventListener("click", () => current && answer(current.guess));
byId("ask-lacking").addEventListener("click", () => answer(NO_SUCH_FORM));
byId("ask-skip").addEventListener("click", () => advance(skip));
byId("ask-again").addEventListener("click", () => {
  skipped.clear();
  if (bench.table) update(bench.table);
  field.focus();
});
bench.addEventListener("open", () => {
  skipped.clear();
  current = undefined;
});

addPanel({ name: "Ask next", element: byId("ask-panel"), update, fits: ({ opened }) => opened.kind !== "plain" });
