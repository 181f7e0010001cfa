// Keeps a grid true: any four words at the corners of a rectangle make an analogy.
#pragma once

#include <optional>

#include "lexicon/agreement.hpp"

namespace quartum::lexicon {

using GridRow = std::vector<std::optional<WordId>>;

// The ratios that the kept rows have between two columns.
struct ColumnPair {
  size_t left, right;
  Ratio first{};
  std::vector<WordPair> kept{};
  bool one_suffix_change = true;  // Then a ratio with that change need not be compared with each.

  bool accepts(const GridRow& row, const Vocabulary& words, Agreement& agreement) const {
    if (kept.empty() || !row[left] || !row[right]) return true;
    const Ratio ratio{*row[left], *row[right]};
    const WordPair pair(words, ratio);
    if (one_suffix_change && pair.suffix_change == kept[0].suffix_change) return true;
    if (!words.have_same_difference(ratio, first)) return false;
    if (agreement.distance(pair.left, pair.right) != agreement.distance(kept[0].left, kept[0].right)) return false;
    agreement.start(pair, kept.size());
    return std::all_of(kept.begin(), kept.end(), [&](const WordPair& other) { return agreement.holds_with(other); });
  }

  void add(const GridRow& row, const Vocabulary& words) {
    if (!row[left] || !row[right]) return;
    const Ratio ratio{*row[left], *row[right]};
    if (kept.empty()) first = ratio;
    kept.emplace_back(words, ratio);
    one_suffix_change &= kept.back().suffix_change == kept[0].suffix_change;
  }
};

// The places of the rows that agree with every earlier row that is kept. The rows must be of one width.
inline std::vector<size_t> agreeing_rows(const Vocabulary& words, const std::vector<GridRow>& rows) {
  std::vector<ColumnPair> columns;
  for (size_t right = 0; !rows.empty() && right < rows[0].size(); ++right)
    for (size_t left = 0; left < right; ++left) columns.push_back({left, right});
  Agreement agreement;
  std::vector<size_t> kept;
  for (size_t place = 0; place < rows.size(); ++place) {
    const auto accepts = [&](const ColumnPair& pair) { return pair.accepts(rows[place], words, agreement); };
    if (!std::all_of(columns.begin(), columns.end(), accepts)) continue;
    kept.push_back(place);
    for (ColumnPair& pair : columns) pair.add(rows[place], words);
  }
  return kept;
}

}  // namespace quartum::lexicon
