// The open table in the grid. Here the keys of words and columns become rows and columns on the screen, and back.

import { byId, isRightToLeft } from "../dom.js";
import { Arrangement } from "./arrangement.js";
import { Grid } from "./grid/grid.js";
import { KINDS, shown } from "./kinds.js";
import { ROLES } from "./protocol.js";
import { Widths } from "./widths.js";

/** @import { Source } from "./grid/grid.js" */
/** @import { Place } from "./grid/selection.js" */
/** @import { OpenTable } from "./open-table.js" */

/** @typedef {{ word: string | undefined, column: string }} Cell The empty row under the table has no word. */

/** How many of the first words decide whether the table runs from right to left. */
const SAMPLE = 200;

/** Sends "open" when a table is opened or closed, "change" when its cells or rows change, and "select". */
class Bench extends EventTarget {
  /** @type {OpenTable | undefined} */
  table;
  /** The key of each row's word. @type {string[]} */
  words = [];
  /** @type {string[]} */
  columns = [];
  arrangement = new Arrangement();
  grid = new Grid(byId("grid"), () => this.dispatchEvent(new Event("select")));
  #widths = new Widths(this.grid.view);

  /** @param {OpenTable | undefined} table */
  open(table) {
    this.grid.field.finish();
    this.table?.close();
    [this.table, this.words, this.columns] = [table, [], []];
    [this.arrangement, this.#widths] = [new Arrangement(), new Widths(this.grid.view)];
    if (table) {
      table.onChange = () => this.redraw();
      table.wordsInView = () => this.grid.geometry.inView().rows.flatMap((row) => this.words[row] ?? []);
      this.redraw();
      this.grid.view.scrollTo(0, 0);
      this.grid.choose({ row: 0, column: 0 });
      table.start();
    }
    this.dispatchEvent(new Event("open"));
  }

  get chosen() {
    return this.#cellAt(this.grid.selection.chosen);
  }

  /** The words and columns that the selection covers. */
  get selected() {
    const { top, bottom, first, last } = this.grid.selection.range;
    return { words: this.words.slice(top, bottom + 1), columns: this.columns.slice(first, last + 1) };
  }

  /** Chooses a cell, and lifts a filter that hides it. @param {string | undefined} word @param {string} [column] */
  goTo(word, column = this.chosen.column) {
    this.grid.field.finish();
    if (word && this.arrangement.hidden.has(word)) this.showOnly("", []);
    this.grid.choose(this.#placeOf({ word, column }, this.grid.selection.chosen));
  }

  /** @param {string} filter What to call the filter; "" shows every word. @param {Iterable<string>} words */
  showOnly(filter, words) {
    const wanted = new Set(words);
    const all = [...(this.table?.sheet.words.keys() ?? [])];
    this.arrangement.hide(filter, filter ? all.filter((word) => !wanted.has(word)) : []);
    this.redraw();
    const { chosen } = this.grid.selection;
    this.grid.choose(filter ? { ...chosen, row: 0 } : chosen);
  }

  /** The selection stays with its words, wherever they go. */
  redraw() {
    const { table } = this;
    if (!table) return;
    const { chosen, corner } = this.grid.selection;
    const [chosenCell, cornerCell] = [this.#cellAt(chosen), this.#cellAt(corner)];
    this.words = this.arrangement.arrange([...table.sheet.words.keys()]);
    this.columns = [...table.sheet.columns.keys()];
    const follow = (/** @type {Cell} */ cell, /** @type {Place} */ place) =>
      this.#placeOf({ ...cell, word: cell.word ?? this.words[place.row] }, place);
    this.grid.show(this.#source(table), follow(chosenCell, chosen), follow(cornerCell, corner));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Place} place @returns {Cell} */
  #cellAt({ row, column }) {
    return { word: this.words[row], column: this.columns[column] };
  }

  /** @param {Cell} cell @param {Place} otherwise For a word or a column that is gone. @returns {Place} */
  #placeOf({ word, column }, otherwise) {
    const [row, at] = [word ? this.words.indexOf(word) : this.words.length, this.columns.indexOf(column)];
    return { row: row < 0 ? otherwise.row : row, column: at < 0 ? otherwise.column : at };
  }

  /** @param {OpenTable} table @returns {Source} */
  #source(table) {
    const { words, columns } = this;
    const { sheet } = table;
    const { sort } = this.arrangement;
    const isPlain = table.opened.kind === "plain";
    const pinned = columns.indexOf(sheet.namingColumn);
    const names = [...sheet.words.keys()].slice(0, SAMPLE).map((word) => sheet.name(word));
    const inView = table.wordsInView();
    const headings = [...sheet.columns.values()].map(({ key, heading, role, by_example }, at) => ({
      text: heading || `column ${at + 1}`,
      note: isPlain ? "" : by_example ? "by example" : ROLES[role],
      width: Math.min(this.#widths.fit(table, key, inView), at === pinned ? innerWidth / 3 : Infinity),
      sort: sort?.column === key ? (sort.descending ? "descending" : "ascending") : undefined,
    }));
    /** @type {Source["cell"]} */
    const cell = (row, column) => {
      const description = isPlain ? "New row" : "New word";
      if (row === words.length) return { text: "", kind: "new", description };
      const { text, kind } = shown(table, words[row], columns[column]);
      return { text, kind, description: /** @type {Record<string, string>} */ (KINDS)[kind] };
    };
    const rightToLeft = 2 * names.filter(isRightToLeft).length > names.filter(Boolean).length;
    return { height: words.length + 1, headings, pinned, rightToLeft, cell };
  }
}

export const bench = new Bench();

addEventListener("pagehide", () => bench.table?.connection.close());
