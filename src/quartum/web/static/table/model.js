// An open table: its slots, the user's corrections, and the server's guesses and suspects.

import { about } from "../api.js";
import { keepCorrection, keptCorrections } from "./storage.js";

export class TableModel {
  guesses = new Map();
  suspects = new Map();
  minConfidence = 0;
  filling = true;
  #places = new Map();
  #history = [];

  constructor({ fingerprint, words, cells, slots }) {
    Object.assign(this, { fingerprint, words, cells, slots, corrections: keptCorrections(fingerprint) });
    slots.forEach(([row, column], slot) => this.#places.set(row * cells.length + column, slot));
  }

  /** Undefined where the file has no place for this word's cell. */
  slotAt(row, column) {
    return this.#places.get(row * this.cells.length + column);
  }

  /** What the file or the user put in a slot. */
  given(slot) {
    return this.corrections[slot] ?? this.slots[slot][2];
  }

  shown(slot) {
    return this.kind(slot) === "gap" ? "" : this.given(slot) || this.guesses.get(slot).form;
  }

  kind(slot) {
    if (this.given(slot)) return slot in this.corrections ? "settled" : this.suspects.has(slot) ? "suspect" : "given";
    const confidence = this.guesses.get(slot)?.confidence ?? -1;
    if (confidence < this.minConfidence) return "gap";
    return confidence >= about.sure ? "sure" : confidence >= about.likely ? "likely" : "doubtful";
  }

  tally() {
    const counts = {};
    for (let slot = 0; slot < this.slots.length; slot++) {
      const kind = this.kind(slot);
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    return counts;
  }

  /** The next slot of one of these kinds in the file's order, going round at the end. */
  next(kinds, after = -1) {
    for (let step = 1; step <= this.slots.length; step++) {
      const slot = (after + step) % this.slots.length;
      if (kinds.includes(this.kind(slot))) return slot;
    }
  }

  /** Undefined text goes back to what the file has. */
  correct(slot, text) {
    const before = this.corrections[slot];
    this.#set(slot, about.gap_marks.includes(text) ? "" : text);
    this.#history.push([slot, before]);
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  undo() {
    const [slot, text] = this.#history.pop();
    this.#set(slot, text);
    return slot;
  }

  #set(slot, text) {
    keepCorrection(this.fingerprint, slot, text);
    this.corrections = keptCorrections(this.fingerprint);
  }
}
