// Words by row and rows by word, over arrays that Python owns. It is made in a tenth of the time of a list and a dict.
#pragma once

#include "core/hash_map.hpp"
#include "core/span.hpp"

namespace quartum {

class NumberedWords {
 public:
  // The characters of all words end to end, and where each starts.
  NumberedWords(Span<uint32_t> characters, Span<int64_t> offsets) : characters_(characters), offsets_(offsets) {
    require(offsets.size > 0 && offsets.size < size_t{1} << 31, "too few or too many words");
    const bool inside = offsets[0] == 0 && offsets[offsets.size - 1] == static_cast<int64_t>(characters.size);
    require(inside && std::is_sorted(offsets.begin(), offsets.end()), "a word lies outside its array");
    rows_.reserve(size());
    for (int row = size() - 1; row >= 0; --row) rows_[hash_of((*this)[row])] = row;
  }

  int size() const { return static_cast<int>(offsets_.size) - 1; }
  size_t distinct() const { return rows_.size(); }

  Term operator[](int row) const {
    return {reinterpret_cast<const Symbol*>(characters_.data) + offsets_[row],
            static_cast<size_t>(offsets_[row + 1] - offsets_[row])};
  }

  // The first row of a word, or -1.
  int row(Term word) const { return rows_.get(hash_of(word), -1); }

 private:
  Span<uint32_t> characters_;
  Span<int64_t> offsets_;
  HashMap<int> rows_;
};

}  // namespace quartum
