// The known forms of a language, indexed by word and by cell.
#pragma once

#include <array>
#include <vector>

#include "core/hash_map.hpp"
#include "language/ngrams.hpp"
#include "language/phonology.hpp"

namespace quartum {

constexpr int kLemma = 0;  // The cell that holds each word's lemma.
constexpr int kNone = -1;

struct Cell {
  Cell(int id, std::vector<int> features);

  int id;                     // kNone for a cell that the table lacks.
  std::vector<int> features;  // Ascending.
  Hash bag;
  uint64_t bits = 0;  // One for each feature, which past 64 of them is shared.
};

// For each attribute of words, such as gender, the number of one word's value, or kNone.
using Attributes = std::vector<int>;

using CellPairs = std::vector<std::pair<int, int>>;

// How many features one of the cells has and the other lacks.
int distance(const Cell& a, const Cell& b);

struct Form {
  Term text;
  int word, cell;
  Hash bag;
  std::array<Symbol, 2> outer_vowel;  // By side.
  std::array<int, 2> rank;            // Among all forms, sorted from each side.
};

using Forms = std::vector<const Form*>;

// Where `text` would stand among forms that are sorted from that side.
inline Forms::const_iterator locate(const Forms& sorted, Side side, Term text) {
  return std::partition_point(sorted.begin(), sorted.end(),
                              [&](const Form* form) { return precedes(side, form->text, text); });
}

class Table {
 public:
  // Row i says that `texts[i]` is a form of word `words[i]` in cell `cells[i]`. An empty text is passed over.
  // The affinities of symbols are counted in `sample`. `attributes` has those of each word, or is empty.
  Table(const std::vector<TermBuffer>& texts, const std::vector<int>& words, const std::vector<int>& cells,
        const std::vector<std::vector<int>>& features, Term vowels, const std::vector<TermBuffer>& sample,
        std::vector<Attributes> attributes);
  Table(const Table&) = delete;

  Form describe(Term text, int word, int cell) const;

  int size() const { return static_cast<int>(forms_.size()); }
  const Form& form(int row) const { return *by_row_.at(row); }
  int words() const { return static_cast<int>(by_word_.size()); }
  const std::vector<Cell>& cells() const { return cells_; }
  const Vowels& vowels() const { return vowels_; }
  const Affinity& affinity() const { return affinity_; }
  const Ngrams& ngrams() const { return ngrams_; }

  int attribute_count() const { return attributes_.empty() ? 0 : count_of(attributes_[0]); }
  const Attributes& attributes(int word) const {
    return word == kNone || attributes_.empty() ? no_attributes_ : attributes_[word];
  }
  // In order of cell, so the lemma comes first and variants are adjacent.
  const Forms& of_word(int word) const { return word == kNone ? nothing_ : by_word_[word]; }
  // Sorted by their ends.
  const Forms& of_cell(int cell) const { return cell == kNone ? nothing_ : by_cell_[cell]; }
  // All forms and lemmas, sorted from that side.
  const Forms& sorted(Side side) const { return sorted_[side]; }
  // The forms whose bag of symbols differs so from their lemma's.
  const Forms& precedents(Hash difference) const {
    const Forms* found = by_difference_.find(mix(difference, 0));
    return found ? *found : nothing_;
  }
  // The first variant, or null.
  const Form* find(int word, int cell) const { return cell == kNone ? nullptr : by_place_[cell].get(mix(word, 0)); }
  // The other pairs of cells whose features differ as those of these two do.
  CellPairs parallel_cells(const Cell& from, const Cell& to) const;

 private:
  // Most work goes down a few cells, so the forms of a cell lie together in memory, and so do their texts.
  void store_forms(const std::vector<TermBuffer>& texts, const std::vector<int>& words, const std::vector<int>& cells);

  TermBuffer symbols_;
  std::vector<Form> forms_;
  std::vector<Form*> by_row_;
  std::vector<Cell> cells_;
  std::vector<Forms> by_word_, by_cell_;
  std::array<Forms, 2> sorted_;
  std::vector<HashMap<const Form*>> by_place_;  // For each cell, by word.
  HashMap<int> by_features_;
  std::vector<int> all_cells_;  // Apart from the lemma's.
  std::vector<std::vector<int>> with_feature_;
  HashMap<Forms> by_difference_;
  Vowels vowels_;
  Affinity affinity_;
  Ngrams ngrams_;
  std::vector<Attributes> attributes_;
  Attributes no_attributes_;
  Forms nothing_;
};

}  // namespace quartum
