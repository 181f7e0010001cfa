#include "meaning/chunks.hpp"

#include <stdexcept>

#include "meaning/hints.hpp"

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

// Chunks are cut a batch at a time, so that their slots are on their way from memory before they are read.
std::vector<uint32_t> ChunkCache::number_chunks(std::string_view text) {
  std::vector<uint32_t> numbers;
  numbers.reserve(text.size() / 4);
  std::vector<Key> batch;
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && text[end] != ' ' && text[end] != '\n' && text[end] != '\t') ++end;
    if (end > start) {
      batch.emplace_back(text.substr(start, end - start));
      QUARTUM_PREFETCH(&slots_[batch.back().hash & (slots_.size() - 1)]);
    }
    if (end < text.size() && text[end] == '\n') batch.emplace_back("\n");
    if (batch.size() >= 64 || end + 1 >= text.size()) {
      for (const Key& key : batch) numbers.push_back(find_or_add(key));
      batch.clear();
    }
  }
  return numbers;
}

uint32_t ChunkCache::find_or_add(const Key& key) {
  const auto& [chunk, head, hash] = key;
  size_t at = hash & (slots_.size() - 1);
  for (; slots_[at].size; at = (at + 1) & (slots_.size() - 1)) {
    const Slot& slot = slots_[at];
    if (slot.head == head && slot.size == chunk.size() && (slot.size <= 8 || spelling(slot.number) == chunk))
      return slot.number;
  }
  const auto number = static_cast<uint32_t>(spelling_starts_.size() - 1);
  slots_[at] = {head, static_cast<uint32_t>(chunk.size()), number};
  spellings_ += chunk;
  spelling_starts_.push_back(static_cast<uint32_t>(spellings_.size()));
  if (2 * spelling_starts_.size() > slots_.size()) grow();
  return number;
}

ChunkCache::Key::Key(std::string_view text) : chunk(text) {
  for (const char byte : chunk.substr(0, 8)) head = head << 8 | static_cast<uint8_t>(byte);
  const uint64_t whole = chunk.size() <= 8 ? head : std::hash<std::string_view>{}(chunk);
  hash = static_cast<size_t>((whole ^ whole >> 32) * 0x9e3779b97f4a7c15 >> 32);
}

std::string_view ChunkCache::spelling(uint32_t number) const {
  return {spellings_.data() + spelling_starts_[number], spelling_starts_[number + 1] - spelling_starts_[number]};
}

void ChunkCache::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (!slot.size) continue;
    size_t at = Key(spelling(slot.number)).hash & (slots_.size() - 1);
    while (slots_[at].size) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace quartum
