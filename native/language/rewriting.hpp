// A lemma part of the way to becoming a form, and the clues that tell what comes next.
#pragma once

#include <vector>

#include "language/table.hpp"
#include "language/weights.hpp"

namespace quartum {

// What stays the same while one lemma is rewritten for one cell.
struct Task {
  Task(Term lemma, const Cell& cell, const Table& table, Side side);

  Side side;  // Where the work begins. From the end, all texts are held in reverse.
  TermBuffer lemma;
  const Vowels& vowels;
  const Affinity& affinity;
  Hash word, cell;
  std::vector<Hash> features, feature_pairs;
  TermBuffer lemma_vowels;  // Each once.
};

// The lemma is read a symbol at a time. Between two kept symbols, drops come before additions.
struct Rewriting {
  TermBuffer written;
  int read = 0;
  int dropped = 0, added = 0;  // Since the last kept symbol.
  int echoed = 0;              // How much of the lemma's start the latest additions repeat.
  Hash last_edit = 0;

  void keep(Term lemma);
  void drop() { ++read, ++dropped; }
  void add(Term lemma, Symbol symbol);
};

// Each clue is one view of the surroundings, alone or joined with the cell or with its features.
// A view is joined only once it has weights alone, which spares the many that never recur.
// Views whose bit is set in `hidden` are left out, as dropout.
void gather_clues(const Task& task, const Rewriting& state, const Weights& weights, uint64_t hidden,
                  std::vector<Clue>& clues);

}  // namespace quartum
