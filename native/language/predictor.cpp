#include "language/predictor.hpp"

#include <climits>
#include <numeric>

#include "language/harmony.hpp"
#include "language/support.hpp"

namespace quartum {

const Candidates& Predictor::predict(const Question& question) {
  aim_at(question.target);
  pool_.clear(), candidates_.clear(), decoders_.clear(), spelled_.clear();
  is_spelling_sure_ = false;
  const Form extra = table_.describe(question.known, question.word, question.known_cell);
  const Attributes& attributes = question.word == kNone ? question.attributes : table_.attributes(question.word);
  Word word{question.word, attributes, known_forms(question.word, extra), nullptr, {}};
  if (!word.forms.empty() && word.forms.back()->cell == kLemma) word.lemma = word.forms.back();

  const auto& given = question.given;
  if (!given.empty() && std::all_of(given.begin(), given.end(), [&](Term text) { return is_regular(word, text); }))
    return candidates_;
  for (Term text : given) pool_.index(text);
  const size_t given_count = pool_.candidates.size();

  find_bases(word);
  if (transducer_ && word.lemma) spell(word);
  vote(word);
  shortlist(word, given_count);
  const size_t pool_size = candidates_.size();
  if (is_spelling_sure_) drop_weak(given_count);
  measure(word, pool_size);
  return candidates_;
}

void Predictor::aim_at(const Cell& target) {
  guesser_.forget_if_full();
  if (relations_ && relations_->target().id == target.id && relations_->target().features == target.features) return;
  is_rare_ = target.id != kLemma && count_of(table_.of_cell(target.id)) < settings_.few_forms;
  relations_.emplace(table_, settings_, target);
  similarity_.reset(), exponents_.reset();
}

// Nearest cell first, and the lemma last.
Forms Predictor::known_forms(int word, const Form& extra) const {
  const Cell& target = relations_->target();
  std::vector<std::pair<int, const Form*>> ranked;
  const auto add = [&](const Form* form) {
    ranked.emplace_back(form->cell == kLemma ? INT_MAX : distance(table_.cells()[form->cell], target), form);
  };
  for (const Form* form : table_.of_word(word))
    if (form->cell != target.id) add(form);
  if (!extra.text.empty()) add(&extra);
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Forms known;
  for (const auto& [far, form] : ranked) known.push_back(form);
  return known;
}

void Predictor::find_bases(Word& word) {
  for (const Form* form : word.forms) {
    if (count_of(word.bases) >= settings_.most_bases && form->cell != kLemma) continue;
    const Relation& relation = relations_->direct(form->cell);
    if (relation.size()) word.bases.push_back({form, &relation});
    if (form->cell != kLemma && relation.size() >= settings_.few_examples) word.has_few_examples = false;
  }
  std::stable_sort(word.bases.begin(), word.bases.end(),
                   [](const Base& a, const Base& b) { return a.relation->reliability() > b.relation->reliability(); });
}

// Whether most of the nearest examples lead to `text`, from one of the nearest cells that is reliable.
bool Predictor::is_regular(const Word& word, Term text) {
  const Hash bag = bag_of(text);
  TermBuffer result;
  for (int i = 0; i < std::min(count_of(word.forms), settings_.regular_bases); ++i) {
    const Form& base = *word.forms[i];
    const Relation& relation = relations_->direct(base.cell);
    if (relation.reliability() < settings_.regular_reliability) continue;
    int agreeing = 0;
    for (const Example* example : relation.nearest(base.text, settings_.regular_voters)) {
      if (example->from->word == word.number || example->difference() != bag - base.bag) continue;
      agreeing += example->apply(base.text, table_.vowels(), false, aligner_, result).has_result && result == text;
      if (2 * agreeing >= settings_.regular_voters) return true;
    }
  }
  return false;
}

void Predictor::spell(const Word& word) {
  std::array<std::vector<TermBuffer>, 2> forms;
  is_spelling_sure_ = true;
  for (Side side : {kEnd, kStart}) {
    Decoder& decoder = decoders_.emplace_back(
        *transducer_, softmaxes_[side], Input(word.lemma->text, word.attributes, relations_->target(), table_, side));
    if (!is_spelling_sure_) continue;
    forms[side] = decoder.propose(settings_, settings_.sure_threshold);
    is_spelling_sure_ =
        !forms[side].empty() && forms[side][0] == forms[kEnd][0] && decoder.best() >= std::log(settings_.sure_spelling);
  }
  for (Side side : {kEnd, kStart}) {
    if (!is_spelling_sure_) forms[side] = decoders_[side].propose(settings_, settings_.beam_threshold);
    float score = 1;
    for (Term text : forms[side]) pool_.candidates[pool_.index(text)].rough_score += score, score /= 2;
    if (!forms[side].empty()) spelled_ = forms[side][0];
  }
}

void Predictor::vote(const Word& word) {
  Forms compared;  // The lemma, and then the most reliable.
  for (const Base& base : word.bases)
    compared.insert(base.form->cell == kLemma ? compared.begin() : compared.end(), base.form);
  compared.resize(std::min(count_of(compared), settings_.compared_cells));

  Routes routes(table_, settings_, *relations_, guesser_, aligner_, word, spelled_);
  Voting voting(table_, settings_, std::move(compared), word.number, word.attributes, relations_->target().id, aligner_,
                pool_);
  for (size_t number = 0; number < settings_.routes.size(); ++number) {
    const Route& route = settings_.routes[number];
    if (route.only_for_rare_cells && !is_rare_) continue;
    if (route.only_with_few_examples && !word.has_few_examples) continue;
    const int most = is_spelling_sure_ ? route.most_bases_if_sure : route.most_bases;
    if (most) voting.vote(number, routes.bases(route.kind, most));
  }
  voting.finish();
}

// The given forms, and then the others with the best rough scores.
void Predictor::shortlist(const Word& word, size_t given) {
  Candidates& all = pool_.candidates;
  std::vector<int> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin() + given, order.end(),
                   [&](int a, int b) { return all[a].rough_score > all[b].rough_score; });
  order.resize(std::min(order.size(), given + settings_.most_candidates));
  for (int place : order) candidates_.push_back(std::move(all[place]));
  if (!given && !word.forms.empty())
    add_harmonised(table_, word.forms.back()->text, settings_.harmonised_candidates, candidates_);
}

// Scoring a candidate to its end is dear, and one with few votes hardly ever beats a sure spelling.
void Predictor::drop_weak(size_t given) {
  if (candidates_.size() <= given) return;
  const float least_score = settings_.weak_votes * candidates_[given].rough_score;
  const auto is_weak = [&](const Candidate& candidate) {
    const auto is_unlikely = [&](Decoder& decoder) {
      const float floor = decoder.best() + std::log(settings_.sure_threshold);
      return decoder.log_probability(candidate.text, aligner_, floor) < floor;
    };
    return candidate.rough_score < least_score && std::all_of(decoders_.begin(), decoders_.end(), is_unlikely);
  };
  candidates_.erase(std::remove_if(candidates_.begin() + given, candidates_.end(), is_weak), candidates_.end());
}

void Predictor::measure(const Word& word, size_t pool_size) {
  const Cell& target = relations_->target();
  const Form* hidden = table_.find(word.number, target.id);
  const Relation& from_lemma = relations_->direct(kLemma);
  float attribute_weight = 0;
  for (int i = 0; i < std::min(count_of(word.attributes), table_.attribute_count()); ++i)
    if (word.attributes[i] != kNone && !word.bases.empty())
      attribute_weight += word.bases[0].relation->attribute_weights()[i];
  for (Candidate& candidate : candidates_) {
    Evidence& evidence = candidate.evidence;
    evidence.known_forms = static_cast<float>(word.forms.size());
    evidence.cell_size = static_cast<float>(table_.of_cell(target.id).size());
    evidence.table_size = static_cast<float>(table_.size());
    evidence.pool_size = static_cast<float>(pool_size);
    if (!word.forms.empty() && word.forms[0]->cell != kLemma)
      evidence.nearest_known_cell = 1.f / (1 + distance(table_.cells()[word.forms[0]->cell], target));
    evidence.lemma_reliability_by_end = from_lemma.reliability(kEnd);
    evidence.lemma_reliability_by_start = from_lemma.reliability(kStart);
    evidence.attribute_weight = attribute_weight;
    measure_support(word.bases, hidden, candidate);
    if (word.lemma) measure_precedents(table_, *word.lemma, target, settings_.most_precedents, candidate);
    if (decoders_.empty()) continue;
    evidence.transducer_used = 1;
    evidence.cost_from_end = std::max(1e-9f, -decoders_[kEnd].log_probability(candidate.text, aligner_));
    evidence.cost_from_start = std::max(1e-9f, -decoders_[kStart].log_probability(candidate.text, aligner_));
    evidence.mean_cost = (evidence.cost_from_end + evidence.cost_from_start) / 2;
  }
  if (!similarity_) similarity_.emplace(table_, settings_, *relations_);
  similarity_->measure(word, candidates_);
  if (is_rare_ && !word.forms.empty()) {
    if (!exponents_) exponents_.emplace(table_, target, relations_->neighbours(), settings_.exponent_forms);
    exponents_->measure(word.forms.back()->text, candidates_);
  }
}

}  // namespace quartum
