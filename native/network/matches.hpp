// A batch of equations as the convolutional network reads it: the places of the terms, and the cells of their
// alignment matrices that hold a 1. Every feature comes from which positions match, none from a symbol.
#pragma once

#include <cmath>

#include "core/lcs.hpp"
#include "network/lattice.hpp"

namespace quartum::network {

// Stored weights depend on these, and on the order of the features.
constexpr int kPlaceFeatures = 38, kMatchFeatures = 69;
constexpr int kRadius = 3;      // A match sees this many cells each way, and a place as many symbols.
constexpr int kMostSlack = 6;   // A match is left out if using it costs more than this many others.
constexpr int kNearAnEdge = 5;  // Distances from a term's ends are told apart up to here.

struct Match {
  int pair, row, column;
};

// A row of features, written from left to right.
class Row {
 public:
  Row(std::vector<float>& table, int width) : next_(&*table.insert(table.end(), width, 0)) {}

  void add(float value) { *next_++ = value; }
  void distance(float symbols) { add(std::clamp(symbols / 4, -2.0f, 2.0f)); }
  void distance(int symbols) { distance(static_cast<float>(symbols)); }
  void one_hot(int value, int choices) {
    if (value < choices) next_[value] = 1;
    next_ += choices;
  }

 private:
  float* next_;
};

// An alignment matrix.
class Matrix {
 public:
  Matrix(Term rows, Term columns)
      : rows_(rows), columns_(columns), prefixes_(rows, columns), suffixes_(reversed(rows), reversed(columns)) {}

  int height() const { return length(rows_); }
  int width() const { return length(columns_); }
  bool same(int r, int c) const { return r >= 0 && c >= 0 && r < height() && c < width() && rows_[r] == columns_[c]; }
  int lcs() const { return prefixes_(height(), width()); }

  // How much shorter the longest common subsequence gets if it must use this match. It tells a true match from a chance
  // one at any length.
  int slack(int r, int c) const {
    const int through_match = prefixes_(r, c) + 1 + suffixes_(height() - r - 1, width() - c - 1);
    return lcs() - through_match;
  }

 private:
  static TermBuffer reversed(Term term) { return {term.rbegin(), term.rend()}; }

  Term rows_, columns_;
  LcsTable prefixes_, suffixes_;
};

inline void describe_match(Row row, const Matrix& matrix, Match match, int run_before, int run_after) {
  const int r = match.row, c = match.column;
  row.one_hot(match.pair, kPairs);
  for (int down = -kRadius; down <= kRadius; ++down)
    for (int right = -kRadius; right <= kRadius; ++right)
      if (down || right) row.add(matrix.same(r + down, c + right));
  row.distance(run_before), row.distance(run_after);
  row.add(r == run_before), row.add(r + run_after + 1 == matrix.height());
  row.add(c == run_before), row.add(c + run_after + 1 == matrix.width());
  row.one_hot(matrix.slack(r, c), kMostSlack + 1);
  const int from_start = r - c, from_end = (matrix.height() - r) - (matrix.width() - c);
  row.add(from_start == 0), row.distance(from_start);
  row.add(from_end == 0), row.distance(from_end);
  const float progress = (r + c + 1.0f) / (matrix.height() + matrix.width());
  row.distance(from_start * (1 - progress) - from_end * progress);
}

inline void describe_place(Row row, const Equation& terms, int role, int place,
                           const std::array<Matrix, kPairs>& matrices) {
  const Term term = terms[role];
  const bool has_symbol = place < length(term);
  row.one_hot(role, 3);
  row.one_hot(place, kNearAnEdge), row.one_hot(length(term) - place, kNearAnEdge);
  for (int other = place - kRadius; other <= place + kRadius; ++other) {
    const bool both_have_symbols = has_symbol && other >= 0 && other < length(term);
    if (other != place) row.add(both_have_symbols && term[other] == term[place]);
  }
  const auto count = [&](Term in) { return has_symbol ? std::count(in.begin(), in.end(), term[place]) : 0; };
  const auto in_a = count(terms.a), in_b = count(terms.b), in_c = count(terms.c);
  for (const auto times : {in_a, in_b, in_c, in_b + in_c - in_a})
    row.add(times > 0), row.add(times > 1), row.add(times > 2);
  row.add(in_a == in_b), row.add(in_a == in_c);
  for (const int pair : {kBA, kCA}) {
    row.distance(matrices[pair].height() - matrices[pair].width());
    row.add(matrices[pair].lcs() / (length(terms.a) + 1.0f));
  }
  row.add(std::log(std::min(length(terms.a), 100) + 1.0f) / 2 - 1);
}

struct Matches {
  explicit Matches(std::vector<Equation> batch) : equations(std::move(batch)) {
    for (size_t equation = 0; equation < equations.size(); ++equation) {
      const Equation& given = equations[equation];
      const std::array<Matrix, kPairs> matrices{{{given.b, given.a}, {given.c, given.a}, {given.b, given.c}}};
      for (int role = 0; role < 3; ++role) {
        for (int place = 0; place <= length(given[role]); ++place) {
          describe_place(Row(place_features, kPlaceFeatures), given, role, place, matrices);
          terms.push_back(term_starts.back());
        }
        term_starts.push_back(static_cast<int64_t>(terms.size()));
      }
      for (int pair = 0; pair < kPairs; ++pair) add_matches(equation, pair, matrices[pair]);
      match_starts.push_back(matches.size());
    }
  }

  // Each place has a side for each of the other two terms. These are the sides that face each other in a pair.
  int64_t row_side(size_t equation, int pair, int row) const {
    return 2 * (term_starts[3 * equation + kRowRole[pair]] + row) + (pair == kBC);
  }
  int64_t column_side(size_t equation, int pair, int column) const {
    return 2 * (term_starts[3 * equation + kColumnRole[pair]] + column) + (pair != kBA);
  }

  std::vector<Equation> equations;
  std::vector<int64_t> term_starts{0};  // The first place of each term, and the end of the last.
  std::vector<size_t> match_starts{0};  // The first match of each equation, and the end of the last.
  std::vector<Match> matches;           // Diagonal by diagonal, so that the cells of a run are neighbours.
  std::vector<float> place_features;    // A row for each place.
  std::vector<float> match_features;    // A row for each match.
  std::vector<int64_t> terms, runs;     // The number of each place's term, and of each match's run.
  std::vector<int64_t> sides;           // For each match, its row's side and its column's.

 private:
  void add_matches(size_t equation, int pair, const Matrix& matrix) {
    for (int diagonal = 1 - matrix.height(); diagonal < matrix.width(); ++diagonal) {
      for (int r = std::max(0, -diagonal); r < matrix.height() && r + diagonal < matrix.width(); ++r) {
        int size = 0;
        while (matrix.same(r + size, r + diagonal + size)) ++size;
        const auto run = static_cast<int64_t>(matches.size());
        for (int step = 0; step < size; ++step, ++r) {
          const Match match{pair, r, r + diagonal};
          if (matrix.slack(match.row, match.column) > kMostSlack) continue;
          matches.push_back(match);
          runs.push_back(run);
          sides.insert(sides.end(), {row_side(equation, pair, match.row), column_side(equation, pair, match.column)});
          describe_match(Row(match_features, kMatchFeatures), matrix, match, step, size - step - 1);
        }
      }
    }
  }
};

}  // namespace quartum::network
