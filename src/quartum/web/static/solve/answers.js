// The candidates of an equation, the aligned pieces of one of them, and each method's answer.

import { about } from "../api.js";
import { byId, element, percent, quiet, ranked, stretch, word } from "../dom.js";

const METHOD_NAMES = {
  auto: "Automatic",
  form: "Form",
  lepage: "Lepage 1998",
  network: "Network",
  vectors: "With vectors",
  language: "With the language",
};
const ROLE_NAMES = {
  shared: "in all four",
  kept: "kept within each pair",
  changed: "changed alike in both pairs",
  loose: "only roughly alike",
};

const term = (text) => (text ? word(text) : element("em.quiet", {}, "empty"));

export function showCandidates({ candidates, why_not }) {
  const [best] = candidates;
  byId("answer").replaceChildren(best ? term(best.text) : element("em.quiet", {}, "none"));
  const buttons = candidates.map((one, at) => element("button.link", { onclick: () => explain(at) }, term(one.text)));
  const explain = (chosen) => {
    buttons.forEach((button, at) => (button.ariaPressed = at === chosen));
    byId("why").replaceChildren(...explanation(candidates[chosen]));
  };
  const list = element("ol.ranking", {}, ...candidates.map((one, at) => ranked(buttons[at], one.confidence)));
  byId("candidates").replaceChildren(best ? list : quiet("None."));
  if (best) explain(0);
  else byId("why").replaceChildren(element("p", {}, why_not));
}

function explanation({ pieces, reason, kind, confidence }) {
  const rows = ["a", "b", "c", "d"].map((name) => {
    const cells = pieces.map((piece) => element(`td.${piece.role}`, {}, stretch(piece[name])));
    return element("tr", {}, element("th", { scope: "row" }, name.toUpperCase()), ...cells);
  });
  const roles = Object.entries(ROLE_NAMES).filter(([role]) => pieces.some((piece) => piece.role === role));
  const legend = roles.map(([role, name]) => element("li", {}, element(`span.${role}`), name));
  const table = element("table.pieces", { dir: byId("equation").dir }, element("tbody", {}, ...rows));
  return [
    element("div.alignment", {}, table, element("ul.legend", {}, ...legend)),
    element("p.reason", {}, ...isolated(reason)),
    quiet(`${kind === "guess" ? "No exact analogy of form" : `An exact ${kind}`}, with confidence ${percent(confidence)}.`),
  ];
}

/** The quoted pieces of a reason may run from right to left. */
const isolated = (reason) => reason.split(/"([^"]*)"/).map((part, at) => (at % 2 ? element("q", {}, stretch(part)) : part));

export function showMethods(solutions, chosen, onChoose) {
  const place = byId("methods");
  about.methods.forEach((name, at) => {
    const [best] = solutions[at].candidates;
    // The buttons stay, so that one with the focus keeps it.
    const button = place.children[at] ?? place.appendChild(element("button", { onclick: () => onChoose(name) }));
    button.ariaPressed = name === chosen;
    button.replaceChildren(
      element("span.quiet", {}, METHOD_NAMES[name]),
      best ? term(best.text) : element("em.quiet", {}, "no answer"),
      element("span.figure", {}, best ? percent(best.confidence) : ""),
    );
  });
  place.classList.remove("stale");
}
