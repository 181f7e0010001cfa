// Teaches a transducer the changes from lemmas to their forms.
#pragma once

#include <random>

#include "language/transducer.hpp"

namespace quartum {

class Trainer {
 public:
  // Learns from the forms in these rows, read from each side, apart from those that keep nothing of their lemma
  // or add more than could ever be spelled.
  Trainer(const Table& table, const std::vector<int>& rows);

  int lessons() const { return static_cast<int>(lessons_.size()); }
  // Goes on through the lessons, which are shuffled anew for each round. `pace` scales the rates of learning.
  void study(int count, float pace);
  // Without the many weights that are too slight to matter.
  Transducer finish() const;

 private:
  struct Lesson {
    Term lemma;
    int cell;
    Side side;
    std::vector<Step> steps;
    std::vector<uint8_t> rests;  // How many rounds each step sits out, having been mastered.
  };

  void choose_alphabet();
  void practise(Lesson& lesson, float pace);
  // Returns the probability that the step had.
  float learn_step(const Task& task, const Rewriting& state, Step step, float pace);

  const Table& table_;
  Transducer transducer_;
  std::vector<Lesson> lessons_;
  size_t studied_ = 0;
  std::mt19937_64 random_;  // Its raw output is the same everywhere; distributions and std::shuffle are not.
  std::vector<View> views_;
  std::vector<Clue> clues_;
  std::vector<float> shares_;
};

}  // namespace quartum
