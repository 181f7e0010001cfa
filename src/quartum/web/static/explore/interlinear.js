// A text with each word's lemma and features beneath it, and the other readings of the word that is chosen.

import { about } from "../api.js";
import { element, isRightToLeft, percent, plural, quiet, word } from "../dom.js";

/**
 * @typedef {{ lemma: string, features: string, confidence: number, reason: string }} Reading
 * @typedef {{ text: string, known: boolean, analyses: Reading[] }} Piece A word, or what stands between two.
 */

/** A table of verbs finds a verb in any word. Readings that together are less likely than this wait to be asked for. */
const LEAST_SHOWN = 0.5;
const KIND_NAMES = { known: "in the table", guessed: "guessed", unknown: "unknown" };

/** @param {Piece} piece */
function kindOf({ known, analyses }) {
  if (!analyses.length) return "unknown";
  if (known) return "known";
  return analyses.reduce((sum, { confidence }) => sum + confidence, 0) >= LEAST_SHOWN ? "guessed" : "unknown";
}

/** @param {Piece[]} pieces @param {string} tableName */
export function drawInterlinear(pieces, tableName) {
  const words = pieces.filter(({ text }) => /\p{L}/u.test(text));
  if (!words.length) return [quiet("The text has no words.")];
  const dir = isRightToLeft(words[0].text) ? "rtl" : "ltr";
  const readings = element(
    "div.readings",
    { ariaLive: "polite" },
    quiet("Choose a word for its readings and their reasons."),
  );
  const buttons = new Map(words.map((piece) => [piece, drawWord(piece)]));
  const line = element("div.interlinear", { dir, role: "toolbar", ariaLabel: "The words of the text" });
  for (const piece of pieces) line.append(buttons.get(piece) ?? element("span.between", {}, piece.text));
  chooseAmong([...buttons.values()], dir, (at) => readings.replaceChildren(...drawReadings(words[at])));
  return [drawTally(words, tableName), line, readings];
}

/** @param {Piece[]} words @param {string} tableName */
function drawTally(words, tableName) {
  const counts = Object.entries(KIND_NAMES).map(([kind, name]) => {
    const count = words.filter((piece) => kindOf(piece) === kind).length;
    return count > 0 && element("span", { className: kind }, `${count.toLocaleString("en")} ${name}`);
  });
  const source = element("span", {}, "By ", element("bdi", {}, tableName), `: ${plural(words.length, "word")}`);
  return element("p.tally", {}, source, ...counts);
}

/** @param {Piece} piece */
function drawWord(piece) {
  const button = element("button", { className: kindOf(piece), tabIndex: -1 }, word(piece.text));
  if (kindOf(piece) === "unknown") return button;
  const [{ lemma, features, confidence }] = piece.analyses;
  const isDoubtful = confidence < about.likely;
  button.append(element("span.lemma-of", {}, word(lemma), isDoubtful && "?"), element("bdi.features", {}, features));
  button.classList.toggle("doubtful", isDoubtful);
  return button;
}

/** @param {Piece} piece */
function drawReadings({ text, known, analyses }) {
  const rows = analyses.map(({ lemma, features, confidence, reason }) =>
    element(
      "li",
      {},
      element("span.figure", {}, percent(confidence)),
      element("span", {}, word(lemma), " ", element("bdi.features", {}, features)),
      element("span.quiet", {}, reason),
    ),
  );
  const whence = element("span.quiet", {}, known ? " is in the table" : " is not in the table");
  return [element("p", {}, element("strong", {}, word(text)), whence), element("ol", {}, ...rows)];
}

/**
 * The buttons are one stop for the Tab key, and the arrow keys move among them.
 * @param {HTMLButtonElement[]} buttons @param {string} dir @param {(at: number) => void} onChoose
 */
function chooseAmong(buttons, dir, onChoose) {
  const forward = dir === "rtl" ? -1 : 1;
  let chosen = buttons.at(0);
  if (chosen) chosen.tabIndex = 0;
  buttons.forEach((button, at) => {
    button.onclick = () => button.focus();
    button.onfocus = () => {
      Object.assign(chosen ?? {}, { tabIndex: -1, ariaCurrent: null });
      chosen = Object.assign(button, { tabIndex: 0, ariaCurrent: "true" });
      onChoose(at);
    };
    button.onkeydown = (event) => {
      const to = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: buttons.length - 1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[to]?.focus();
    };
  });
}
