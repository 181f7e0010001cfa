// Finding a text or the next cell of some kind, and showing only the words that have one.

import { byId, element } from "../dom.js";
import { bench } from "./bench.js";
import { isComposing } from "./grid/keys.js";
import { shown } from "./kinds.js";

/** @import { Kind } from "./kinds.js" */

/** @typedef {(cell: { text: string, kind: Kind }) => boolean} Test */

const field = byId("find", HTMLInputElement);
const filters = byId("filter", HTMLSelectElement);
/** Stands for a filter that a menu or a panel made. */
const otherFilter = filters.appendChild(element("option", { value: "other", hidden: true }));

/** Without case, and without accents unless the search has some. @param {string} search */
function matcher(search) {
  const fold = (/** @type {string} */ text) => text.normalize("NFD").toLowerCase();
  const wanted = fold(search.trim());
  const loosen = /\p{Mn}/u.test(wanted) ? fold : (/** @type {string} */ text) => fold(text).replace(/\p{Mn}/gu, "");
  return {
    is: (/** @type {string} */ text) => loosen(text) === wanted,
    begins: (/** @type {string} */ text) => loosen(text).startsWith(wanted),
    has: (/** @type {string} */ text) => loosen(text).includes(wanted),
  };
}

/** Goes to the next cell that passes, in reading order and round at the end. False if none does. @param {Test} test */
export function goToNext(test, backwards = false) {
  const { table, words, columns } = bench;
  const { chosen } = bench.grid.selection;
  const [size, start] = [words.length * columns.length, chosen.row * columns.length + chosen.column];
  for (let step = 1; table && step <= size; step++) {
    const at = (start + (backwards ? size - step : step)) % size;
    const [word, column] = [words[Math.floor(at / columns.length)], columns[at % columns.length]];
    if (!test(shown(table, word, column))) continue;
    bench.goTo(word, column);
    return true;
  }
  return false;
}

/** A whole lemma comes first, then the start of one, then any cell. False if none has the text. */
function find() {
  const { table } = bench;
  if (!table || !field.value.trim()) return true;
  const { is, begins, has } = matcher(field.value);
  const column = table.sheet.namingColumn;
  const named = (/** @type {typeof is} */ test) => bench.words.find((word) => test(table.sheet.text(word, column)));
  const word = named(is) ?? named(begins);
  if (word) bench.goTo(word, column);
  const { chosen } = bench;
  const isThere = chosen.word !== undefined && has(shown(table, chosen.word, chosen.column).text);
  return isThere || goToNext(({ text }) => has(text));
}

function filter() {
  const { table, columns } = bench;
  const { value, selectedOptions } = filters;
  if (!table || value === otherFilter.value) return;
  const { has } = matcher(field.value);
  /** @type {Test} */
  const test = value === "found" ? ({ text }) => has(text) : ({ kind }) => value.split(" ").includes(kind);
  const passes = (/** @type {string} */ word) => columns.some((column) => test(shown(table, word, column)));
  bench.showOnly(value && selectedOptions[0].text, value ? [...table.sheet.words.keys()].filter(passes) : []);
}

field.addEventListener("input", () => {
  if (filters.value === "found") filter();
  field.ariaInvalid = `${!find()}`;
});
field.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  const { has } = matcher(field.value);
  if (event.key === "Enter") goToNext(({ text }) => has(text), event.shiftKey);
  else if (event.key === "Escape") bench.grid.focus();
  else return;
  event.preventDefault();
});
filters.addEventListener("change", filter);
bench.addEventListener("change", () => {
  const { filter: name } = bench.arrangement;
  const listed = [...filters.options].find(
    (option) => option !== otherFilter && (name ? option.text === name : !option.value),
  );
  Object.assign(otherFilter, { text: name, hidden: listed !== undefined });
  filters.value = (listed ?? otherFilter).value;
});
bench.addEventListener("open", () => Object.assign(field, { value: "", ariaInvalid: "false" }));
