// The Explore tab: a word's neighbours and clusters, and the documents that a search for it finds.

import { addressOf, writeAddress } from "../address.js";
import { about, call, latestOnly, pause, wasCancelled } from "../api.js";
import { byId, element, plural, quiet, ranked, sentence, word } from "../dom.js";

const TYPING_MILLISECONDS = 200;
const NO_INDEX = "To search your own documents here, start the workbench with quartum serve --index DIR.";

const field = byId("lookup").elements.word;
const newWord = latestOnly();

export function showExplore(values) {
  field.value = values.get("word") ?? "";
  if (!field.value) field.focus();
  explore(0);
}

function explore(wait) {
  const signal = newWord();
  const text = field.value.trim();
  writeAddress("explore", { word: field.value });

  async function fill(id, route, query, hint, draw) {
    const place = byId(id);
    if (!text || !route) return place.replaceChildren(quiet(hint));
    place.classList.add("stale");
    try {
      await pause(wait, signal);
      const found = await call(route, { query, signal });
      place.replaceChildren(found.length ? draw(found) : quiet("Nothing found."));
    } catch (error) {
      if (!wasCancelled(error)) place.replaceChildren(quiet(sentence(error.message)));
    }
    place.classList.remove("stale");
  }

  fill("neighbors", "neighbors", { word: text }, "The words that are used most like yours.", drawNeighbors);
  fill("clusters", "clusters", { word: text }, "The pairs of words that change as yours does.", drawClusters);
  const hint = about.documents ? `Searches ${plural(about.documents, "document")}.` : NO_INDEX;
  fill("hits", about.documents && "search", { query: text }, hint, drawHits);
}

const link = (text) => element("a", { href: addressOf("explore", { word: text }) }, word(text));

function drawNeighbors(neighbors) {
  const rows = neighbors.map((one) => ranked(link(one.word), one.similarity, one.similarity.toFixed(2)));
  return element("ol.ranking", {}, ...rows);
}

function drawClusters(clusters) {
  const ratio = ([left, right]) => element("li", {}, link(left), element("span.quiet", {}, " : "), link(right));
  const cluster = ({ size, ratios }) =>
    element("li", {}, element("ul", {}, ...ratios.map(ratio)), element("span.figure", {}, plural(size, "pair")));
  return element("ol.clusters", {}, ...clusters.map(cluster));
}

function drawHits(hits) {
  const hit = ({ id, title, score, snippet }) =>
    element(
      "li",
      {},
      element("p", {}, element("bdi", {}, title || id), element("span.figure", {}, score.toFixed(2))),
      element("p.word", { dir: "auto" }, ...snippet.map(([text, match]) => (match ? element("mark", {}, text) : text))),
    );
  return element("ol.hits", {}, ...hits.map(hit));
}

field.maxLength = about.max_term;
if (about.documents) {
  field.placeholder = "A word, or a search";
  const card = byId("hits").parentElement;
  card.parentElement.prepend(card);
}
field.addEventListener("input", () => explore(TYPING_MILLISECONDS));
byId("lookup").addEventListener("submit", (event) => event.preventDefault());
