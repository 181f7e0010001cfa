#include "form/cascade.hpp"

#include "form/factorisation.hpp"

namespace quartum {

Pool& Cascade::solve(const Terms& terms, bool has_marks) {
  spelling_ = has_marks ? &examples_ : nullptr;
  if (has_marks) {
    examples_.forget();
    for (const Term term : {terms.a, terms.b, terms.c}) examples_.learn(term);
  }
  run(has_space(terms) ? policy_.phrases : policy_.words, terms, answers_);
  return answers_;
}

float Cascade::run(const std::vector<tiers::Tier>& tiers, const Terms& terms, Pool& answers) {
  answers.reset(spelling_);
  Run run{terms, answers};
  for (const tiers::Tier& tier : tiers) {
    if (std::visit([&](const auto& settings) { return apply(settings, run); }, tier)) break;
    ++run.tier;
  }
  answers.rank(request.top);
  return run.none_exact;
}

void Cascade::prepare(Run& run) {
  if (!std::exchange(run.is_prepared, true)) proposer_.prepare(run.terms, spelling_);
}

// An answer that is offered twice keeps the greater probability. False if it is ill-formed.
bool Cascade::offer(Run& run, std::initializer_list<Term> parts, float probability, uint8_t kinds) {
  const int known = run.answers.size();
  Candidate* answer = run.answers.add(parts);
  if (answer && (run.answers.size() > known || probability > answer->probability)) {
    answer->probability = probability, answer->tier = run.tier;
    answer->kinds = kinds & -kinds;  // The first of them.
  }
  return answer;
}

bool Cascade::apply(const tiers::Unchanged&, Run& run) {
  const auto [a, b, c] = run.terms;
  return wants(kCommutation) && (a == b || a == c) && offer(run, {a == b ? c : b}, 1, kCommutation);
}

bool Cascade::apply(const tiers::WholeCopy& tier, Run& run) {
  if (!may_copy_whole(run.terms)) return false;
  spare_.reset(spelling_);
  add_whole_copies(run.terms, spare_);
  const bool has_ideograph = !run.terms.a.empty() && run.terms.a[0] >= tier.first_ideograph;
  const Candidate* best = nullptr;
  for (const Candidate& copy : spare_) {
    if (copy.exact.copy_size < (has_ideograph ? 1 : tier.least_length) || !wants(copy.kinds)) continue;
    if (!best || spare_.text(copy) < spare_.text(*best)) best = &copy;
  }
  return best && offer(run, {spare_.text(*best)}, tier.confidence, request.kind ? request.kind : best->kinds);
}

bool Cascade::apply(const tiers::WordByWord& tier, Run& phrase_run) {
  if (!has_space(phrase_run.terms) || request.kind > kCommutation) return false;
  const auto a = split_words(phrase_run.terms.a), b = split_words(phrase_run.terms.b),
             c = split_words(phrase_run.terms.c);
  if (a.size() != b.size() || a.size() != c.size()) return false;
  phrase_run.is_prepared = false;
  TermBuffer phrase;
  float probability = 1, if_exact = 1;
  int changed = 0;
  uint8_t kind = kCommutation;
  for (size_t i = 0; i < a.size(); ++i) {
    const float none_exact = run(policy_.words, {a[i], b[i], c[i]}, word_answers_);
    if (word_answers_.empty()) return false;
    const Candidate& best = word_answers_[0];
    phrase.append(i ? U" " : U"").append(word_answers_.text(best));
    probability *= best.probability;
    if (best.probability > 0) if_exact *= best.probability / std::max(best.probability, 1 - none_exact);
    changed += a[i] != b[i] && a[i] != c[i];
    if (best.kinds != kCommutation) kind = kGuess;
  }
  if (kind == kCommutation && changed > 1)
    probability += (if_exact - probability) / (1 + std::pow(tier.odds_per_word, tier.even_odds_at - changed));
  return wants(kind) && offer(phrase_run, {phrase}, probability, kind) && kind == kCommutation;
}

bool Cascade::apply(const tiers::SingleEdit& tier, Run& run) {
  const auto edit = wants(kCommutation) ? find_single_edit(run.terms) : std::nullopt;
  if (!edit) return false;
  const auto [right, rival] = networks_.gate.judge(*edit);
  if (rival > tier.rival_odds * right) return false;
  if (!offer(run, {edit->before(), edit->inserted(), edit->after()}, right, kCommutation)) return false;
  run.none_exact = 1 - right - rival;
  return true;
}

bool Cascade::apply(const tiers::Exact& tier, Run& run) {
  prepare(run);
  Pool& exact = proposer_.exact;
  const auto search = [&](SearchLimits limits) {
    const PoolSummary summary = proposer_.find_exact(limits, tier.by_words);
    run.is_solvable = summary.least_degree > 0;
    run.none_exact = networks_.exact.weigh(proposer_.features, summary, exact);
  };
  const auto is_likely = [&](const Candidate& one) { return one.probability > tier.likely_odds * run.none_exact; };
  const bool least_degree_first = std::isfinite(tier.likely_odds);
  if (least_degree_first) search({tier.by_symbols.count, 0, tier.by_symbols.steps});
  if (!least_degree_first || (run.is_solvable && std::none_of(exact.begin(), exact.end(), is_likely)))
    search(tier.by_symbols);

  float best = 0, wanted_total = 1e-30f;
  for (const Candidate& one : exact)
    if (wants(one.kinds)) best = std::max(best, one.probability), wanted_total += one.probability;
  // Asking for a kind that copies says that the answer is of that kind.
  const float total = request.kind > kCommutation ? wanted_total : 1;
  for (const Candidate& one : exact) {
    const bool can_be_listed = request.top > 1 || one.probability == best;
    if (wants(one.kinds) && can_be_listed)
      offer(run, {exact.text(one)}, one.probability / total, request.kind ? request.kind : one.kinds);
  }
  return best >= tier.enough;
}

bool Cascade::apply(const tiers::PickedGuess& tier, Run& run) {
  if (!wants(kGuess)) return false;
  prepare(run);
  const auto features = proposer_.describe_change();
  if (!features) return false;
  const auto [way, right, exact] = networks_.picker.pick(*features);
  const auto text = proposer_.find_guess(tier.ways[way]);
  const float if_none_exact = right / std::max(right, 1 - exact);
  if (text && !proposer_.exact.find(*text)) offer_guess(tier.guesses, run, *text, if_none_exact);
  return true;
}

bool Cascade::apply(const tiers::Guesses& tier, Run& run) {
  if (!wants(kGuess) && !(wants(kCommutation) && run.is_solvable)) return false;
  prepare(run);
  Pool& guesses = proposer_.guesses;
  networks_.guess.weigh(proposer_.features, proposer_.find_guesses(), guesses);
  if (!proposer_.exact.empty())
    run.answers.remove_if(
        [&](const Candidate& one) { return !one.kinds && one.probability <= tier.least_beside_exact; });
  const auto is_less_likely = [](const Candidate& x, const Candidate& y) { return x.probability < y.probability; };
  // Where one answer is wanted, a guess that is less likely than an offer need not be looked at.
  float to_beat = 0;
  if (request.top == 1 && !run.answers.empty())
    to_beat = std::max_element(run.answers.begin(), run.answers.end(), is_less_likely)->probability;
  for (const Candidate& guess : guesses) {
    if (guess.probability * run.none_exact < to_beat) continue;
    const float offered = offer_guess(tier, run, guesses.text(guess), guess.probability);
    if (request.top == 1) to_beat = std::max(to_beat, offered);
  }
  return false;
}

// `probability` is its own, if no exact candidate is right. Returns the one that it was offered with, or 0.
float Cascade::offer_guess(const tiers::Guesses& tier, Run& run, Term text, float probability) {
  // A guess can be a solution of a higher degree than the search went to.
  const bool is_exact = run.is_solvable && factorise(run.terms, text).outcome == Factorisation::kFound;
  const bool is_beside_exact = !is_exact && !proposer_.exact.empty();
  probability *= run.none_exact * (is_beside_exact ? tier.share_beside_exact : 1);
  if (!wants(is_exact) || (is_beside_exact && probability <= tier.least_beside_exact)) return 0;
  return offer(run, {text}, probability, is_exact ? kCommutation : kGuess) ? probability : 0;
}

bool Cascade::apply(const tiers::AnyDegree& tier, Run& run) {
  if (!wants(kCommutation) || run.answers.size() >= request.top) return false;
  prepare(run);
  proposer_.find_solutions({request.top, kAnySlack, tier.steps_each * request.top}, spare_);
  for (const Candidate& solution : spare_) offer(run, {spare_.text(solution)}, 0, kCommutation);
  return false;
}

}  // namespace quartum
