// Which words the grid shows, and in what order. A sort or a filter is worked out once, when it is chosen, so that
// no row moves or vanishes as it is edited. Neither changes the file.

export class Arrangement {
  /** @type {{ column: string, descending: boolean } | undefined} */
  sort;
  /** What the filter is called; "" without one. */
  filter = "";
  /** @type {Map<string, number>} */
  #ranks = new Map();
  /** @type {Set<string>} */
  hidden = new Set();

  /** Those of the words that are shown. Any that are newer than the sort come last. @param {string[]} words */
  arrange(words) {
    const rank = (/** @type {string} */ word) => this.#ranks.get(word) ?? this.#ranks.size;
    return words.filter((word) => !this.hidden.has(word)).sort((one, other) => rank(one) - rank(other));
  }

  /**
   * Empty cells come last either way.
   * @param {string} column @param {boolean} descending @param {[word: string, text: string][]} texts
   */
  sortBy(column, descending, texts) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const sign = descending ? -1 : 1;
    const sorted = texts.toSorted(([, one], [, other]) => Number(!one) - Number(!other) || sign * compare(one, other));
    this.#ranks = new Map(sorted.map(([word], rank) => [word, rank]));
    this.sort = { column, descending };
  }

  unsort() {
    [this.sort, this.#ranks] = [undefined, new Map()];
  }

  /** @param {string} filter @param {string[]} hidden */
  hide(filter, hidden) {
    [this.filter, this.hidden] = [filter, new Set(hidden)];
  }
}
