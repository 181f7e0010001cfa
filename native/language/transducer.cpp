#include "language/transducer.hpp"

#include "language/change.hpp"

namespace quartum {

namespace {

constexpr size_t kBeam = 8;
constexpr float kHarmony = 2.5f;  // What affinity counts for. Stems show harmony too, but teach no additions.
constexpr float kImpossible = -1e9f;
constexpr float kNegligible = -14;    // A logit this far below the best gets no exponential computed.
constexpr float kLeastShare = 1e-6f;  // Of a step that the transducer cannot take.
constexpr float kBeamDepth = 0.001f;  // Paths less likely than this share of the best are abandoned.

struct Path {
  Rewriting state;
  float probability;
};

}  // namespace

void Step::take(Term lemma, Rewriting& state) const {
  if (action == kKeep) state.keep(lemma);
  if (action == kDrop) state.drop();
  if (action == kAdd) state.add(lemma, symbol);
}

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner) {
  std::vector<Step> steps;
  int read = 0;
  for (const Edit& edit : edits_between(lemma, form, aligner)) {
    steps.insert(steps.end(), edit.at - read, {kKeep});
    steps.insert(steps.end(), edit.removed.size(), {kDrop});
    for (Symbol symbol : edit.added) steps.push_back({kAdd, symbol});
    read = edit.at + length(edit.removed);
  }
  steps.insert(steps.end(), length(lemma) - read, {kKeep});
  steps.push_back({kStop});
  return steps;
}

Step Transducer::step(int action, Term lemma, const Rewriting& state) const {
  if (action >= kAdd) return {kAdd, alphabet[action - kAdd]};
  if (action == kRepeat) return {kAdd, symbol_at(state.written, length(state.written) - 1)};
  if (action == kEcho) return {kAdd, symbol_at(lemma, state.echoed)};
  return {static_cast<Action>(action)};
}

void Transducer::to_probabilities(const Task& task, const Rewriting& state, std::vector<float>& shares) const {
  const Term lemma = task.lemma;
  const Symbol written = task.vowels.outermost(kEnd, state.written);
  for (int action = kAdd; action < actions(); ++action)
    if (const Symbol vowel = alphabet[action - kAdd]; task.vowels.has(vowel))
      shares[action] += kHarmony * (task.side == kStart ? task.affinity.of(kVowelsAlone, written, vowel)
                                                        : task.affinity.of(kVowelsAlone, vowel, written));
  const bool all_read = state.read == length(lemma);
  shares[all_read ? kKeep : kStop] = kImpossible;
  if (all_read || state.added) shares[kDrop] = kImpossible;
  if (state.written.empty()) shares[kRepeat] = kImpossible;
  if (state.echoed == length(lemma)) shares[kEcho] = kImpossible;
  const float best = *std::max_element(shares.begin(), shares.end());
  float total = 0;
  for (float& share : shares) total += share = share - best < kNegligible ? 0 : std::exp(share - best);
  for (float& share : shares) share /= total;
}

void CellScorer::score(const Task& task, const Rewriting& state, std::vector<float>& shares) {
  const size_t actions = transducer.actions();
  if (sums_.size() > kMostSums) ends_ = {}, sums_.clear();
  shares.assign(actions, 0);
  gather_views(task, state, views_);
  for (const View& view : views_) transducer.weights.expect(view.hash);
  for (const View& view : views_) {
    if (view.join == kAlone) {
      transducer.weights.add_to(shares.data(), view.hash);
    } else if (transducer.weights.has(view.hash)) {
      size_t& end = ends_[view.hash + view.join];
      if (!end) {
        sums_.resize(end = sums_.size() + actions);
        clues_.assign({{view.hash, 0}});
        view.add_joined(task, clues_);
        transducer.weights.add_to(&sums_[end - actions], clues_);
      }
      const float* sums = &sums_[end - actions];
      for (size_t action = 0; action < actions; ++action) shares[action] += sums[action];
    }
  }
  transducer.to_probabilities(task, state, shares);
}

const std::vector<float>& Speller::shares(const Rewriting& state) {
  std::vector<float>& shares =
      shares_[mix(hash_of(state.written), state.read, state.dropped, state.added, state.last_edit)];
  if (shares.empty()) scorer_.score(task_, state, shares);
  return shares;
}

std::vector<TermBuffer> Speller::propose() {
  struct Move {
    const Path* path;
    Step step;
    float probability;
  };
  std::vector<TermBuffer> forms;
  std::vector<Path> beam{{{}, 1}}, next;
  std::vector<Move> moves;
  for (int taken = 0; !beam.empty() && taken <= length(task_.lemma) + kMostAdded; ++taken) {
    moves.clear();
    for (const Path& path : beam) {
      const std::vector<float>& all = shares(path.state);
      const size_t first = moves.size();
      for (int action = 0; action < transducer_.actions(); ++action) {
        if (all[action] < kBeamDepth) continue;
        const Step step = transducer_.step(action, task_.lemma, path.state);
        auto same = std::find_if(moves.begin() + first, moves.end(), [&](Move& move) { return move.step == step; });
        if (same == moves.end()) same = moves.insert(same, {&path, step, 0});
        same->probability += path.probability * all[action];
      }
    }
    std::stable_sort(moves.begin(), moves.end(), [](auto& a, auto& b) { return a.probability > b.probability; });
    moves.resize(std::min(moves.size(), kBeam));
    next.clear();
    for (const auto& [path, step, probability] : moves) {
      if (probability <= kBeamDepth * std::max(best_, moves[0].probability)) break;
      if (step.action != kStop) {
        step.take(task_.lemma, next.emplace_back(Path{path->state, probability}).state);
      } else if (!path->state.written.empty()) {
        float& total = proposed_[hash_of(path->state.written)];
        if (!total) forms.push_back(path->state.written);
        best_ = std::max(best_, total += probability);
      }
    }
    std::swap(beam, next);
  }
  std::stable_sort(forms.begin(), forms.end(),
                   [&](Term a, Term b) { return proposed_.get(hash_of(a)) > proposed_.get(hash_of(b)); });
  forms.resize(std::min(forms.size(), kBeam));
  for (TermBuffer& form : forms) form = read_from(task_.side, form);
  return forms;
}

float Speller::log_probability(Term text, Aligner& aligner, float floor) {
  const TermBuffer form = read_from(task_.side, text);
  if (const float* known = proposed_.find(hash_of(form))) return std::log(*known);
  Rewriting state;
  float sum = 0;
  for (const Step& step : steps_between(task_.lemma, form, aligner)) {
    const std::vector<float>& all = shares(state);
    float share = kLeastShare;
    for (int action = 0; action < transducer_.actions(); ++action)
      if (transducer_.step(action, task_.lemma, state) == step) share += all[action];
    sum += std::log(share);
    if (sum < floor) break;
    step.take(task_.lemma, state);
  }
  return sum;
}

}  // namespace quartum
