// Pairs of a lemma and a form, cut into the steps that a transducer learns from.
#pragma once

#include "language/actions.hpp"
#include "language/settings.hpp"

namespace quartum {

// Where some items are in a longer list.
struct Run {
  size_t start, end;
};

// One step, in its surroundings.
struct Lesson {
  Run contexts, conditions;  // In `Lessons::numbers`.
  Constraints constraints;
  std::array<int, 3> right;  // The actions that take the step, and then kNone.
};

struct Lessons {
  // From the forms in these rows, apart from those that keep nothing of their lemma or add too much to it.
  Lessons(const Table& table, const std::vector<int>& rows, Side side, const Training& settings);

  // Or a condition, of which all but the cell itself are plain.
  struct Context {
    Hash hash;
    bool is_plain;
    int forms = 0, last_form = kNone;  // How many forms have it, and the last to be counted.
  };

  int forms = 0;
  Actions actions;
  std::vector<Context> contexts;  // Those that recur, in the order in which they first occur.
  std::vector<Context> conditions;
  std::vector<int> numbers;  // Places in those two.
  std::vector<Lesson> all;

 private:
  void drop_rare_contexts(int least_forms);
};

}  // namespace quartum
