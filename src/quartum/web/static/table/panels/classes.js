// The table's inflection classes, each with its pattern, its words and its exceptions.

import { element, plural, quiet, word as wordOf } from "../../dom.js";
import { bench } from "../bench.js";
import { addPanel } from "../panels.js";
import { Following } from "./following.js";

/** @import { Child } from "../../dom.js" */
/** @import { OpenTable } from "../open-table.js" */

/** @typedef {{ word: string, name: string }} Named */

/**
 * @typedef {object} WordClass
 * @property {string} model
 * @property {string} template
 * @property {Record<string, string>} attributes
 * @property {string | null} like
 * @property {{ heading: string, template: string, example: string }[]} pattern
 * @property {Named[]} words
 * @property {Named[]} undecided
 * @property {(Named & { column: string, form: string })[]} exceptions
 */

const [LISTED_CLASSES, LISTED_WORDS] = [100, 12];
const panel = element("div.classes-panel");
/** @type {Following<WordClass[]>} */
const classes = new Following("classes", "Grouping", show);
/** The models of the classes that the user has unfolded. @type {Set<string>} */
const unfolded = new Set();
/** @type {WordClass[] | undefined} */
let drawn;
let shownState = "";

/** Buttons that lead to the words. @param {string} label @param {(Named & { column?: string, form?: string })[]} words */
function listed(label, words) {
  const links = words.slice(0, LISTED_WORDS).flatMap(({ word, name, column, form }) => {
    const onclick = () => bench.goTo(word, column ?? bench.table?.sheet.namingColumn);
    return [", ", element("button.link", { onclick }, wordOf(form ?? name))];
  });
  const more = words.length > LISTED_WORDS && ` and ${(words.length - LISTED_WORDS).toLocaleString("en")} more`;
  return words.length > 0 && element("p", {}, element("span.quiet", {}, `${label}: `), ...links.slice(1), more);
}

/** @param {string} label @param {string} filter @param {Named[]} words */
function filterButton(label, filter, words) {
  const onclick = () => bench.showOnly(filter, words.map(({ word }) => word));
  return element("p.choices", {}, element("button", { onclick }, label));
}

/** A class that is like a larger one shows only the cells in which it differs. @param {WordClass} found @param {WordClass} [like] */
function describe({ model, template, attributes, pattern, words, undecided, exceptions }, like) {
  const inherited = new Set(like?.pattern.map((rule) => `${rule.heading}\n${rule.template}`));
  const rules = pattern.filter((rule) => !inherited.has(`${rule.heading}\n${rule.template}`));
  const rows = rules.map(({ heading, template, example }) =>
    element("tr", {}, element("th", { scope: "row" }, heading), element("td", {}, wordOf(template)), element("td", {}, wordOf(example))),
  );
  const traits = [template, ...Object.entries(attributes).map((pair) => pair.join(" "))].join(", ");
  const size = element("span.figure", {}, plural(words.length + undecided.length, "word"));
  const details = element(
    "details",
    { open: unfolded.has(model), ontoggle: () => (details.open ? unfolded.add(model) : unfolded.delete(model)) },
    element("summary", {}, wordOf(model), " ", element("bdi.quiet", {}, traits), size),
    like && quiet("Like ", wordOf(like.model), ", except in:"),
    element("table", {}, element("tbody", {}, ...rows)),
    listed("Words", words),
    listed("Probably, for want of forms", undecided),
    listed("Exceptions", exceptions),
    filterButton("Show only these", `like ${model}`, [...words, ...undecided, ...exceptions]),
  );
  return details;
}

/** @param {WordClass[]} found @returns {Child[]} */
function describeAll(found) {
  if (!found.length) return [quiet("No word has a form yet besides the one that it is cited in.")];
  const shared = found.filter(({ words, undecided }) => words.length + undecided.length > 1);
  const shown = (shared.length ? shared : found).slice(0, LISTED_CLASSES);
  const rest = found.filter((one) => !shown.includes(one)).flatMap(({ words, undecided }) => [...words, ...undecided]);
  const label = shared.length > LISTED_CLASSES ? "In a smaller class or none" : "In no class";
  return [
    quiet("In a pattern, ~ is the stem."),
    ...shown.map((one) => describe(one, shown.find(({ model }) => model === one.like))),
    listed(label, rest),
    rest.length > LISTED_WORDS && filterButton("Show only those", label.toLowerCase(), rest),
  ];
}

/** Classes that have not changed stay as they are, with the focus. @param {OpenTable} table */
function show(table) {
  panel.classList.toggle("stale", !classes.isCurrent(table) && Boolean(classes.answer));
  if (classes.answer && classes.answer === drawn) return;
  drawn = classes.answer;
  const state = JSON.stringify(classes.answer ?? null);
  if (state === shownState) return;
  shownState = state;
  if (!unfolded.size && classes.answer?.length) unfolded.add(classes.answer[0].model);
  panel.replaceChildren(element("div", {}, ...(classes.answer ? describeAll(classes.answer) : [quiet("Grouping…")])));
}

/** @param {OpenTable} table */
function update(table) {
  classes.update(table);
  show(table);
}

bench.addEventListener("open", () => unfolded.clear());

addPanel({ name: "Classes", element: panel, update, fits: ({ opened }) => opened.kind !== "plain" });
