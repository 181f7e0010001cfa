// Where the rows and columns of a grid are, in pixels from its top and from the side on which its rows start.

import { between, span } from "./selection.js";

/** @import { Place } from "./selection.js" */

// grid.css has these two heights too.
export const ROW = 32;
export const HEADER = 52;

const SPARE_ROWS = 4;

export class Geometry {
  /** Where each column starts, and the last ends. */
  edges = [0];

  /**
   * @param {HTMLElement} view The element that scrolls.
   * @param {number} height The number of rows.
   * @param {number[]} widths
   * @param {number} pinned The column that stays in view, or -1.
   */
  constructor(view, height, widths, pinned) {
    this.view = view;
    this.height = height;
    this.widths = widths;
    this.pinned = pinned;
    for (const [column, width] of widths.entries()) this.edges.push(this.edges[column] + width);
  }

  get #across() {
    return Math.abs(this.view.scrollLeft);
  }

  /** Where a column is now. @param {number} column */
  start(column) {
    return column === this.pinned ? Math.max(this.edges[column], this.#across) : this.edges[column];
  }

  /** The rows and columns that must be drawn, with a few to spare. */
  inView() {
    const { scrollTop, clientHeight, clientWidth } = this.view;
    const top = Math.floor(scrollTop / ROW);
    const bottom = top + Math.ceil(clientHeight / ROW);
    const first = Math.max(0, this.#columnAt(this.#across) - 1);
    const last = Math.min(this.widths.length - 1, this.#columnAt(this.#across + clientWidth) + 1);
    const pinnedBefore = 0 <= this.pinned && this.pinned < first;
    return {
      rows: span(Math.max(0, top - SPARE_ROWS), Math.min(this.height - 1, bottom + SPARE_ROWS)),
      columns: [...(pinnedBefore ? [this.pinned] : []), ...span(first, last)],
    };
  }

  /** The nearest cell to a point of the window. @param {{ clientX: number, clientY: number }} point @returns {Place} */
  placeAt({ clientX, clientY }) {
    const box = this.view.getBoundingClientRect();
    const inside = this.view.dir === "rtl" ? box.right - clientX : clientX - box.left;
    const offset = this.#across + inside;
    const intoPinned = offset - this.start(this.pinned);
    const onPinned = 0 <= intoPinned && intoPinned < this.widths[this.pinned];
    const row = Math.floor((this.view.scrollTop + clientY - box.top - this.view.clientTop - HEADER) / ROW);
    return { row: between(row, 0, this.height - 1), column: onPinned ? this.pinned : this.#columnAt(offset) };
  }

  /** Scrolls as little as will show a cell. @param {Place} place */
  reveal({ row, column }) {
    const { view, edges, pinned } = this;
    view.scrollTop = between(view.scrollTop, HEADER + ROW * (row + 1) - view.clientHeight, ROW * row);
    const covered = pinned >= 0 && column > pinned ? this.widths[pinned] : 0;
    const most = column === pinned ? Infinity : edges[column] - covered;
    const across = Math.min(most, Math.max(this.#across, edges[column + 1] - view.clientWidth));
    view.scrollLeft = view.dir === "rtl" ? -across : across;
  }

  /** @param {number} offset */
  #columnAt(offset) {
    return between(
      this.edges.findLastIndex((edge) => edge <= offset),
      0,
      this.widths.length - 1,
    );
  }
}
