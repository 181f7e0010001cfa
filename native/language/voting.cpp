#include "language/voting.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr int kLongestMatch = 7;
constexpr float kPartialWorth = 0.3f;  // Of a vote, for each of its edits that found no place.

}  // namespace

float similarity(const Vowels& vowels, Side side, const Form& a, const Form& b) {
  const int same = shared(side, a.text, b.text);
  const auto next_kind = [&](Term text) {
    return vowels.kind(symbol_at(text, side == kStart ? same : length(text) - 1 - same));
  };
  return std::min(same, kLongestMatch) + 0.6f * (next_kind(a.text) == next_kind(b.text)) +
         0.6f * (a.outer_vowel[side] == b.outer_vowel[side]) + 0.2f * (length(a.text) == length(b.text));
}

// Above 0 if the two words' other forms mostly stand to these two in the same way, and below 0 if not.
float Voting::class_agreement(const Form& mine, const Form& theirs) const {
  if (theirs.cell != mine.cell) return -0.7f * distance(table_.cells()[theirs.cell], table_.cells()[mine.cell]);
  int same = 0, different = 0;
  for (const Form* my_other : compared_) {
    const Form* their_other = my_other->cell == mine.cell ? nullptr : table_.find(theirs.word, my_other->cell);
    if (!their_other) continue;
    const bool is_same = their_other->bag - theirs.bag == my_other->bag - mine.bag;
    same += is_same, different += !is_same;
  }
  return (1.f * same - 3.f * different) / std::sqrt(std::max(1, same + different));
}

const Voting::Count& Voting::count(const Base& base) {
  for (const Count& done : counts_)
    if (done.base.form == base.form && done.base.relation == base.relation) return done;
  Count& count = counts_.emplace_back(Count{base, {}});
  const Form& mine = *base.form;
  const Examples voters =
      base.relation->nearest(mine.text, mine.cell == kLemma ? settings_.lemma_voters : settings_.form_voters);
  size_t copies = 0;
  for (const Example* example : voters) copies += example->reduplicates(aligner_);
  const bool most_reduplicate = 2 * copies > voters.size();

  for (const Example* example : voters) {
    const Form& theirs = *example->from;
    const bool has_hidden_form =
        word_ != kNone && theirs.word == word_ && (example->to->cell == target_ || theirs.cell == target_);
    if (has_hidden_form) continue;
    Outcome outcome{true, 0, static_cast<float>(kLongestMatch)};
    if (theirs.text == mine.text) {
      text_ = example->to->text;
    } else {
      outcome = example->apply(mine.text, table_.vowels(), most_reduplicate, aligner_, text_);
    }
    if (!outcome.has_result) continue;

    const int candidate = pool_.index(text_);
    auto tally = std::find_if(count.tallies.begin(), count.tallies.end(),
                              [&](const Tally& one) { return one.candidate == candidate; });
    if (tally == count.tallies.end()) tally = count.tallies.insert(tally, {candidate, {}, 0, {}});
    // A word of another gender, say, counts for less, and so does its likeness, which may be that of a homonym.
    // The attribute that tells two homonyms apart is likely to matter, however little the table shows it.
    const Attributes& their_attributes = table_.attributes(theirs.word);
    const bool is_homonym = theirs.text == mine.text && differ(attributes_, their_attributes);
    const float apart = mismatch(base.relation->attribute_weights(), attributes_, their_attributes);
    const float worth = std::exp(-0.5f * (is_homonym ? std::max(apart, kHomonymMismatch) : apart));
    const float end = worth * similarity(table_.vowels(), kEnd, mine, theirs);
    const float start = worth * similarity(table_.vowels(), kStart, mine, theirs);
    const float by_paradigm = worth * std::exp(class_agreement(mine, theirs) + 0.8f * end + 0.3f * start);
    if (outcome.missed) {
      const float partial = by_paradigm * std::pow(kPartialWorth, outcome.missed);
      tally->votes.partial += partial, count.total.votes.partial += partial;
      continue;
    }
    const float by_end = worth * std::exp(1.2f * end), by_start = worth * std::exp(1.2f * start);
    const float by_context = worth * std::exp(worth * outcome.context + 0.3f * (end + start));
    for (Tally* sum : {&*tally, &count.total}) {
      sum->votes.by_end += by_end;
      sum->votes.by_start += by_start;
      sum->votes.by_context += by_context;
      sum->votes.by_paradigm += by_paradigm;
      sum->votes.voters += worth;
      sum->similarity = std::max(sum->similarity, end + 0.5f * start);
    }
    if (by_paradigm > tally->reason.weight)
      tally->reason = {theirs.text, example->to->text, mine.text, ReasonKind::kEquation, by_paradigm};
  }
  return count;
}

void Voting::vote(size_t number, const Bases& bases) {
  const Route& route = settings_.routes[number];
  const bool has_guessed_terms = route.kind == RouteKind::kComposition || route.kind == RouteKind::kTransfer;
  float all_weight = 0;
  for (const Base& base : bases) all_weight += base.weight;
  for (const Base& base : bases) {
    const float weight = base.weight / all_weight;
    const Count& counted = count(base);
    const Votes& total = counted.total.votes;
    for (const Tally& tally : counted.tallies) {
      Candidate& candidate = pool_.candidates[tally.candidate];
      Votes& votes = candidate.votes[number];
      // What is added to each total leaves room for a form that none of the examples gives.
      const float paradigm_share = tally.votes.by_paradigm / (total.by_paradigm + 1);
      votes.by_end += weight * tally.votes.by_end / (total.by_end + 3);
      votes.by_start += weight * tally.votes.by_start / (total.by_start + 3);
      votes.by_context += weight * tally.votes.by_context / (total.by_context + 3);
      votes.by_paradigm += weight * paradigm_share;
      votes.evenly += weight * tally.votes.voters / (total.voters + 0.5f);
      votes.partial += weight * tally.votes.partial / (total.partial + total.by_paradigm + 1);
      votes.voters += tally.votes.voters;
      if (tally.votes.voters) votes.closeness += weight / (1 + counted.total.similarity - tally.similarity);

      Reason reason = tally.reason;
      if (reason.a.empty() || reason.a == reason.c) continue;
      const float clarity = reason.a == reason.b ? 0.4f : 1;  // An example that changes nothing shows little.
      reason.weight = clarity * route.reason_weight * base.relation->reliability() * paradigm_share;
      if (has_guessed_terms) reason.kind = ReasonKind::kGuessedTerms;
      if (reason.weight > candidate.reason.weight) candidate.reason = reason;
    }
    of_route_[number].reliability += weight * base.relation->reliability();
    of_route_[number].log_examples += weight * std::log1p(static_cast<float>(base.relation->size()));
  }
}

void Voting::finish() {
  for (Candidate& candidate : pool_.candidates)
    for (size_t number = 0; number < settings_.routes.size(); ++number) {
      Votes& votes = candidate.votes[number];
      const float shares = votes.by_end + votes.by_context + votes.by_paradigm + votes.partial;
      candidate.rough_score += settings_.routes[number].shortlist_weight * shares;
      votes.reliability = of_route_[number].reliability;
      votes.log_examples = of_route_[number].log_examples;
    }
}

}  // namespace quartum
