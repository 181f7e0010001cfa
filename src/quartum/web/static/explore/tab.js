// The Explore tab: what is typed in its field is looked up as a word, and searched for in documents.

import { keepAddress, keepAddressIfRead, writeAddress } from "../address.js";
import { about, latestOnly, pause } from "../api.js";
import { byId, showError } from "../dom.js";
import { refusalOf } from "../results.js";
import { showAnalysis } from "./analysis.js";
import { onDocumentsChanged } from "./documents.js";
import { showHits } from "./hits.js";
import { closeReader } from "./reader.js";
import { showWord } from "./word.js";

const TYPING_MILLISECONDS = 200;

const field = byId("sought", HTMLInputElement);
const [newWord, newSearch] = [latestOnly(), latestOnly()];

const refusal = () => refusalOf("The search", field.value, about.max_query);
const sought = () => (refusal() ? "" : field.value.trim());

/** @param {URLSearchParams} values */
export function showExplore(values) {
  field.value = values.get("word") ?? "";
  if (field.value) keepAddress();
  else field.focus();
  explore(0);
  showAnalysis();
}

/** @param {number} wait Before the server is asked, in milliseconds. */
function explore(wait) {
  showError(byId("explore-error"), refusal());
  field.ariaInvalid = String(Boolean(refusal()));
  const signal = newWord();
  showWord(sought(), signal, () => pause(wait, signal));
  search(wait);
}

/** @param {number} wait */
function search(wait) {
  const signal = newSearch();
  showHits(sought(), signal, () => pause(wait, signal));
}

field.addEventListener("input", () => {
  writeAddress("explore", { word: field.value });
  if (sought()) keepAddressIfRead();
  explore(TYPING_MILLISECONDS);
});
byId("lookup").addEventListener("submit", (event) => {
  event.preventDefault();
  keepAddress();
});
onDocumentsChanged(() => search(0));
addEventListener("hashchange", closeReader);
