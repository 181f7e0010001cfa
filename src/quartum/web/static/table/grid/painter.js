// Draws only the cells in view, so that a table of any size scrolls as lightly as a small one.
// A cell's element lasts while it is in view: a press and its release then always meet the same one.

import { element } from "../../dom.js";
import { HEADER, ROW } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Source } from "./grid.js" */
/** @import { Selection } from "./selection.js" */

/** @param {number} row @param {number} column */
export const cellId = (row, column) => `cell-${row}-${column}`;

/** The children of an element, each under a number, in the order of their numbers. */
class Children {
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();

  /** @param {HTMLElement} parent @param {(number: number) => HTMLElement} make */
  constructor(parent, make) {
    this.parent = parent;
    this.make = make;
  }

  /** @param {number[]} numbers In rising order. @param {(child: HTMLElement, number: number) => void} paint */
  show(numbers, paint) {
    const wanted = new Set(numbers);
    for (const [number, child] of this.#drawn) {
      if (!wanted.has(number) && this.#drawn.delete(number)) child.remove();
    }
    let next = null;
    for (const number of numbers.toReversed()) {
      /** @type {HTMLElement} */
      const child = this.#drawn.get(number) ?? this.parent.insertBefore(this.make(number), next);
      this.#drawn.set(number, child);
      paint(child, number);
      next = child;
    }
  }
}

export class Painter {
  header = element("div.row.header", { role: "row", ariaRowIndex: "1" });
  #body = element("div", { role: "rowgroup" });
  sheet = element("div.sheet", { role: "grid", id: "cells", ariaMultiSelectable: "true" }, this.header, this.#body);
  /** @type {WeakMap<HTMLElement, Children>} */
  #cells = new WeakMap();
  /** What each element shows, so that most are left alone. @type {WeakMap<HTMLElement, string>} */
  #shown = new WeakMap();
  #headings = new Children(this.header, (column) => {
    const parts = [element("bdi"), element("small"), element("button", { tabIndex: -1, ariaHasPopup: "menu" })];
    return element("div", { role: "columnheader", ariaColIndex: `${column + 1}` }, ...parts);
  });
  #rows = new Children(this.#body, (row) => {
    const line = element("div.row", { role: "row", ariaRowIndex: `${row + 2}` });
    line.style.top = `${HEADER + ROW * row}px`;
    const make = (/** @type {number} */ column) =>
      element("div", { id: cellId(row, column), ariaColIndex: `${column + 1}` }, element("bdi"));
    this.#cells.set(line, new Children(line, make));
    return line;
  });

  /** @param {Source} source @param {Geometry} geometry @param {Selection} selection */
  paint(source, geometry, selection) {
    const { rows, columns } = geometry.inView();
    const { chosen } = selection;
    this.sheet.style.cssText = `width: ${geometry.edges.at(-1)}px; height: ${HEADER + ROW * source.height}px`;
    this.sheet.ariaRowCount = `${source.height + 1}`;
    this.sheet.ariaColCount = `${source.headings.length}`;
    const styles = new Map(columns.map((column) => [column, columnStyle(geometry, column)]));

    this.#headings.show(columns, (cell, column) => {
      const { text, note, sort } = source.headings[column];
      const className = classes({ pinned: column === source.pinned, current: column === chosen.column });
      if (this.#shows(cell, [text, note, sort, className, styles.get(column)])) return;
      Object.assign(cell, { className, title: text, ariaSort: sort ?? null, style: styles.get(column) });
      const [name, role, menu] = cell.children;
      name.replaceChildren(...text.split(/(?<=[;,.])/).flatMap((part) => [part, element("wbr")]));
      role.textContent = note;
      menu.ariaLabel = `Menu of ${text}`;
    });

    this.#rows.show(rows, (line, row) => {
      this.#cells.get(line)?.show(columns, (cell, column) => {
        const { text, kind, description = null } = source.cell(row, column);
        const pinned = column === source.pinned;
        const isChosen = row === chosen.row && column === chosen.column;
        const className = classes({ [kind]: true, pinned, current: pinned && row === chosen.row, chosen: isChosen });
        const ariaSelected = `${selection.has(row, column)}`;
        if (this.#shows(cell, [text, className, ariaSelected, styles.get(column)])) return;
        const role = pinned ? "rowheader" : "gridcell";
        Object.assign(cell, { className, role, ariaSelected, ariaDescription: description, style: styles.get(column) });
        cell.children[0].textContent = text;
      });
    });
  }

  /**
   * Whether an element shows all this already. If not, the caller makes it so.
   * @param {HTMLElement} cell @param {unknown[]} looks
   */
  #shows(cell, looks) {
    const [before, now] = [this.#shown.get(cell), looks.join("\0")];
    this.#shown.set(cell, now);
    return before === now;
  }
}

/** @param {Record<string, boolean>} wanted */
const classes = (wanted) =>
  Object.keys(wanted)
    .filter((name) => wanted[name])
    .join(" ");

/** The pinned column is sticky, so a margin places it. @param {Geometry} geometry @param {number} column */
function columnStyle({ edges, widths, pinned }, column) {
  return `${column === pinned ? "margin" : "inset"}-inline-start: ${edges[column]}px; width: ${widths[column]}px`;
}
