// The answer to an equation, how sure it is, and its rivals.

import { byId, element, percent, quiet, ranked, sentence, word } from "../dom.js";
import { awaitResult, showResult } from "../results.js";
import { advice, explanation, isolated } from "./explanation.js";

/**
 * @typedef {{ a: string, b: string, c: string, d: string, role: string }} Piece
 * @typedef {{ text: string, confidence: number, doubt: string, kind: string, source: string, reason: string,
 *   pieces: Piece[] }} Candidate
 * @typedef {{ candidates: Candidate[], why_not: string, would_help: string[] }} Solution
 */

/** Rivals less likely than this are mostly the same letters in a senseless order. */
const LEAST_RIVAL = 0.005;

const [answer, confidence, why, list] = ["answer", "confidence", "why", "candidates"].map((id) => byId(id));

/** @param {string} text */
export const term = (text) => (text ? word(text) : element("em.quiet", {}, "empty"));

/** The classes by which the style sheet shows doubt. @param {Candidate | undefined} best */
export const looksOf = (best) => (!best ? "unanswered" : best.doubt.replace(" ", "-"));

/** Takes away the answer to the equation that stood before. @param {boolean} isComing */
export function awaitAnswer(isComing) {
  answer.className = "unanswered";
  answer.replaceChildren(isComing ? "…" : "?");
  confidence.replaceChildren();
  for (const place of [why, list]) {
    if (isComing) awaitResult(place);
    else showResult(place);
  }
}

/** @param {Solution} solution */
export function showAnswer({ candidates, why_not, would_help }) {
  const best = candidates.at(0);
  answer.className = confidence.className = looksOf(best);
  if (!best) {
    answer.replaceChildren(element("em", {}, "no answer"));
    showResult(why, element("p", {}, ...isolated(why_not)), ...advice(would_help));
    return showResult(list, quiet("None."));
  }
  answer.replaceChildren(term(best.text));
  const verdict = best.doubt && element("strong", {}, `${sentence(best.doubt)}: `);
  confidence.replaceChildren(verdict, `${percent(best.confidence)} confidence`);

  const listed = candidates.filter((one) => one === best || one.confidence >= LEAST_RIVAL);
  const buttons = listed.map((one, at) => element("button.link", { onclick: () => explain(at) }, term(one.text)));
  /** @param {number} chosen */
  function explain(chosen) {
    buttons.forEach((button, at) => (button.ariaPressed = String(at === chosen)));
    showResult(why, ...explanation(listed[chosen], byId("equation").dir), ...advice(would_help));
  }
  showResult(list, element("ol.ranking", {}, ...listed.map((one, at) => ranked(buttons[at], one.confidence))));
  explain(0);
}
