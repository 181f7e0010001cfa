// A lemma part of the way to becoming a form, and the contexts that tell what comes next.
// Stored weights are filed under the contexts' hashes, so a change to them is a new version of the stored language.
#pragma once

#include <vector>

#include "language/table.hpp"
#include "language/weights.hpp"

namespace quartum {

// What stays the same while one lemma is rewritten for one cell.
struct Input {
  Input(Term lemma, const Cell& cell, const Table& table, Side side);

  Side side;  // Where the work begins. From the end, all texts are held in reverse.
  TermBuffer lemma;
  const Vowels& vowels;
  const Affinity& affinity;
  Hash word, cell;
  std::vector<Hash> features, feature_pairs;
  TermBuffer lemma_vowels;  // Each once.
};

// The lemma is read a symbol at a time. Between two kept symbols, drops come before additions.
struct State {
  TermBuffer written;
  int read = 0;
  int dropped = 0, added = 0;  // Since the last kept symbol.
  int echoed = 0;              // How much of the lemma's start the latest additions repeat.
  Hash last_edit = 0;

  void keep(Term lemma);
  void drop() { ++read, ++dropped; }
  void add(Term lemma, Symbol symbol);
};

// What a view is joined with, besides standing alone.
enum Join { kAlone = 0, kCell = 1, kFeatures = 2, kBoth = kCell | kFeatures, kPairs = 4, kAll = kBoth | kPairs };

// One aspect of the surroundings of the next step, such as the last two symbols written.
struct View {
  Hash hash;
  Join join;
  float rate;

  // Appends the contexts that join it with the cell and with its features.
  void add_joined(const Input& input, std::vector<Context>& contexts) const;
};

constexpr size_t kFixedViews = 39;  // After these come two for each vowel of the lemma.

void gather_views(const Input& input, const State& state, std::vector<View>& views);

}  // namespace quartum
