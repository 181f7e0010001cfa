#include "language/decoder.hpp"

namespace quartum {

namespace {

constexpr float kLeastShare = 1e-6f;  // Of a step that the transducer cannot take.

struct Path {
  State state;
  float probability;
};

}  // namespace

const std::vector<float>& Decoder::probabilities(const State& state) {
  std::vector<float>& probabilities =
      probabilities_[mix(hash_of(state.written), state.read, state.dropped, state.added, state.last_edit)];
  if (probabilities.empty()) {
    gather_contexts(input_, state, contexts_);
    network_.score(contexts_, gate_, probabilities);
    softmax_({input_, state}, probabilities);
  }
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
      for (int action = 0; action < actions_.size(); ++action) {
        if (all[action] < threshold) continue;
        const Step step = actions_.step(action, input_.lemma, path.state);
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
    for (int action = 0; action < actions_.size(); ++action)
      if (actions_.step(action, input_.lemma, state) == step) share += all[action];
    sum += std::log(share);
    if (sum < floor) break;
    step.take(input_.lemma, state);
  }
  return sum;
}

}  // namespace quartum
