// Cuts text at white space and remembers the token ids of each chunk, so that the tokeniser sees each only once.
#pragma once

#include <vector>

#include "core/binding.hpp"
#include "core/hash_map.hpp"

namespace quartum {

class ChunkCache {
 public:
  // The ids of a text's tokens. A line end is a chunk of its own. `tokenize` gets the new chunks, and gives their ids.
  template <class Tokenize>
  std::vector<int32_t> encode(Term text, Tokenize tokenize) {
    const bool tokeniser_failed = numbers_.size() + 1 != id_starts_.size();
    if (tokeniser_failed) clear();
    std::vector<Term> new_chunks;
    const std::vector<uint32_t> numbers = number_chunks(text, new_chunks);
    const std::vector<std::vector<int32_t>> new_ids = tokenize(new_chunks);
    require(new_ids.size() == new_chunks.size(), "each chunk needs a list of ids");
    for (const auto& ids : new_ids) {
      ids_.insert(ids_.end(), ids.begin(), ids.end());
      id_starts_.push_back(ids_.size());
    }

    std::vector<int32_t> ids;
    ids.reserve(numbers.size());
    for (const uint32_t number : numbers)
      for (size_t at = id_starts_[number - 1]; at < id_starts_[number]; ++at) ids.push_back(ids_[at]);
    return ids;
  }

  // How many chunks and ids it holds.
  size_t size() const { return numbers_.size() + ids_.size(); }
  void clear() { *this = {}; }

 private:
  std::vector<uint32_t> number_chunks(Term text, std::vector<Term>& new_chunks) {
    std::vector<uint32_t> numbers;
    const auto add = [&](Term chunk, Hash hash) {
      uint32_t& number = numbers_[hash];
      if (!number) number = static_cast<uint32_t>(numbers_.size()), new_chunks.push_back(chunk);
      numbers.push_back(number);
    };
    // Chunks are cut a few ahead, so that their slots are on their way from memory before they are read.
    constexpr size_t kAhead = 64;
    std::vector<std::pair<Term, Hash>> waiting;
    for (int start = 0, end = 0; start < length(text); start = ++end) {
      Hash hash = 1;
      for (; end < length(text) && !is_blank(text[end]); ++end) hash = mix(hash, text[end]);
      numbers_.expect(hash);
      if (end > start) waiting.emplace_back(slice(text, start, end), hash);
      if (end < length(text) && text[end] == '\n') waiting.emplace_back(U"\n", hash_of(U"\n"));
      if (waiting.size() < kAhead && end + 1 < length(text)) continue;
      for (const auto& [chunk, its_hash] : waiting) add(chunk, its_hash);
      waiting.clear();
    }
    return numbers;
  }

  static bool is_blank(Symbol symbol) { return symbol == ' ' || symbol == '\n' || symbol == '\t'; }

  HashMap<uint32_t> numbers_;  // From 1, by the chunk's hash.
  std::vector<int32_t> ids_;
  std::vector<size_t> id_starts_{0};
};

}  // namespace quartum
