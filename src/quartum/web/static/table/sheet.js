// The texts of a table under a list of edits. The server has the last word on them; until it answers, the newest
// edits are applied here.

/** @import { Column, Contents, Edit, Word } from "./protocol.js" */

export class Sheet {
  /** By column, how often each text stands in it. @type {Map<string, Map<string, number>>} */
  #counts = new Map();

  /**
   * @param {Map<string, Column & { at: number }>} columns `at` is the column's index in a word's cells.
   * @param {Map<string, Word>} words
   * @param {number} width How many of those indexes are taken.
   * @param {Edit[]} edits
   */
  constructor(columns, words, width, edits) {
    this.columns = columns;
    this.words = words;
    this.width = width;
    this.edits = edits;
  }

  /** @param {Contents} contents @param {Edit[]} edits Those that the server applied. */
  static from({ columns, rows }, edits) {
    const byKey = new Map(columns.map((column, at) => [column.key, { ...column, at }]));
    return new Sheet(byKey, new Map(rows.map((word) => [word.key, word])), columns.length, edits);
  }

  /** The column that names the rows: the lemmas, or else the first. */
  get namingColumn() {
    const columns = [...this.columns.values()];
    return (columns.find(({ role }) => role === "lemma") ?? columns[0])?.key;
  }

  /** @param {string} word */
  name(word) {
    return this.text(word, this.namingColumn);
  }

  /** @param {string} word @param {string} column */
  text(word, column) {
    return this.words.get(word)?.cells[this.#at(column)] ?? "";
  }

  /**
   * How many other words have this text in a column.
   * @param {string} word @param {string} column @param {string} text
   */
  othersWith(word, column, text) {
    let counts = this.#counts.get(column);
    if (!counts) {
      this.#counts.set(column, (counts = new Map()));
      for (const other of this.words.keys()) {
        const held = this.text(other, column).normalize();
        counts.set(held, (counts.get(held) ?? 0) + 1);
      }
    }
    const isOwn = this.words.has(word) && this.text(word, column).normalize() === text.normalize();
    return (counts.get(text.normalize()) ?? 0) - Number(isOwn);
  }

  /** False where a file with a form a row has no row for this one. @param {string} word @param {string} column */
  hasPlace(word, column) {
    return this.words.get(word)?.cells[this.#at(column)] !== null;
  }

  /** @param {string} word @param {string} column */
  isEdited(word, column) {
    return this.words.get(word)?.edited.includes(this.#at(column)) ?? false;
  }

  /** Whether a list of edits begins with this sheet's. @param {Edit[]} edits */
  leadsTo(edits) {
    return this.edits.every((edit, at) => edit === edits[at]);
  }

  /** The sheet under a list of edits that it leads to. @param {Edit[]} edits */
  continued(edits) {
    const next = new Sheet(new Map(this.columns), new Map(this.words), this.width, edits);
    for (const edit of edits.slice(this.edits.length)) next.#apply(edit);
    return next;
  }

  /** @param {string} column */
  #at(column) {
    return this.columns.get(column)?.at ?? -1;
  }

  /** Words and columns are shared with earlier sheets, so they are replaced and never changed. @param {Edit} edit */
  #apply(edit) {
    if (edit.op === "add_word") this.words.set(edit.word, { key: edit.word, cells: [], edited: [] });
    else if (edit.op === "remove_word") this.words.delete(edit.word);
    else if (edit.op === "remove_column") this.columns.delete(edit.column);
    else if (edit.op === "add_column") {
      const { column: key, heading, role } = edit;
      this.columns.set(key, { key, heading, role, by_example: false, at: this.width++ });
    } else {
      const column = this.columns.get(edit.column);
      if (!column) return;
      if (edit.op === "rename_column") this.columns.set(column.key, { ...column, heading: edit.heading });
      else if (edit.op === "by_example") this.columns.set(column.key, { ...column, by_example: edit.on });
      else this.#set(edit.word, column.at, edit.text);
    }
  }

  /** @param {string} key @param {number} at @param {string} text */
  #set(key, at, text) {
    const word = this.words.get(key);
    if (!word) return;
    const cells = word.cells.slice();
    cells[at] = text;
    this.words.set(key, { key, cells, edited: [...word.edited, at] });
  }
}
