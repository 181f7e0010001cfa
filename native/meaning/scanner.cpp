#include "meaning/scanner.hpp"

#include <limits>
#include <utility>

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define QUARTUM_WIDE_REGISTERS
#include <immintrin.h>
#endif

namespace quartum {
namespace {

constexpr int kRows = kScannedTogether, kTargets = 4;  // Their products fill eight wide registers.
constexpr int kTargetsInCache = 64, kZero = 128;
constexpr float kRowLength = 127, kTargetLength = 230;  // Their product leaves room for rounding under 2^15.
constexpr float kLargestNumber = 64;                    // Of a target, so that two products of bytes fit 16 bits.
constexpr int kLeast = std::numeric_limits<int16_t>::min(), kMost = std::numeric_limits<int16_t>::max();

// A target in whole numbers, and the best rows so far.
struct Target {
  std::vector<std::array<int8_t, 4>> pairs;  // Each twice, as 32 bits are the cheapest to copy across a register.
  int16_t start = 0;                         // Of each sum. It cancels what `kZero` adds.
  float scale = 0, allowance = 0;            // Of costs.
  int threshold = kLeast;
  std::vector<int> rows, scores;

  Target(const float* numbers, int dimensions, float allowed, float weight)
      : pairs((dimensions + 1) / 2), allowance(allowed) {
    float largest = 0;
    for (int at = 0; at < dimensions; ++at) largest = std::max(largest, std::abs(numbers[at]));
    const float to_unit = UnitRows::inverse_length(numbers, dimensions);
    const float factor = to_unit > 0 ? std::min(kTargetLength * to_unit, kLargestNumber / largest) : 0;
    for (int at = 0; factor > 0 && at < dimensions; ++at) {
      const auto number = static_cast<int8_t>(std::lrint(numbers[at] * factor));
      pairs[at / 2][at % 2] = pairs[at / 2][2 + at % 2] = number;
      start = static_cast<int16_t>(start - kZero * number);
    }
    scale = weight * factor * kRowLength;
  }

  int discount(float cost) const { return static_cast<int>(std::min(std::max(cost - allowance, 0.0f) * scale, 1e6f)); }

  void add(int score, int row) { scores.push_back(score), rows.push_back(row); }

  // Drops what is below the `count` best. That bar is found by bisection, as counting needs no branches.
  void keep(int count) {
    int low = std::numeric_limits<int>::max(), high = std::numeric_limits<int>::min();
    for (const int score : scores) low = std::min(low, score), high = std::max(high, score);
    while (low < high) {
      const int middle = low + (high - low + 1) / 2;
      int reaching = 0;
      for (const int score : scores) reaching += score >= middle;
      low = reaching >= count ? middle : low;
      high = reaching >= count ? high : middle - 1;
    }
    threshold = low;
    size_t kept = 0;
    for (size_t at = 0; at < rows.size(); ++at) {
      rows[kept] = rows[at], scores[kept] = scores[at];
      kept += scores[at] >= threshold;
    }
    rows.resize(kept), scores.resize(kept);
  }

  // The best first, and of equals the earlier.
  void write(int count, int64_t* out) {
    keep(count);
    std::vector<std::pair<int, int>> ranked;
    for (size_t at = 0; at < rows.size(); ++at) ranked.emplace_back(-scores[at], rows[at]);
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min<size_t>(ranked.size(), count));
    for (const auto& [score, row] : ranked) *out++ = row;
  }
};

// The products of a tile with a few targets.
struct Products {
  int16_t bars[kTargets];
  int16_t sums[kTargets][kRows];
  uint32_t passed[kTargets];  // A bit for each row whose sum is above the bar.
};

void multiply(const uint8_t* tile, int pairs, const Target* targets, Products& products) {
  for (int target = 0; target < kTargets; ++target) {
    int16_t sums[2 * kRows] = {}, weights[16];
    for (int pair = 0; pair < pairs; ++pair) {
      const uint8_t* bytes = tile + pair * 2 * kRows;
      for (int at = 0; at < 16; ++at) weights[at] = targets[target].pairs[pair][at % 2];
      for (int first = 0; first < 2 * kRows; first += 16) {
        QUARTUM_KEEP_LOOP
        for (int at = 0; at < 16; ++at)
          sums[first + at] = static_cast<int16_t>(sums[first + at] + bytes[first + at] * weights[at]);
      }
    }
    products.passed[target] = 0;
    for (int row = 0; row < kRows; ++row) {
      products.sums[target][row] = static_cast<int16_t>(targets[target].start + sums[2 * row] + sums[2 * row + 1]);
      products.passed[target] |= uint32_t{products.sums[target][row] > products.bars[target]} << row;
    }
  }
}

#ifdef QUARTUM_WIDE_REGISTERS
__attribute__((target("avx2"))) void multiply_avx2(const uint8_t* tile, int pairs, const Target* targets,
                                                   Products& products) {
  __m256i low[kTargets], high[kTargets];
  for (int target = 0; target < kTargets; ++target)
    low[target] = high[target] = _mm256_set1_epi16(targets[target].start);
  const auto* halves = reinterpret_cast<const __m256i*>(tile);
  for (int pair = 0; pair < pairs; ++pair) {
    const __m256i low_rows = _mm256_loadu_si256(halves++), high_rows = _mm256_loadu_si256(halves++);
    for (int target = 0; target < kTargets; ++target) {
      int32_t twice;
      std::memcpy(&twice, &targets[target].pairs[pair], sizeof twice);
      const __m256i weights = _mm256_set1_epi32(twice);
      low[target] = _mm256_add_epi16(low[target], _mm256_maddubs_epi16(low_rows, weights));
      high[target] = _mm256_add_epi16(high[target], _mm256_maddubs_epi16(high_rows, weights));
    }
  }
#pragma GCC unroll 4
  for (int target = 0; target < kTargets; ++target) {
    auto* sums = reinterpret_cast<__m256i*>(products.sums[target]);
    _mm256_storeu_si256(sums, low[target]);
    _mm256_storeu_si256(sums + 1, high[target]);
    const __m256i bar = _mm256_set1_epi16(products.bars[target]);
    const __m256i above =
        _mm256_packs_epi16(_mm256_cmpgt_epi16(low[target], bar), _mm256_cmpgt_epi16(high[target], bar));
    products.passed[target] = _mm256_movemask_epi8(_mm256_permute4x64_epi64(above, 0b11'01'10'00));
  }
}

// With no fused products, so that every processor gives the same numbers.
__attribute__((target("avx2"))) void gather_avx2(const UnitRows& unit_rows, Span<int64_t> rows, float* out) {
  unit_rows.gather(rows, out);
}
#endif

int lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
  return __builtin_ctz(bits);
#else
  int place = 0;
  while (!(bits >> place & 1)) ++place;
  return place;
#endif
}

}  // namespace

void gather_rows(const UnitRows& unit_rows, Span<int64_t> rows, float* out) {
#ifdef QUARTUM_WIDE_REGISTERS
  if (__builtin_cpu_supports("avx2")) return gather_avx2(unit_rows, rows, out);
#endif
  unit_rows.gather(rows, out);
}

Scanner::Scanner(const UnitRows& rows, Span<float> costs)
    : size_(static_cast<int>(costs.size)), dimensions_(rows.dimensions()), pairs_((dimensions_ + 1) / 2) {
  require(size_ <= rows.size(), "there are more costs than rows");
  for (int row = 0; row < size_; row += kRows) costs_.push_back(costs[row]);
  tiles_.resize(costs_.size() * pairs_ * 2 * kRows, kZero);
  const int pairs = pairs_;
  std::vector<float> numbers(2 * pairs);
  std::vector<uint8_t> bytes(2 * pairs);
  for (int row = 0; row < size_; ++row) {
    const float* from = numbers.data();
    uint8_t *rounded = bytes.data(),
            *to = &tiles_[(static_cast<size_t>(row / kRows) * pairs * kRows + row % kRows) * 2];
    const int64_t wanted = row;
    gather_rows(rows, {&wanted, 1}, numbers.data());
    for (int at = 0; at < 2 * pairs; ++at) rounded[at] = static_cast<uint8_t>(from[at] * kRowLength + (kZero + 0.5f));
    for (int pair = 0; pair < pairs; ++pair) std::memcpy(to + pair * 2 * kRows, rounded + 2 * pair, 2);
  }
}

std::vector<int64_t> Scanner::nearest(const float* numbers, Span<float> allowances, float weight, int count,
                                      [[maybe_unused]] int register_width) const {
  auto* multiply_tile = multiply;
#ifdef QUARTUM_WIDE_REGISTERS
  if (register_width >= 8) multiply_tile = multiply_avx2;
#endif
  std::vector<int64_t> found(allowances.size * count, -1);
  for (size_t first = 0; first < allowances.size; first += kTargetsInCache) {
    const int size = static_cast<int>(std::min<size_t>(allowances.size - first, kTargetsInCache));
    std::vector<Target> targets;
    for (size_t at = first; at < first + size; ++at)
      targets.emplace_back(numbers + at * dimensions_, dimensions_, allowances[at], weight);
    while (targets.size() % kTargets) targets.push_back(targets.back());

    for (int start = 0; start < size_; start += kRows) {
      const float cost = costs_[start / kRows];
      const uint32_t present = ~uint32_t{0} >> std::max(start + kRows - size_, 0);
      for (Target* group = targets.data(); group < targets.data() + size; group += kTargets) {
        Products products;
        int discounts[kTargets];
        for (int at = 0; at < kTargets; ++at) {
          discounts[at] = group[at].discount(cost);
          products.bars[at] = static_cast<int16_t>(std::clamp(group[at].threshold + discounts[at], kLeast, kMost));
        }
        multiply_tile(&tiles_[static_cast<size_t>(start) * pairs_ * 2], pairs_, group, products);
        for (int at = 0; at < kTargets; ++at) {
          for (uint32_t passed = products.passed[at] & present; passed; passed &= passed - 1)
            group[at].add(products.sums[at][lowest_bit(passed)] - discounts[at], start + lowest_bit(passed));
          if (group[at].rows.size() >= 3 * static_cast<size_t>(count)) group[at].keep(count);
        }
      }
    }
    for (int at = 0; at < size; ++at) targets[at].write(count, &found[(first + at) * count]);
  }
  return found;
}

}  // namespace quartum
