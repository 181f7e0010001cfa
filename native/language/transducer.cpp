#include "language/transducer.hpp"

#include "language/example.hpp"

namespace quartum {

namespace {

constexpr float kHarmony = 2.5f;  // The weight of vowel affinity, which unlike the rest is also learned from stems.
constexpr float kImpossible = -1e9f;
constexpr float kNegligible = -14;    // A logit this far below the best gets no exponential computed.
constexpr float kLeastShare = 1e-6f;  // Of a step that the transducer cannot take.

struct Path {
  State state;
  float probability;
};

}  // namespace

void Step::take(Term lemma, State& state) const {
  if (action == kKeep) state.keep(lemma);
  if (action == kDrop) state.drop();
  if (action == kAdd) state.add(lemma, symbol);
}

std::vector<Step> steps_between(Term lemma, Term form, Aligner& aligner) {
  std::vector<Step> steps;
  int read = 0;
  aligned_change(lemma, form, aligner).each_edit([&](const Edit& edit) {
    steps.insert(steps.end(), edit.at - read, {kKeep});
    steps.insert(steps.end(), edit.removed.size(), {kDrop});
    for (Symbol symbol : edit.added) steps.push_back({kAdd, symbol});
    read = edit.end();
  });
  steps.insert(steps.end(), length(lemma) - read, {kKeep});
  steps.push_back({kStop});
  return steps;
}

Step Transducer::step(int action, Term lemma, const State& state) const {
  if (action >= kAdd) return {kAdd, alphabet[action - kAdd]};
  if (action == kRepeat) return {kAdd, symbol_at(state.written, length(state.written) - 1)};
  if (action == kEcho) return {kAdd, symbol_at(lemma, state.echoed)};
  return {static_cast<Action>(action)};
}

void Transducer::to_probabilities(const Input& input, const State& state, std::vector<float>& probabilities) const {
  const Term lemma = input.lemma;
  const Symbol written = input.vowels.outermost(kEnd, state.written);
  for (int action = kAdd; action < actions(); ++action)
    if (const Symbol vowel = alphabet[action - kAdd]; input.vowels.has(vowel))
      probabilities[action] += kHarmony * (input.side == kStart ? input.affinity.of(kVowelsAlone, written, vowel)
                                                                : input.affinity.of(kVowelsAlone, vowel, written));
  const bool all_read = state.read == length(lemma);
  probabilities[all_read ? kKeep : kStop] = kImpossible;
  if (all_read || state.added) probabilities[kDrop] = kImpossible;
  if (state.written.empty()) probabilities[kRepeat] = kImpossible;
  if (state.echoed == length(lemma)) probabilities[kEcho] = kImpossible;
  const float best = *std::max_element(probabilities.begin(), probabilities.end());
  float total = 0;
  for (float& share : probabilities) total += share = share - best < kNegligible ? 0 : std::exp(share - best);
  for (float& share : probabilities) share /= total;
}

void CellScorer::score(const Input& input, const State& state, std::vector<float>& probabilities) {
  const size_t width = (transducer.actions() + kLanes - 1) / kLanes * kLanes;
  if (sums_.size() > kMostSums) clear();
  gather_views(input, state, views_);
  for (const View& view : views_) transducer.weights.expect(view.hash), ends_.expect(view.hash + view.join);
  starts_.clear();
  for (const View& view : views_) {
    int end = ends_.get(view.hash + view.join);
    if (!end && transducer.weights.has(view.hash)) ends_[view.hash + view.join] = end = add_sums(input, view, width);
    if (end) starts_.push_back(end - static_cast<int>(width));
  }
  probabilities.resize(width);
  for (size_t first = 0; first < width; first += kLanes) {
    std::array<float, kLanes> logits{};
    for (int start : starts_) {
      const float* sums = &sums_[start + first];
      for (size_t lane = 0; lane < kLanes; ++lane) logits[lane] += sums[lane];
    }
    std::copy(logits.begin(), logits.end(), &probabilities[first]);
  }
  probabilities.resize(transducer.actions());
  transducer.to_probabilities(input, state, probabilities);
}

int CellScorer::add_sums(const Input& input, const View& view, size_t width) {
  contexts_.assign({{view.hash, 0}});
  view.add_joined(input, contexts_);
  sums_.resize(sums_.size() + width);
  transducer.weights.add_to(&sums_[sums_.size() - width], contexts_);
  return count_of(sums_);
}

const std::vector<float>& Decoder::probabilities(const State& state) {
  std::vector<float>& probabilities =
      probabilities_[mix(hash_of(state.written), state.read, state.dropped, state.added, state.last_edit)];
  if (probabilities.empty()) scorer_.score(input_, state, probabilities);
  return probabilities;
}

std::vector<TermBuffer> Decoder::propose(const Settings& settings, float threshold) {
  struct Move {
    const Path* path;
    Step step;
    float probability;
  };
  std::vector<TermBuffer> forms;
  std::vector<Path> beam{{{}, 1}}, next;
  std::vector<Move> moves;
  proposed_.clear(), best_ = 0;
  for (int taken = 0; !beam.empty() && taken <= length(input_.lemma) + settings.most_added; ++taken) {
    moves.clear();
    for (const Path& path : beam) {
      const std::vector<float>& all = probabilities(path.state);
      const size_t first = moves.size();
      for (int action = 0; action < transducer_.actions(); ++action) {
        if (all[action] < threshold) continue;
        const Step step = transducer_.step(action, input_.lemma, path.state);
        auto same = std::find_if(moves.begin() + first, moves.end(), [&](Move& move) { return move.step == step; });
        if (same == moves.end()) same = moves.insert(same, {&path, step, 0});
        same->probability += path.probability * all[action];
      }
    }
    std::stable_sort(moves.begin(), moves.end(), [](auto& a, auto& b) { return a.probability > b.probability; });
    moves.resize(std::min<size_t>(moves.size(), settings.beam_width));
    next.clear();
    for (const auto& [path, step, probability] : moves) {
      if (probability <= threshold * std::max(best_, moves[0].probability)) break;
      if (step.action != kStop) {
        step.take(input_.lemma, next.emplace_back(Path{path->state, probability}).state);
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
  forms.resize(std::min<size_t>(forms.size(), settings.beam_width));
  for (TermBuffer& form : forms) form = read_from(input_.side, form);
  return forms;
}

float Decoder::log_probability(Term text, Aligner& aligner, float floor) {
  const TermBuffer form = read_from(input_.side, text);
  if (const float* known = proposed_.find(hash_of(form))) return std::log(*known);
  State state;
  float sum = 0;
  for (const Step& step : steps_between(input_.lemma, form, aligner)) {
    const std::vector<float>& all = probabilities(state);
    float share = kLeastShare;
    for (int action = 0; action < transducer_.actions(); ++action)
      if (transducer_.step(action, input_.lemma, state) == step) share += all[action];
    sum += std::log(share);
    if (sum < floor) break;
    step.take(input_.lemma, state);
  }
  return sum;
}

}  // namespace quartum
