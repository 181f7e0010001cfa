// The documents that a search finds.

import { about, call } from "../api.js";
import { byId, element, plural, quiet } from "../dom.js";
import { fill } from "../results.js";
import { LARGEST_FILE } from "./collection.js";
import { searchedDocuments } from "./documents.js";
import { marked, nameOf, openReader, placeOf } from "./reader.js";
import { exploreLink } from "./word.js";

/** @import { Source } from "./documents.js" */
/** @import { Hit } from "./reader.js" */

const FIRST_HITS = 6;
const MOST_HITS = 50;
/** With no more documents than this, a hit for each would say little, so each section is one. */
const FEW_DOCUMENTS = 3;
const SYNTAX = 'A search may have "a phrase", +required and -excluded words, a prefix* and path:folder/.';

/** @param {string} text @param {AbortSignal} signal @param {() => Promise<void>} typingEnded */
export function showHits(text, signal, typingEnded) {
  fill(byId("hits"), async () => {
    const source = await searchedDocuments();
    signal.throwIfAborted();
    if (!source.size) return [invitation()];
    if (!text) return [quiet(SYNTAX)];
    await typingEnded();
    const query = { ...source.query, query: text };
    const sections = String(source.size <= FEW_DOCUMENTS);
    /** @type {[Hit[], string | null]} */
    const [hits, suggestion] = await Promise.all([
      call("search", { query: { ...query, sections, top: String(MOST_HITS) }, signal }),
      call("suggestion", { query, signal }),
    ]);
    const offer = suggestion ? [element("p.suggestion", {}, "Did you mean ", exploreLink(suggestion), "?")] : [];
    return [...offer, ...(hits.length ? drawHits(hits, source) : [quiet("Nothing found.")])];
  });
}

function invitation() {
  const millions = about.max_collection_characters / 1e6;
  const inAll = `${plural(about.max_collection_files, "file")} and ${millions} million characters`;
  return element(
    "div.invitation",
    {},
    element("p", {}, "Drop files or a folder here to search them."),
    quiet(`Text, Markdown, HTML, PDF, Word or code: up to ${LARGEST_FILE} each, and ${inAll} in all.`),
  );
}

/** @param {Hit[]} hits @param {Source} source */
function drawHits(hits, source) {
  const rows = hits.map((hit) => drawHit(hit, source));
  const list = element("ol.hits", {}, ...rows.slice(0, FIRST_HITS));
  if (rows.length <= FIRST_HITS) return [list];
  const more = element("button.link", {}, `Show ${rows.length - FIRST_HITS} more`);
  more.onclick = () => {
    list.append(...rows.slice(FIRST_HITS));
    rows[FIRST_HITS].querySelector("button")?.focus();
    more.remove();
  };
  return [list, more];
}

/** @param {Hit} hit @param {Source} source */
function drawHit(hit, source) {
  const opener = element("button.link", { onclick: () => openReader(hit, source) }, element("bdi", {}, nameOf(hit)));
  return element(
    "li",
    {},
    element("p.hit-name", {}, opener, element("span.quiet", {}, ...placeOf(hit))),
    element("p.word", { dir: "auto" }, ...marked(hit.snippet)),
  );
}
