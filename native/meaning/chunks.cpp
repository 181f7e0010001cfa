#include "meaning/chunks.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "core/hints.hpp"

namespace quartum {

std::vector<int32_t> ChunkCache::encode(std::string_view text, const Tokenizer& tokenize) {
  const bool unfinished = spelling_starts_.size() != id_starts_.size();  // The tokeniser failed last time.
  if (unfinished || spellings_.size() + 4 * ids_.size() + sizeof(Slot) * slots_.size() > most_bytes_) clear();

  const std::vector<uint32_t> numbers = number_chunks(text);
  std::vector<std::string_view> fresh;
  for (size_t number = id_starts_.size(); number < spelling_starts_.size(); ++number)
    fresh.push_back(spelling(static_cast<uint32_t>(number - 1)));
  const auto tokens = tokenize(fresh);
  if (tokens.size() != fresh.size()) throw std::invalid_argument("each chunk needs a list of ids");
  for (const auto& ids : tokens) {
    ids_.insert(ids_.end(), ids.begin(), ids.end());
    id_starts_.push_back(static_cast<uint32_t>(ids_.size()));
  }

  std::vector<int32_t> ids;
  ids.reserve(numbers.size());
  for (const uint32_t number : numbers)
    for (uint32_t at = id_starts_[number]; at < id_starts_[number + 1]; ++at) ids.push_back(ids_[at]);
  return ids;
}

void ChunkCache::clear() {
  slots_ = std::vector<Slot>(16);
  spellings_.clear();
  ids_.clear();
  spelling_starts_ = id_starts_ = {0};
}

// Chunks are cut a stretch at a time, so that their slots are on their way from memory before they are read.
std::vector<uint32_t> ChunkCache::number_chunks(std::string_view text) {
  constexpr size_t kStretch = 256;
  std::vector<uint32_t> numbers;
  numbers.reserve(text.size() / 4);
  std::vector<Key> keys;
  size_t start = 0, ends[kStretch];
  for (size_t first = 0; first < text.size(); first += kStretch) {
    size_t count = 0;
    for (size_t at = first; at < std::min(first + kStretch, text.size()); ++at) {
      ends[count] = at;  // Written each time and kept only at a blank, as a branch would be mispredicted at every word.
      count += (text[at] == ' ') | (text[at] == '\n') | (text[at] == '\t');
    }
    for (size_t i = 0; i < count; start = ends[i++] + 1) {
      if (ends[i] > start) {
        keys.emplace_back(text.substr(start), ends[i] - start);
        QUARTUM_PREFETCH(&slots_[keys.back().hash & (slots_.size() - 1)]);
      }
      if (text[ends[i]] == '\n') keys.emplace_back("\n", 1);
    }
    for (const Key& key : keys) numbers.push_back(find_or_add(key));
    keys.clear();
  }
  if (start < text.size()) numbers.push_back(find_or_add({text.substr(start), text.size() - start}));
  return numbers;
}

uint32_t ChunkCache::find_or_add(const Key& key) {
  const auto& [chunk, head, hash] = key;
  size_t at = hash & (slots_.size() - 1);
  for (; slots_[at].size; at = (at + 1) & (slots_.size() - 1)) {
    const Slot& slot = slots_[at];
    const bool alike = slot.head[0] == head[0] && slot.head[1] == head[1] && slot.size == chunk.size();
    if (alike && (slot.size <= sizeof head || spelling(slot.number) == chunk)) return slot.number;
  }
  const auto number = static_cast<uint32_t>(spelling_starts_.size() - 1);
  slots_[at] = {head, static_cast<uint32_t>(chunk.size()), number};
  spellings_ += chunk;
  spelling_starts_.push_back(static_cast<uint32_t>(spellings_.size()));
  if (2 * spelling_starts_.size() > slots_.size()) grow();
  return number;
}

ChunkCache::Key::Key(std::string_view text, size_t size) : chunk(text.data(), size) {
  if (text.size() >= sizeof head) {  // A copy of a fixed size and a mask cost less than a copy of the right size.
    static constexpr uint64_t kOnesThenZeros[4] = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
    const char* const ones_end = reinterpret_cast<const char*>(kOnesThenZeros) + sizeof head;
    Head mask;
    std::memcpy(&head, text.data(), sizeof head);
    std::memcpy(&mask, ones_end - std::min(size, sizeof head), sizeof mask);
    head = {head[0] & mask[0], head[1] & mask[1]};
  } else {
    std::memcpy(&head, text.data(), size);
  }
  constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
  const uint64_t whole = size <= sizeof head ? head[0] * kOdd + head[1] : std::hash<std::string_view>{}(chunk);
  hash = static_cast<size_t>((whole ^ whole >> 32) * kOdd >> 32);
}

std::string_view ChunkCache::spelling(uint32_t number) const {
  return {spellings_.data() + spelling_starts_[number], spelling_starts_[number + 1] - spelling_starts_[number]};
}

void ChunkCache::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (!slot.size) continue;
    size_t at = Key(spelling(slot.number), slot.size).hash & (slots_.size() - 1);
    while (slots_[at].size) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace quartum
