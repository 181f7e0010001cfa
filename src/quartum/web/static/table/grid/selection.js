// The chosen cell, and the range from it to a second corner.

/** @typedef {{ row: number, column: number }} Place Counted from 0, as the grid shows them. */
/** @typedef {{ top: number, bottom: number, first: number, last: number }} Range All four edges are included. */

/** @param {number} value @param {number} least @param {number} most */
export const between = (value, least, most) => Math.max(least, Math.min(most, value));

/** The whole numbers from one to another, both included. @param {number} from @param {number} to */
export const span = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export class Selection {
  /** @param {Place} chosen @param {Place} [corner] */
  constructor(chosen, corner = chosen) {
    this.chosen = chosen;
    this.corner = corner;
    /** @type {Range} */
    this.range = {
      top: Math.min(chosen.row, corner.row),
      bottom: Math.max(chosen.row, corner.row),
      first: Math.min(chosen.column, corner.column),
      last: Math.max(chosen.column, corner.column),
    };
  }

  get rows() {
    return span(this.range.top, this.range.bottom);
  }

  get columns() {
    return span(this.range.first, this.range.last);
  }

  get isOneCell() {
    return this.range.top === this.range.bottom && this.range.first === this.range.last;
  }

  /** @param {number} row @param {number} column */
  has(row, column) {
    const { top, bottom, first, last } = this.range;
    return top <= row && row <= bottom && first <= column && column <= last;
  }
}
