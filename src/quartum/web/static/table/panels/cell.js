// The panel of the chosen cell: what stands in it, why, and what could stand there.

import { byId, element, percent, plural, quiet, ranked, word as wordOf } from "../../dom.js";
import { bench } from "../bench.js";
import { accepting } from "../commands.js";
import { KINDS, shown } from "../kinds.js";
import { addPanel, button } from "../panels.js";
import { explain } from "../reasons.js";

/** @import { Child } from "../../dom.js" */
/** @import { OpenTable } from "../open-table.js" */

const MISTAKES = {
  typo: "It may be a typo.",
  "look-alike": "It has a look-alike letter from another script.",
  swapped: "Two cells may be swapped.",
  shifted: "Cells may have shifted by one.",
  pasted: "It may be pasted from another cell.",
};

/** @param {Child[]} buttons */
const choices = (...buttons) => element("p.choices", {}, ...buttons);

/** @param {OpenTable} table @returns {Child[]} */
function describeRange(table) {
  const { words, columns } = bench.selected;
  const guesses = accepting(table, { words, columns }).length;
  const label = `Accept ${guesses.toLocaleString("en")} ${guesses === 1 ? "guess" : "guesses"}`;
  return [
    element("h2", {}, plural(words.length * columns.length, "cell")),
    guesses
      ? choices(button("button.primary", () => table.edit(accepting(table, bench.selected)), label))
      : quiet("None of them is a guess."),
  ];
}

/** @param {OpenTable} table @param {string} word @param {string} column @returns {Child[]} */
function describeCell(table, word, column) {
  const { text, kind } = shown(table, word, column);
  const [suspect, guess] = [table.results.suspect(word, column), table.results.guess(word, column)];
  const verdict = (/** @type {string} */ label, /** @type {Child} */ form) =>
    element("p.verdict", {}, element(`span.badge.${kind}`, {}, label), form);
  const enter = (/** @type {string} */ form) => () => table.set(word, column, form);

  if (kind === "suspect" && suspect) {
    return [
      verdict(`suspect, ${percent(suspect.suspicion)}`, element("span.mistake", {}, MISTAKES[suspect.kind])),
      element("p.verdict", {}, element("s", {}, wordOf(suspect.form)), element("ins", {}, wordOf(suspect.suggestion))),
      choices(button("button.primary", enter(suspect.mended), "Change it"), button("button", enter(text), "Keep it")),
      ...explain(suspect.reason),
    ];
  }
  if (kind === "given" || kind === "settled") {
    return [verdict(kind === "given" ? kind : KINDS[kind], wordOf(text)), restore(table, word, column)];
  }
  if (!guess) return [verdict("empty", null), quiet(whyEmpty(table, kind)), restore(table, word, column)];
  const others = guess.alternatives.map(([form, share]) =>
    ranked(button("button.link", enter(form), wordOf(form)), share),
  );
  return [
    verdict(`${kind === "gap" ? "left out" : kind}, ${percent(guess.confidence)}`, wordOf(guess.form)),
    choices(
      button("button.primary", enter(guess.form), "Accept"),
      button("button", () => bench.grid.field.open(), "Correct"),
    ),
    ...explain(guess.reason),
    ...(others.length ? [element("h3", {}, "Or else"), element("ol.ranking", {}, ...others)] : []),
    restore(table, word, column),
  ];
}

/** @param {OpenTable} table @param {string} kind */
function whyEmpty(table, kind) {
  if (kind === "outside") return "The file has no row for this form. Type it to add one.";
  if (kind === "blank") return "Type to fill it.";
  return table.results.complete
    ? "Nothing in the table supports a form here. Type one, and others follow."
    : "Still at work.";
}

/**
 * A button that withdraws a cell's edits, if it has any.
 * @param {OpenTable} table @param {string} word @param {string} column
 */
function restore(table, word, column) {
  if (!table.sheet.isEdited(word, column)) return null;
  const own = table.edits.flatMap((edit, at) =>
    edit.op === "set" && edit.word === word && edit.column === column
      ? [{ ...edit, name: table.history.names[at] }]
      : [],
  );
  if (!own.length) return null;
  const label = own[0].was ? ["Back to ", wordOf(own[0].was)] : ["Back to empty"];
  return choices(button("button", () => table.withdraw(own.map(({ name }) => name)), ...label));
}

/** @param {OpenTable} table @returns {Child[]} */
function describe(table) {
  const { word, column } = bench.chosen;
  if (!bench.grid.selection.isOneCell) return describeRange(table);
  if (!word) {
    const advice =
      bench.columns.length > 1
        ? "or paste several."
        : "and add a column for each of its forms. Or paste a block from a spreadsheet.";
    return [element("h2", {}, "A new row"), quiet(`Type a word here, ${advice}`)];
  }
  const heading = element("bdi.features", {}, table.sheet.columns.get(column)?.heading);
  return [element("h2", {}, wordOf(table.sheet.name(word)), heading), ...describeCell(table, word, column)];
}

let described = "";

/**
 * New results that say the same leave the buttons in place, under the pointer or with the focus.
 * @param {OpenTable} table
 */
function update(table) {
  const made = element("div", {}, ...describe(table));
  const state = JSON.stringify([table.opened.id, bench.chosen, table.edits.length, made.textContent]);
  if (state !== described) byId("verdict").replaceChildren(...made.childNodes);
  described = state;
}

addPanel({ name: "Cell", element: byId("cell-panel"), update });
