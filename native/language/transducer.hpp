// Which edits occur in which contexts, pooled over all cells: it rewrites a lemma one symbol at a time.
// Its clues name features as well as cells, so it can spell a cell that it never saw.
#pragma once

#include <utility>
#include <vector>

#include "core/aligner.hpp"
#include "language/rewriting.hpp"
#include "language/weights.hpp"

namespace quartum {

// kRepeat adds the symbol just written, and kEcho the next of the lemma's start. From kAdd on, each adds one symbol.
enum Action { kKeep, kDrop, kStop, kRepeat, kEcho, kAdd };

constexpr int kMostAdded = 60;  // Symbols in all, to one lemma.

// One step of a known rewriting: kKeep, kDrop, kStop, or kAdd with its symbol.
struct Step {
  Action action;
  Symbol symbol = kEdge;

  bool operator==(const Step& other) const { return action == other.action && symbol == other.symbol; }
  void take(Term lemma, Rewriting& state) const;
};

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner);

struct Transducer {
  TermBuffer alphabet;  // The symbols that it can add.
  Weights weights;

  int actions() const { return kAdd + length(alphabet); }
  Step step(int action, Term lemma, const Rewriting& state) const;
  // Turns the sum of the weights for each action into its probability.
  void to_probabilities(const Task& task, const Rewriting& state, std::vector<float>& shares) const;
};

// Scores the actions for one cell. A view's joins with the cell's features weigh the same for every word and every
// state, so they are summed once.
class CellScorer {
 public:
  explicit CellScorer(const Transducer& transducer) : transducer(transducer) {}

  void score(const Task& task, const Rewriting& state, std::vector<float>& shares);

  const Transducer& transducer;

 private:
  static constexpr size_t kMostSums = 1 << 22;

  HashMap<size_t> ends_;  // Where in `sums_` the sums of each view end.
  std::vector<float> sums_;
  std::vector<View> views_;
  std::vector<Clue> clues_;
};

// Rewrites one lemma for one cell. It remembers each state's probabilities, as candidates share most of their steps.
class Speller {
 public:
  Speller(CellScorer& scorer, Task task) : scorer_(scorer), transducer_(scorer.transducer), task_(std::move(task)) {}

  // The likeliest forms.
  std::vector<TermBuffer> propose();
  // The log probability of the first of them.
  float best() const { return std::log(best_); }
  // It gives up as soon as that is below `floor`.
  float log_probability(Term form, Aligner& aligner, float floor = -INFINITY);

 private:
  const std::vector<float>& shares(const Rewriting& state);

  CellScorer& scorer_;
  const Transducer& transducer_;
  Task task_;
  HashMap<std::vector<float>> shares_;
  HashMap<float> proposed_;
  float best_ = 0;
};

}  // namespace quartum
