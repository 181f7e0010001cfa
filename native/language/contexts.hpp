// A lemma part of the way to becoming a form, and the contexts that tell what comes next.
// Stored vectors are filed under the contexts' hashes, so a change to them is a new version of the stored language.
#pragma once

#include <vector>

#include "language/table.hpp"

namespace quartum {

// What stays the same while one lemma is rewritten for one cell.
struct Input {
  Input(Term lemma, const Attributes& attributes, const Cell& cell, const Table& table, Side side);

  Side side;  // Where the work begins. From the end, all texts are held in reverse.
  TermBuffer lemma;
  const Vowels& vowels;
  Hash word, cell;
  std::vector<Hash> attributes;
  std::vector<Hash> conditions;  // One that all cells have, the cell itself, and each of its features.
  TermBuffer lemma_vowels;       // Each once.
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

// Each is one aspect of the surroundings of the next step, such as the last two symbols written.
void gather_contexts(const Input& input, const State& state, std::vector<Hash>& contexts);

// The first few contexts are plain, such as one symbol. The rest join several things, and most of them are rare.
constexpr size_t kPlainContexts = 19;

}  // namespace quartum
