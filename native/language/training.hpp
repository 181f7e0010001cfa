// Trains a transducer on pairs of a lemma and a form.
#pragma once

#include <random>

#include "language/transducer.hpp"

namespace quartum {

class Trainer {
 public:
  // Learns from the forms in these rows, read from each side, apart from those that keep nothing of their lemma
  // or add more than `most_added` symbols to it.
  Trainer(const Table& table, const std::vector<int>& rows, int most_added);

  int pairs() const { return static_cast<int>(pairs_.size()); }
  // Goes on through the pairs, which are shuffled anew for each epoch.
  void train(int count, float learning_rate);
  // Without the many weights that are too slight to matter.
  Transducer finish() const;

 private:
  struct Pair {
    Term lemma;
    int cell;
    Side side;
    std::vector<Step> steps;
    std::vector<uint8_t> skips;  // For each step, the epochs that it is left out of, as it is already well predicted.
  };

  void choose_alphabet();
  void train_pair(Pair& pair, float learning_rate);
  // Returns the probability that the step had.
  float train_step(const Input& input, const State& state, Step step, float learning_rate);

  const Table& table_;
  Transducer transducer_;
  std::vector<Pair> pairs_;
  size_t trained_ = 0;
  std::mt19937_64 random_;  // Its raw output is the same everywhere; distributions and std::shuffle are not.
  std::vector<View> views_;
  std::vector<Context> contexts_;
  std::vector<float> probabilities_;
};

}  // namespace quartum
