// The server's latest guesses and suspects. They stay in view after an edit, until newer ones come.

/** @import { Guess, Guesses, Learned, Suspect } from "./protocol.js" */

export class Results {
  /** Whether every word has been guessed under the present edits. */
  complete = false;
  /** @type {Learned[]} */
  learned = [];
  /** @type {Map<string, Record<string, Guess>>} */
  #guesses = new Map();
  /** @type {Map<string, Suspect[]>} */
  #suspects = new Map();

  /** @param {string} word @param {string} column */
  guess(word, column) {
    const guesses = this.#guesses.get(word);
    return guesses && Object.hasOwn(guesses, column) ? guesses[column] : undefined;
  }

  /** The likeliest in a cell. @param {string} word @param {string} column */
  suspect(word, column) {
    return this.#suspects.get(word)?.find((suspect) => suspect.column === column);
  }

  /** @param {string} word */
  hasSuspects(word) {
    return this.#suspects.has(word);
  }

  /** @param {Guesses} guesses @param {string[]} [only] The words that were guessed, if not all. */
  takeGuesses({ words, learned }, only) {
    if (only) only.forEach((word) => this.#guesses.delete(word));
    else [this.#guesses, this.learned, this.complete] = [new Map(), learned, true];
    for (const [word, guesses] of Object.entries(words)) this.#guesses.set(word, guesses);
  }

  /** @param {Suspect[]} suspects */
  takeSuspects(suspects) {
    this.#suspects = Map.groupBy(suspects, ({ word }) => word);
  }
}
