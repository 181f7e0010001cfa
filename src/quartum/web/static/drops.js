// Files dropped on the page go to the tab in view if it takes any, and else to the Table tab.
// Left to itself, the browser would leave the page for them.

import { readAddress } from "./address.js";
import { byId } from "./dom.js";

/** @type {Map<string, (dropped: DataTransfer) => void>} */
const takers = new Map();

/**
 * While files are dragged to it, the tab's section has the class "dropping".
 * @param {string} tab @param {(dropped: DataTransfer) => void} take Gets at least one file.
 */
export function takeDrops(tab, take) {
  takers.set(tab, take);
}

function target() {
  const { tab } = readAddress();
  return takers.has(tab) ? tab : "table";
}

/** @param {boolean} dropping */
const showDropping = (dropping) => byId(`${target()}-tab`).classList.toggle("dropping", dropping);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", () => showDropping(false));
addEventListener("drop", (event) => {
  showDropping(false);
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  const tab = target();
  if (tab !== readAddress().tab) location.hash = tab;
  takers.get(tab)?.(event.dataTransfer);
});
