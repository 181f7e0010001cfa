// Finds the cues of an equation. quartum.solving.cues says what each one means, and what each character is.
#pragma once

#include <array>
#include <vector>

#include "core/hash_map.hpp"
#include "solving/series.hpp"

namespace quartum {

enum Cue : uint16_t {
  kStraySpace = 1,
  kStyle = 2,
  kNewInitial = 4,
  kSentence = 8,
  kMarks = 16,
  kKana = 32,
  kEnglish = 64,
  kNames = 128,
  kSeries = 256,
};

enum Property : uint16_t {
  kKnown = 1,
  kCapital = 2,
  kInWord = 4,
  kSpace = 8,
  kSeparator = 16,
  kPunctuation = 32,
  kIsKana = 64,
  kMarked = 128,
  kMayCompose = 256,
};

struct Character {
  Symbol lower, base;
  uint16_t properties;
  int16_t surplus;  // While marks are compared, how many more A has than B and C. Otherwise 0.
};

// Each is filled before an equation with it is read, and the GIL guards them.
inline std::array<Character, 0x110000> characters{};

class CueFinder {
 public:
  // One term, with all the properties that its characters have among them.
  struct Read {
    Term text;
    uint16_t properties;
    int capitals;
  };
  using Equation = std::array<Read, 3>;

  void add_words(Term lines, Cue cue) {
    each_word(lines, [&](Hash word) { return word_lists_[word] |= cue; });
  }

  uint16_t find(const Equation& terms) {
    const auto& [a, b, c] = terms;
    const uint16_t any = a.properties | b.properties | c.properties, all = a.properties & b.properties & c.properties;
    uint16_t cues = listed(terms);
    if (may_be_series(a.text, b.text, c.text)) cues |= kSeries;
    if (any & kCapital) cues |= capitals(terms);
    if ((a.properties & kSeparator) && has_other_separator(terms)) cues |= kStyle;
    if ((any & kSpace) && has_stray_space(terms)) cues |= kStraySpace;
    if ((all & kSpace) && ((cues & kEnglish) || words_move(terms, any & kPunctuation))) cues |= kSentence;
    if ((any & kMarked) && (changes_marks(terms) || loses_all_marks(terms))) cues |= kMarks;
    if (any & kIsKana) cues |= kKana;
    return cues;
  }

 private:
  static bool is(Property property, Symbol symbol) { return characters[symbol].properties & property; }

  // Visits the hash of each run of letters and digits, in lower case, for as long as that returns true.
  template <class Visit>
  static bool each_word(Term text, Visit visit) {
    for (int at = 0; at < length(text); ++at) {
      if (!is(kInWord, text[at])) continue;
      Hash word = 1;
      for (; at < length(text) && is(kInWord, text[at]); ++at) word = mix(word, characters[text[at]].lower);
      if (!visit(word)) return false;
    }
    return true;
  }

  uint16_t listed(const Equation& terms) const {
    uint16_t in_some[3] = {}, in_all = kEnglish;
    int longer = 0;
    for (int t = 0; t < 3 && (t == 0 || in_all || (in_some[0] & kNames)); ++t) {
      each_word(terms[t].text, [&](Hash word) {
        const uint16_t lists = word_lists_.get(word);
        in_some[t] |= lists, in_all &= lists;
        return true;
      });
      in_all &= in_some[t];
      longer += terms[t].text.size() > 1;
    }
    return (longer >= 2 ? in_all : 0) | (in_some[0] & in_some[2] & kNames);
  }

  static uint16_t capitals(const Equation& terms) {
    for (const Read& term : terms)
      if (term.capitals != 1 || !is(kCapital, term.text[0])) return kStyle;
    const Symbol initial = terms[0].text[0];
    return initial != terms[1].text[0] && initial != terms[2].text[0] ? kNewInitial : 0;
  }

  static bool has_other_separator(const Equation& terms) {
    const auto& [a, b, c] = terms;
    if (!(b.properties & c.properties & kSeparator)) return false;
    return std::any_of(a.text.begin(), a.text.end(), [&](Symbol symbol) {
      return is(kSeparator, symbol) &&
             (terms[1].text.find(symbol) == Term::npos || terms[2].text.find(symbol) == Term::npos);
    });
  }

  static bool has_stray_space(const Equation& terms) {
    return std::any_of(terms.begin(), terms.end(), [](const Read& term) {
      return !term.text.empty() && (is(kSpace, term.text.front()) || is(kSpace, term.text.back()));
    });
  }

  bool words_move(const Equation& terms, bool has_punctuation) {
    for (int t = 0; t < 3; ++t) {
      words_[t].clear();
      each_word(terms[t].text, [&](Hash word) { return words_[t].push_back(word), true; });
    }
    const bool lines_up =
        !has_punctuation && words_[0].size() == words_[1].size() && words_[0].size() == words_[2].size();
    for (const int mean : {1, 2}) {
      size_t shared = 0, moved = 0;
      for (size_t i = 0; i < words_[0].size(); ++i) {
        if (!std::count(words_[mean].begin(), words_[mean].end(), words_[0][i])) continue;
        ++shared, moved += !lines_up || words_[mean][i] != words_[0][i];
      }
      if (moved && 3 * shared >= words_[0].size()) return true;
    }
    return false;
  }

  static Symbol base_at(Term term, int at) { return at < 0 || at >= length(term) ? 0 : characters[term[at]].base; }

  static int shared_bases(Term a, int i, Term b, int j, int step, int most) {
    int count = 0;
    while (count < most && base_at(a, i + count * step) == base_at(b, j + count * step)) ++count;
    return count;
  }

  // Whether the mean has A's letter with other marks, beside two of the same letters or edges.
  static bool has_remarked(Term a, int i, Term mean) {
    for (int j = 0; j < length(mean); ++j) {
      if (mean[j] == a[i] || base_at(mean, j) != base_at(a, i)) continue;
      if (shared_bases(a, i - 1, mean, j - 1, -1, 2) + shared_bases(a, i + 1, mean, j + 1, 1, 2) >= 2) return true;
    }
    return false;
  }

  static bool changes_marks(const Equation& terms) {
    const Term a = terms[0].text, b = terms[1].text, c = terms[2].text;
    const auto cover_a = [&](Term start, Term end) {
      return shared_prefix(a, start) + shared_suffix(a, end) >= length(a);
    };
    if (cover_a(b, c) || cover_a(c, b)) return false;  // As in most equations, so they lack nothing.
    for (const Symbol symbol : a) ++characters[symbol].surplus;
    for (const Term mean : {b, c})
      for (const Symbol symbol : mean) characters[symbol].surplus -= characters[symbol].surplus > 0;
    bool found = false;
    for (int i = 0; i < length(a) && !found; ++i) found = characters[a[i]].surplus && is_remarked(a, i, b, c);
    for (const Symbol symbol : a) characters[symbol].surplus = 0;
    return found;
  }

  // Whether a mean that starts at least as much like A as the other does has A's letter with other marks.
  static bool is_remarked(Term a, int i, Term b, Term c) {
    const int with_b = shared_bases(a, 0, b, 0, 1, length(a)), with_c = shared_bases(a, 0, c, 0, 1, length(a));
    const auto is_in = [&](Term mean, int start) {
      const bool stays = i < start && mean[i] == a[i];
      return start == std::max(with_b, with_c) && !stays && has_remarked(a, i, mean);
    };
    return is_in(b, with_b) || is_in(c, with_c);
  }

  static bool loses_all_marks(const Equation& terms) {
    const auto is_a_unmarked = [&](Term mean) {
      return std::equal(mean.begin(), mean.end(), terms[0].text.begin(), terms[0].text.end(),
                        [](Symbol bare, Symbol symbol) { return bare == characters[symbol].base; });
    };
    return (terms[0].properties & kMarked) && (is_a_unmarked(terms[1].text) || is_a_unmarked(terms[2].text));
  }

  HashMap<uint16_t> word_lists_;
  std::vector<Hash> words_[3];
};

}  // namespace quartum
