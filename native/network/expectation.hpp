// ForwardBackward over all paths through the lattice, where a path weighs the exponential of its score.
//
// Forward-backward in plain products, which is many times faster than in logarithms. Every path has the same number of
// moves, so each layer of states (those with one j + k) can be rescaled on its own to stay in range.
#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include "network/lattice.hpp"

namespace quartum::network {

constexpr float kLargestScore = 80;    // Its exponential still fits a float.
constexpr double kNegligible = 1e-7;   // A share of the paths that is not worth following.
constexpr double kVanishing = 1e-250;  // Dropped, as subnormal numbers are slow.

struct Expectation {
  double log_weight;          // Of all the paths together.
  Planes<float> moves;        // How often a path takes each move at each cell: the gradient of `log_weight`.
  std::vector<float> copies;  // How often each symbol of B, then of C, is copied to each position of D.
};

class ForwardBackward {
 public:
  ForwardBackward(const Equation& terms, const Planes<float>& scores, const TermBuffer* answer)
      : terms_(terms),
        a_(length(terms.a)),
        b_(length(terms.b)),
        c_(length(terms.c)),
        d_(terms.answer_length()),
        weights_(zero_planes<double>(terms)),
        allowed_(static_cast<size_t>(b_ + c_) * (d_ + 1)),
        to_end_(terms, 0),
        scales_(b_ + c_ + 1, 1) {
    for (int pair = 0; pair < kPairs; ++pair)
      std::transform(scores[pair].values.begin(), scores[pair].values.end(), weights_[pair].values.begin(),
                     [&](float score) { return std::exp(std::clamp(score, -kLargestScore, kLargestScore)); });
    forbid_mismatches(terms, weights_, 0.0);
    const TermBuffer symbols = terms.b + terms.c;
    for (int symbol = 0; symbol < b_ + c_; ++symbol)
      for (int at = 0; at < d_; ++at) allowed(symbol)[d_ - at] = !answer || (*answer)[at] == symbols[symbol];
  }

  // Fills in the weight of the paths from each state to the end, and gives the logarithm of it at the start.
  std::optional<double> backward() {
    to_end_.row(b_, c_)[a_] = 1;
    double log_weight = 0, largest = 1;
    std::vector<double> peaks(a_ + 1);  // One for each i, as a single running maximum would not become vector code.
    for (int read = b_ + c_ - 1; read >= 0; --read) {
      scales_[read] = 1 / largest;
      log_weight += std::log(largest);
      std::fill(peaks.begin(), peaks.end(), 0);
      for (int j = std::max(0, read - c_); j <= std::min(b_, read); ++j) {
        const int k = read - j;
        if (j < b_) gather(j, k, kCopyB, kCancelB, j, to_end_.row(j + 1, k));
        if (k < c_) gather(j, k, kCopyC, kCancelC, b_ + k, to_end_.row(j, k + 1));
        double* rest = to_end_.row(j, k);
        for (int i = to_end_.first(read), last = to_end_.last(read); i <= last; ++i) {
          rest[i] = rest[i] > kVanishing ? rest[i] : 0;
          peaks[i] = std::max(peaks[i], rest[i]);
        }
      }
      largest = *std::max_element(peaks.begin(), peaks.end());
      if (largest == 0) return std::nullopt;
    }
    return log_weight + std::log(largest);
  }

  // Sends a unit of flow from the start, and counts how much of it takes each move.
  Expectation forward(double log_weight) {
    Expectation result{log_weight, zero_planes<float>(terms_), std::vector<float>(static_cast<size_t>(b_ + c_) * d_)};
    const size_t width = a_ + 2;
    std::vector<double> flow((b_ + 2) * width), onward(flow.size());
    flow[0] = 1;
    for (int read = 0; read < b_ + c_; ++read, flow.swap(onward)) {
      for (int j = std::max(0, read - c_); j <= std::min(b_, read); ++j) {
        for (int i = to_end_.first(read), last = to_end_.last(read); i <= last; ++i) {
          if (flow[j * width + i] == 0) continue;
          const double here = std::exchange(flow[j * width + i], 0);
          if (!(here > kNegligible)) continue;
          const int k = read - j, written = read - i;
          for (int move = 0; move < kMoves; ++move) {
            const bool from_b = move == kCopyB || move == kCancelB, cancels = move >= kCancelB;
            const int symbol = from_b ? j : b_ + k;
            const bool has_symbol = from_b ? j < b_ : k < c_;
            const bool is_possible = has_symbol && (cancels || allowed(symbol)[d_ - written]);
            if (!is_possible) continue;
            const double after = to_end_.row(j + from_b, k + !from_b)[i + cancels];
            const double share = here * (weight(move, i, j, k) * scales_[read] * after / to_end_.row(j, k)[i]);
            onward[(j + from_b) * width + i + cancels] += share;
            const auto count = static_cast<float>(share);
            result.moves[kBA].row(move, j)[i] += count;
            result.moves[kCA].row(move, k)[i] += count;
            result.moves[kBC].row(move, j)[k] += count;
            if (!cancels) result.copies[static_cast<size_t>(symbol) * d_ + written] += count;
          }
        }
      }
    }
    return result;
  }

 private:
  // Whether a symbol may be copied, by how much of D is still to write: that count rises with i.
  double* allowed(int symbol) { return &allowed_[static_cast<size_t>(symbol) * (d_ + 1)]; }

  double weight(int move, int i, int j, int k) const {
    return weights_[kBA].row(move, j)[i] * weights_[kCA].row(move, k)[i] * weights_[kBC].row(move, j)[k];
  }

  void gather(int j, int k, int copy, int cancel, int symbol, const double* next) {
    const int read = j + k, last = to_end_.last(read);
    double* rest = to_end_.row(j, k);
    const double *copy_ba = weights_[kBA].row(copy, j), *copy_ca = weights_[kCA].row(copy, k);
    const double *cancel_ba = weights_[kBA].row(cancel, j), *cancel_ca = weights_[kCA].row(cancel, k);
    const double copy_bc = weights_[kBC].row(copy, j)[k] * scales_[read];
    const double cancel_bc = weights_[kBC].row(cancel, j)[k] * scales_[read];
    const double* may_copy = allowed(symbol);
    for (int i = to_end_.first(read), shift = d_ - read; i <= last; ++i)
      rest[i] += copy_ba[i] * copy_ca[i] * copy_bc * may_copy[shift + i] * next[i] +
                 cancel_ba[i] * cancel_ca[i] * cancel_bc * next[i + 1];
  }

  const Equation& terms_;
  int a_, b_, c_, d_;
  Planes<double> weights_;
  std::vector<double> allowed_;
  States<double> to_end_;
  std::vector<double> scales_;
};

// Over the paths that write `answer`, or over all of them without one. There is no result where there is no path.
inline std::optional<Expectation> expect(const Equation& terms, const Planes<float>& scores, const TermBuffer* answer) {
  ForwardBackward sums(terms, scores, answer);
  const std::optional<double> log_weight = sums.backward();
  if (!log_weight) return std::nullopt;
  return sums.forward(*log_weight);
}

}  // namespace quartum::network
