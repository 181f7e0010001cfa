// A word's neighbours and clusters.

import { addressOf } from "../address.js";
import { about, call } from "../api.js";
import { byId, element, plural, quiet, ranked, word } from "../dom.js";
import { fill, refusalOf, showResult } from "../results.js";

/**
 * @typedef {{ word: string, similarity: number }} Neighbor
 * @typedef {{ size: number, ratios: [string, string][] }} Cluster
 */

/** @param {string} text */
export const exploreLink = (text) => element("a", { href: addressOf("explore", { word: text }) }, word(text));

/** @param {string} text @param {AbortSignal} signal @param {() => Promise<void>} typingEnded */
export function showWord(text, signal, typingEnded) {
  const refusal = refusalOf("The word", text, about.max_term);

  /**
   * @template T
   * @param {string} route Also the id of its place.
   * @param {string} hint
   * @param {(found: T[]) => Node} draw
   */
  function show(route, hint, draw) {
    if (!text || refusal) return showResult(byId(route), quiet(refusal || hint));
    fill(byId(route), async () => {
      await typingEnded();
      /** @type {T[]} */
      const found = await call(route, { query: { word: text }, signal });
      return [found.length ? draw(found) : quiet("Nothing found.")];
    });
  }

  show("neighbors", "The words that are used most like yours.", drawNeighbors);
  show("clusters", "The pairs of words that change as yours does.", drawClusters);
}

/** @param {Neighbor[]} neighbors */
function drawNeighbors(neighbors) {
  const rows = neighbors.map((one) => ranked(exploreLink(one.word), one.similarity, one.similarity.toFixed(2)));
  return element("ol.ranking", {}, ...rows);
}

/** @param {Cluster[]} clusters */
function drawClusters(clusters) {
  const rows = clusters.map(({ size, ratios }) => {
    const pairs = ratios.map(([left, right]) =>
      element("li", {}, exploreLink(left), element("span.quiet", {}, " : "), exploreLink(right)),
    );
    return element("li", {}, element("ul", {}, ...pairs), element("span.figure", {}, plural(size, "pair")));
  });
  return element("ol.clusters", {}, ...rows);
}
