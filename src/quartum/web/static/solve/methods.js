// Each method's answer, on a button that chooses the method.

import { about } from "../api.js";
import { byId, element, percent } from "../dom.js";
import { fill } from "../results.js";
import { looksOf, term } from "./answer.js";

/** @import { Solution } from "./answer.js" */

/** @type {Record<string, string>} */
export const METHOD_NAMES = {
  auto: "Automatic",
  form: "Form",
  lepage: "Lepage 1998",
  network: "Network",
  vectors: "With vectors",
  language: "With the language",
};

// The buttons stay, so that one with the focus keeps it.
const tiles = about.methods.map((name) => {
  const result = element("span.result");
  return { name, result, button: element("button", {}, element("span.quiet", {}, METHOD_NAMES[name]), result) };
});
byId("methods").append(...tiles.map(({ button }) => button));

/**
 * @param {string} chosen
 * @param {(name: string) => Promise<Solution>} solutionBy
 * @param {(name: string) => void} choose
 */
export function showMethods(chosen, solutionBy, choose) {
  for (const { name, result, button } of tiles) {
    button.ariaPressed = String(name === chosen);
    button.onclick = () => choose(name);
    fill(result, async () => {
      const best = (await solutionBy(name)).candidates.at(0);
      if (!best) return [element("em.quiet", {}, "no answer")];
      const figure = [percent(best.confidence), best.doubt].filter(Boolean).join(", ");
      return [term(best.text), element("span", { className: `figure ${looksOf(best)}` }, figure)];
    });
  }
}
