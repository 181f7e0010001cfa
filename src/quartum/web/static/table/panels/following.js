// A panel's own request to the server, made again whenever the table has been edited and guessed anew.

import { latestOnly } from "../../api.js";
import { bench } from "../bench.js";
import { working } from "../status.js";

/** @import { OpenTable } from "../open-table.js" */
/** @import { Edit } from "../protocol.js" */

/** @template T */
export class Following {
  /** The latest for the open table. It stays while a newer one is awaited. @type {T | undefined} */
  answer;
  /** The edits that it was last asked under, and those that `answer` is for. @type {Edit[] | undefined} */
  #asked;
  /** @type {Edit[] | undefined} */
  #answered;
  #newRequest = latestOnly();

  /** @param {string} route @param {string} stage What to call the work. @param {(table: OpenTable) => void} onAnswer */
  constructor(route, stage, onAnswer) {
    this.route = route;
    this.stage = stage;
    this.onAnswer = onAnswer;
    bench.addEventListener("open", () => {
      this.#newRequest();
      this.answer = this.#asked = this.#answered = undefined;
    });
  }

  /** @param {OpenTable} table */
  isCurrent(table) {
    return this.#answered === table.edits;
  }

  /** Asks, if the edits are new. The table's own guesses come first. @param {OpenTable} table @param {object} [json] */
  update(table, json) {
    if (this.#asked === table.edits) return;
    const signal = this.#newRequest();
    if (!table.results.complete) return;
    const edits = (this.#asked = table.edits);
    const ask = async () => {
      this.answer = await table.ask(this.route, json, signal);
      this.#answered = edits;
      this.onAnswer(table);
    };
    working(this.stage, ask, () => table.connection.progress());
  }

  /** Makes the next `update` ask, though the edits are the same. */
  expire() {
    this.#asked = this.#answered = undefined;
  }
}
