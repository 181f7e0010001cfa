// Many changes tried on many words. Each does what quartum.Change.apply does to a string of symbols.
#pragma once

#include <utility>
#include <vector>

#include "analysis/words.hpp"
#include "core/hash_map.hpp"

namespace quartum {

class Changes {
 public:
  struct Edit {
    TermBuffer removed, added;
    int place;
  };
  struct Edits {
    Edit start;
    std::vector<Edit> inner;
    Edit end;
  };
  struct Results {
    std::vector<int64_t> words, changes;
    Words texts;
  };

  // Of the changes that remove the same at both edges, only the first `most_alike` are kept.
  Changes(std::vector<Edits> changes, size_t most_alike) : changes_(std::move(changes)) {
    for (size_t number = 0; number < changes_.size(); ++number) {
      const Term start = changes_[number].start.removed, end = changes_[number].end.removed;
      longest_start_ = std::max(longest_start_, length(start));
      Hash key = mix(hash_of(start), 0);
      by_edges_[key];
      for (auto symbol = end.rbegin(); symbol != end.rend(); ++symbol) by_edges_[key = mix(key, *symbol)];
      if (by_edges_[key].size() < most_alike) by_edges_[key].push_back(static_cast<int>(number));
    }
  }

  // Each change that fits each word and leaves something of it: word by word, those that remove least first.
  Results apply(const Words& words) const {
    Results results;
    TermBuffer changed;
    for (int number = 0; number < words.size(); ++number) {
      const Term word = words[number];
      for (int start = 0; start <= std::min(longest_start_, length(word)); ++start) {
        Hash key = mix(hash_of(head(word, start)), 0);
        for (int end = length(word); const std::vector<int>* alike = by_edges_.find(key); key = mix(key, word[--end])) {
          for (int change : *alike) {
            if (!make(changes_[change], slice(word, start, end), changed) || changed.empty()) continue;
            results.words.push_back(number), results.changes.push_back(change), results.texts.add(changed);
          }
          if (end == start) break;
        }
      }
    }
    return results;
  }

 private:
  static bool make(const Edits& change, Term stem, TermBuffer& changed) {
    changed = change.start.added;
    int copied = 0;
    for (const Edit& edit : change.inner) {
      const int at = find(stem, edit);
      if (at <= copied) return false;
      changed.append(slice(stem, copied, at)).append(edit.added);
      copied = at + length(edit.removed);
    }
    changed.append(from(stem, copied)).append(change.end.added);
    return true;
  }

  // Where in the stem an inner edit has its place, or 0.
  static int find(Term stem, const Edit& edit) {
    const int size = length(edit.removed), last = length(stem) - size - 1;
    const bool forwards = edit.place >= 0;
    int to_pass = forwards ? edit.place : -1 - edit.place;
    for (int at = forwards ? 1 : last; at >= 1 && at <= last; at += forwards ? 1 : -1)
      if (slice(stem, at, at + size) == edit.removed && !to_pass--) return at;
    return 0;
  }

  std::vector<Edits> changes_;
  HashMap<std::vector<int>> by_edges_;  // Every shorter ending of a key is a key too.
  int longest_start_ = 0;
};

}  // namespace quartum
