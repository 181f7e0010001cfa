#include "language/predictor.hpp"

#include <deque>

#include "language/harmony.hpp"
#include "language/imagination.hpp"
#include "language/support.hpp"

namespace quartum {

namespace {

constexpr size_t kMostSources = 24;  // The nearest known cells are weighed as sources.
constexpr int kEnoughVoters = 80;    // The most reliable of them vote, until they have brought this many examples.
constexpr size_t kMostParallelSources = 6;
constexpr size_t kMostNeighbours = 10;
constexpr int kFewExamples = 12;  // With fewer, parallel cells vote too.
constexpr float kReliable = 0.8f;
constexpr int kWitnesses = 8;
constexpr float kLeast = 0.15f;  // A candidate with less than this share of the best one's votes is dropped,
constexpr float kBehind = 5;     // if its log probability is also this far below the transducer's best.
constexpr size_t kMostCandidates = 20;
constexpr size_t kFewForms = 6;  // A cell with fewer is also composed from others.

}  // namespace

bool Predictor::is_rare() const {
  return relations_.target().id != kLemma && table_.of_cell(relations_.target().id).size() < kFewForms;
}

// Nearest cell first, and the lemma last.
Forms Predictor::known_forms(int word, const Form* outsider) const {
  const Cell& target = relations_.target();
  std::vector<std::pair<int, const Form*>> ranked;
  for (const Form* form : table_.of_word(word))
    if (form->cell != target.id) ranked.emplace_back(0, form);
  if (outsider) ranked.emplace_back(0, outsider);
  for (auto& [far, form] : ranked) far = form->cell == kLemma ? 1 << 30 : distance(table_.cells()[form->cell], target);
  std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Forms known;
  for (const auto& [far, form] : ranked) known.push_back(form);
  return known;
}

// Whether most of the nearest examples lead to `text`, from one of the nearest cells that is reliable.
bool Predictor::is_regular(const Forms& known, int word, Term text) {
  const Hash bag = bag_of(text);
  TermBuffer result;
  for (size_t i = 0; i < std::min(known.size(), kMostParallelSources); ++i) {
    const Relation& relation = relations_.direct(known[i]->cell);
    if (relation.reliability() < kReliable) continue;
    int agreeing = 0;
    for (const Example* example : relation.nearest(known[i]->text, kWitnesses)) {
      if (example->from->word == word || example->difference() != bag - known[i]->bag) continue;
      const Change::Fit fit = example->change(aligner_).apply(known[i]->text, table_.vowels(), false, result);
      if (fit.made && result == text && 2 * ++agreeing >= kWitnesses) return true;
    }
  }
  return false;
}

std::vector<Candidate> Predictor::predict(int word, const Form* outsider, const std::vector<TermBuffer>& given,
                                          const Transducer* transducer) {
  const Forms known = known_forms(word, outsider);
  if (!given.empty() &&
      std::all_of(given.begin(), given.end(), [&](Term text) { return is_regular(known, word, text); }))
    return {};
  std::vector<Source> sources;
  for (const Form* form : known)
    if (sources.size() < kMostSources || form->cell == kLemma)
      if (const Relation& relation = relations_.direct(form->cell); relation.size())
        sources.push_back({form, &relation});
  std::stable_sort(sources.begin(), sources.end(), [](const Source& a, const Source& b) {
    return a.relation->reliability() > b.relation->reliability();
  });

  Pool pool;
  for (Term text : given) pool.index(text);
  const size_t kept = pool.candidates.size();
  std::vector<Speller> spellers;
  TermBuffer expected;
  if (transducer && !known.empty() && known.back()->cell == kLemma) {
    if (!scorer_) scorer_.emplace(*transducer);
    for (Side side : {kEnd, kStart}) {
      const std::vector<TermBuffer> spellings =
          spellers.emplace_back(*scorer_, Task(known.back()->text, relations_.target(), table_, side)).propose();
      float promise = 2;
      for (Term text : spellings) pool.candidates[pool.index(text)].promise += promise /= 2;
      if (!spellings.empty()) expected = spellings[0];
    }
  }
  hold_votes(known, sources, word, expected, pool);

  std::vector<Candidate> candidates = std::move(pool.candidates);
  std::stable_sort(candidates.begin() + kept, candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.promise > b.promise; });
  candidates.resize(std::min(candidates.size(), kept + kMostCandidates));
  if (given.empty() && !known.empty()) add_harmonised(table_, known.back()->text, candidates);
  const size_t pool_size = candidates.size();
  if (!spellers.empty()) drop_hopeless(spellers, kept, candidates);
  measure_support(sources, table_.find(word, relations_.target().id), candidates);
  if (!known.empty() && known.back()->cell == kLemma)
    measure_precedents(table_, *known.back(), relations_.target(), candidates);
  likeness_.measure(known, word, candidates);
  if (is_rare() && !known.empty()) {
    if (!exponents_) exponents_.emplace(table_, relations_.target(), relations_.neighbours());
    exponents_->measure(known.back()->text, candidates);
  }
  if (!spellers.empty()) measure_spelling(spellers, aligner_, candidates);
  measure_question(known, pool_size, candidates);
  return candidates;
}

// Scoring a candidate to its end is dear, and few survive with neither votes nor a likely spelling.
void Predictor::drop_hopeless(std::vector<Speller>& spellers, size_t kept, std::vector<Candidate>& candidates) {
  if (candidates.size() <= kept) return;
  const float least_promise = kLeast * candidates[kept].promise;
  const auto is_hopeless = [&](const Candidate& candidate) {
    if (candidate.promise >= least_promise) return false;
    return std::all_of(spellers.begin(), spellers.end(), [&](Speller& speller) {
      const float floor = speller.best() - kBehind;
      return speller.log_probability(candidate.text, aligner_, floor) < floor;
    });
  };
  candidates.erase(std::remove_if(candidates.begin() + kept, candidates.end(), is_hopeless), candidates.end());
}

// Cells that share most features often share their forms.
std::vector<Source> Predictor::neighbours_of(const Form& lemma) {
  std::vector<Source> sources;
  for (int cell : relations_.neighbours()) {
    const Relation& relation = relations_.from_lemma(cell);
    const auto apart = static_cast<float>(distance(table_.cells()[cell], relations_.target()));
    if (relation.size()) sources.push_back({&lemma, &relation, std::exp(-apart) * std::sqrt(1.f * relation.size())});
    if (sources.size() == kMostNeighbours) break;
  }
  return sources;
}

void Predictor::hold_votes(const Forms& known, const std::vector<Source>& sources, int word, Term expected,
                           Pool& pool) {
  std::vector<Source> lemma, voting, parallel, own;
  Forms telling;
  int examples = 0, most_examples = 0;
  for (const Source& source : sources) {
    if (source.form->cell == kLemma) lemma.push_back(source);
    if (source.form->cell == kLemma || examples < kEnoughVoters) voting.push_back(source);
    if (source.form->cell != kLemma) most_examples = std::max(most_examples, source.relation->size());
    examples += std::min(source.relation->size(), kEnoughVoters / 4);
    telling.insert(source.form->cell == kLemma ? telling.begin() : telling.end(), source.form);
  }
  std::deque<Relation> within;
  for (size_t i = 0; i < std::min(known.size(), kMostSources) && known[i]->cell != kLemma; ++i) {
    if (most_examples < kFewExamples && parallel.size() < kMostParallelSources)
      if (const Relation& relation = relations_.parallel(known[i]->cell); relation.size())
        parallel.push_back({known[i], &relation});
    if (i < (most_examples < kFewExamples ? kMostSources : 2) && own.size() < 2 * kMostParallelSources)
      if (const Relation& relation = within.emplace_back(relations_.parallel_within(known[i]->cell, word));
          relation.size())
        own.push_back({known[i], &relation});
  }

  Election election(table_, telling, word, relations_.target().id, aligner_, pool);
  election.hold(kFromLemma, lemma);
  const auto best = std::find_if(voting.begin(), voting.end(), [](Source& one) { return one.form->cell != kLemma; });
  if (best != voting.end()) election.hold(kFromBestCell, {*best});
  election.hold(kFromAllCells, voting);
  election.hold(kFromParallelCells, parallel);
  election.hold(kFromOwnParallels, own);
  std::optional<Imagination> imagination;
  if (!known.empty() && known.back()->cell == kLemma) {
    imagination.emplace(table_, relations_, *known.back(), aligner_);
    if (is_rare()) {
      election.hold(kFromNeighbours, neighbours_of(*known.back()));
      election.hold(kFromComposition, imagination->compose());
    }
    if (most_examples < kFewExamples) election.hold(kFromTransfer, imagination->transfer(known, expected));
  }
  election.close();
}

void Predictor::measure_question(const Forms& known, size_t pool_size, std::vector<Candidate>& candidates) {
  const Cell& target = relations_.target();
  const auto scale = [](size_t count, size_t most) { return std::log1p(static_cast<float>(std::min(count, most))); };
  const bool has_form = !known.empty() && known[0]->cell != kLemma;
  for (Candidate& candidate : candidates) {
    auto& evidence = candidate.evidence;
    evidence[kKnownForms] = scale(known.size(), 50);
    evidence[kCellSize] = scale(table_.of_cell(target.id).size(), 1000);
    evidence[kNearestKnownCell] = has_form ? 1.f / (1 + distance(table_.cells()[known[0]->cell], target)) : 0;
    evidence[kLemmaByEnd] = relations_.direct(kLemma).reliability(kEnd);
    evidence[kLemmaByStart] = relations_.direct(kLemma).reliability(kStart);
    evidence[kTableSize] = scale(table_.size(), 20000);
    evidence[kPoolSize] = scale(pool_size, kMostCandidates);
    for (int route = 0; route < kRoutes; ++route) {
      float& size = evidence[route * kRouteColumns + kRouteSize];
      size = std::min(size, scale(1000, 1000));
    }
  }
}

}  // namespace quartum
