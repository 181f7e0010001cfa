#include "language/contexts.hpp"

namespace quartum {

namespace {

constexpr size_t kMostPairedFeatures = 9;

Hash kinds(const Vowels& vowels, Term text) {
  Hash pattern = 1;
  for (Symbol symbol : text) pattern = 3 * pattern + vowels.kind(symbol);
  return pattern;
}

// The same for all the shapes that harmony gives an affix.
Hash skeleton(const Vowels& vowels, Term text) {
  Hash hash = 1;
  for (Symbol symbol : text) hash = mix(hash, vowels.has(symbol) ? kEdge : symbol);
  return hash;
}

Hash last_two_vowels(const Vowels& vowels, Term text) {
  Hash found = 0;
  for (int i = length(text) - 1, wanted = 2; i >= 0 && wanted; --i)
    if (vowels.has(text[i])) found = mix(found, text[i]), --wanted;
  return found;
}

}  // namespace

Input::Input(Term lemma, const Cell& target, const Table& table, Side side)
    : side(side),
      lemma(read_from(side, lemma)),
      vowels(table.vowels()),
      affinity(table.affinity()),
      word(hash_of(lemma)),
      cell(mix(1, target.id)) {
  for (int feature : target.features) features.push_back(mix(2, feature));
  for (size_t i = 0; i < std::min(features.size(), kMostPairedFeatures); ++i)
    for (size_t j = 0; j < i; ++j) feature_pairs.push_back(mix(features[i], features[j]));
  for (Symbol symbol : lemma)
    if (vowels.has(symbol) && lemma_vowels.find(symbol) == Term::npos) lemma_vowels += symbol;
}

void State::keep(Term lemma) {
  if (dropped || added)
    last_edit = mix(hash_of(lemma.substr(read - dropped, dropped)), hash_of(end_of(written, added)));
  written += lemma[read++];
  dropped = added = echoed = 0;
}

void State::add(Term lemma, Symbol symbol) {
  echoed = symbol == symbol_at(lemma, echoed) ? echoed + 1 : symbol == lemma[0];
  written += symbol;
  ++added;
}

void View::add_joined(const Input& input, std::vector<Context>& contexts) const {
  if (join & kCell) contexts.push_back({mix(hash, input.cell), 1.7f * rate});
  if (join & kFeatures)
    for (Hash feature : input.features) contexts.push_back({mix(hash, feature), 0.9f * rate});
  if (join & kPairs)
    for (Hash pair : input.feature_pairs) contexts.push_back({mix(hash, pair), 1.5f * rate});
}

void gather_views(const Input& input, const State& state, std::vector<View>& views) {
  const Vowels& vowels = input.vowels;
  const Term lemma = input.lemma, written = state.written, ahead = lemma.substr(state.read);
  const Term before = start_of(lemma, state.read - state.dropped);
  const Symbol next = symbol_at(ahead, 0), last = symbol_at(written, length(written) - 1);
  const Symbol last_vowel = vowels.outermost(kEnd, written);
  const Hash added = hash_of(end_of(written, state.added));
  const Hash edit = mix(added, hash_of(lemma.substr(before.size(), state.dropped)));
  const int zone = ahead.empty() ? 0 : before.empty() ? 1 : 2;
  const Hash mode = mix(input.side, zone, state.added ? 2 : state.dropped > 0);
  const int to_end = std::min(length(ahead), 6), syllables_ahead = std::min(vowels.count(ahead), 3);

  views.resize(kFixedViews);
  int index = 0;
  float rate = 0;  // Tuned by group. Contexts that single out one word learn slowly, or they would explain all away.
  const auto view = [&](Join join, auto... parts) {
    views[index] = {mix(mode, index + 1, parts...), join, rate};
    ++index;
  };
  // Far from both ends nearly every symbol is kept, and most joins would only cost time.
  const bool inside_stem = zone == 2 && !state.added && !state.dropped && to_end > 4;
  const auto unless_inside = [&](Join join) { return inside_stem ? kAlone : join; };
  const Join wide = unless_inside(kBoth);

  // The features by themselves, which is what carries over to a new cell.
  rate = 0.1f;
  view(unless_inside(kAll), 0);
  view(unless_inside(kFeatures), vowels.kind(last));

  // What has been written, which spells out affixes.
  rate = 0.025f;
  view(inside_stem ? kBoth : kAll, added);
  view(unless_inside(kAll), edit, to_end);
  view(wide, last);
  view(unless_inside(kAll), hash_of(end_of(written, 2)));
  view(unless_inside(kFeatures), hash_of(end_of(written, 3)));
  view(unless_inside(kFeatures), hash_of(end_of(written, 5)));
  view(wide, state.added, vowels.kind(last));
  view(unless_inside(kAll), skeleton(vowels, end_of(written, state.added)));
  view(unless_inside(kFeatures), skeleton(vowels, end_of(written, std::min(state.added, 3))));

  // What is still to be read.
  rate = 0.06f;
  view(kBoth, added, next);
  view(kBoth, added, hash_of(start_of(ahead, 2)));
  view(kFeatures, edit, hash_of(start_of(ahead, 3)));
  view(wide, edit, hash_of(start_of(ahead, 6)));
  view(kFeatures, last, next);
  view(kAlone, hash_of(end_of(written, 2)), hash_of(start_of(ahead, 2)));

  // What stands before the edit.
  rate = 0.025f;
  view(wide, edit, hash_of(end_of(before, 1)), hash_of(start_of(ahead, 4)));
  view(wide, edit, hash_of(end_of(before, 2)), hash_of(start_of(ahead, 4)));
  view(kCell, edit, hash_of(end_of(before, 3)), hash_of(start_of(ahead, 4)));
  view(kAlone, edit, hash_of(end_of(before, 5)), hash_of(start_of(ahead, 4)));

  // The pattern of vowels and consonants.
  rate = 0.02f;
  view(kFeatures, added, kinds(vowels, end_of(written, 2)), kinds(vowels, start_of(ahead, 2)));
  view(kBoth, added, kinds(vowels, start_of(ahead, 5)), to_end);
  view(kFeatures, edit, next, syllables_ahead);
  view(wide, edit, kinds(vowels, end_of(before, 3)), to_end);
  view(wide, added, std::min(vowels.count(lemma), 4), to_end);
  view(kBoth, added, std::min(state.read, 5), kinds(vowels, end_of(before, 3)), vowels.kind(next));

  // Harmony with vowels that are not adjacent.
  rate = 0.05f;
  view(kAlone, last_vowel, vowels.kind(last));
  view(kAlone, last_vowel, last, next);
  view(wide, last_vowel, added, to_end);
  view(kAlone, last_two_vowels(vowels, written), last);
  view(wide, added, vowels.outermost(kStart, ahead), vowels.kind(next));

  // The class of the word, as its ends, its earlier edits and its own other forms show it.
  rate = 0.025f;
  view(wide, added, hash_of(end_of(lemma, 2)), to_end);
  view(wide, added, hash_of(end_of(lemma, 3)), to_end);
  view(kCell, edit, hash_of(start_of(lemma, 2)), to_end);
  view(kFeatures, added, state.last_edit, to_end);
  view(kFeatures, input.word, state.read, added);
  view(kAlone, input.word, last);

  // Reduplication.
  rate = 0.1f;
  view(wide, std::min(state.echoed, 3), state.echoed == length(lemma), state.echoed && state.echoed == state.added);

  if (inside_stem) return;
  for (Symbol vowel : input.lemma_vowels) {
    views.push_back({mix(mode, vowel, last, kEdge), kAlone, 0.04f});
    views.push_back({mix(mode, vowel, vowels.kind(last), kEdge, kEdge), kAlone, 0.04f});
  }
}

}  // namespace quartum
