// The answers whose best paths through the lattice score highest.
//
// First comes the best score from each state to the end. That makes a prefix's best total exact, so a beam of `limit`
// prefixes of D cannot lose any of the `limit` best answers.
#pragma once

#include <cmath>
#include <limits>

#include "network/lattice.hpp"

namespace quartum::network {

constexpr float kImpossible = -std::numeric_limits<float>::infinity();
constexpr float kRounding = 1e-3f;  // More than the relative error of a long sum of scores.

// A state that has written a given prefix, with the best score on the way there. Its k follows from the rest.
struct Reached {
  int i, j;
  float score;
};

struct Prefix {
  TermBuffer text;
  std::vector<Reached> states;     // Ordered by i and then j, each once.
  float best_total = kImpossible;  // Of any answer that starts so.
};

inline bool comes_before(const Reached& left, const Reached& right) {
  return left.i != right.i ? left.i < right.i : left.j < right.j;
}

class BeamSearch {
 public:
  // `copies` has a row for each symbol of B and then of C, with the score of copying it to each position of D.
  BeamSearch(const Equation& terms, Planes<float> moves, const float* copies)
      : terms_(terms),
        b_(length(terms.b)),
        c_(length(terms.c)),
        d_(terms.answer_length()),
        moves_(std::move(moves)),
        copies_(copies),
        to_end_(terms, kImpossible) {
    forbid_mismatches(terms, moves_, kImpossible);
    to_end_.row(b_, c_)[length(terms.a)] = 0;
    for (int j = b_; j >= 0; --j) {
      for (int k = c_; k >= 0; --k) {
        if (j < b_) score_to_end(j, k, kCopyB, kCancelB, j, to_end_.row(j + 1, k));
        if (k < c_) score_to_end(j, k, kCopyC, kCancelC, b_ + k, to_end_.row(j, k + 1));
      }
    }
  }

  // Whole answers, the best first.
  std::vector<Prefix> run(size_t limit) {
    if (to_end_.row(0, 0)[0] == kImpossible) return {};
    std::vector<Prefix> beam{{{}, {{0, 0, 0}}, to_end_.row(0, 0)[0]}}, longer;
    for (int written = 0; written < d_; ++written) {
      longer.clear();
      for (Prefix& prefix : beam) extend(prefix, longer);
      std::stable_sort(longer.begin(), longer.end(), [](auto& x, auto& y) { return x.best_total > y.best_total; });
      if (longer.size() >= limit) {
        longer.resize(limit);
        cutoff_ = longer.back().best_total - kRounding * (1 + std::abs(longer.back().best_total));
      }
      beam.swap(longer);
    }
    return beam;
  }

 private:
  const float* copies_of(int symbol) const { return copies_ + static_cast<size_t>(symbol) * d_; }

  float score(int move, int i, int j, int k) const {
    return moves_[kBA].row(move, j)[i] + moves_[kCA].row(move, k)[i] + moves_[kBC].row(move, j)[k];
  }

  void score_to_end(int j, int k, int copy, int cancel, int symbol, const float* next) {
    float* rest = to_end_.row(j, k);
    const float* copies = copies_of(symbol);
    const int read = j + k, last = to_end_.last(read);
    const float *ba = moves_[kBA].row(copy, j), *ca = moves_[kCA].row(copy, k);
    float bc = moves_[kBC].row(copy, j)[k];
    for (int i = to_end_.first(read + 1); i <= last; ++i)
      rest[i] = std::max(rest[i], ba[i] + ca[i] + bc + copies[read - i] + next[i]);
    ba = moves_[kBA].row(cancel, j), ca = moves_[kCA].row(cancel, k), bc = moves_[kBC].row(cancel, j)[k];
    for (int i = to_end_.first(read); i <= last; ++i) rest[i] = std::max(rest[i], ba[i] + ca[i] + bc + next[i + 1]);
  }

  // Adds the states that cancellations lead to. Each raises i by one, so a merge of two ordered queues does it.
  void add_cancellations(Prefix& prefix) {
    const int written = length(prefix.text);
    given_.swap(prefix.states);
    prefix.states.clear(), found_.clear();
    for (size_t g = 0, f = 0; g < given_.size() || f < found_.size();) {
      const bool given_is_next = f == found_.size() || (g < given_.size() && comes_before(given_[g], found_[f]));
      Reached state = given_is_next ? given_[g++] : found_[f++];
      const bool is_in_both = g < given_.size() && !comes_before(state, given_[g]);
      if (is_in_both) state.score = std::max(state.score, given_[g++].score);
      prefix.states.push_back(state);
      const int i = state.i, j = state.j, k = written + i - j;
      const auto cancel = [&](Reached next, float rest) {
        if (next.score + rest > cutoff_) add(found_, next);
      };
      if (k < c_) cancel({i + 1, j, state.score + score(kCancelC, i, j, k)}, to_end_.row(j, k + 1)[i + 1]);
      if (j < b_) cancel({i + 1, j + 1, state.score + score(kCancelB, i, j, k)}, to_end_.row(j + 1, k)[i + 1]);
    }
  }

  // States arrive in order, so a repeated one is the last.
  static void add(std::vector<Reached>& states, Reached state) {
    if (states.empty() || comes_before(states.back(), state)) {
      states.push_back(state);
    } else {
      states.back().score = std::max(states.back().score, state.score);
    }
  }

  void extend(Prefix& prefix, std::vector<Prefix>& longer) {
    add_cancellations(prefix);
    const int written = length(prefix.text);
    const auto siblings = static_cast<std::ptrdiff_t>(longer.size());
    const auto write = [&](Symbol symbol, Reached state, float rest) {
      if (!(state.score + rest > cutoff_)) return;
      auto child = std::find_if(longer.begin() + siblings, longer.end(),
                                [&](const Prefix& other) { return other.text.back() == symbol; });
      if (child == longer.end()) child = longer.insert(child, {prefix.text + symbol, {}, kImpossible});
      add(child->states, state);
      child->best_total = std::max(child->best_total, state.score + rest);
    };
    for (const auto& [i, j, so_far] : prefix.states) {
      const int k = written + i - j;
      if (k < c_)
        write(terms_.c[k], {i, j, so_far + score(kCopyC, i, j, k) + copies_of(b_ + k)[written]},
              to_end_.row(j, k + 1)[i]);
      if (j < b_)
        write(terms_.b[j], {i, j + 1, so_far + score(kCopyB, i, j, k) + copies_of(j)[written]},
              to_end_.row(j + 1, k)[i]);
    }
  }

  const Equation& terms_;
  int b_, c_, d_;
  Planes<float> moves_;
  const float* copies_;
  States<float> to_end_;
  float cutoff_ = kImpossible;  // Enough answers are known to score above this, so no path below it matters.
  std::vector<Reached> given_, found_;
};

}  // namespace quartum::network
