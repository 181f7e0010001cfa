// Places on the page that show the result of what is typed, and never that of an earlier input.

import { wasCancelled } from "./api.js";
import { quiet, sentence } from "./dom.js";

/**
 * Empties a place whose result is to come. It keeps its height, so that the page does not jump.
 * @param {HTMLElement} place
 */
export function awaitResult(place) {
  place.style.minHeight = `${place.offsetHeight}px`;
  place.replaceChildren();
  place.ariaBusy = "true";
}

/** @param {HTMLElement} place @param {(Node | string)[]} content */
export function showResult(place, ...content) {
  place.replaceChildren(...content);
  place.style.minHeight = "";
  place.ariaBusy = "false";
}

/**
 * Empties a place now, and then shows what `make` gives or why it failed. Work that is cancelled shows nothing.
 * @param {HTMLElement} place @param {() => Promise<Node[]>} make
 */
export async function fill(place, make) {
  awaitResult(place);
  try {
    showResult(place, ...(await make()));
  } catch (error) {
    if (!wasCancelled(error)) showResult(place, quiet(sentence(messageOf(error))));
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Why a text is refused, or "" if it is within the limit. Characters are counted as the server counts them.
 * @param {string} name @param {string} text @param {number} limit
 */
export function refusalOf(name, text, limit) {
  const length = [...text].length;
  if (length <= limit) return "";
  return `${name} has ${length.toLocaleString("en")} characters, and the limit is ${limit.toLocaleString("en")}.`;
}
