// Finds the cues of an equation. quartum.solving.cues says what each one means, and what each character is.
#pragma once

#include <array>
#include <bitset>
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
  kFields = 512,
};

enum Property : uint16_t {
  kKnown = 1,
  kCapital = 2,
  kBetweenWords = 4,
  kSpace = 8,
  kSeparator = 16,
  kPunctuation = 32,
  kIsKana = 64,
  kMarked = 128,
  kMayCompose = 256,
  kDigit = 512,
  kSign = 1024,
};

struct Character {
  Symbol lower, base;
  uint32_t marks;   // A bit for each, which a few share.
  int16_t surplus;  // While marks are compared, how many more A has than B and C. Otherwise 0.
};

// Each is filled before an equation with it is read, and the GIL guards them.
inline std::array<Character, 0x110000> characters{};
inline std::array<uint16_t, 0x110000> properties_of{};

class CueFinder {
 public:
  // One term, with all the properties that its characters have among them.
  struct Read {
    Term text;
    uint16_t properties;
  };
  using Equation = std::array<Read, 3>;

  void add_words(Term lines, Cue cue) {
    each_word(lines, [&](Term word) {
      word_lists_[hash_in_lower_case(word)] |= cue;
      outlines_.set(outline(word));
    });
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
    if (has_fields(terms, any) || is_abbreviated(a, b)) cues |= kFields;
    return cues;
  }

 private:
  static bool is(Property property, Symbol symbol) { return properties_of[symbol] & property; }

  // Visits each run of letters and digits.
  template <class Visit>
  static void each_word(Term text, Visit visit) {
    for (int start = 0, end = 0; start < length(text); start = ++end) {
      while (end < length(text) && !is(kBetweenWords, text[end])) ++end;
      if (end > start) visit(slice(text, start, end));
    }
  }

  static Hash hash_in_lower_case(Term word) {
    Hash hash = 1;
    for (const Symbol symbol : word) hash = mix(hash, characters[symbol].lower);
    return hash;
  }

  // From a word's length and a few of its letters. Most words that are not listed show it by this alone.
  static size_t outline(Term word) {
    const auto letter = [&](size_t at) { return Hash{characters[word[at]].lower}; };
    return mix(word.size(), letter(0) << 42 | letter(word.size() / 2) << 21 | letter(word.size() - 1)) % kOutlines;
  }

  // The lists that have some word of a term, and those that have every one.
  std::pair<uint16_t, uint16_t> lists_of(const Read& term) const {
    uint16_t some = 0, every = 0xFFFF;
    const auto look_up = [&](Term word) {
      const uint16_t lists = outlines_[outline(word)] ? word_lists_.get(hash_in_lower_case(word)) : 0;
      some |= lists, every &= lists;
    };
    const bool is_one_word = !term.text.empty() && !(term.properties & kBetweenWords);
    is_one_word ? look_up(term.text) : each_word(term.text, look_up);
    return {some, some & every};
  }

  uint16_t listed(const Equation& terms) const {
    const auto [some_a, every_a] = lists_of(terms[0]);
    if (!some_a) return 0;
    const auto [some_b, every_b] = lists_of(terms[1]);
    const auto [some_c, every_c] = lists_of(terms[2]);
    const auto longer =
        std::count_if(terms.begin(), terms.end(), [](const Read& term) { return term.text.size() > 1; });
    return (longer >= 2 ? every_a & every_b & every_c & kEnglish : 0) | (some_a & (some_b | some_c) & kNames);
  }

  static bool is_capitalised(Term text) {
    const auto is_capital = [](Symbol symbol) { return is(kCapital, symbol); };
    return !text.empty() && is_capital(text[0]) && std::none_of(text.begin() + 1, text.end(), is_capital);
  }

  static uint16_t capitals(const Equation& terms) {
    for (const Read& term : terms)
      if (!is_capitalised(term.text)) return kStyle;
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

  static bool has_fields(const Equation& terms, uint16_t any) {
    const auto& [a, b, c] = terms;
    const uint16_t of_both = a.properties & c.properties;
    if (of_both & kDigit) return true;
    if (!(of_both & kBetweenWords)) return false;
    return (any & (kCapital | kPunctuation | kSign)) || (!(b.properties & kBetweenWords) && a.text[0] != c.text[0]);
  }

  static bool is_abbreviated(const Read& a, const Read& b) {
    if (b.text.empty() || 2 * b.text.size() > a.text.size()) return false;
    const bool starts_alike = characters[a.text[0]].lower == characters[b.text[0]].lower;
    return starts_alike && (b.text.size() == 1 || ((a.properties | b.properties) & kCapital));
  }

  static bool has_stray_space(const Equation& terms) {
    return std::any_of(terms.begin(), terms.end(), [](const Read& term) {
      return !term.text.empty() && (is(kSpace, term.text.front()) || is(kSpace, term.text.back()));
    });
  }

  bool words_move(const Equation& terms, bool has_punctuation) {
    for (int t = 0; t < 3; ++t) {
      words_[t].clear();
      each_word(terms[t].text, [&](Term word) { words_[t].push_back(hash_in_lower_case(word)); });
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

  // Whether the mean has A's letter with other marks, beside two of the same letters or edges, and the other mean has
  // a letter with the marks that it loses.
  static bool has_remarked(Term a, int i, Term mean, Term other) {
    for (int j = 0; j < length(mean); ++j) {
      if (mean[j] == a[i] || base_at(mean, j) != base_at(a, i)) continue;
      const uint32_t lost = characters[a[i]].marks & ~characters[mean[j]].marks;
      const auto has_lost = [&](Symbol symbol) { return (characters[symbol].marks & lost) == lost; };
      if (std::none_of(other.begin(), other.end(), has_lost)) continue;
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
    const auto is_remarked_at = [&](int i) { return is_remarked(a, i, b, c); };
    const auto itself = [](Symbol symbol) { return symbol; };
    const auto base = [](Symbol symbol) { return characters[symbol].base; };
    return lack_any(a, b, c, itself, is_remarked_at) && !lack_any(a, b, c, base, [](int) { return true; });
  }

  // Whether A has more of some letter than B and C together, at a place that `counts`. Letters are compared by `key`.
  template <class Key, class Counts>
  static bool lack_any(Term a, Term b, Term c, Key key, Counts counts) {
    const auto surplus = [&](Symbol symbol) -> int16_t& { return characters[key(symbol)].surplus; };
    for (const Symbol symbol : a) ++surplus(symbol);
    for (const Term mean : {b, c})
      for (const Symbol symbol : mean) surplus(symbol) -= surplus(symbol) > 0;
    bool found = false;
    for (int i = 0; i < length(a) && !found; ++i) found = surplus(a[i]) && counts(i);
    for (const Symbol symbol : a) surplus(symbol) = 0;
    return found;
  }

  // Whether a mean that starts at least as much like A as the other does has A's letter with other marks.
  static bool is_remarked(Term a, int i, Term b, Term c) {
    const int with_b = shared_bases(a, 0, b, 0, 1, length(a)), with_c = shared_bases(a, 0, c, 0, 1, length(a));
    const auto is_in = [&](Term mean, Term other, int start) {
      const bool stays = i < start && mean[i] == a[i];
      return start == std::max(with_b, with_c) && !stays && has_remarked(a, i, mean, other);
    };
    return is_in(b, c, with_b) || is_in(c, b, with_c);
  }

  static bool loses_all_marks(const Equation& terms) {
    const auto is_a_unmarked = [&](Term mean) {
      return std::equal(mean.begin(), mean.end(), terms[0].text.begin(), terms[0].text.end(),
                        [](Symbol bare, Symbol symbol) { return bare == characters[symbol].base; });
    };
    const auto& [a, b, c] = terms;
    const auto is_marked = [](const Read& term) { return term.properties & kMarked; };
    return is_marked(a) && ((is_marked(c) && is_a_unmarked(b.text)) || (is_marked(b) && is_a_unmarked(c.text)));
  }

  static constexpr size_t kOutlines = 1 << 18;

  std::bitset<kOutlines> outlines_;
  HashMap<uint16_t> word_lists_;
  std::vector<Hash> words_[3];
};

}  // namespace quartum
