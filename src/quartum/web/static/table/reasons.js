// The reason for a guess or a suspect, set for reading.

import { element, isRightToLeft, sentence, word } from "../dom.js";

/**
 * A reason that is an analogy is set as a square, so that the like parts stand above each other.
 * @param {string} reason
 */
export function explain(reason) {
  const [, analogy, remark] = reason.match(/^(.*?)(?:, (with vowel harmony|among guessed forms))?$/s) ?? [];
  const terms = analogy.match(/^(.+?) : (.+?) :: (.+?) : (.+)$/)?.slice(1);
  if (!terms) {
    const [, lead, example] = reason.match(/^(.*? such as )?(.*)$/s) ?? [];
    const text = lead ? [sentence(lead), element("bdi.example", {}, example)] : [sentence(reason)];
    return reason ? [element("h3", {}, "Why"), element("p", {}, ...text)] : [];
  }
  const [a, b, c, d] = terms.map(word);
  const sign = (/** @type {string} */ text) => element("span.quiet", {}, text);
  const dir = isRightToLeft(terms[0]) ? "rtl" : "ltr";
  const square = element("p.analogy", { dir }, sign(""), a, sign(" : "), b, sign(" :: "), c, sign(" : "), d);
  return [element("h3", {}, remark ? `By analogy, ${remark}` : "By analogy"), square];
}
