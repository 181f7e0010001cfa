// The candidates for one equation. It keeps its memory, so solving allocates nothing once it is warm.
#pragma once

#include <initializer_list>
#include <vector>

#include "core/hashing.hpp"
#include "form/spelling.hpp"
#include "form/traits.hpp"

namespace quartum {

// Bits, since one answer can be of several kinds. A guess has none.
enum Kind : uint8_t { kGuess = 0, kCommutation = 1, kRepetition = 2, kReduplication = 4, kMirror = 8 };

struct Candidate {
  int start, size;
  Hash hash;
  float probability;
  uint8_t kinds;
  uint8_t tier;  // The index of the tier that offered it.
  union {        // A pool holds one sort or the other, and either starts as zeros.
    ExactTraits exact;
    GuessTraits guess;
  };
};
static_assert(sizeof(ExactTraits) == sizeof(GuessTraits));

class Pool {
 public:
  // With a spelling, ill-formed texts are turned away.
  void reset(const Spelling* spelling = nullptr) {
    used_ = 0;
    candidates_.clear();
    spelling_ = spelling;
  }

  // The candidate with this text, new or not; null if it is ill-formed. The pointer lasts until the next call.
  Candidate* add(std::initializer_list<Term> parts) {
    const Term added = write(parts);
    if (size() == 1) candidates_[0].hash = hash_of(text(candidates_[0]));  // Most pools hold one, and need none.
    const Hash hash = empty() ? 0 : hash_of(added);
    for (Candidate& known : candidates_)
      if (known.hash == hash && text(known) == added) return &known;
    if (spelling_ && !spelling_->accepts(added)) return nullptr;
    candidates_.push_back({used_, length(added), hash, 0, kGuess, 0, {}});
    used_ += length(added);
    return &candidates_.back();
  }

  const Candidate* find(Term wanted) const {
    for (const Candidate& known : candidates_)
      if (text(known) == wanted) return &known;
    return nullptr;
  }

  template <class Predicate>
  void remove_if(Predicate unwanted) {
    candidates_.erase(std::remove_if(begin(), end(), unwanted), end());
  }

  // Keeps the `top` likeliest, in order; of equals, the earlier comes first.
  void rank(int top) {
    if (size() < 2) return;
    const auto kept = begin() + std::min(top, size());
    std::partial_sort(begin(), kept, end(), [](const Candidate& left, const Candidate& right) {
      return left.probability != right.probability ? left.probability > right.probability : left.start < right.start;
    });
    candidates_.erase(kept, end());
  }

  Term text(const Candidate& candidate) const { return {symbols_.data() + candidate.start, size_t(candidate.size)}; }
  int size() const { return static_cast<int>(candidates_.size()); }
  bool empty() const { return candidates_.empty(); }
  Candidate& operator[](int index) { return candidates_[index]; }
  std::vector<Candidate>::iterator begin() { return candidates_.begin(); }
  std::vector<Candidate>::iterator end() { return candidates_.end(); }

 private:
  Term write(std::initializer_list<Term> parts) {
    size_t size = 0;
    for (const Term part : parts) size += part.size();
    if (symbols_.size() < used_ + size) symbols_.resize(2 * (used_ + size));
    Symbol* next = symbols_.data() + used_;
    for (const Term part : parts) next = std::copy(part.begin(), part.end(), next);
    return {symbols_.data() + used_, size};
  }

  std::vector<Symbol> symbols_;
  int used_ = 0;
  std::vector<Candidate> candidates_;
  const Spelling* spelling_ = nullptr;
};

}  // namespace quartum
