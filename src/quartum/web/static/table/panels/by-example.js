// "By example": what the results that were typed into a column teach, and the row to check next.

import { element, plural, quiet, sentence, word as wordOf } from "../../dom.js";
import { bench } from "../bench.js";
import { askForColumn } from "../column-dialog.js";
import { accepting } from "../commands.js";
import { addPanel, button } from "../panels.js";

/** @import { Child } from "../../dom.js" */
/** @import { OpenTable } from "../open-table.js" */
/** @import { Learned } from "../protocol.js" */

const panel = element("div.by-example-panel", { ariaLive: "polite" });
let shownState = "";

/** @param {OpenTable} table @param {string} column */
const headingOf = ({ sheet }, column) =>
  element("bdi", {}, sheet.columns.get(column)?.heading || `Column ${bench.columns.indexOf(column) + 1}`);

/** @param {OpenTable} table @param {string} column @param {boolean} on */
const guessByExample = (table, column, on) => table.edit([{ op: "by_example", column, on }]);

/** The row whose result would settle the most doubt. @param {OpenTable} table @param {Learned} learned @returns {Child[]} */
function describeCheck(table, { column, sources, check }) {
  const word = check.find((key) => table.sheet.words.has(key) && !table.sheet.text(key, column));
  if (!word) return [];
  const guess = table.results.guess(word, column);
  const input = sources.map((source) => table.sheet.text(word, source)).join(" · ") || table.sheet.name(word);
  const correct = () => {
    bench.goTo(word, column);
    bench.grid.field.open();
  };
  return [
    element("h3", {}, "Check next"),
    element("p.to-check", {}, wordOf(input), guess ? wordOf(guess.form) : element("span.quiet", {}, "no result")),
    element(
      "p.choices",
      {},
      guess && button("button", () => table.set(word, column, guess.form), "It is right"),
      button("button", correct, guess ? "Correct it" : "Type it"),
    ),
  ];
}

/** @param {OpenTable} table @param {Learned} learned */
function describe(table, learned) {
  const { column, description, filled, unfit } = learned;
  const acceptAll = () => table.edit(accepting(table, { words: [...table.sheet.words.keys()], columns: [column] }));
  const counts = [filled && `${plural(filled, "row")} guessed.`, unfit && `It does not fit ${plural(unfit, "row")}.`];
  return element(
    "section",
    {},
    element("h2", {}, headingOf(table, column)),
    element("p.learned", {}, sentence(description)),
    quiet(counts.filter(Boolean).join(" ")),
    ...describeCheck(table, learned),
    element(
      "p.choices",
      {},
      filled > 0 && button("button.primary", acceptAll, "Accept all"),
      button("button", () => guessByExample(table, column, false), "Stop guessing"),
    ),
  );
}

/** @param {OpenTable} table */
function update(table) {
  const { column } = bench.chosen;
  const learned = table.results.learned.filter((one) => table.sheet.columns.get(one.column)?.by_example);
  const isGuessed = learned.some((one) => one.column === column);
  const canBeGuessed = !isGuessed && bench.columns.length > 1 && table.sheet.columns.get(column)?.role !== "lemma";
  const made = element(
    "div",
    {},
    ...learned.map((one) => describe(table, one)),
    !learned.length && element("p", {}, "Type a result in an empty column, and the rest appear as guesses."),
    element(
      "p.choices",
      {},
      element("button", { onclick: () => askForColumn() }, "Add a column for results"),
      canBeGuessed && button("button", () => guessByExample(table, column, true), "Guess ", headingOf(table, column), " by example"),
    ),
  );
  // New results that say the same leave the buttons in place, under the pointer or with the focus.
  const state = JSON.stringify([table.opened.id, column, learned, made.textContent]);
  if (state !== shownState) panel.replaceChildren(made);
  shownState = state;
  panel.classList.toggle("stale", !table.results.complete);
}

addPanel({ name: "By example", element: panel, update, prefers: ({ opened }) => opened.kind === "plain" && !opened.problem });
