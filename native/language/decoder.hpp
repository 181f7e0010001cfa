// Finds the forms that a transducer makes of a lemma, and how likely any other is.
#pragma once

#include "language/network.hpp"
#include "language/settings.hpp"

namespace quartum {

// Rewrites one lemma for one cell. It remembers each state's probabilities, as candidates share most of their steps.
class Decoder {
 public:
  Decoder(const Transducer& transducer, Softmax& softmax, Input input)
      : network_(transducer.networks[input.side]),
        actions_(network_.actions()),
        softmax_(softmax),
        input_(std::move(input)),
        gate_(network_.gate(input_.conditions)) {}

  // The likeliest forms. A path less likely than `threshold` times the best is abandoned.
  std::vector<TermBuffer> propose(const Settings& settings, float threshold);
  // The log probability of the first of them.
  float best() const { return std::log(best_); }
  // It stops early, with a value below `floor`, once the sum is below that.
  float log_probability(Term form, Aligner& aligner, float floor = -INFINITY);

 private:
  const std::vector<float>& probabilities(const State& state);

  const Network& network_;
  const Actions& actions_;
  Softmax& softmax_;
  Input input_;
  Gate gate_;
  std::vector<Hash> contexts_;
  HashMap<std::vector<float>> probabilities_;
  HashMap<float> proposed_;
  float best_ = 0;
};

}  // namespace quartum
