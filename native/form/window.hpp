// Which of sixteen symbols around an edit are equal. A network sees each pair as an input that is 0 or 1.
#pragma once

#include <string>
#include <vector>

#include "core/hints.hpp"
#include "core/lcs.hpp"
#include "form/evidence.hpp"

namespace quartum {

inline Symbol symbol_at(Term term, int index, Symbol otherwise) {
  return size_t(index) < term.size() ? term[index] : otherwise;
}

class Window {
 public:
  static constexpr int kSymbols = 16, kPairs = kSymbols * kSymbols / 2;

  // `report` puts each symbol, as a name, a term and an index in it.
  template <class Report>
  explicit Window(Report report) {
    // Sixteen bits of each fill one register, and tell apart all but a few rare symbols.
    uint16_t symbols[kSymbols + kSymbols / 2];
    int slot = 0;
    report([&](const char*, Term term, int index) {
      symbols[slot] = uint16_t(symbol_at(term, index, kFirstSurrogate + slot));  // An absent symbol equals no other.
      ++slot;
    });
    std::copy_n(symbols, kSymbols / 2, symbols + kSymbols);
    // Going round the window, each pair is at most half of it apart, so a byte holds one symbol's matches.
    uint16_t later[kSymbols] = {};
    for (int apart = kSymbols / 2; apart > 0; --apart) {
      QUARTUM_KEEP_LOOP
      for (int i = 0; i < kSymbols; ++i) later[i] = uint16_t(2 * later[i] + (symbols[i] == symbols[i + apart]));
    }
    uint8_t bytes[kSymbols];
    std::copy_n(later, kSymbols, bytes);
    for (int i = 0; i < kSymbols; ++i) matches_[i / 8] |= uint64_t{bytes[i]} << (i % 8 * 8);
  }

  // Calls `visit` with the index of each pair that is equal. The rest, nearly all, are not.
  template <class Visit>
  void for_each_match(Visit visit) const {
    for (int word = 0; word < kPairs / 64; ++word)
      for (uint64_t bits = matches_[word]; bits; bits &= bits - 1) visit(64 * word + lowest_bit(bits));
  }

  template <class Report>
  static void add_names(Report report, std::vector<std::string>& names) {
    std::vector<std::string> symbols;
    report([&](const char* name, Term, int) { symbols.emplace_back(name); });
    for (int i = 0; i < kSymbols; ++i)
      for (int apart = 1; apart <= kSymbols / 2; ++apart)
        names.push_back(symbols[i] + " = " + symbols[(i + apart) % kSymbols]);
  }

 private:
  static constexpr Symbol kFirstSurrogate = 0xD800;

  uint64_t matches_[kPairs / 64] = {};
};

// The inputs of a network that looks once at a whole equation: the counts of a `View`, then the pairs of its window.
template <class View>
struct Glance {
  static constexpr int kCounts = View::kCounts, kSize = kCounts + Window::kPairs;

  explicit Glance(const View& view) : window([&](auto put) { view.report_window(put); }) {
    write_values<kCounts>(counts, [&](auto put) { view.report(put); });
  }

  std::vector<float> row() const {
    std::vector<float> values(counts, counts + kCounts);
    values.resize(kSize);
    window.for_each_match([&](int pair) { values[kCounts + pair] = 1; });
    return values;
  }

  // Any view gives the same.
  static std::vector<std::string> names(const View& view) {
    std::vector<std::string> names = names_of([&](auto put) { view.report(put); });
    Window::add_names([&](auto put) { view.report_window(put); }, names);
    return names;
  }

  float counts[kCounts];
  Window window;
};

}  // namespace quartum
