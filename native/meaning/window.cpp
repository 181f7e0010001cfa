#include "meaning/window.hpp"

#include <algorithm>
#include <cmath>

#include "meaning/rows.hpp"

namespace quartum {
namespace {

// A word, and how far its window reaches within its line.
struct Place {
  int32_t word;
  int16_t before, after;
};

// Whole tiles of places, and a margin for reading ahead. The padding has empty windows, which teach nothing.
std::vector<Place> find_places(const WindowBatch& batch, int radius, int& count) {
  std::vector<Place> places(batch.size + 2 * kTile + radius);
  const int32_t* const end = batch.words + batch.size;
  count = 0;
  for (const int32_t* line = batch.words; line != end;) {
    const int size = static_cast<int>(std::find_if(line, end, [](int32_t word) { return word < 0; }) - line);
    for (int i = 0; size > 1 && i < size; ++i)
      places[count++] = {line[i], static_cast<int16_t>(std::min(i, radius)),
                         static_cast<int16_t>(std::min(size - 1 - i, radius))};
    line += std::max(size, 1);
  }
  count += (kTile - count % kTile) % kTile;
  return places;
}

// (1 + x/256)^256 for x within 20 of 0, in operations that every compiler vectorises.
QUARTUM_INLINE float rough_exp(float x) {
  x = 1 + (std::fabs(x + 20) - std::fabs(x - 20)) / 512;
  for (int i = 0; i < 8; ++i) x *= x;
  return x;
}

template <int Width>
class Learner {
  using Gated = typename Rows<Width>::Gated;
  using Scaled = typename Rows<Width>::Scaled;

 public:
  Learner(const WindowModel& model, const WindowBatch& batch)
      : model_(model), batch_(batch), rows_{model.dimensions}, terms_(2 * model.radius + kTile) {
    places_ = find_places(batch, model.radius, count_);
    while (ring_ < kTile + 2 * model.radius) ring_ *= 2;
    storage_.resize(static_cast<size_t>(kTile + ring_) * model.dimensions + kLine);
    codes_ = storage_.data() + (kLine - reinterpret_cast<uintptr_t>(storage_.data()) / sizeof(float) % kLine);
    for (int size = 0; size <= 2 * model.radius; ++size)
      scales_.push_back(size ? 1 / std::sqrt(static_cast<float>(size)) : 0);
  }

  QUARTUM_INLINE void run() {
    int updated = 0;
    for (int tile = 0; tile < count_; tile += kTile) {
      if (tile + 2 * kTile < count_) prefetch_rows(tile + 2 * kTile);
      encode(tile);
      find_errors(tile);
      backpropagate(tile);
      update_decoder(tile);
      if (tile / kTile % batch_.tiles_per_gate_step == 0) update_gates(tile);
      // A word's row is updated once, when the last window that it stands in is done.
      const int done = tile + kTile == count_ ? count_ : tile + kTile - model_.radius;
      for (; updated < done; ++updated) update_encoder(updated);
    }
  }

 private:
  QUARTUM_INLINE float* row(float* matrix, int index) const { return matrix + ptrdiff_t{index} * model_.dimensions; }
  QUARTUM_INLINE float* encoder(int place) const { return row(model_.encoder, places_[place].word); }
  QUARTUM_INLINE float* decoder(int place) const { return row(model_.decoder, places_[place].word); }
  QUARTUM_INLINE float* gate(int offset) const { return row(model_.gates, model_.radius + offset); }
  QUARTUM_INLINE float* gradient(int place) const { return row(codes_, kTile + (place & (ring_ - 1))); }
  QUARTUM_INLINE float scale(int place) const { return scales_[places_[place].before + places_[place].after]; }
  QUARTUM_INLINE float rate(int32_t word) const { return batch_.rate * model_.rate_scales[word]; }

  // Asking for the starts of many rows at once lets their address translations overlap. The rest follows a tile later.
  QUARTUM_INLINE void prefetch_rows(int tile) const {
    for (int place = tile; place < tile + kTile; ++place) {
      QUARTUM_PREFETCH(encoder(place + model_.radius));
      QUARTUM_PREFETCH(decoder(place));
      QUARTUM_PREFETCH(row(model_.decoder, batch_.sampled[place]));
      QUARTUM_PREFETCH(model_.rate_scales + places_[place].word);
      QUARTUM_PREFETCH(model_.rate_scales + batch_.sampled[place]);
    }
  }

  // A window's code is the gated sum of its words, without the one in the middle.
  QUARTUM_INLINE void encode(int tile) {
    for (int i = 0, place = tile; i < kTile; ++i, ++place) {
      Gated* term = terms_.data();
      for (int offset = -places_[place].before; offset < 0; ++offset) *term++ = {encoder(place + offset), gate(offset)};
      for (int offset = places_[place].after; offset > 0; --offset) *term++ = {encoder(place + offset), gate(offset)};
      rows_.template sum<false>(row(codes_, i), scale(place), terms_.data(), term);
      code_rows_[i] = row(codes_, i);
      target_rows_[i] = decoder(place);
      sampled_rows_[i] = row(model_.decoder, batch_.sampled[place]);
      rows_.prefetch(encoder(place + kTile + model_.radius));
    }
  }

  // The errors of a softmax over the target (the middle word) and the sampled words: 1 or 0, less the probability.
  QUARTUM_INLINE void find_errors(int tile) {
    float scores[kTile], totals[kTile];
    int32_t targets[kTile];
    rows_.template paired_dots<kTile>(scores, code_rows_, target_rows_);
    for (int i = 0; i < kTile; ++i) totals[i] = 1, targets[i] = places_[tile + i].word;
    for (int s = 0; s < kTile; s += 2)
      rows_.template crossed_dots<kTile>(sampled_errors_ + s * kTile, sampled_rows_ + s, code_rows_);
    for (int s = 0; s < kTile; ++s) {
      const int32_t sampled = batch_.sampled[tile + s];
      float* const odds = sampled_errors_ + s * kTile;
      QUARTUM_KEEP_LOOP
      for (int i = 0; i < kTile; ++i) {
        const auto is_other_word = static_cast<float>(std::min<uint32_t>(targets[i] ^ sampled, 1));  // With no branch.
        odds[i] = rough_exp(odds[i] - scores[i]) * is_other_word;
        totals[i] += odds[i];
      }
    }
    for (int i = 0; i < kTile; ++i) totals[i] = 1 / totals[i], target_errors_[i] = 1 - totals[i];
    for (int s = 0; s < kTile; ++s)
      for (int i = 0; i < kTile; ++i) sampled_errors_[s * kTile + i] *= -totals[i];
  }

  QUARTUM_INLINE void backpropagate(int tile) {
    Scaled terms[kTile + 1];
    for (int i = 0; i < kTile; ++i) {
      for (int s = 0; s < kTile; ++s) terms[s] = {sampled_rows_[s], sampled_errors_[s * kTile + i]};
      terms[kTile] = {target_rows_[i], target_errors_[i]};
      rows_.template sum<false>(gradient(tile + i), scale(tile + i), terms, terms + kTile + 1);
      rows_.prefetch(decoder(tile + kTile + i));
    }
  }

  QUARTUM_INLINE void update_decoder(int tile) {
    for (int i = 0; i < kTile; ++i)
      rows_.add(target_rows_[i], code_rows_[i], target_errors_[i] * rate(places_[tile + i].word));
    Scaled terms[kTile];
    for (int s = 0; s < kTile; ++s) {
      for (int i = 0; i < kTile; ++i) terms[i] = {code_rows_[i], sampled_errors_[s * kTile + i]};
      rows_.template sum<true>(sampled_rows_[s], rate(batch_.sampled[tile + s]), terms, terms + kTile);
      if (tile + kTile < count_) rows_.prefetch(row(model_.decoder, batch_.sampled[tile + kTile + s]));
    }
  }

  QUARTUM_INLINE void update_gates(int tile) {
    for (int offset = -model_.radius; offset <= model_.radius; ++offset) {
      Gated* term = terms_.data();
      for (int place = tile; offset && place < tile + kTile; ++place)
        if (-places_[place].before <= offset && offset <= places_[place].after)
          *term++ = {gradient(place), encoder(place + offset)};
      rows_.template sum<true>(gate(offset), batch_.gate_rate, terms_.data(), term);
    }
  }

  QUARTUM_INLINE void update_encoder(int place) {
    Gated* term = terms_.data();
    for (int offset = places_[place].before; offset > 0; --offset) *term++ = {gradient(place - offset), gate(offset)};
    for (int offset = -places_[place].after; offset < 0; ++offset) *term++ = {gradient(place - offset), gate(offset)};
    rows_.template sum<true>(encoder(place), rate(places_[place].word), terms_.data(), term);
  }

  const WindowModel model_;
  const WindowBatch batch_;
  const Rows<Width> rows_;
  std::vector<Gated> terms_;
  std::vector<Place> places_;
  std::vector<float> scales_, storage_;
  int count_ = 0, ring_ = kTile;
  float* codes_;  // A tile's codes, then a ring of the gradients of the latest windows.
  float *code_rows_[kTile], *target_rows_[kTile], *sampled_rows_[kTile];
  alignas(64) float sampled_errors_[kTile * kTile], target_errors_[kTile];
};

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define QUARTUM_WIDE_REGISTERS
__attribute__((target("avx512f,fma"))) void learn_avx512(const WindowModel& model, const WindowBatch& batch) {
  Learner<16>(model, batch).run();
}
__attribute__((target("avx2,fma"))) void learn_avx2(const WindowModel& model, const WindowBatch& batch) {
  Learner<8>(model, batch).run();
}
#endif

}  // namespace

std::vector<int> register_widths() {
  std::vector<int> widths{4};
#ifdef QUARTUM_WIDE_REGISTERS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) widths.push_back(8);
  if (__builtin_cpu_supports("avx512f")) widths.push_back(16);
#endif
  return widths;
}

void learn_windows(const WindowModel& model, const WindowBatch& batch, [[maybe_unused]] int register_width) {
#ifdef QUARTUM_WIDE_REGISTERS
  if (register_width == 16) return learn_avx512(model, batch);
  if (register_width == 8) return learn_avx2(model, batch);
#endif
  Learner<4>(model, batch).run();
}

}  // namespace quartum
