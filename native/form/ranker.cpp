#include "form/ranker.hpp"

#include <cmath>

namespace quartum {
namespace {

float odds(float logit) { return std::exp(std::min(logit, 60.0f)); }

}  // namespace

QUARTUM_VECTORISED Gate::Verdict Gate::judge(const SingleEdit& edit) const {
  const EditFeatures features(edit);
  auto hidden = hidden_.bias();
  hidden_.accumulate<0, EditFeatures::kCounts>(features.counts, hidden);
  features.for_each_match([&](int input) { hidden_.switch_on(input, hidden); });
  hidden.rectify();
  const float right = odds(output_(0, hidden)), rival = odds(output_(1, hidden)), total = 1 + right + rival;
  return {right / total, rival / total};
}

QUARTUM_VECTORISED float Ranker::weigh(Features& features, PoolSummary summary, Pool& pool) const {
  float values[kFeatureCount];
  features.describe_equation(summary, values);
  auto shared = first_.bias();
  first_.accumulate<0, kEquationFeatureCount>(values, shared);
  float total = 1;
  for (Candidate& candidate : pool) {
    features.describe_answer(pool.text(candidate), candidate, summary, values + kEquationFeatureCount);
    auto lower = shared;
    first_.accumulate<kEquationFeatureCount, kFeatureCount>(values, lower);
    lower.rectify();
    auto upper = second_.bias();
    second_.accumulate(lower.data(), upper);
    upper.rectify();
    total += candidate.probability = odds(output_(0, upper));
  }
  for (Candidate& candidate : pool) candidate.probability /= total;
  return 1 / total;
}

}  // namespace quartum
