#include "network/matches.hpp"

#include <cmath>
#include <utility>

namespace quartum::network {
namespace {

constexpr int kReach = 3;       // A match sees this many cells each way, and a place as many symbols.
constexpr int kMostSlack = 6;   // A match is left out if using it costs more than this many others.
constexpr int kNearAnEdge = 5;  // Distances from a term's ends are told apart up to here.

// A row of features, written from left to right.
class Row {
 public:
  Row(std::vector<float>& table, int width) : next_(&*table.insert(table.end(), width, 0)) {}

  void flag(bool value) { *next_++ = value; }
  void number(float value) { *next_++ = value; }
  void distance(float symbols) { number(std::clamp(symbols / 4, -2.0f, 2.0f)); }
  void distance(int symbols) { distance(static_cast<float>(symbols)); }
  void one_of(int value, int choices) {
    if (value < choices) next_[value] = 1;
    next_ += choices;
  }

 private:
  float* next_;
};

// An alignment matrix, with the longest chain of matches before and after each cell.
class Matrix {
 public:
  Matrix(Term rows, Term columns)
      : rows_(rows), columns_(columns), before_((rows.size() + 1) * (columns.size() + 1)), after_(before_.size()) {
    for (int r = 0; r < height(); ++r)
      for (int c = 0; c < width(); ++c)
        before_[at(r + 1, c + 1)] =
            std::max({before_[at(r, c)] + same(r, c), before_[at(r, c + 1)], before_[at(r + 1, c)]});
    for (int r = height() - 1; r >= 0; --r)
      for (int c = width() - 1; c >= 0; --c)
        after_[at(r, c)] =
            std::max({after_[at(r + 1, c + 1)] + same(r, c), after_[at(r, c + 1)], after_[at(r + 1, c)]});
  }

  int height() const { return length(rows_); }
  int width() const { return length(columns_); }
  bool same(int r, int c) const { return r >= 0 && c >= 0 && r < height() && c < width() && rows_[r] == columns_[c]; }
  int longest_chain() const { return after_[0]; }

  // How much shorter the longest chain gets if it must pass through this match. It tells a true match from a chance one
  // at any length.
  int slack(int r, int c) const { return longest_chain() - before_[at(r, c)] - 1 - after_[at(r + 1, c + 1)]; }

 private:
  size_t at(int r, int c) const { return static_cast<size_t>(r) * (width() + 1) + c; }

  Term rows_, columns_;
  std::vector<int> before_, after_;
};

void describe_match(Row row, const Matrix& matrix, Match match, int run_before, int run_after) {
  const int r = match.row, c = match.column;
  row.one_of(match.pair, kPairs);
  for (int down = -kReach; down <= kReach; ++down)
    for (int right = -kReach; right <= kReach; ++right)
      if (down || right) row.flag(matrix.same(r + down, c + right));
  row.distance(run_before), row.distance(run_after);
  row.flag(r == run_before), row.flag(r + run_after + 1 == matrix.height());
  row.flag(c == run_before), row.flag(c + run_after + 1 == matrix.width());
  row.one_of(matrix.slack(r, c), kMostSlack + 1);
  const int from_start = r - c, from_end = (matrix.height() - r) - (matrix.width() - c);
  row.flag(from_start == 0), row.distance(from_start);
  row.flag(from_end == 0), row.distance(from_end);
  const float progress = (r + c + 1.0f) / (matrix.height() + matrix.width());
  row.distance(from_start * (1 - progress) - from_end * progress);
}

void describe_place(Row row, const Equation& terms, int role, int place, const std::array<Matrix, kPairs>& matrices) {
  const Term term = terms[role];
  const bool has_symbol = place < length(term);
  row.one_of(role, 3);
  row.one_of(place, kNearAnEdge), row.one_of(length(term) - place, kNearAnEdge);
  for (int other = place - kReach; other <= place + kReach; ++other)
    if (other != place) row.flag(has_symbol && other >= 0 && other < length(term) && term[other] == term[place]);
  const auto count = [&](Term in) { return has_symbol ? std::count(in.begin(), in.end(), term[place]) : 0; };
  const auto in_a = count(terms.a), in_b = count(terms.b), in_c = count(terms.c);
  for (const auto times : {in_a, in_b, in_c, in_b + in_c - in_a})
    row.flag(times > 0), row.flag(times > 1), row.flag(times > 2);
  row.flag(in_a == in_b), row.flag(in_a == in_c);
  for (const int pair : {kBA, kCA}) {
    row.distance(matrices[pair].height() - matrices[pair].width());
    row.number(matrices[pair].longest_chain() / (length(terms.a) + 1.0f));
  }
  row.number(std::log(std::min(length(terms.a), 100) + 1.0f) / 2 - 1);
}

void add_matches(Matches& batch, size_t equation, int pair, const Matrix& matrix) {
  for (int diagonal = 1 - matrix.height(); diagonal < matrix.width(); ++diagonal) {
    for (int r = std::max(0, -diagonal); r < matrix.height() && r + diagonal < matrix.width(); ++r) {
      int size = 0;
      while (matrix.same(r + size, r + diagonal + size)) ++size;
      const auto run = static_cast<int64_t>(batch.matches.size());
      for (int step = 0; step < size; ++step, ++r) {
        const Match match{pair, r, r + diagonal};
        if (matrix.slack(match.row, match.column) > kMostSlack) continue;
        batch.matches.push_back(match);
        batch.runs.push_back(run);
        batch.sides.push_back(batch.row_side(equation, pair, match.row));
        batch.sides.push_back(batch.column_side(equation, pair, match.column));
        describe_match(Row(batch.match_features, kMatchFeatures), matrix, match, step, size - step - 1);
      }
    }
  }
}

}  // namespace

Matches::Matches(std::vector<Equation> batch) : equations(std::move(batch)), term_starts{0}, match_starts{0} {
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
    for (int pair = 0; pair < kPairs; ++pair) add_matches(*this, equation, pair, matrices[pair]);
    match_starts.push_back(matches.size());
  }
}

}  // namespace quartum::network
