#include "form/cascade.hpp"

#include "form/factorisation.hpp"

namespace quartum {
namespace {

// A term of this many symbols is not repeated or mirrored by chance, so that reading outranks commutation.
constexpr int kWholeCopySize = 3;
// Nor is a single ideograph, picture, word or item, which all have codes from here up.
constexpr Symbol kFirstLargeSymbol = 0x3400;
constexpr float kWholeCopyConfidence = 0.99f;
// The gate lets a single edit through when a rival is at most this many times as likely.
constexpr float kRivalShare = 0.1f;
// The next degree is searched unless an answer of the least is this many times as likely as none.
constexpr float kLikelyOdds = 0.2f;
// Guesses are tried when the best exact answer is less likely than this, and count for this much beside it.
constexpr float kWeakAnswer = 0.03f, kGuessShare = 0.15f;
// Below this a guess is not offered beside an exact answer, however unlikely that is.
constexpr float kWorthlessGuess = 0.002f;

uint8_t first_kind(uint8_t kinds) { return kinds & -kinds; }

void offer(Pool& pool, Term text, float probability, uint8_t kinds) {
  const int known = pool.size();
  Candidate* added = pool.add({text});
  if (added && pool.size() > known) added->probability = probability, added->kinds = first_kind(kinds);
}

}  // namespace

Pool& Cascade::solve(const Terms& terms, bool has_marks) {
  spelling_ = has_marks ? &examples_ : nullptr;
  if (has_marks) {
    examples_.forget();
    for (const Term term : {terms.a, terms.b, terms.c}) examples_.learn(term);
  }
  if (has_space(terms)) {
    solve_phrase(terms);
  } else {
    solve_term(terms, true, answers_);
  }
  return answers_;
}

// Where the three phrases have as many words each, and each word has an exact answer, the spaces line up.
void Cascade::solve_phrase(const Terms& terms) {
  answers_.reset(spelling_);
  const bool by_words = !settle_whole_copy(terms, answers_) && solve_word_by_word(terms, phrase_answers_);
  if (by_words && phrase_answers_[0].kinds != kGuess) return std::swap(answers_, phrase_answers_);
  solve_term(terms, false, answers_);
  if (by_words && (answers_.empty() || answers_[0].probability < phrase_answers_[0].probability))
    std::swap(answers_, phrase_answers_);
}

bool Cascade::solve_word_by_word(const Terms& terms, Pool& answers) {
  const auto a = split_words(terms.a), b = split_words(terms.b), c = split_words(terms.c);
  if (a.size() != b.size() || a.size() != c.size() || request_.kind > kCommutation) return false;
  struct Alternative {
    int start, end;  // Of the word that it replaces.
    TermBuffer word;
    float odds;
    uint8_t kind;
  };
  std::vector<Alternative> alternatives;
  TermBuffer phrase;
  float probability = 1;
  uint8_t kind = kCommutation;
  for (size_t i = 0; i < a.size(); ++i) {
    solve_term({a[i], b[i], c[i]}, true, word_answers_);
    if (word_answers_.empty()) return false;
    const Candidate& best = word_answers_[0];
    const int start = length(phrase.append(i ? U" " : U""));
    phrase += word_answers_.text(best);
    probability *= best.probability;
    if (best.kinds != kCommutation) kind = kGuess;
    for (int other = 1; other < word_answers_.size(); ++other) {
      const Candidate& rival = word_answers_[other];
      const float odds = best.probability > 0 ? rival.probability / best.probability : 0;
      alternatives.push_back({start, length(phrase), TermBuffer(word_answers_.text(rival)), odds, rival.kinds});
    }
  }
  if (!wants(kind)) return false;
  answers.reset();
  offer(answers, phrase, probability, kind);
  std::stable_sort(alternatives.begin(), alternatives.end(), [](auto& x, auto& y) { return x.odds > y.odds; });
  for (const auto& [start, end, word, odds, word_kind] : alternatives) {
    if (answers.size() < request_.top && wants(kind & word_kind))
      offer(answers, TermBuffer(phrase).replace(start, end - start, word), probability * odds, kind & word_kind);
  }
  return true;
}

void Cascade::solve_term(const Terms& terms, bool try_single_edit, Pool& answers) {
  answers.reset(spelling_);
  if (wants(kCommutation) && (terms.a == terms.b || terms.a == terms.c)) {
    answers.settle({terms.a == terms.b ? terms.c : terms.b}, 1, kCommutation);
  } else if (settle_whole_copy(terms, answers) || (try_single_edit && settle_single_edit(terms, answers))) {
    if (request_.top > 1) add_alternatives(terms, answers);
  } else {
    weigh_all(terms, false, answers);
    answers.rank(1);
    if (request_.top > 1 && !answers.empty()) add_alternatives(terms, answers);
  }
}

bool Cascade::settle_whole_copy(const Terms& terms, Pool& answers) {
  if (!may_copy_whole(terms)) return false;
  spare_.reset(spelling_);
  add_whole_copies(terms, spare_);
  const int least_size = !terms.a.empty() && terms.a[0] >= kFirstLargeSymbol ? 1 : kWholeCopySize;
  const Candidate* best = nullptr;
  for (const Candidate& copy : spare_) {
    if (copy.traits[kCopySize] < least_size || !wants(copy.kinds)) continue;
    if (!best || spare_.text(copy) < spare_.text(*best)) best = &copy;
  }
  const uint8_t kinds = !best ? 0 : request_.kind ? request_.kind : best->kinds;
  return best && answers.settle({spare_.text(*best)}, kWholeCopyConfidence, Kind(first_kind(kinds)));
}

bool Cascade::settle_single_edit(const Terms& terms, Pool& answers) {
  const auto edit = wants(kCommutation) ? find_single_edit(terms) : std::nullopt;
  if (!edit) return false;
  const auto [right, rival] = networks_.gate.judge(*edit);
  return rival <= kRivalShare * right &&
         answers.settle({edit->before(), edit->inserted(), edit->after()}, right, kCommutation);
}

// Returns the least degree, and the chance that no exact candidate is right.
std::pair<int, float> Cascade::weigh_exact(bool thorough) {
  LeastDegree least = thorough ? proposer_.find_exact() : proposer_.find_exact(0);
  float none = networks_.exact.weigh(proposer_.features, least, proposer_.exact);
  const auto is_likely = [&](const Candidate& one) { return one.probability > kLikelyOdds * none; };
  if (!thorough && least.degree && std::none_of(proposer_.exact.begin(), proposer_.exact.end(), is_likely))
    return weigh_exact(true);
  return {least.degree, none};
}

// Fills `answers` with the wanted candidates, unranked. Unless `thorough`, guesses are made only if they could win.
void Cascade::weigh_all(const Terms& terms, bool thorough, Pool& answers) {
  answers.reset();
  proposer_.prepare(terms, spelling_);
  Pool &exact = proposer_.exact, &guesses = proposer_.guesses;
  const auto [least_degree, none] = weigh_exact(thorough || has_space(terms));

  // Asking for a kind that copies says that the answer is of that kind.
  float total = request_.kind > kCommutation ? 1e-30f : 1, best = 0;
  for (const Candidate& candidate : exact)
    if (request_.kind > kCommutation && wants(candidate.kinds)) total += candidate.probability;
  for (const Candidate& candidate : exact)
    if (wants(candidate.kinds)) best = std::max(best, candidate.probability);
  for (const Candidate& candidate : exact) {
    if (!wants(candidate.kinds) || (!thorough && candidate.probability < best)) continue;
    offer(answers, exact.text(candidate), candidate.probability / total,
          request_.kind ? request_.kind : candidate.kinds);
  }
  if (!wants(kCommutation) || (!thorough && best >= kWeakAnswer)) return;

  proposer_.find_guesses();
  networks_.guess.weigh(proposer_.features, {0, guesses.size()}, guesses);
  for (const Candidate& guess : guesses) {
    // A guess can be a solution of a higher degree than the search went to.
    const Term text = guesses.text(guess);
    const bool is_exact = least_degree && factorise(terms, text).outcome == Factorisation::kFound;
    const float share = is_exact || exact.empty() ? none : none * kGuessShare;
    const float probability = guess.probability * share;
    if (wants(is_exact) && (is_exact || exact.empty() || probability >= kWorthlessGuess))
      offer(answers, text, probability, is_exact ? kCommutation : kGuess);
  }
}

// The first answer and its confidence stay as they are, and the others share what it leaves.
void Cascade::add_alternatives(const Terms& terms, Pool& answers) {
  const TermBuffer first(answers.text(answers[0]));
  const Candidate settled = answers[0];
  weigh_all(terms, true, spare_);
  const Candidate* same = spare_.find(first);
  const float share = (1 - settled.probability) / std::max(1e-6f, 1 - (same ? same->probability : 0));
  answers.reset();
  offer(answers, first, settled.probability, settled.kinds);
  spare_.rank(request_.top);
  for (const Candidate& other : spare_)
    offer(answers, spare_.text(other), std::min(settled.probability, other.probability * share), other.kinds);
  if (answers.size() < request_.top && wants(kCommutation)) {
    proposer_.find_more(request_.top, spare_);
    for (const Candidate& other : spare_) offer(answers, spare_.text(other), 0, kCommutation);
  }
  answers.rank(request_.top);
}

}  // namespace quartum
