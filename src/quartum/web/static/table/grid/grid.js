// A grid of cells to select and type in. It knows nothing of words or guesses: a `Source` says what it shows.

import { Field } from "./field.js";
import { Geometry, HEADER, ROW } from "./geometry.js";
import { listenToKeys } from "./keys.js";
import { Painter, cellId } from "./painter.js";
import { listenToPointer } from "./pointer.js";
import { Selection, between } from "./selection.js";

/** @import { Entry } from "./field.js" */
/** @import { Place } from "./selection.js" */

/**
 * @typedef {object} Source
 * @property {number} height The number of rows. The last is empty, to be typed in.
 * @property {{ text: string, note: string, width: number, sort?: string }[]} headings
 * @property {number} pinned The column that stays in view, or -1.
 * @property {boolean} rightToLeft
 * @property {(row: number, column: number) => { text: string, kind: string, description?: string }} cell
 *   `kind` is the cell's class, and `description` tells a screen reader the same.
 */

/** @type {Source} */
const NOTHING = { height: 0, headings: [], pinned: -1, rightToLeft: false, cell: () => ({ text: "", kind: "" }) };

export class Grid {
  source = NOTHING;
  selection = new Selection({ row: 0, column: 0 });
  painter = new Painter();
  /** Typing has begun in the chosen cell. @type {() => Entry} */
  onType = () => () => {};
  /** @type {(x: number, y: number, ofColumn: boolean) => void} */
  onMenu = () => {};

  /** @param {HTMLElement} view @param {() => void} onSelect */
  constructor(view, onSelect) {
    this.view = view;
    this.onSelect = onSelect;
    this.geometry = new Geometry(view, 0, [], -1);
    this.field = new Field(() => {
      this.geometry.reveal(this.selection.chosen);
      return this.onType();
    });
    this.field.input.setAttribute("aria-controls", this.painter.sheet.id);
    this.painter.sheet.ariaLabel = "The table";
    view.append(this.painter.sheet, this.field.input);
    view.addEventListener("focus", () => this.focus()); // After a press on a scroll bar, or beside the cells.
    view.addEventListener("scroll", () => this.#paint(), { passive: true });
    new ResizeObserver(() => {
      if (this.field.isOpen) this.geometry.reveal(this.selection.chosen); // A phone's keyboard has come up.
      this.#paint();
    }).observe(view);
    listenToKeys(this);
    listenToPointer(this);
  }

  /** @param {Source} source @param {Place} chosen @param {Place} corner */
  show(source, chosen, corner) {
    this.source = source;
    this.view.dir = source.rightToLeft ? "rtl" : "ltr";
    const widths = source.headings.map(({ width }) => width);
    this.geometry = new Geometry(this.view, source.height, widths, source.pinned);
    this.select(chosen, corner);
  }

  /** Selects a cell or a range, without scrolling. @param {Place} chosen @param {Place} [corner] */
  select(chosen, corner = chosen) {
    const [one, other] = [chosen, corner].map(({ row, column }) => ({
      row: between(row, 0, this.source.height - 1),
      column: between(column, 0, this.source.headings.length - 1),
    }));
    const same = JSON.stringify([one, other]) === JSON.stringify([this.selection.chosen, this.selection.corner]);
    if (!same) this.selection = new Selection(one, other);
    this.#paint();
    this.field.rest(this.source.cell(one.row, one.column).text, cellId(one.row, one.column));
    this.onSelect();
  }

  /** Selects, and scrolls to the far corner. @param {Place} chosen @param {Place} [corner] */
  choose(chosen, corner) {
    this.select(chosen, corner);
    this.geometry.reveal(this.selection.corner);
    this.#paint();
  }

  focus() {
    this.field.input.focus({ preventScroll: true });
  }

  #paint() {
    if (!this.source.headings.length) return;
    this.painter.paint(this.source, this.geometry, this.selection);
    const { row, column } = this.selection.chosen;
    const { input } = this.field;
    input.style.top = `${HEADER + ROW * row}px`;
    input.style.minWidth = `${this.geometry.widths[column]}px`;
    // The field has the direction of its text, which need not be the grid's.
    const start = `${this.geometry.start(column)}px`;
    [input.style.left, input.style.right] = this.source.rightToLeft ? ["auto", start] : [start, "auto"];
  }
}
