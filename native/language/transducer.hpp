// Which edits occur in which contexts, pooled over all cells: it rewrites a lemma one symbol at a time.
// Its contexts name features as well as cells, so it can spell a cell that it never saw.
#pragma once

#include <utility>
#include <vector>

#include "core/aligner.hpp"
#include "language/contexts.hpp"
#include "language/settings.hpp"
#include "language/weights.hpp"

namespace quartum {

// kRepeat adds the symbol just written, and kEcho the next of the lemma's start. From kAdd on, each adds one symbol.
enum Action { kKeep, kDrop, kStop, kRepeat, kEcho, kAdd };

// One step of a known rewriting: kKeep, kDrop, kStop, or kAdd with its symbol.
struct Step {
  Action action;
  Symbol symbol = kEdge;

  bool operator==(const Step& other) const { return action == other.action && symbol == other.symbol; }
  void take(Term lemma, State& state) const;
};

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner);

struct Transducer {
  TermBuffer alphabet;  // The symbols that it can add.
  Weights weights;

  int actions() const { return kAdd + length(alphabet); }
  Step step(int action, Term lemma, const State& state) const;
  // Turns the sum of the weights for each action into its probability.
  void to_probabilities(const Input& input, const State& state, std::vector<float>& probabilities) const;
};

// Scores the actions for one cell. A view's joins with the cell's features weigh the same for every word and every
// state, so they are summed once.
class CellScorer {
 public:
  explicit CellScorer(const Transducer& transducer) : transducer(transducer) {}

  // Sets the probability of each action.
  void score(const Input& input, const State& state, std::vector<float>& probabilities);

  // Call it before another cell.
  void clear() { ends_.clear(), sums_.clear(); }

  const Transducer& transducer;

 private:
  static constexpr size_t kMostSums = 1 << 22;
  static constexpr size_t kLanes = 16;  // Actions that are added up side by side.

  int add_sums(const Input& input, const View& view, size_t width);

  HashMap<int> ends_;  // Where in `sums_` the sums of each view end.
  std::vector<float> sums_;
  std::vector<int> starts_;
  std::vector<View> views_;
  std::vector<Context> contexts_;
};

// Rewrites one lemma for one cell. It remembers each state's probabilities, as candidates share most of their steps.
class Decoder {
 public:
  Decoder(CellScorer& scorer, Input input)
      : scorer_(scorer), transducer_(scorer.transducer), input_(std::move(input)) {}

  // The likeliest forms. A path less likely than `threshold` times the best is abandoned.
  std::vector<TermBuffer> propose(const Settings& settings, float threshold);
  // The log probability of the first of them.
  float best() const { return std::log(best_); }
  // It stops early, with a value below `floor`, once the sum is below that.
  float log_probability(Term form, Aligner& aligner, float floor = -INFINITY);

 private:
  const std::vector<float>& probabilities(const State& state);

  CellScorer& scorer_;
  const Transducer& transducer_;
  Input input_;
  HashMap<std::vector<float>> probabilities_;
  HashMap<float> proposed_;
  float best_ = 0;
};

}  // namespace quartum
