// Trains one network of a transducer, a lesson at a time, by AdaGrad with one sum of squares for each vector.
#pragma once

#include "language/lessons.hpp"
#include "language/network.hpp"

namespace quartum {

class Trainer {
 public:
  Trainer(const Table& table, const std::vector<int>& rows, Side side, const Training& settings);
  Trainer(const Trainer&) = delete;

  const Lessons& lessons() const { return lessons_; }
  // Goes on through the lessons, which are shuffled anew for each epoch. `pace` multiplies the rates of learning.
  void train(int count, float pace);
  // With each weight rounded to a byte, and without the vectors that are too slight to matter.
  Network finish() const;

 private:
  // A lesson that is already well predicted rests for some epochs.
  struct Turn {
    int lesson, rest;
  };

  // The same on every machine, unlike the standard distributions.
  Hash random() { return mix(0, ++drawn_, 0); }
  Vector random_vector(float limit);
  // Returns the probability that the step had.
  float learn(const Lesson& lesson, float pace);
  // Sets `active_` to the lesson's contexts, less those that drop out.
  void draw_contexts(const Lesson& lesson);
  // Moves the outputs against `slopes_`, and returns the slope of the hidden layer.
  Vector descend_outputs(const Vector& hidden, float pace);

  Training settings_;
  Lessons lessons_;
  Softmax softmax_;
  std::vector<Vector> contexts_, scales_, shifts_, outputs_;
  std::vector<float> context_squares_, condition_squares_, output_squares_;
  std::vector<Turn> turns_;
  size_t taken_ = 0, drawn_ = 0;
  std::vector<int> active_;
  std::vector<float> slopes_;  // Of the loss, by each action's logit.
};

}  // namespace quartum
