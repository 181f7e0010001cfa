#include "language/table.hpp"

#include <numeric>
#include <stdexcept>

namespace quartum {

namespace {

uint64_t feature_bit(int feature) { return uint64_t{1} << (feature & 63); }

}  // namespace

Cell::Cell(int id, std::vector<int> some) : id(id), features(std::move(some)), bag(bag_of(features)) {
  std::sort(features.begin(), features.end());
  for (int feature : features) bits |= feature_bit(feature);
}

int distance(const Cell& a, const Cell& b) {
  int common = 0;
  for (auto i = a.features.begin(), j = b.features.begin(); i != a.features.end() && j != b.features.end();) {
    const int left = *i, right = *j;
    common += left == right, i += left <= right, j += right <= left;
  }
  return static_cast<int>(a.features.size() + b.features.size()) - 2 * common;
}

Table::Table(const std::vector<TermBuffer>& texts, const std::vector<int>& words, const std::vector<int>& cells,
             const std::vector<std::vector<int>>& features, Term vowels, const std::vector<TermBuffer>& sample,
             std::vector<Attributes> attributes)
    : by_cell_(features.size()),
      by_place_(features.size()),
      vowels_(vowels),
      affinity_(sample, vowels_),
      attributes_(std::move(attributes)) {
  if (words.size() != texts.size() || cells.size() != texts.size() || features.empty())
    throw std::invalid_argument("each form needs a word and a cell");
  for (const std::vector<int>& some : features) {
    const Cell& cell = cells_.emplace_back(static_cast<int>(cells_.size()), some);
    by_features_[cell.bag] = cell.id;
    if (cell.id != kLemma) all_cells_.push_back(cell.id);
    for (int feature : cell.features) {
      if (feature < 0) throw std::invalid_argument("a feature's number is negative");
      with_feature_.resize(std::max<size_t>(with_feature_.size(), feature + size_t{1}));
      with_feature_[feature].push_back(cell.id);
    }
  }

  store_forms(texts, words, cells);
  for (const Form* form : by_row_) {
    by_word_.resize(std::max<size_t>(by_word_.size(), form->word + 1));
    if (!form->text.empty()) by_word_[form->word].push_back(form);
  }

  const auto is_ragged = [&](const Attributes& some) { return count_of(some) != attribute_count(); };
  if (!attributes_.empty() &&
      (attributes_.size() != by_word_.size() || std::any_of(attributes_.begin(), attributes_.end(), is_ragged)))
    throw std::invalid_argument("each word needs its attributes");

  for (Forms& own : by_word_) {
    std::stable_sort(own.begin(), own.end(), [](const Form* a, const Form* b) { return a->cell < b->cell; });
    Term previous;
    for (const Form* form : own) {
      if (const Form*& first = by_place_[form->cell][mix(form->word, 0)]; !first) first = form;
      ngrams_.add(form->text, form->word, std::exchange(previous, form->text));
      if (own[0]->cell == kLemma && form != own[0]) by_difference_[mix(form->bag - own[0]->bag, 0)].push_back(form);
    }
  }
  std::vector<Form*> sorted;
  for (Form* form : by_row_)
    if (!form->text.empty()) sorted.push_back(form);
  for (Side side : {kStart, kEnd}) {
    std::stable_sort(sorted.begin(), sorted.end(), [&](Form* a, Form* b) { return precedes(side, a->text, b->text); });
    for (size_t rank = 0; rank < sorted.size(); ++rank) sorted[rank]->rank[side] = static_cast<int>(rank);
    sorted_[side].assign(sorted.begin(), sorted.end());
  }
  for (const Form* form : sorted) by_cell_[form->cell].push_back(form);
}

void Table::store_forms(const std::vector<TermBuffer>& texts, const std::vector<int>& words,
                        const std::vector<int>& cells) {
  std::vector<size_t> rows(texts.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::stable_sort(rows.begin(), rows.end(), [&](size_t a, size_t b) { return cells[a] < cells[b]; });
  for (size_t row : rows) symbols_ += texts[row];
  forms_.reserve(rows.size()), by_row_.resize(rows.size());
  size_t start = 0;
  for (size_t row : rows) {
    if (static_cast<size_t>(words[row]) >= texts.size() || static_cast<size_t>(cells[row]) >= cells_.size())
      throw std::invalid_argument("a form names no word or no cell");
    const Term text = Term(symbols_).substr(start, texts[row].size());
    by_row_[row] = &forms_.emplace_back(describe(text, words[row], cells[row]));
    start += text.size();
  }
}

Form Table::describe(Term text, int word, int cell) const {
  return {text, word, cell, bag_of(text), {vowels_.outermost(kEnd, text), vowels_.outermost(kStart, text)}, {}};
}

CellPairs Table::parallel_cells(const Cell& from, const Cell& to) const {
  // The first of a pair has every feature that the change takes away, so only the cells with the rarest are tried.
  const std::vector<int>* tried = &all_cells_;
  uint64_t lost = 0;
  for (int feature : from.features) {
    if (std::binary_search(to.features.begin(), to.features.end(), feature)) continue;
    lost |= feature_bit(feature);
    if (with_feature_[feature].size() < tried->size()) tried = &with_feature_[feature];
  }
  CellPairs pairs;
  for (int start : *tried) {
    if (lost & ~cells_[start].bits || start == from.id || start == to.id) continue;
    const int end = by_features_.get(cells_[start].bag + to.bag - from.bag, kLemma);
    if (end != kLemma && end != to.id) pairs.emplace_back(start, end);
  }
  return pairs;
}

}  // namespace quartum
