#include "language/similarity.hpp"

#include <cmath>

namespace quartum {

namespace {

constexpr int kLongestAffix = 8;
constexpr size_t kUsualNgrams = 250;  // In the forms of a word.
constexpr float kSmoothing = 3;

}  // namespace

Similarity::Similarity(const Table& table, const Settings& settings, Relations& relations)
    : table_(table), settings_(settings), target_(relations.target().id) {
  Forms& forms = sorted_[kEnd] = table.of_cell(target_);
  if (count_of(forms) < settings.least_compared_forms) {
    const auto far = [&](int cell) { return distance(table.cells()[cell], relations.target()); };
    for (int cell : relations.neighbours()) {
      if (count_of(forms) >= settings.least_compared_forms && far(cell) > far(relations.neighbours()[0])) break;
      const Forms& more = table.of_cell(cell);
      forms.insert(forms.end(), more.begin(), more.begin() + std::min(count_of(more), settings.compared_forms));
    }
  }
  sorted_[kStart] = forms;
  for (Side side : {kEnd, kStart})
    std::sort(sorted_[side].begin(), sorted_[side].end(),
              [&](const Form* a, const Form* b) { return a->rank[side] < b->rank[side]; });

  float sum = 0, squares = 0, count = 0;
  for (const Form* form : forms) {
    of_cell_.add(form->text, form->word);
    if (const Form* lemma = table.find(form->word, kLemma)) {
      const auto growth = static_cast<float>(length(form->text) - length(lemma->text));
      sum += growth, squares += growth * growth, ++count;
    }
  }
  if (!count) return;
  mean_growth_ = sum / count;
  growth_spread_ = std::sqrt((std::max(0.f, squares - sum * mean_growth_) + 4) / count + 0.25f);
}

const Form* Similarity::most_alike(Side side, Term text, int word) const {
  const Forms& sorted = sorted_[side];
  const auto at = locate(sorted, side, text);
  const auto is_visible = [&](const Form* form) { return form->word != word || form->cell != target_; };
  const auto ahead = std::find_if(at, sorted.end(), is_visible);
  const auto behind = std::find_if(std::make_reverse_iterator(at), sorted.rend(), is_visible);
  if (ahead == sorted.end()) return behind == sorted.rend() ? nullptr : *behind;
  if (behind == sorted.rend()) return *ahead;
  return shared(side, (*ahead)->text, text) > shared(side, (*behind)->text, text) ? *ahead : *behind;
}

// Counts the n-grams that are new to the word and the cell, and adds up the surprisal of the new trigrams.
void Similarity::measure_ngrams(bool is_in_table, Candidate& candidate) const {
  const Ngrams& all = table_.ngrams();
  Evidence& evidence = candidate.evidence;
  float* const fresh[] = {&evidence.new_bigrams, &evidence.new_trigrams, &evidence.new_fourgrams};
  float* const unseen[] = {&evidence.unseen_bigrams, &evidence.unseen_trigrams, &evidence.unseen_fourgrams};
  // By size, how many other words have the n-gram that ends at this symbol, and the one that ends at the one before.
  std::array<float, kLongestNgram + 1> words_here, words_before;
  words_here.fill(static_cast<float>(all.words()));
  float probability = 0;
  each_ngram(candidate.text, [&](int, int size, Hash ngram) {
    const bool starts_symbol = size == 1;
    if (starts_symbol) {
      words_before = words_here;
      words_before[0] = static_cast<float>(all.symbols());
      probability = 0.01f;
    }
    const bool is_own = of_word_.find(ngram), is_hidden = of_hidden_.find(ngram);
    const bool counts_this_word = is_hidden || (is_own && is_in_table);
    const float with_symbol = words_here[size] = static_cast<float>(std::max(0, all.count(ngram) - counts_this_word));
    const float with_history = std::max(words_before[size - 1], with_symbol);
    probability = (with_symbol + kSmoothing * probability) / (with_history + kSmoothing);  // Backs off to the shorter.
    if (starts_symbol || is_own || of_cell_.count(ngram) > is_hidden) return;
    ++*fresh[size - 2], ++evidence.new_ngrams;
    *unseen[size - 2] += !with_symbol;
    if (size == 3) evidence.surprisal -= std::log(probability);
  });
}

void Similarity::measure(const Word& word, Candidates& candidates) {
  of_word_.clear(), of_hidden_.clear();
  of_word_.reserve(kUsualNgrams);
  Term previous;
  for (int i = 0; i < count_of(word.forms); ++i) {
    if (i >= settings_.compared_forms && word.forms[i] != word.lemma) continue;
    const Term text = word.forms[i]->text;
    each_ngram(text, [&](int, int, Hash ngram) { of_word_[ngram] = true; }, std::exchange(previous, text));
  }
  for (const Form* form : table_.of_word(word.number))
    if (form->cell == target_) each_ngram(form->text, [&](int, int, Hash ngram) { of_hidden_[ngram] = true; });

  for (Candidate& candidate : candidates) {
    const Term text = candidate.text;
    Evidence& evidence = candidate.evidence;
    for (const Form* form : word.forms) {
      if (form->text == text) (form == word.lemma ? evidence.is_lemma : evidence.is_known_form) = 1;
      evidence.own_prefix = std::max<float>(evidence.own_prefix, shared_prefix(form->text, text));
      evidence.own_suffix = std::max<float>(evidence.own_suffix, shared_suffix(form->text, text));
    }
    if (!word.forms.empty()) {
      evidence.nearest_prefix = shared_prefix(word.forms[0]->text, text);
      evidence.nearest_suffix = shared_suffix(word.forms[0]->text, text);
    }
    if (const Form* alike = most_alike(kEnd, text, word.number)) {
      evidence.cell_suffix = std::min(kLongestAffix, shared_suffix(alike->text, text));
      evidence.cell_prefix = std::min(kLongestAffix, shared_prefix(most_alike(kStart, text, word.number)->text, text));
      if (const Form* its_lemma = table_.find(alike->word, kLemma); its_lemma && candidate.reason.a.empty())
        candidate.reason = {its_lemma->text, alike->text, {}};
    }
    if (word.lemma) {
      evidence.extra_length = (length(text) - length(word.lemma->text) - mean_growth_) / growth_spread_;
      evidence.length_deviation = std::abs(evidence.extra_length);
    }
    evidence.rare_pairs = table_.affinity().shortfall(kAllSymbols, text, table_.vowels());
    evidence.disharmony = table_.affinity().shortfall(kVowelsAlone, text, table_.vowels());
    measure_ngrams(word.number != kNone, candidate);
  }
}

}  // namespace quartum
