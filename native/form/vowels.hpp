// Evidence from vowels: an ending often depends on the sounds before it, though never on which word they spell.
#pragma once

#include <array>

#include "core/symbols.hpp"

namespace quartum {

// As in quartum.form.vowels, which says what each character is.
enum VowelBit : uint8_t { kVowel = 1, kBack = 2, kRounded = 4, kClose = 8, kMarked = 16 };

// Filled together with `roles`.
inline std::array<uint8_t, 0x110000> vowel_bits{};

// A term's counts of what a language tends to avoid or to keep.
struct Syllables {
  int vowels = 0, vowel_pairs = 0, consonant_pairs = 0, backness_changes = 0;

  Syllables() = default;
  explicit Syllables(Term term) {
    int previous = 0, last_vowel = 0;
    for (const Symbol symbol : term) {
      const int bits = vowel_bits[symbol];
      vowels += bits & kVowel, vowel_pairs += bits & previous & kVowel;
      backness_changes += bits & last_vowel & ((bits ^ last_vowel) / kBack) & kVowel;
      last_vowel = bits ? bits : last_vowel;
      previous = bits;
    }
    if (term.empty()) return;
    const int at_edges = (vowel_bits[term[0]] & kVowel) + (previous & kVowel);
    consonant_pairs = length(term) - 1 - (2 * vowels - at_edges - vowel_pairs);
  }
};

// Where A is cut into a head that it shares with B and a tail, and C into a head and a tail as long as A's.
// D is then about C's head and B's tail.
class Seam {
 public:
  static constexpr int kCounts = 32;

  Seam() = default;
  Seam(Term a_head, Term c_head, Term a_tail, Term b_tail)
      : sides_{{a_head.rbegin(), a_head.rend()},
               {c_head.rbegin(), c_head.rend()},
               {a_tail.begin(), a_tail.end()},
               {b_tail.begin(), b_tail.end()}} {}

  template <class Put>
  void report(Put put) const {
    const auto& [a_head, c_head, a_tail, b_tail] = sides_;
#define SIDE(name, side)                                       \
  put(name ": symbols before a vowel", side.distance);         \
  put(name ": vowels", side.vowels);                           \
  put(name ": has a back vowel", (side.all / kBack) & 1);      \
  put(name ": nearest vowel is back", side.sign(kBack));       \
  put(name ": nearest vowel is rounded", side.sign(kRounded)); \
  put(name ": nearest vowel is close", side.sign(kClose));     \
  put(name ": nearest vowel is marked", side.sign(kMarked))
    SIDE("head of A", a_head);
    SIDE("head of C", c_head);
    SIDE("tail of A", a_tail);
    SIDE("tail of B", b_tail);
#undef SIDE
    put("heads have the same nearest vowel", a_head.agrees(c_head));
    put("tails have the same nearest vowel", a_tail.agrees(b_tail));
    put("tail of B repeats the vowel of A's head", b_tail.agrees(a_head));
    put("tail of A repeats the vowel of A's head", a_tail.agrees(a_head));
  }

 private:
  // One stretch, read away from the seam.
  struct Side {
    int distance = 0, vowels = 0, nearest_bits = 0, all = 0;
    Symbol nearest = 0;

    Side() = default;
    template <class Iterator>
    Side(Iterator next, Iterator end) {
      for (; next != end && !vowel_bits[*next]; ++next) ++distance;
      if (next != end) nearest = *next, nearest_bits = vowel_bits[nearest];
      for (; next != end; ++next) all |= vowel_bits[*next], vowels += vowel_bits[*next] & kVowel;
    }

    // 1 for yes, -1 for no, and 0 without a vowel.
    int sign(VowelBit bit) const { return 2 * ((nearest_bits / bit) & 1) - (nearest_bits & kVowel); }
    int agrees(const Side& other) const { return (nearest != 0) & (nearest == other.nearest); }
  };

  Side sides_[4];
};

}  // namespace quartum
