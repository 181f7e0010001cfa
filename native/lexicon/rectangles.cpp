#include "lexicon/rectangles.hpp"

#include "lexicon/agreement.hpp"

namespace quartum::lexicon {
namespace {

// The ratios that the kept rows have between two columns.
struct ColumnPair {
  size_t left, right;
  Ratio first{};
  int distance = 0;
  std::vector<Change> changes{};
  bool same_endings = true;  // Then a ratio with those endings need not be compared with each.
};

}  // namespace

std::vector<size_t> agreeing_rows(const Vocabulary& words, const std::vector<GridRow>& rows, const Tick& tick) {
  std::vector<ColumnPair> pairs;
  for (size_t right = 0; !rows.empty() && right < rows[0].size(); ++right) {
    for (size_t left = 0; left < right; ++left) pairs.push_back({left, right});
  }
  Agreement agreement(words);
  const auto fits = [&](const ColumnPair& pair, Ratio ratio) {
    if (pair.changes.empty()) return true;
    const Change change(words, ratio);
    if (pair.same_endings && change.endings == pair.changes[0].endings) return true;
    if (!words.have_same_difference(ratio, pair.first) ||
        agreement.distance(change.left, change.right) != pair.distance)
      return false;
    agreement.start(change);
    tick(agreement.steps() * pair.changes.size());
    return std::all_of(pair.changes.begin(), pair.changes.end(), [&](auto& c) { return agreement.holds_with(c); });
  };

  std::vector<size_t> kept;
  for (size_t place = 0; place < rows.size(); ++place) {
    const GridRow& row = rows[place];
    const auto fits_row = [&](const ColumnPair& pair) {
      return !row[pair.left] || !row[pair.right] || fits(pair, {*row[pair.left], *row[pair.right]});
    };
    if (!std::all_of(pairs.begin(), pairs.end(), fits_row)) continue;
    kept.push_back(place);
    for (ColumnPair& pair : pairs) {
      if (!row[pair.left] || !row[pair.right]) continue;
      const Ratio ratio{*row[pair.left], *row[pair.right]};
      const Change& change = pair.changes.emplace_back(words, ratio);
      if (pair.changes.size() == 1) pair.first = ratio, pair.distance = agreement.distance(change.left, change.right);
      pair.same_endings &= change.endings == pair.changes[0].endings;
    }
  }
  return kept;
}

}  // namespace quartum::lexicon
