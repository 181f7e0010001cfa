// Cuts text at white space and remembers the token ids of each chunk, so that the tokeniser sees each only once.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace quartum {

class ChunkCache {
 public:
  // Gives the token ids of each chunk.
  using Tokenizer = std::function<std::vector<std::vector<int32_t>>(const std::vector<std::string_view>&)>;

  // The cache starts afresh whenever it has outgrown `most_bytes`.
  explicit ChunkCache(size_t most_bytes) : most_bytes_(most_bytes) { clear(); }

  // The ids of a text's tokens. A line end is a chunk of its own.
  std::vector<int32_t> encode(std::string_view text, const Tokenizer& tokenize);
  void clear();

 private:
  // The first bytes of a chunk stand in its slot, so that nearly all words are found in one read of memory.
  using Head = std::array<uint64_t, 2>;

  struct Slot {
    Head head{};
    uint32_t size = 0, number = 0;
  };

  struct Key {
    // Of the first `size` bytes of a text.
    Key(std::string_view text, size_t size);
    std::string_view chunk;
    Head head{};
    size_t hash;
  };

  std::vector<uint32_t> number_chunks(std::string_view text);
  uint32_t find_or_add(const Key& key);
  std::string_view spelling(uint32_t number) const;
  void grow();

  size_t most_bytes_;
  std::vector<Slot> slots_;
  std::string spellings_;
  std::vector<int32_t> ids_;
  std::vector<uint32_t> spelling_starts_, id_starts_;
};

}  // namespace quartum
