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
  // The probability of each action.
  void choose(const Task& task, const Rewriting& state, const std::vector<Clue>& clues,
              std::vector<float>& shares) const;
};

// Rewrites one lemma for one cell. It remembers each state's probabilities, as candidates share most of their steps.
class Speller {
 public:
  Speller(const Transducer& transducer, Task task) : transducer_(transducer), task_(std::move(task)) {}

  // The likeliest forms.
  std::vector<TermBuffer> propose();
  float log_probability(Term form, Aligner& aligner);

 private:
  const std::vector<float>& shares(const Rewriting& state);

  const Transducer& transducer_;
  Task task_;
  HashMap<std::vector<float>> shares_;
  HashMap<float> proposed_;
  std::vector<Clue> clues_;
};

}  // namespace quartum
