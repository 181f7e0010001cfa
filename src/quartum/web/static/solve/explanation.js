// Why a candidate was given, and what would give a better one.

import { element, quiet, stretch } from "../dom.js";

/** @import { Candidate, Piece } from "./answer.js" */

const TERMS = /** @type {const} */ (["a", "b", "c", "d"]);
const ROLE_NAMES = {
  shared: "in all four",
  kept: "kept within each pair",
  changed: "changed alike in both pairs",
  loose: "only roughly alike",
};
/** @type {Record<string, string>} The sources whose answers do not follow from the letters. */
const OTHER_GROUNDS = {
  vectors: "From word vectors.",
  language: "From the learned language.",
  series: "From the order of a series.",
  program: "From the fields of the terms.",
};

/** @param {Candidate} candidate @param {string} dir */
export function explanation({ pieces, reason, kind, source }, dir) {
  const said = element("p.reason", {}, ...isolated(reason));
  if (kind === "guess" && source in OTHER_GROUNDS) return [said, quiet(OTHER_GROUNDS[source])];
  return [alignment(pieces, dir), said, quiet(kind === "guess" ? "No exact analogy of form." : `An exact ${kind}.`)];
}

/** @param {Piece[]} pieces @param {string} dir */
function alignment(pieces, dir) {
  const rows = TERMS.map((name) => {
    const cells = pieces.map((piece) => element("td", { className: `piece-${piece.role}` }, stretch(piece[name])));
    return element("tr", {}, element("th", { scope: "row" }, name.toUpperCase()), ...cells);
  });
  const roles = Object.entries(ROLE_NAMES).filter(([role]) => pieces.some((piece) => piece.role === role));
  const legend = roles.map(([role, name]) => element("li", {}, element("span", { className: `piece-${role}` }), name));
  const table = element(
    "table.pieces",
    { dir, ariaLabel: "The terms, cut into pieces" },
    element("tbody", {}, ...rows),
  );
  return element("div.alignment", { tabIndex: 0 }, table, element("ul.legend", {}, ...legend));
}

/** The quoted pieces of a reason may run from right to left. @param {string} reason */
export const isolated = (reason) =>
  reason.split(/"([^"]*)"/).map((part, at) => (at % 2 ? element("q", {}, stretch(part)) : part));

/** @param {string[]} steps */
export function advice(steps) {
  const withCode = (/** @type {string} */ step) =>
    step.split(/(quartum \w+|--\w+)/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
  const items = steps.map((step) => element("li", {}, ...withCode(step)));
  return items.length
    ? [element("div.advice", {}, element("h3", {}, "What would help"), element("ul", {}, ...items))]
    : [];
}
