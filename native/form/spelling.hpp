// Which symbols may stand side by side, so that an answer is well-formed text in its script.
#pragma once

#include <array>
#include <vector>

#include "core/symbols.hpp"

namespace quartum {

// As in quartum.text.spelling, which says what each character is, and what may follow what.
enum Role : uint8_t {
  kUnknown,
  kLetter,
  kSpace,
  kPicture,
  kPerson,
  kMark,
  kVowelSign,
  kOnset,
  kNucleus,
  kCoda,
  kJoiner,
  kSkinTone,
  kUnsettled,
  kPictureJoiner,  // A joiner after a picture, which only a picture may follow.
  kRoleCount
};

// Filled for each character, under the GIL, before any kernel meets it.
inline std::array<Role, 0x110000> roles{};
// For each role, a bit for each that may come after it.
inline std::array<uint16_t, kRoleCount> may_follow{};

inline bool stands_alone(Role role) { return role <= kPerson; }

// Accepts a text whose neighbours are ones that scripts allow, or ones that the examples have as well.
class Spelling {
 public:
  void forget() { seen_ = {}; }

  void learn(Term example) {
    walk(example, [&](Role before, Role after) {
      seen_[before] |= 1 << after;
      return true;
    });
  }

  bool accepts(Term text) const {
    return walk(text, [&](Role before, Role after) { return (may_follow[before] | seen_[before]) >> after & 1; });
  }

 private:
  static bool is_picture(Role role) { return role == kPicture || role == kPerson || role == kSkinTone; }

  // The ends count as spaces. A mark leaves its letter's state as it was, so two vowels clash across it too.
  template <class Check>
  static bool walk(Term text, Check check) {
    Role before = kSpace;
    for (const Symbol symbol : text) {
      const Role after = roles[symbol];
      if (!check(before, after)) return false;
      if (after != kMark) before = after == kJoiner && is_picture(before) ? kPictureJoiner : after;
    }
    return check(before, kSpace);
  }

  std::array<uint16_t, kRoleCount> seen_{};
};

// Whether a reader sees the symbol at `at` as part of the same character as the one before it.
inline bool continues_character(Term text, int at) {
  if (at <= 0 || at >= length(text)) return false;
  const Role role = roles[text[at]], before = roles[text[at - 1]];
  if (stands_alone(role)) return before == kJoiner && role != kLetter && role != kSpace;
  return role != kOnset && role != kUnsettled;
}

}  // namespace quartum
