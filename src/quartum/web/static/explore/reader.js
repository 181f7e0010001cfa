// A hit's document, opened at the match. It comes from the index's own text, a stretch at a time.

import { call, latestOnly, wasCancelled } from "../api.js";
import { byId, element, sentence } from "../dom.js";
import { messageOf } from "../results.js";

/** @import { Source } from "./documents.js" */
/**
 * @typedef {[text: string, isMatch: boolean][]} Pieces
 * @typedef {{ pieces: Pieces, start: number, end: number, focus: number | null }} Passage
 * @typedef {{ id: string, title: string, path: string, heading: string, line: number | null, page: number | null,
 *   snippet: Pieces, passage: Passage }} Hit
 * @typedef {{ text: string, length: number }} Excerpt
 */

/** In code points. */
const STRETCH = 20_000;
const PROSE = /(\.(txt|text|md|markdown|mdx|rmd|qmd|rst|adoc|org)|(^|\/)[^./]+)(\.gz)?$/i;

const [dialog, view] = [byId("reader", HTMLDialogElement), byId("reader-view")];
const newReading = latestOnly();

/** @param {Pieces} pieces */
export const marked = (pieces) => pieces.map(([text, isMatch]) => (isMatch ? element("mark", {}, text) : text));

/** Its file, or for a record its id. @param {Hit} hit */
export const nameOf = (hit) => hit.path || hit.id;

/** Where in the document the match is. @param {Hit} hit */
export function placeOf({ title, heading, line, page }) {
  const trail = [...new Set([title, ...heading.split(" > ")])].filter(Boolean).join(" › ");
  const parts = [trail, page && `page ${page}`, line && `line ${line}`];
  return parts.filter(Boolean).flatMap((part, at) => [at ? " · " : "", element("bdi", {}, String(part))]);
}

export const closeReader = () => dialog.close();

/** @param {Hit} hit @param {Source} source */
export function openReader(hit, source) {
  const signal = newReading();
  let { start, end } = hit.passage;
  const text = element("div.text", {}, ...marked(hit.passage.pieces));
  text.classList.toggle("code", hit.line !== null && !PROSE.test(hit.path));
  const focus = text.querySelectorAll("mark")[hit.passage.focus ?? -1];
  const [earlier, later] = [moreButton("Earlier text", readEarlier), moreButton("Later text", readLater)];

  /** @param {number} from @param {number} size @returns {Promise<Excerpt>} */
  const read = (from, size) =>
    call("excerpt", { query: { ...source.query, id: hit.id, start: String(from), size: String(size) }, signal });

  async function readEarlier() {
    const from = Math.max(0, start - STRETCH);
    const excerpt = await read(from, start - from);
    const [height, scrolled] = [text.offsetHeight + text.offsetTop, view.scrollTop];
    text.prepend(excerpt.text);
    start = from;
    earlier.hidden = start === 0;
    view.scrollTop = scrolled + text.offsetHeight + text.offsetTop - height;
  }

  async function readLater() {
    const excerpt = await read(end, STRETCH);
    text.append(excerpt.text);
    end += STRETCH;
    later.hidden = end >= excerpt.length;
  }

  function showMatch() {
    focus?.classList.add("focus");
    focus?.scrollIntoView({ block: "center" });
  }

  byId("reader-name").textContent = nameOf(hit);
  byId("reader-place").replaceChildren(...placeOf(hit));
  view.replaceChildren(earlier, text, later);
  view.ariaBusy = "true";
  dialog.showModal();
  view.scrollTop = 0;
  showMatch();
  Promise.all([earlier.press(), later.press()]).then(() => {
    if (signal.aborted) return;
    showMatch();
    view.ariaBusy = "false";
  });
}

/**
 * A button that reads on, once at a time, and says so if that fails.
 * @param {string} label
 * @param {() => Promise<void>} read
 */
function moreButton(label, read) {
  const button = element("button", { hidden: true, onclick: () => press().then(() => view.focus()) });
  async function press() {
    button.disabled = true;
    try {
      await read();
      button.textContent = label;
    } catch (error) {
      if (!wasCancelled(error)) Object.assign(button, { hidden: false, textContent: sentence(messageOf(error)) });
    }
    button.disabled = false;
  }
  return Object.assign(button, { press });
}
