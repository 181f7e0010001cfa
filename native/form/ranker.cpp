#include "form/ranker.hpp"

#include <cmath>

namespace quartum {
namespace {

float odds(float logit) { return std::exp(std::min(logit, 60.0f)); }

}  // namespace

QUARTUM_VECTORISED Gate::Verdict Gate::judge(const SingleEdit& edit) const {
  const EditFeatures features(edit);
  auto sums = hidden_.accumulate<0, EditFeatures::kCounts>(features.counts, hidden_.bias());
  features.for_each_match([&](int input) { hidden_.switch_on(input, sums); });
  const auto logits = output_.after(sums);
  const float right = odds(logits[0]), rival = odds(logits[1]), total = 1 + right + rival;
  return {right / total, rival / total};
}

QUARTUM_VECTORISED float Ranker::weigh(Features& features, int least_degree, Pool& pool) const {
  float values[kFeatureCount];
  features.describe_equation(pool.size(), least_degree, values);
  const auto shared = first_.accumulate<0, kEquationFeatureCount>(values, first_.bias());
  float total = 1;
  for (Candidate& candidate : pool) {
    features.describe_answer(pool.text(candidate), candidate.traits, least_degree, values + kEquationFeatureCount);
    const auto sums = first_.accumulate<kEquationFeatureCount, kFeatureCount>(values, shared);
    total += candidate.probability = odds(output_.after(second_.after(sums))[0]);
  }
  for (Candidate& candidate : pool) candidate.probability /= total;
  return 1 / total;
}

}  // namespace quartum
