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
  uint32_t marks;  // A bit for each, which a few share.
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

  // A word a line, in lower case. Their characters need not be known, which spares start-up a thousand questions.
  void add_words(Term lines, Cue cue) {
    const auto as_it_is = [](Symbol symbol) { return symbol; };
    word_lists_.reserve(word_lists_.size() + std::count(lines.begin(), lines.end(), U'\n'));
    for (int start = 0, end = 0; start < length(lines); start = ++end) {
      while (end < length(lines) && lines[end] != U'\n') ++end;
      if (end == start) continue;
      word_lists_[hash_of(slice(lines, start, end))] |= cue;
      outlines_.set(outline(slice(lines, start, end), as_it_is));
    }
  }

  uint16_t find(const Equation& terms) {
    const auto& [a, b, c] = terms;
    const uint16_t any = a.properties | b.properties | c.properties, all = a.properties & b.properties & c.properties;
    uint16_t cues = listed(terms);
    if ((a.properties & kDigit) || may_be_series(a.text, b.text, c.text)) cues |= kSeries;
    if ((a.properties & kSeparator) && has_other_separator(terms)) cues |= kStyle;
    if ((any & kSpace) && has_stray_space(terms)) cues |= kStraySpace;
    if ((all & kSpace) && ((cues & kEnglish) || words_move(terms, any & kPunctuation))) cues |= kSentence;
    if ((any & kMarked) && changes_marks(a.text, b.text, c.text)) cues |= kMarks;
    if (any & kIsKana) cues |= kKana;
    if (has_fields(terms, any) || is_abbreviated(a, b)) cues |= kFields;
    if (any & kCapital) cues |= capitals(terms, cues);
    return cues;
  }

 private:
  static bool is(Property property, Symbol symbol) { return properties_of[symbol] & property; }

  static constexpr auto lower = [](Symbol symbol) { return characters[symbol].lower; };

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
    for (const Symbol symbol : word) hash = mix(hash, lower(symbol));
    return hash;
  }

  // From a word's length and a few of its letters. Most words that are not listed show it by this alone.
  template <class Lower>
  static size_t outline(Term word, Lower lower) {
    const auto letter = [&](size_t at) { return Hash{lower(word[at])}; };
    return mix(word.size(), letter(0) << 42 | letter(word.size() / 2) << 21 | letter(word.size() - 1)) % kOutlines;
  }

  // The lists that have some word of a term, and those that have every one.
  std::pair<uint16_t, uint16_t> lists_of(const Read& term) const {
    uint16_t some = 0, every = 0xFFFF;
    const auto look_up = [&](Term word) {
      const uint16_t lists = outlines_[outline(word, lower)] ? word_lists_.get(hash_in_lower_case(word)) : 0;
      some |= lists, every &= lists;
    };
    const bool is_one_word = !term.text.empty() && !(term.properties & kBetweenWords);
    is_one_word ? look_up(term.text) : each_word(term.text, look_up);
    return {some, some & every};
  }

  bool may_be_listed(const Read& term) const {
    return !term.text.empty() && ((term.properties & kBetweenWords) || outlines_[outline(term.text, lower)]);
  }

  uint16_t listed(const Equation& terms) const {
    // The outlines stay in the cache, and the lists do not.
    if (!may_be_listed(terms[0]) || !(may_be_listed(terms[1]) || may_be_listed(terms[2]))) return 0;
    const auto [some_a, every_a] = lists_of(terms[0]);
    if (!some_a) return 0;
    const auto [some_b, every_b] = lists_of(terms[1]);
    const auto [some_c, every_c] = lists_of(terms[2]);
    const auto longer =
        std::count_if(terms.begin(), terms.end(), [](const Read& term) { return term.text.size() > 1; });
    return (longer >= 2 ? every_a & every_b & every_c & kEnglish : 0) | (some_a & (some_b | some_c) & kNames);
  }

  static uint16_t capitals(const Equation& terms, uint16_t other_cues) {
    const auto is_capital = [](Symbol symbol) { return is(kCapital, symbol); };
    bool all_start_with_one = true;
    for (const auto& [text, properties] : terms) {
      if (text.empty() || std::any_of(text.begin() + 1, text.end(), is_capital)) return kStyle;
      all_start_with_one &= is_capital(text[0]);
    }
    const Symbol initial = terms[0].text[0];
    const bool initial_stays = initial == terms[1].text[0] || initial == terms[2].text[0];
    if (all_start_with_one) return initial_stays ? 0 : kNewInitial;
    return initial_stays && !other_cues ? 0 : kStyle;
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
    const bool starts_alike = lower(a.text[0]) == lower(b.text[0]);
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

  static bool changes_marks(Term a, Term b, Term c) {
    const int starts[2] = {shared_prefix(a, c), shared_prefix(a, b)};
    const int ends[2] = {length(a) - shared_suffix(a, c), length(a) - shared_suffix(a, b)};
    const bool are_covered = starts[0] >= ends[1] || starts[1] >= ends[0];  // As in most equations.
    for (const int side : {0, 1}) {
      const Term mean = side ? c : b, other = side ? b : c;
      const int start = starts[side], end = ends[side];
      if (mean.size() == a.size() && mean != a && differ_in_marks(a, mean) >= 0) {
        const bool loses_all = count_marked(mean) == 0 && count_marked(other) > (are_covered ? count_marked(a) : 0);
        if (loses_all || (!are_covered && can_lose_marks(a, mean, other))) return true;
      } else if (!are_covered && 2 * (end - start) >= length(a)) {
        if (remarks_one_letter(a, slice(a, start, end), mean, other)) return true;
      }
    }
    return false;
  }

  // In how many letters two texts of one length differ; -1 if in more than marks.
  static int differ_in_marks(Term left, Term right) {
    int count = 0;
    for (size_t i = 0; i < left.size(); ++i) {
      if (left[i] == right[i]) continue;
      if (characters[left[i]].base != characters[right[i]].base) return -1;
      ++count;
    }
    return count;
  }

  // Whether the other mean has the marks that some changed letter loses, if it loses any.
  static bool can_lose_marks(Term before, Term after, Term other) {
    for (size_t i = 0; i < before.size(); ++i) {
      const uint32_t lost = characters[before[i]].marks & ~characters[after[i]].marks;
      const auto has_lost = [lost](Symbol symbol) { return (characters[symbol].marks & lost) == lost; };
      if (before[i] != after[i] && std::any_of(other.begin(), other.end(), has_lost)) return true;
    }
    return false;
  }

  static int count_marked(Term term) {
    return static_cast<int>(std::count_if(term.begin(), term.end(), [](Symbol one) { return is(kMarked, one); }));
  }

  // At the first place where the mean has the stem but for marks.
  static bool remarks_one_letter(Term a, Term stem, Term mean, Term other) {
    for (int at = 0; at + length(stem) <= length(mean); ++at) {
      const Term found = slice(mean, at, at + length(stem));
      const int changed = differ_in_marks(stem, found);
      if (changed < 0) continue;
      if (changed != 1) return false;
      const auto count = [letter = stem[shared_prefix(stem, found)]](Term term) {
        return std::count(term.begin(), term.end(), letter);
      };
      return count(a) > count(mean) + count(other) && can_lose_marks(stem, found, other);
    }
    return false;
  }

  static constexpr size_t kOutlines = 1 << 18;

  std::bitset<kOutlines> outlines_;
  HashMap<uint16_t> word_lists_;
  std::vector<Hash> words_[3];
};

}  // namespace quartum
