// What the networks see of an analogy whose answer is known: the rows that recipes/form.py trains them on.
#pragma once

#include "form/edit_features.hpp"
#include "form/proposer.hpp"

namespace quartum {

struct Examples {
  std::vector<float> features;
  std::vector<uint8_t> right;
  std::vector<int32_t> sizes;
};

class ExampleMaker {
 public:
  void add(const Terms& terms, Term d) {
    proposer_.prepare(terms, nullptr);
    add_pool(proposer_.exact, proposer_.find_exact(), d, exact);
    const bool is_exact = proposer_.exact.find(d);
    if (!is_exact) {
      proposer_.find_guesses();
      add_pool(proposer_.guesses, {0, proposer_.guesses.size()}, d, guess);
    }
    if (const auto edit = has_space(terms) ? std::nullopt : find_single_edit(terms)) {
      const bool is_right = TermBuffer(edit->before()).append(edit->inserted()).append(edit->after()) == d;
      const EditFeatures features(*edit);
      float* row = next_row(gate, EditFeatures::kSize);
      std::copy_n(features.counts, EditFeatures::kCounts, row);
      features.for_each_match([&](int input) { row[input] = 1; });
      gate.right.insert(gate.right.end(), {is_right, is_exact && !is_right});
      gate.sizes.push_back(1);
    }
  }

  Examples gate, exact, guess;

 private:
  static float* next_row(Examples& examples, int width) {
    examples.features.resize(examples.features.size() + width);
    return &examples.features[examples.features.size() - width];
  }

  void add_pool(Pool& pool, LeastDegree least, Term d, Examples& examples) {
    for (const Candidate& candidate : pool) {
      float* row = next_row(examples, kFeatureCount);
      proposer_.features.describe_equation(least, row);
      proposer_.features.describe_answer(pool.text(candidate), candidate.traits, least.degree,
                                         row + kEquationFeatureCount);
      examples.right.push_back(pool.text(candidate) == d);
    }
    if (!pool.empty()) examples.sizes.push_back(pool.size());
  }

  Proposer proposer_;
};

}  // namespace quartum
