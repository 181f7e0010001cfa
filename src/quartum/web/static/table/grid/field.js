// The text field that lies unseen over the chosen cell and always has the grid's focus.
// Whatever is typed therefore starts in a real field, as input methods and dead keys need.

import { element } from "../../dom.js";

/** @typedef {(text: string) => void} Entry Enters a text in the cell in which the typing began. */

export class Field {
  input = element("textarea.field", { id: "cell-field", rows: 1, wrap: "off", dir: "auto", spellcheck: false });
  /** Whether the arrow keys move the caret, as they do in a text that was opened and not typed over. */
  hasCaret = false;
  /** @type {Entry | undefined} */
  #entry;
  #text = "";
  #cellId = "";
  #typed = false;
  #onBegin;

  /** @param {() => Entry} onBegin */
  constructor(onBegin) {
    const { input } = this;
    this.#onBegin = onBegin;
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", ariaLabel: "The chosen cell's text" });
    input.addEventListener("compositionstart", () => this.#begin());
    input.addEventListener("compositionend", () => input.value || this.hasCaret || this.cancel());
    input.addEventListener("input", () => {
      this.#begin();
      this.#typed = true;
    });
    input.addEventListener("focus", () => this.rest());
    // Another window may take the focus in the middle of a word, as a picker of symbols does.
    input.addEventListener("blur", () => document.activeElement !== input && this.#leave());
    document.addEventListener("visibilitychange", () => this.#typed && this.#entry?.(input.value));
    addEventListener("beforeunload", () => this.finish(), { capture: true });
    this.#leave();
  }

  get isOpen() {
    return this.#entry !== undefined;
  }

  /**
   * Holds the cell's text, selected, so that typing replaces it. A screen reader is led to the cell.
   * @param {string} text @param {string} cellId
   */
  rest(text = this.#text, cellId = this.#cellId) {
    [this.#text, this.#cellId] = [text, cellId];
    if (this.isOpen) return;
    this.input.setAttribute("aria-activedescendant", cellId);
    if (document.activeElement !== this.input) return;
    this.input.value = text;
    this.input.select();
  }

  /** Shows the cell's text with the caret after it. */
  open() {
    if (this.isOpen) return;
    if (this.input.inputMode === "none") this.input.blur(); // A phone shows its keyboard only as the focus arrives.
    this.input.inputMode = "text";
    this.input.focus({ preventScroll: true });
    this.#begin();
    this.hasCaret = true;
    this.input.setSelectionRange(this.input.value.length, this.input.value.length);
  }

  /** Enters the text. One that was only opened, such as a guess, is entered only if it is confirmed. */
  finish(confirmed = false) {
    const [entry, text, typed] = [this.#entry, this.input.value, this.#typed];
    if (!entry) return;
    this.cancel();
    if (typed || confirmed) entry(text);
  }

  cancel() {
    [this.#entry, this.hasCaret, this.#typed] = [undefined, false, false];
    this.input.classList.remove("open");
    this.rest();
  }

  /** On a phone, the focus comes back without the keyboard until a cell is opened. */
  #leave() {
    this.finish();
    this.input.inputMode = matchMedia("(pointer: coarse)").matches ? "none" : "text";
  }

  #begin() {
    this.#entry ??= this.#onBegin();
    this.input.classList.add("open");
    this.input.removeAttribute("aria-activedescendant");
  }
}
