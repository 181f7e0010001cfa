#include "form/features.hpp"

#include <memory>
#include <tuple>

namespace quartum {
namespace {

int count_doubles(Term term) {
  int count = 0;
  for (size_t i = 1; i < term.size(); ++i) count += term[i] == term[i - 1];
  return count;
}

}  // namespace

void Features::Balance::clear() {
  for (const uint16_t slot : touched) counts[slot] = 0;
  touched.clear();
  total = 0;
}

void Features::Balance::add(const std::vector<uint16_t>& slots, int sign) {
  int lessened = 0;
  for (const uint16_t slot : slots) lessened += counts[slot] * sign < 0, counts[slot] += sign;
  total += static_cast<int>(slots.size()) - 2 * lessened;
  touched.insert(touched.end(), slots.begin(), slots.end());
}

// How many of these are not expected, and how many in all would be unexpected or missing.
std::pair<int, int> Features::Balance::compare(const std::vector<uint16_t>& slots) {
  int unexpected = 0;
  for (const uint16_t slot : slots) unexpected += counts[slot]-- <= 0;
  for (const uint16_t slot : slots) ++counts[slot];
  return {unexpected, total + 2 * unexpected - static_cast<int>(slots.size())};
}

Terms Features::prepare(const Terms& given) {
  is_short_ = std::max({given.a.size(), given.b.size(), given.c.size()}) < 64;
  patterns_[0].assign(given.a);
  lcs_[0] = patterns_[0].lcs(given.b), lcs_[1] = patterns_[0].lcs(given.c);
  const bool exchange = std::tuple(lcs_[1], given.b.size(), given.b) > std::tuple(lcs_[0], given.c.size(), given.c);
  const Terms terms = exchange ? given.exchanged() : given;
  if (exchange) std::swap(lcs_[0], lcs_[1]);
  terms_[0] = terms.a, terms_[1] = terms.b, terms_[2] = terms.c;
  is_measured_ = false;
  return terms;
}

// What all candidates are compared with. Many equations have none, so it waits for the first.
void Features::measure_terms() {
  if (std::exchange(is_measured_, true)) return;
  const Terms terms{terms_[0], terms_[1], terms_[2]};
  alphabet_.clear();
  for (int t = 0; t < 3; ++t) {
    numbers_[t].resize(terms_[t].size());
    for (size_t i = 0; i < terms_[t].size(); ++i) numbers_[t][i] = alphabet_.add(terms_[t][i]);
  }
  doubles_ = count_doubles(terms.b) + count_doubles(terms.c) - count_doubles(terms.a);
  space_ = alphabet_.number(U' ');
  occurrences_.assign(alphabet_.size() + 1, {});
  for (Balance& balance : balances_) balance.clear();
  for (int t = 0; t < 3; ++t) {
    for (int i = 0; is_short_ && i < length(terms_[t]); ++i) occurrences_[numbers_[t][i]].in[t] |= uint64_t{1} << i;
    syllables_[t] = Syllables(terms_[t]);
    find_grams(numbers_[t]);
    for (int order = 0; order < 4; ++order) balances_[order].add(grams_[order], t ? 1 : -1);
  }
  for (const int mean : {0, 1}) {
    prefix_[mean] = shared_prefix(terms.a, terms_[mean + 1]), suffix_[mean] = shared_suffix(terms.a, terms_[mean + 1]);
    if (!is_short_) patterns_[mean + 1].assign(terms_[mean + 1]);
  }
  // The mean that has A's head is the one that leaves less of A unexplained.
  const int mean = prefix_[1] + suffix_[0] > prefix_[0] + suffix_[1], cut = prefix_[mean];
  const Term other = terms_[2 - mean], a_tail = from(terms.a, cut);
  seam_ = Seam(head(terms.a, cut), head(other, std::max(length(other) - length(a_tail), 0)), a_tail,
               from(terms_[1 + mean], cut));
  uint64_t state = ~uint64_t{0};
  for (const int symbol : numbers_[2]) state = advance_lcs(state, occurrences_[symbol].in[1]);
  lcs_of_means_ = is_short_ ? count_bits(~state) : patterns_[1].lcs(terms.c);
}

void Features::number(Term term, std::vector<int>& numbers) const {
  numbers.resize(term.size());
  for (size_t i = 0; i < term.size(); ++i) numbers[i] = alphabet_.number(term[i]);
}

// The edges of a term count as a symbol of their own, numbered 0. An n-gram's slot is its symbols read as the
// digits of one number, which with a few symbols is below the number of slots.
void Features::find_grams(const std::vector<int>& numbers) {
  const size_t size = numbers.size();
  grams_[0].resize(size), grams_[1].resize(size + 1), grams_[2].resize(size + 1), grams_[3].clear();
  const uint32_t base = alphabet_.size() + 1;
  uint32_t previous = 0, earlier = 0;
  Hash word = 0;
  for (size_t i = 0; i <= size; ++i) {
    const uint32_t symbol = i < size ? numbers[i] : 0, pair = previous * base + symbol;
    if (i < size) grams_[0][i] = symbol % kGramSlots;
    grams_[1][i] = pair % kGramSlots;
    grams_[2][i] = (earlier * base * base + pair) % kGramSlots;
    earlier = previous, previous = symbol;
    if (!space_) continue;
    const bool ends_word = !symbol || int(symbol) == space_;
    if (ends_word) grams_[3].push_back(word % kGramSlots);
    word = ends_word ? 0 : mix(word, symbol);
  }
}

// In a good analogy the matches between A and one mean recur between the other mean and D. Counts the symbols of D
// whose matches do so when the terms are lined up at their starts, at their ends, or either way.
Features::MatrixAgreement Features::compare_matrices(int mean) const {
  const int other = 3 - mean, size = is_short_ ? static_cast<int>(numbers_[3].size()) : 0,
            model_size = length(terms_[mean]);
  const int *model = numbers_[mean].data(), *d = numbers_[3].data(), lead = model_size - size;
  const int a_gap = 63 - length(terms_[0]), other_gap = 63 - length(terms_[other]);
  const Occurrences* occurrences = occurrences_.data();
  int at_starts = 0, at_ends = 0, strays = 0, same_from_start = 0, same_from_end = 0;
  for (int l = 0; l < size; ++l) {
    const uint64_t matches = occurrences[d[l]].in[other];
    const int from_start = l < model_size ? model[l] : 0, from_end = l + lead >= 0 ? model[l + lead] : 0;
    const bool at_start = matches & occurrences[from_start].in[0];
    const bool at_end = (matches << other_gap) & (occurrences[from_end].in[0] << a_gap);
    const bool stays_from_start = from_start == d[l], stays_from_end = from_end == d[l];
    at_starts += at_start, at_ends += at_end, strays += !(at_start | at_end | stays_from_start | stays_from_end);
    same_from_start += stays_from_start, same_from_end += stays_from_end;
  }
  return {at_starts - lcs_[mean - 1], at_ends - lcs_[mean - 1], strays, same_from_start - lcs_[2 - mean],
          same_from_end - lcs_[2 - mean]};
}

template <class Put>
void Features::report_equation(PoolSummary summary, Put put) const {
  const int a = length(terms_[0]), b = length(terms_[1]), c = length(terms_[2]);
  put("length of A", a);
  put("symbols of A not in B", a - lcs_[0]);
  put("symbols of B not in A", b - lcs_[0]);
  put("symbols of A in C", lcs_[1]);
  put("symbols of C not in A", c - lcs_[1]);
  put("length of C less A", c - a);
  put("prefix of A and B", prefix_[0]);
  put("suffix of A and B", suffix_[0]);
  put("prefix of A and C", prefix_[1]);
  put("suffix of A and C", suffix_[1]);
  put("symbols of A in both B and C", lcs_[0] + lcs_[1] - a);
  put("has a space", space_ != 0);
  put("rivals", summary.rivals);
  put("least degree", summary.least_degree);
  seam_.report(put);
}

template <class Put>
void Features::report_answer(Term d, const Candidate& candidate, PoolSummary summary, Put put) {
  number(d, numbers_[3]);
  uint64_t states[3] = {~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}};
  for (const int symbol : numbers_[3])
    for (int t = 0; t < 3; ++t) states[t] = advance_lcs(states[t], occurrences_[symbol].in[t]);
  const auto lcs_of_d = [&](int t) { return is_short_ ? count_bits(~states[t]) : patterns_[t].lcs(d); };
  put("AD less BC: shared symbols", lcs_of_d(0) - lcs_of_means_);

  // What A shares with one mean, the other should share with D.
#define PAIRS(name) (mean == 1 ? "CD less AB: " name : "BD less AC: " name)
  for (const int mean : {1, 2}) {
    const Term other = terms_[3 - mean];
    const int longer = length(other) - length(terms_[0]);
    const int prefix_gap = shared_prefix(other, d) - prefix_[mean - 1];
    const int suffix_gap = shared_suffix(other, d) - suffix_[mean - 1];
    const MatrixAgreement agreement = compare_matrices(mean);
    put(PAIRS("symbols lost"), longer - (lcs_of_d(3 - mean) - lcs_[mean - 1]));
    put(PAIRS("prefix"), prefix_gap);
    put(PAIRS("suffix"), suffix_gap);
    put(PAIRS("symbols after the prefix"), longer - prefix_gap);
    put(PAIRS("symbols before the suffix"), longer - suffix_gap);
    put(PAIRS("matches in place from the start"), agreement.from_start);
    put(PAIRS("matches in place from the end"), agreement.from_end);
    put(PAIRS("symbols in no such place"), agreement.neither);
    put(PAIRS("other mean's symbols in place from the start"), agreement.same_from_start);
    put(PAIRS("other mean's symbols in place from the end"), agreement.same_from_end);
  }
#undef PAIRS

  static constexpr const char* kGramNames[4][2] = {{"unexpected symbols", "imbalance of symbols"},
                                                   {"unexpected bigrams", "imbalance of bigrams"},
                                                   {"unexpected trigrams", "imbalance of trigrams"},
                                                   {"unexpected words", "imbalance of words"}};
  find_grams(numbers_[3]);
  for (int order = 0; order < 4; ++order) {
    const auto [unexpected, imbalance] = balances_[order].compare(grams_[order]);
    put(kGramNames[order][0], unexpected), put(kGramNames[order][1], imbalance);
  }
  put("extra doubled symbols", count_doubles(d) - doubles_);
  const Syllables of_d(d);
  const auto extra = [&](int Syllables::* count) {
    return syllables_[0].*count + of_d.*count - syllables_[1].*count - syllables_[2].*count;
  };
  put("extra vowels", extra(&Syllables::vowels));
  put("extra pairs of vowels", extra(&Syllables::vowel_pairs));
  put("extra pairs of consonants", extra(&Syllables::consonant_pairs));
  put("extra changes between front and back vowels", extra(&Syllables::backness_changes));
  summary.of_guesses ? candidate.guess.report(put) : candidate.exact.report(summary.least_degree, put);
}

QUARTUM_VECTORISED void Features::describe_equation(PoolSummary summary, float* features) {
  measure_terms();
  write_values<kEquationFeatureCount>(features, [&](auto put) { report_equation(summary, put); });
}

QUARTUM_VECTORISED void Features::describe_answer(Term d, const Candidate& candidate, PoolSummary summary,
                                                  float* features) {
  write_values<kAnswerFeatureCount + kTraitCount>(features,
                                                  [&](auto put) { report_answer(d, candidate, summary, put); });
}

std::vector<std::string> Features::names(bool of_guesses) {
  const auto features = std::make_unique<Features>();
  features->prepare({});
  features->measure_terms();
  return names_of([&](auto put) {
    features->report_equation({of_guesses, 0, 0}, put);
    features->report_answer({}, {}, {of_guesses, 0, 0}, put);
  });
}

}  // namespace quartum
