// The learned networks: a gate for single edits, a picker among ways, and a ranker each for exact candidates and
// for guesses.
#pragma once

#include "form/change_features.hpp"
#include "form/dense.hpp"
#include "form/edit_features.hpp"
#include "form/features.hpp"

namespace quartum {

using NetworkWeights = std::vector<LayerWeights>;

class Gate {
 public:
  struct Verdict {
    float right, rival;  // The chances that the edit is right, and that another candidate is.
  };

  explicit Gate(const NetworkWeights& weights) : hidden_(weights.at(0)), output_(weights.at(1)) {}
  Verdict judge(const SingleEdit& edit) const;

 private:
  Dense<Glance<EditFeatures>::kSize, 32> hidden_;
  Logits<32, 2> output_;
};

class Picker {
 public:
  static constexpr int kWays = 47;

  struct Verdict {
    int way;
    float right, exact;  // The chances that this way is right, and that some exact candidate is.
  };

  explicit Picker(const NetworkWeights& weights) : hidden_(weights.at(0)), output_(weights.at(1)) {}
  Verdict pick(const ChangeFeatures& features) const;

 private:
  Dense<Glance<ChangeFeatures>::kSize, 64> hidden_;
  Dense<64, kWays + 1> output_;
};

class Ranker {
 public:
  explicit Ranker(const NetworkWeights& weights)
      : first_(weights.at(0)), second_(weights.at(1)), output_(weights.at(2)) {}

  // Sets each candidate's probability by a softmax in which "none of these" takes part, and returns that one's.
  float weigh(Features& features, PoolSummary summary, Pool& pool) const;

 private:
  Dense<kFeatureCount, 64> first_;
  Dense<64, 16> second_;
  Logits<16, 1> output_;
};

struct Networks {
  Gate gate;
  Ranker exact, guess;
  Picker picker;
};

}  // namespace quartum
