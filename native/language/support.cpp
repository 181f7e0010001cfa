#include "language/support.hpp"

#include <bitset>

namespace quartum {

namespace {

constexpr size_t kMostPrecedents = 40;

}  // namespace

void measure_support(const std::vector<Source>& sources, const Form* hidden, std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    auto& evidence = candidate.evidence;
    const Hash bag = bag_of(candidate.text);
    float all_weight = 1e-3f;
    for (const Source& source : sources) {
      const Form* form = source.form;
      const Relation* relation = source.relation;
      const auto count =
          static_cast<float>(std::max(0, relation->count(bag - form->bag) - (hidden && hidden->bag == bag)));
      const auto size = static_cast<float>(relation->size() - (hidden != nullptr));
      const float reliability = relation->reliability(), weight = reliability * reliability;
      all_weight += weight;
      evidence[kMeanLogSupport] += weight * std::log((count + 0.1f) / (size + 1));
      evidence[kBestSupport] = std::max(evidence[kBestSupport], count / (size + 1));
      evidence[kSupportedShare] += weight * (count > 0);
      if (!count) evidence[kStrongestVeto] = std::max(evidence[kStrongestVeto], -std::log(1 - reliability));
      if (form->text == candidate.text) evidence[kSyncretism] = std::max(evidence[kSyncretism], count / (size + 1));
    }
    evidence[kMeanLogSupport] /= all_weight, evidence[kSupportedShare] /= all_weight;
  }
}

void measure_precedents(const Table& table, const Form& lemma, const Cell& target, std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    const Forms& precedents = table.precedents(bag_of(candidate.text) - lemma.bag);
    auto& evidence = candidate.evidence;
    uint64_t lacking = target.bits;
    float count = 0, nearness = 0;
    for (size_t i = 0; i < precedents.size(); i += 1 + precedents.size() / kMostPrecedents) {
      if (precedents[i]->word == lemma.word && precedents[i]->cell == target.id) continue;
      const Cell& cell = table.cells()[precedents[i]->cell];
      const float close = 2.f / (2 + distance(cell, target));
      ++count, nearness += close, lacking &= ~cell.bits;
      evidence[kNearestPrecedent] = std::max(evidence[kNearestPrecedent], close);
    }
    if (!count) continue;
    evidence[kPrecedents] = std::log1p(count), evidence[kPrecedentsShare] = nearness / count;
    evidence[kPrecedentsLack] = std::log1p(static_cast<float>(std::bitset<64>(lacking).count()));
  }
}

void measure_spelling(std::vector<Speller>& spellers, Aligner& aligner, std::vector<Candidate>& candidates) {
  std::array<std::vector<float>, 3> scores;
  for (const Candidate& candidate : candidates) {
    for (Side side : {kEnd, kStart}) scores[side].push_back(spellers[side].log_probability(candidate.text, aligner));
    scores[2].push_back((scores[kEnd].back() + scores[kStart].back()) / 2);
  }
  for (size_t way = 0; way < scores.size() && !candidates.empty(); ++way) {
    const float best = *std::max_element(scores[way].begin(), scores[way].end());
    float total = 0;
    for (float score : scores[way]) total += std::exp(score - best);
    for (size_t i = 0; i < candidates.size(); ++i) {
      float* columns = &candidates[i].evidence[kSpellings + way * kSpellingColumns];
      columns[kSpelling] = std::log1p(std::max(0.f, -scores[way][i]));
      columns[kSpellingGap] = std::log1p(best - scores[way][i]);
      columns[kSpellingShare] = std::exp(scores[way][i] - best) / total;
      candidates[i].evidence[kTransducerUsed] = 1;
    }
  }
}

}  // namespace quartum
