#include "language/voting.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr int kLemmaVoters = 48, kFormVoters = 20;
constexpr size_t kComparedCells = 8;
constexpr int kLongestLikeness = 7;
constexpr float kPartialWorth = 0.3f;

// The lemma and the cell itself make the clearest reasons, as does an example that changes something.
float clarity(Route route, const Reason& reason) {
  constexpr std::array<float, kRoutes> kDirectness{3, 1, 1, 0.05f, 0.05f, 1e-3f, 1e-6f, 1e-6f};
  const float directness = kDirectness[route];
  return reason.a->text == reason.b->text ? 0.4f * directness : directness;
}

}  // namespace

float likeness(const Vowels& vowels, Side side, const Form& a, const Form& b) {
  const int same = shared(side, a.text, b.text);
  const auto next_kind = [&](Term text) {
    return vowels.kind(symbol_at(text, side == kStart ? same : length(text) - 1 - same));
  };
  return std::min(same, kLongestLikeness) + 0.6f * (next_kind(a.text) == next_kind(b.text)) +
         0.6f * (a.outer_vowel[side] == b.outer_vowel[side]) + 0.2f * (length(a.text) == length(b.text));
}

// Above 0 if the two words' other forms mostly stand to these two in the same way, and below 0 if not.
float Election::agreement(const Form& mine, const Form& theirs) const {
  int same = 0, different = 0;
  for (size_t i = 0; i < std::min(known_.size(), kComparedCells); ++i)
    if (const Form* other = known_[i]->cell == mine.cell ? nullptr : table_.find(theirs.word, known_[i]->cell))
      ++(other->bag - theirs.bag == known_[i]->bag - mine.bag ? same : different);
  return (1.f * same - 3.f * different) / std::sqrt(std::max(1, same + different));
}

const Election::Ballot& Election::ballot(const Source& source) {
  for (const Ballot& done : ballots_)
    if (done.source.form == source.form && done.source.relation == source.relation) return done;
  Ballot& ballot = ballots_.emplace_back(Ballot{source, {}});
  const Form& mine = *source.form;
  const Examples voters = source.relation->nearest(mine.text, mine.cell == kLemma ? kLemmaVoters : kFormVoters);
  size_t copies = 0;
  for (const Example* example : voters) copies += example->change(aligner_).reduplicates();

  TermBuffer text;
  for (const Example* example : voters) {
    const Form& theirs = *example->from;
    if (word_ != kNone && theirs.word == word_ && (example->to->cell == target_ || theirs.cell == target_)) continue;
    Change::Fit fit{true, 0, static_cast<float>(kLongestLikeness)};
    if (theirs.text == mine.text) {
      text = example->to->text;
    } else {
      fit = example->change(aligner_).apply(mine.text, table_.vowels(), 2 * copies > voters.size(), text);
    }
    if (!fit.made) continue;

    const float end = likeness(table_.vowels(), kEnd, mine, theirs),
                start = likeness(table_.vowels(), kStart, mine, theirs);
    const int cells_apart =
        theirs.cell == mine.cell ? 0 : distance(table_.cells()[theirs.cell], table_.cells()[mine.cell]);
    const float paradigm = theirs.cell == mine.cell ? agreement(mine, theirs) : -0.7f * cells_apart;
    const Weights weights{std::exp(1.2f * end), std::exp(1.2f * start), std::exp(fit.context + 0.3f * (end + start)),
                          std::exp(paradigm + 0.8f * end + 0.3f * start), 1};
    const int candidate = pool_.index(text);
    auto tally = std::find_if(ballot.tallies.begin(), ballot.tallies.end(),
                              [&](const Tally& one) { return one.candidate == candidate; });
    if (tally == ballot.tallies.end()) tally = ballot.tallies.insert(tally, {candidate, {}, 0, 0, 0, {}});
    if (fit.missed) {
      tally->partial += weights[kByParadigm] * std::pow(kPartialWorth, fit.missed);
      continue;
    }
    for (int way = 0; way < kWeighings; ++way) tally->weights[way] += weights[way], ballot.totals[way] += weights[way];
    ++tally->voters;
    tally->likeness = std::max(tally->likeness, end + 0.5f * start);
    ballot.likeness = std::max(ballot.likeness, tally->likeness);
    if (weights[kByParadigm] > tally->reason.weight)
      tally->reason = {&theirs, example->to, &mine, weights[kByParadigm]};
  }
  return ballot;
}

void Election::hold(Route route, const std::vector<Source>& sources) {
  // Even the nearest examples leave room for a form that none of them gives.
  constexpr Weights kAbstentions{3, 3, 3, 1, 0.5f};
  float all_trust = 0;
  for (const Source& source : sources) all_trust += source.trust;
  for (const Source& source : sources) {
    const float say = source.trust / all_trust;
    const Ballot& cast = ballot(source);
    float partials = 0;
    for (const Tally& tally : cast.tallies) partials += tally.partial;
    for (const Tally& tally : cast.tallies) {
      Candidate& candidate = pool_.candidates[tally.candidate];
      float* columns = &candidate.evidence[route * kRouteColumns];
      for (int way = 0; way < kWeighings; ++way)
        columns[way] += say * tally.weights[way] / (cast.totals[way] + kAbstentions[way]);
      columns[kPartialShare] += say * tally.partial / (partials + cast.totals[kByParadigm] + 1);
      columns[kVoters] += tally.voters;
      if (tally.voters) columns[kLikenessGap] += say / (1 + cast.likeness - tally.likeness);
      Reason reason = tally.reason;
      if (!reason.a || reason.a->text == reason.c->text) continue;
      reason.weight = clarity(route, reason) * source.relation->reliability() * tally.weights[kByParadigm] /
                      (cast.totals[kByParadigm] + 1);
      reason.is_imagined = route >= kFromComposition;
      if (reason.weight > candidate.reason.weight) candidate.reason = reason;
    }
    reliability_and_size_[route][0] += say * source.relation->reliability();
    reliability_and_size_[route][1] += say * std::log1p(static_cast<float>(source.relation->size()));
  }
}

void Election::close() {
  for (Candidate& candidate : pool_.candidates) {
    if (const Reason& reason = candidate.reason; reason.a) {
      candidate.terms = {TermBuffer(reason.a->text), TermBuffer(reason.b->text), TermBuffer(reason.c->text)};
      candidate.grounds = reason.is_imagined ? Grounds::kImagined : Grounds::kEquation;
    }
    for (int route = 0; route < kRoutes; ++route) {
      float* columns = &candidate.evidence[route * kRouteColumns];
      const float share = columns[kByEnd] + columns[kByContext] + columns[kByParadigm] + columns[kPartialShare];
      candidate.promise += route == kFromNeighbours ? 0.4f * share : share;
      // The root spreads out the small shares, where most rivals lie.
      for (int column = 0; column <= kPartialShare; ++column) columns[column] = std::sqrt(columns[column]);
      columns[kVoters] = std::log1p(columns[kVoters]);
      columns[kRouteReliability] = reliability_and_size_[route][0];
      columns[kRouteSize] = reliability_and_size_[route][1];
    }
  }
}

}  // namespace quartum
