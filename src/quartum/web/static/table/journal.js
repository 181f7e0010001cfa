// All that was done to one table, in any window, in the order in which the browser stored it.

import { History } from "./history.js";
import { newKey } from "./protocol.js";
import { keepEntries, keptEntries } from "./storage.js";
import { announce, onAnnounced } from "./windows.js";

/** @import { Action, Entry, Step } from "./history.js" */

/** Entries that only this window has so far. @type {Set<Entry>} */
const unsaved = new Set();

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/**
 * That of a kept table, over all its sheets or for some steps.
 * @param {string} name @param {(step: Step) => boolean} [counts]
 */
export async function keptHistory(name, counts) {
  const entries = (await keptEntries(name)).map(({ entry }) => entry);
  return new History(entries, counts);
}

export class Journal {
  onChange = () => {};
  /** @type {Map<string, Entry>} */
  #stored = new Map();
  /** This window's, until they are read back in their place among the others'. @type {Map<string, Entry>} */
  #pending = new Map();
  /** Those that the browser refused. They are offered again with the next. @type {Entry[]} */
  #refused = [];
  #lastNumber = 0;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  get entries() {
    return [...this.#stored.values(), ...this.#pending.values()];
  }

  /** Keeps up with other windows until the signal ends it. @param {AbortSignal} signal */
  follow(signal) {
    onAnnounced("journal", (name) => name === this.name && this.catchUp(), signal);
    addEventListener("focus", () => this.catchUp(), { signal }); // A window in the background may be frozen.
    return this.catchUp();
  }

  /**
   * Takes effect at once, and resolves when it is stored.
   * @param {Action} action
   */
  async add(action) {
    const id = newKey();
    const entry = { ...action, id };
    this.#pending.set(id, entry);
    unsaved.add(entry);
    const entries = [...this.#refused.splice(0), entry];
    const stored = keepEntries(this.name, entries);
    this.onChange();
    await stored.catch((error) => {
      this.#refused.push(...entries);
      throw new Error(`the browser could not keep this edit, so download the table before you leave. (${error})`);
    });
    for (const saved of entries) unsaved.delete(saved);
    announce("journal", this.name);
    await this.catchUp();
  }

  async catchUp() {
    let fromOthers = false;
    for (const { number, entry } of await keptEntries(this.name, this.#lastNumber)) {
      this.#lastNumber = Math.max(this.#lastNumber, number);
      if (this.#stored.has(entry.id)) continue;
      this.#stored.set(entry.id, this.#pending.get(entry.id) ?? entry);
      if (!this.#pending.delete(entry.id)) fromOthers = true;
    }
    if (fromOthers) this.onChange();
  }
}
