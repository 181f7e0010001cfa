// How wide the columns are. They only ever widen, so that they hold still while one works.

/** @import { OpenTable } from "./open-table.js" */

const NARROWEST = 104;
const WIDEST = 280;
const PADDING = 22;
const MENU_BUTTON = 16;
const HEADING_FONT = "600 12px system-ui, sans-serif";

const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** @param {string} text @param {string} font */
const measure = (text, font) => Object.assign(canvas, { font }).measureText(text).width;

export class Widths {
  /** @type {Map<string, number>} */
  #known = new Map();
  #font;

  /** @param {HTMLElement} grid */
  constructor(grid) {
    const { fontSize, fontFamily } = getComputedStyle(grid);
    this.#font = `600 ${fontSize} ${fontFamily}`;
  }

  /**
   * Fits every word the first time, and those in view after that.
   * @param {OpenTable} table @param {string} column @param {string[]} inView
   */
  fit({ sheet, results }, column, inView) {
    const known = this.#known.get(column);
    let longest = "";
    for (const word of known ? inView : sheet.words.keys()) {
      const text = sheet.text(word, column) || (results.guess(word, column)?.form ?? "");
      if (text.length > longest.length) longest = text;
    }
    const heading = measure(sheet.columns.get(column)?.heading ?? "", HEADING_FONT) + MENU_BUTTON;
    const needed = Math.ceil(Math.max(measure(longest, this.#font), heading)) + PADDING;
    const width = Math.min(WIDEST, Math.max(known ?? NARROWEST, needed));
    this.#known.set(column, width);
    return width;
  }
}
