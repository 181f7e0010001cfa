// A table that is being worked on. An edit is journalled and shown at once; the server's guesses follow.

import { about, latestOnly, pause } from "../api.js";
import { hasStatus } from "./connection.js";
import { History } from "./history.js";
import { isNew } from "./protocol.js";
import { Results } from "./results.js";
import { Sheet } from "./sheet.js";
import { showFailure, working } from "./status.js";

/** @import { Connection } from "./connection.js" */
/** @import { Action, Step } from "./history.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Contents, Edit, Guesses, Misfit, Opened } from "./protocol.js" */

/** From this many words, those in view are guessed first. */
const MANY_WORDS = 300;
/** An edit is drawn before the server is asked, and a held key asks only once. */
const SETTLE_MILLISECONDS = 50;

/**
 * A workbook's other sheets have edits of their own. Those of a sheet that is gone are tried here.
 * @param {Opened} opened
 */
export const ofSheet =
  ({ sheet, sheets }) =>
  (/** @type {Step} */ step) =>
    step.sheet === sheet || !sheets.includes(step.sheet);

export class OpenTable {
  results = new Results();
  /**
   * The edits that the file has no place for, each with its name in the history.
   * @type {(Misfit & { name: string })[]}
   */
  misfits = [];
  /** Whether the browser had kept other bytes under this name, or none. */
  fileHasChanged = false;
  onChange = () => {};
  /** @type {() => string[]} */
  wordsInView = () => [];
  #journal;
  /** Sheets as the server made them, to apply newer edits to: the last, that at the opening, and that with no edits. */
  #latest;
  #first;
  /** @type {Sheet | undefined} */
  #bare;
  #newRefresh = latestOnly();
  #closing = new AbortController();

  /**
   * @param {Connection} connection @param {Journal} journal @param {History} history @param {Contents} contents Under
   * its edits.
   */
  constructor(connection, journal, history, contents) {
    this.connection = connection;
    this.name = connection.file.name;
    this.opened = connection.opened;
    this.history = history;
    /** The same array for as long as the edits are the same. */
    this.edits = history.edits;
    this.sheet = this.#first = this.#latest = this.#confirm(contents);
    this.#journal = journal;
  }

  /** Begins to guess, and to follow other windows. */
  start() {
    this.#journal.onChange = () => this.#replay();
    this.#refresh();
    working("", () => this.#journal.follow(this.#closing.signal));
    if (!this.edits.length) return;
    working("", async () => (this.#bare = Sheet.from(await this.connection.ask("grid", {}, this.#closing.signal), [])));
  }

  /** Those of a workbook that have any. */
  get editsOfOtherSheets() {
    return this.opened.sheets
      .filter((sheet) => sheet !== this.opened.sheet)
      .map((sheet) => ({ sheet, edits: new History(this.#journal.entries, (step) => step.sheet === sheet).edits }))
      .filter(({ edits }) => edits.length);
  }

  close() {
    this.onChange = this.#journal.onChange = () => {};
    this.#newRefresh();
    this.#closing.abort();
    this.connection.close();
  }

  /**
   * What a route of the table answers under the present edits.
   * @template T @param {string} route @param {object} [json] @param {AbortSignal} [signal] @returns {Promise<T>}
   */
  async ask(route, json, signal) {
    const wanted = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    for (;;) {
      try {
        return await this.connection.ask(route, { ...json, edits: this.edits }, wanted);
      } catch (error) {
        // The server stops the work on other edits, even when a request with older ones reaches it late.
        if (!hasStatus(error, 409)) throw error;
      }
    }
  }

  /**
   * The edit that would put a text in a cell.
   * @param {string} word @param {string} column @param {string} text @returns {Edit}
   */
  setting(word, column, text) {
    const isGap = this.sheet.columns.get(column)?.role === "forms" && about.gap_marks.includes(text);
    const namesakes = (isNew(word) && text && this.sheet.othersWith(word, column, text)) || undefined;
    return { op: "set", word, column, text: isGap ? "" : text, was: this.sheet.text(word, column), namesakes };
  }

  /** @param {string} word @param {string} column @param {string} text */
  set(word, column, text) {
    this.edit([this.setting(word, column, text)]);
  }

  /** One step to undo. @param {Edit[]} edits @param {Step["amends"]} [amends] */
  edit(edits, amends) {
    if (!edits.length && !amends) return;
    const tooMany = edits.length > 100 && new Blob([JSON.stringify([this.edits, edits])]).size > 0.9 * about.max_upload;
    if (tooMany) showFailure("that is more edits than one table can hold. Download it, and go on in the new file.");
    else this.record({ step: { edits, amends, sheet: this.opened.sheet } });
  }

  /** Takes earlier edits out, as a step that can itself be undone. @param {string[]} names */
  withdraw(names) {
    this.edit([], Object.fromEntries(names.map((name) => [name, null])));
  }

  /** @param {Action} action */
  record(action) {
    showFailure("");
    working("", () => this.#journal.add(action));
  }

  #replay() {
    this.history = new History(this.#journal.entries, ofSheet(this.opened));
    const { edits, names } = this.history;
    if (edits.length !== this.edits.length || edits.some((edit, at) => edit !== this.edits[at])) {
      this.edits = edits;
      // If none leads to these edits, the sheet stays as it is until the server answers.
      const earlier = [this.sheet, this.#latest, this.#first, this.#bare].find((sheet) => sheet?.leadsTo(edits));
      this.sheet = earlier?.continued(edits) ?? this.sheet;
      this.misfits = this.misfits.filter(({ edit, name }) => names[edit] === name);
      this.#refresh();
    }
    this.onChange();
  }

  /** @param {Contents} contents Under the present edits. */
  #confirm(contents) {
    this.misfits = contents.misfits.map((misfit) => ({ ...misfit, name: this.history.names[misfit.edit] }));
    return Sheet.from(contents, this.edits);
  }

  #refresh() {
    const signal = this.#newRefresh();
    const { results } = this;
    /** @template T @param {string} route @param {object} json @param {(answer: T) => void} take */
    const update = async (route, json, take) => {
      /** @type {T} */
      const answer = await this.ask(route, json, signal);
      signal.throwIfAborted();
      take(answer);
      this.onChange();
    };
    const takeSheet = (/** @type {Contents} */ contents) => {
      const isContinued = this.#latest.leadsTo(this.edits);
      const refused = isContinued && contents.misfits.find(({ edit }) => edit >= this.#latest.edits.length);
      if (refused) showFailure(`an edit does not fit, and is listed under Edits: ${refused.why}`);
      this.sheet = this.#latest = this.#confirm(contents);
    };
    const checkSheet = async () => {
      if (this.#latest.edits !== this.edits) await update("grid", {}, takeSheet);
    };
    const guess = (/** @type {string[] | undefined} */ only) =>
      update("guesses", { only }, (/** @type {Guesses} */ found) => results.takeGuesses(found, only));
    const refresh = async () => {
      await pause(SETTLE_MILLISECONDS, signal);
      const showsTheEdits = this.sheet.edits === this.edits;
      if (!showsTheEdits) await checkSheet();
      if (this.sheet.words.size >= MANY_WORDS) await guess(this.wordsInView());
      await checkSheet();
      await guess(undefined);
      await update("suspects", {}, results.takeSuspects.bind(results));
    };
    results.complete = false;
    working("Filling", refresh, () => this.connection.progress());
  }
}
