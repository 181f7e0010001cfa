#include "language/training.hpp"

namespace quartum {

namespace {

constexpr float kFirstContext = 0.1f, kFirstCondition = 0.2f, kFirstOutput = 0.05f;  // The limits of first weights.
constexpr float kDamping = 0.1f, kOutputDamping = 1;                                 // The first sums of squares.
constexpr float kFlat = 0.002f;  // An action with a lesser slope is left as it is.

float mean_square(const Vector& vector) { return vector.dot(vector) / kNodes; }

void append(Hash key, const Vector& vector, Network::Parts& parts) {
  std::array<int8_t, kNodes> codes;
  for (int node = 0; node < kNodes; ++node) {
    const float units = std::min(127.f, std::max(-127.f, vector.data()[node] / kUnit));
    codes[node] = static_cast<int8_t>(static_cast<int>(units + 128.5f) - 128);  // Rounds to the nearest.
  }
  parts.keys.push_back(key);
  parts.codes.insert(parts.codes.end(), codes.begin(), codes.end());
}

}  // namespace

Trainer::Trainer(const Table& table, const std::vector<int>& rows, Side side, const Training& settings)
    : settings_(settings),
      lessons_(table, rows, side, settings),
      softmax_(lessons_.actions, table, side),
      context_squares_(lessons_.contexts.size(), kDamping),
      condition_squares_(lessons_.conditions.size(), kDamping),
      output_squares_(lessons_.actions.size(), kOutputDamping),
      slopes_(lessons_.actions.size()) {
  // What is rare starts at zero, so that it says nothing until it has learned something.
  contexts_.reserve(lessons_.contexts.size());
  for (const auto& context : lessons_.contexts)
    contexts_.push_back(context.is_plain ? random_vector(kFirstContext) : Vector());
  for (const auto& condition : lessons_.conditions)
    for (auto* vectors : {&scales_, &shifts_})
      vectors->push_back(condition.is_plain ? random_vector(kFirstCondition) : Vector());
  for (int action = 0; action < lessons_.actions.size(); ++action) outputs_.push_back(random_vector(kFirstOutput));
  for (int lesson = 0; lesson < count_of(lessons_.all); ++lesson) turns_.push_back({lesson, 0});
}

Vector Trainer::random_vector(float limit) {
  Vector vector;
  for (int node = 0; node < kNodes; ++node) vector[node] = limit * ((random() >> 48) / 32768.f - 1);
  return vector;
}

void Trainer::draw_contexts(const Lesson& lesson) {
  const auto [start, end] = lesson.contexts;
  const auto dropped_bytes = static_cast<Hash>(256 * settings_.dropout);
  active_.resize(end - start);
  size_t count = 0;
  Hash bytes = 0;
  for (size_t i = 0; i < end - start; ++i, bytes >>= 8) {
    if (i % sizeof bytes == 0) bytes = random();
    active_[count] = lessons_.numbers[start + i];
    count += (bytes & 255) >= dropped_bytes;
  }
  active_.resize(count);
}

Vector Trainer::descend_outputs(const Vector& hidden, float pace) {
  const float activity = mean_square(hidden);
  Vector slope;
  for (size_t action = 0; action < outputs_.size(); ++action) {
    const float own = slopes_[action];
    if (std::abs(own) < kFlat) continue;
    slope.add(outputs_[action], own);
    output_squares_[action] += own * own * activity;
    outputs_[action].add(hidden, -pace * settings_.output_rate * own / std::sqrt(output_squares_[action]));
  }
  return slope;
}

float Trainer::learn(const Lesson& lesson, float pace) {
  draw_contexts(lesson);
  const float boost = 1 / (1 - settings_.dropout);  // It keeps the sum as large as it will be with every context.
  Vector sum;
  for (int context : active_) sum.add(contexts_[context], boost);
  Gate gate;
  for (size_t i = lesson.conditions.start; i < lesson.conditions.end; ++i)
    gate.scale.add(scales_[lessons_.numbers[i]], 1), gate.shift.add(shifts_[lessons_.numbers[i]], 1);
  const Vector hidden = gate.hidden(sum);
  for (size_t action = 0; action < outputs_.size(); ++action) slopes_[action] = outputs_[action].dot(hidden);
  softmax_(lesson.constraints, slopes_);

  // Several actions may add the right symbol. They share the credit in proportion to their probability.
  float right = 0;
  for (int action : lesson.right)
    if (action != kNone) right += slopes_[action] += 1e-9f;
  if (right > settings_.learned_probability) return right;
  for (int action : lesson.right)
    if (action != kNone) slopes_[action] -= slopes_[action] / right;

  Vector by_shift = descend_outputs(hidden, pace);
  by_shift.keep_where_positive(hidden);
  Vector by_sum = by_shift, by_scale = by_shift;
  by_sum.multiply(gate.scale), by_scale.multiply(sum);
  const float sum_square = mean_square(by_sum), shift_square = mean_square(by_shift);
  for (int context : active_)
    contexts_[context].add(by_sum, -pace * settings_.context_rate / std::sqrt(context_squares_[context] += sum_square));
  for (size_t i = lesson.conditions.start; i < lesson.conditions.end; ++i) {
    const int condition = lessons_.numbers[i];
    const float step = -pace * settings_.condition_rate / std::sqrt(condition_squares_[condition] += shift_square);
    scales_[condition].add(by_scale, step), shifts_[condition].add(by_shift, step);
  }
  return right;
}

QUARTUM_VECTORISED void Trainer::train(int count, float pace) {
  for (; count > 0 && !turns_.empty(); --count) {
    const size_t at = taken_++ % turns_.size();
    if (at == 0)
      for (size_t i = 0; i < turns_.size(); ++i) std::swap(turns_[i], turns_[i + random() % (turns_.size() - i)]);
    // Much of the time would go in waiting for memory, so ask for what the next turns will read.
    if (at + 4 < turns_.size()) {
      prefetch(&lessons_.all[turns_[at + 4].lesson]);
      const auto [start, end] = lessons_.all[turns_[at + 2].lesson].contexts;
      for (size_t i = start; i < end; i += 16) prefetch(&lessons_.numbers[i]);
    }
    Turn& turn = turns_[at];
    if (turn.rest) {
      --turn.rest;
      continue;
    }
    const float doubt = 1 - learn(lessons_.all[turn.lesson], pace), allowed = 1 - settings_.learned_probability;
    turn.rest = doubt < allowed / 10 ? settings_.long_rest : doubt < allowed;
  }
}

QUARTUM_VECTORISED Network Trainer::finish() const {
  Network::Parts parts{lessons_.actions, {}, {}};
  for (size_t i = 0; i < contexts_.size(); ++i)
    if (std::sqrt(mean_square(contexts_[i])) >= settings_.least_weight)
      append(lessons_.contexts[i].hash, contexts_[i], parts);
  for (size_t i = 0; i < scales_.size(); ++i) {
    append(scale_key(lessons_.conditions[i].hash), scales_[i], parts);
    append(shift_key(lessons_.conditions[i].hash), shifts_[i], parts);
  }
  for (int action = 0; action < count_of(outputs_); ++action) append(output_key(action), outputs_[action], parts);
  return Network(std::move(parts));
}

}  // namespace quartum
