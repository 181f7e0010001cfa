#include "language/contexts.hpp"

namespace quartum {

namespace {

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

}  // namespace

Input::Input(Term lemma, const Attributes& values, const Cell& target, const Table& table, Side side)
    : side(side), lemma(read_from(side, lemma)), vowels(table.vowels()), word(hash_of(lemma)), cell(mix(1, target.id)) {
  for (int attribute = 0; attribute < count_of(values); ++attribute) {
    if (values[attribute] == kNone) continue;
    attributes.push_back(mix(0, attribute, values[attribute]));
    word = mix(word, attributes.back());
  }
  conditions = {mix(0, 0), cell};
  for (int feature : target.features) conditions.push_back(mix(2, feature));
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

void gather_contexts(const Input& input, const State& state, std::vector<Hash>& contexts) {
  const Vowels& vowels = input.vowels;
  const Term lemma = input.lemma, written = state.written, ahead = lemma.substr(state.read);
  const Term before = start_of(lemma, state.read - state.dropped);
  const auto back = [](Term text, int count) { return symbol_at(text, length(text) - count); };
  const Symbol next = symbol_at(ahead, 0), last = back(written, 1), last_vowel = vowels.outermost(kEnd, written);
  const Hash added = hash_of(end_of(written, state.added));
  const Hash dropped = hash_of(lemma.substr(before.size(), state.dropped)), edit = mix(added, dropped);
  const int zone = ahead.empty() ? 0 : before.empty() ? 1 : 2;
  const Hash mode = mix(zone, state.added ? 2 : state.dropped > 0);
  const int to_end = std::min(length(ahead), 6);

  contexts.clear();
  Hash kind = 0;
  const auto plain = [&](auto... parts) { contexts.push_back(mix(++kind, parts...)); };
  const auto joint = [&](auto... parts) { plain(mode, parts...); };

  // Where in the word it is.
  plain(mode);
  plain(mode, to_end);
  plain(mode, std::min(length(before), 4));
  plain(mode, std::min(state.added, 8));
  plain(mode, std::min(vowels.count(ahead), 3));
  // The symbols around, the edit so far, and the pattern of vowels and consonants.
  for (int count : {1, 2, 3}) plain(back(written, count)), plain(symbol_at(ahead, count - 1));
  plain(back(before, 1));
  plain(last_vowel);
  plain(added);
  plain(mode, dropped);
  plain(kinds(vowels, end_of(written, 2)));
  plain(kinds(vowels, start_of(ahead, 3)));
  plain(kinds(vowels, end_of(before, 3)));
  // Reduplication.
  plain(std::min(state.echoed, 3), state.echoed == length(lemma), state.echoed && state.echoed == state.added);

  // What has been written, which spells out affixes.
  joint(hash_of(end_of(written, 2)));
  joint(hash_of(end_of(written, 3)));
  joint(skeleton(vowels, end_of(written, state.added)));
  // What is still to be read.
  joint(added, next);
  joint(added, hash_of(start_of(ahead, 2)));
  joint(edit, hash_of(start_of(ahead, 3)));
  joint(edit, hash_of(start_of(ahead, 6)));
  joint(edit, to_end);
  joint(last, next);
  joint(last == next, next == symbol_at(ahead, 1), last == back(written, 2));
  // What stands before the edit.
  joint(edit, back(before, 1), hash_of(start_of(ahead, 4)));
  joint(dropped, hash_of(end_of(before, 2)));
  joint(dropped, hash_of(end_of(before, 3)));
  // Syllables, and harmony with vowels that are not adjacent.
  joint(std::min(vowels.count(lemma), 4));
  joint(vowels.outermost(kStart, ahead));
  joint(last_vowel, last);
  // The class of the word, as its ends, its earlier edits and its own other forms show it.
  for (int count : {1, 2, 3}) joint(hash_of(end_of(lemma, count)));
  joint(hash_of(start_of(lemma, 2)));
  joint(state.last_edit);
  plain(input.word);
  plain(input.word, state.read, added);

  for (Symbol vowel : input.lemma_vowels) contexts.push_back(mix(kind + 1, mode, vowel));
  for (Hash attribute : input.attributes) {
    contexts.push_back(mix(kind + 2, mode, attribute));
    contexts.push_back(mix(kind + 3, mode, attribute, edit, last));
  }
}

}  // namespace quartum
