// Draws only the cells in view, so that a table of any size scrolls as lightly as a small one.

import { element, isRightToLeft } from "../dom.js";
import { columnEdges } from "./columns.js";

const ROW = 32;
const HEADER = 44;
const SPARE_ROWS = 6;

const clamp = (value, size) => Math.max(0, Math.min(size - 1, value));

export class Grid {
  row = 0;
  column = 0;
  #view;
  #model;
  #edges;
  #drawn;
  #onChoose;

  constructor(view, onChoose) {
    this.#view = view;
    this.#onChoose = onChoose;
    view.addEventListener("scroll", () => this.#drawIfMoved(), { passive: true });
    new ResizeObserver(() => this.#drawIfMoved()).observe(view);
    view.addEventListener("click", ({ target }) => target.place && this.choose(...target.place));
    view.addEventListener("keydown", (event) => this.#move(event));
  }

  show(model) {
    this.#model = model;
    this.#view.dir = 2 * model.words.filter(isRightToLeft).length > model.words.length ? "rtl" : "ltr";
    this.#view.ariaRowCount = model.words.length + 1;
    this.#view.ariaColCount = model.cells.length + 1;
    this.#edges = columnEdges(model, getComputedStyle(this.#view).font, innerWidth / 3);
    this.#view.scrollTo(0, 0);
    this.choose(0, 0);
  }

  get slot() {
    return this.#model.slotAt(this.row, this.column);
  }

  choose(row, column) {
    this.row = clamp(row, this.#model.words.length);
    this.column = clamp(column, this.#model.cells.length);
    this.draw(); // First, so that there is something to scroll.
    this.#scrollToChosen();
    this.#drawIfMoved();
    this.#onChoose();
  }

  draw() {
    const [top, bottom, first, last] = this.#inView();
    this.#drawn = String([top, bottom, first, last]);
    const columns = Array.from({ length: last - first }, (_, at) => first + at);
    const rows = Array.from({ length: bottom - top }, (_, at) => this.#drawRow(top + at, columns));
    const sheet = this.#view.firstChild ?? this.#view.appendChild(element("div.sheet", { role: "rowgroup" }));
    sheet.style.cssText = `width: ${this.#edges.at(-1)}px; height: ${HEADER + ROW * this.#model.words.length}px`;
    sheet.replaceChildren(this.#drawHeader(columns), ...rows);
    this.#view.setAttribute("aria-activedescendant", `cell-${this.row}-${this.column}`);
  }

  #drawIfMoved() {
    if (this.#model && String(this.#inView()) !== this.#drawn) this.draw();
  }

  #inView() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.#view;
    const { words, cells } = this.#model;
    const top = SPARE_ROWS * Math.floor(scrollTop / ROW / SPARE_ROWS);
    const bottom = Math.min(words.length, top + Math.ceil(clientHeight / ROW) + 2 * SPARE_ROWS);
    const columnAt = (offset) => this.#edges.findLastIndex((edge) => edge <= Math.abs(scrollLeft) + offset);
    const last = Math.min(cells.length, columnAt(clientWidth) + 2);
    return [clamp(top - SPARE_ROWS, bottom + 1), bottom, clamp(columnAt(0), last + 1), last];
  }

  #drawHeader(columns) {
    const corner = this.#placed(element("div.lemma", { role: "columnheader" }, "lemma"), -1);
    const headings = columns.map((column) => {
      const name = this.#model.cells[column];
      const parts = name.split(/(?<=[;,.])/).flatMap((part) => [part, element("wbr")]);
      const heading = element("div", { role: "columnheader", title: name }, element("bdi", {}, ...parts));
      heading.classList.toggle("current", column === this.column);
      return this.#placed(heading, column);
    });
    return element("div.row.header", { role: "row", ariaRowIndex: 1 }, corner, ...headings);
  }

  #drawRow(row, columns) {
    const lemma = element("div.lemma", { role: "rowheader" }, element("bdi", {}, this.#model.words[row]));
    lemma.classList.toggle("current", row === this.row);
    const cells = columns.map((column) => this.#drawCell(row, column));
    const line = element("div.row", { role: "row", ariaRowIndex: row + 2 }, this.#placed(lemma, -1), ...cells);
    line.style.top = `${HEADER + ROW * row}px`;
    return line;
  }

  #drawCell(row, column) {
    const slot = this.#model.slotAt(row, column);
    const [kind, text] = slot === undefined ? ["outside", ""] : [this.#model.kind(slot), this.#model.shown(slot)];
    const ariaSelected = row === this.row && column === this.column;
    const properties = { role: "gridcell", id: `cell-${row}-${column}`, ariaSelected, place: [row, column] };
    return this.#placed(element(`div.${kind}`, properties, element("bdi", {}, text)), column);
  }

  #placed(cell, column) {
    const start = this.#edges[column] ?? 0;
    cell.style.cssText = `inset-inline-start: ${start}px; width: ${this.#edges[column + 1] - start}px`;
    cell.ariaColIndex = column + 2;
    return cell;
  }

  #scrollToChosen() {
    const view = this.#view;
    const between = (value, least, most) => Math.min(most, Math.max(least, value));
    const [top, start, end] = [ROW * this.row, this.#edges[this.column], this.#edges[this.column + 1]];
    const across = between(Math.abs(view.scrollLeft), end - view.clientWidth, start - this.#edges[0]);
    view.scrollTop = between(view.scrollTop, HEADER + top + ROW - view.clientHeight, top);
    view.scrollLeft = view.dir === "rtl" ? -across : across;
  }

  #move(event) {
    const page = Math.floor(this.#view.clientHeight / ROW) - 2;
    const right = this.#view.dir === "rtl" ? -1 : 1;
    const far = event.ctrlKey || event.metaKey ? Infinity : 0;
    const step = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -right],
      ArrowRight: [0, right],
      PageUp: [-page, 0],
      PageDown: [page, 0],
      Home: [-far, -Infinity],
      End: [far, Infinity],
    }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    this.choose(this.row + step[0], this.column + step[1]);
  }
}
