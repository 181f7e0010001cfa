#include "language/lessons.hpp"

namespace quartum {

namespace {

constexpr size_t kLargestAlphabet = 250;
constexpr size_t kUsualContexts = 56;  // Of a lesson.

struct Pair {
  Input input;
  std::vector<Step> steps;
};

std::vector<Pair> usable_pairs(const Table& table, const std::vector<int>& rows, Side side, int most_added) {
  std::vector<Pair> pairs;
  Aligner aligner;
  for (int row : rows) {
    const Form& form = table.form(row);
    const Form* lemma = table.find(form.word, kLemma);
    if (!lemma || form.text.empty()) continue;
    Input input(lemma->text, table.attributes(form.word), table.cells()[form.cell], table, side);
    std::vector<Step> steps = steps_between(input.lemma, read_from(side, form.text), aligner);
    const auto kept = std::count(steps.begin(), steps.end(), Step{kKeep});
    if (kept && length(form.text) - kept <= most_added) pairs.push_back({std::move(input), std::move(steps)});
  }
  return pairs;
}

// The commonest first.
TermBuffer added_symbols(const std::vector<Pair>& pairs) {
  HashMap<int> counts;
  TermBuffer symbols;
  for (const Pair& pair : pairs)
    for (const Step& step : pair.steps)
      if (step.action == kAdd && !counts[step.symbol]++) symbols += step.symbol;
  std::stable_sort(symbols.begin(), symbols.end(), [&](Symbol a, Symbol b) { return counts.get(a) > counts.get(b); });
  return symbols.substr(0, kLargestAlphabet);
}

// Where a context is in a list, to which it is added if it is new.
int place_of(Lessons::Context context, HashMap<int>& places, std::vector<Lessons::Context>& list) {
  int& place = places[context.hash];
  if (!place) list.push_back(context), place = count_of(list);
  return place - 1;
}

}  // namespace

Lessons::Lessons(const Table& table, const std::vector<int>& rows, Side side, const Training& settings) {
  const std::vector<Pair> pairs = usable_pairs(table, rows, side, settings.most_added);
  forms = count_of(pairs);
  actions.alphabet = added_symbols(pairs);

  HashMap<int> context_places, condition_places;
  std::vector<Hash> hashes;
  size_t step_count = 0;
  for (const Pair& pair : pairs) step_count += pair.steps.size();
  all.reserve(step_count), numbers.reserve(step_count * kUsualContexts);
  for (int form = 0; form < forms; ++form) {
    const auto& [input, steps] = pairs[form];
    const Run of_cell{numbers.size(), numbers.size() + input.conditions.size()};
    for (Hash hash : input.conditions)
      numbers.push_back(place_of({hash, hash != input.cell}, condition_places, conditions));
    State state;
    for (const Step& step : steps) {
      gather_contexts(input, state, hashes);
      for (Hash hash : hashes) context_places.expect(hash);
      Lesson lesson{{numbers.size(), numbers.size() + hashes.size()}, of_cell, {input, state}, {kNone, kNone, kNone}};
      for (size_t i = 0; i < hashes.size(); ++i) {
        numbers.push_back(place_of({hashes[i], i < kPlainContexts}, context_places, contexts));
        Context& context = contexts[numbers.back()];
        context.forms += std::exchange(context.last_form, form) != form;
      }
      for (int action = 0, found = 0; action < actions.size(); ++action)
        if (actions.step(action, input.lemma, state) == step) lesson.right[found++] = action;
      if (lesson.right[0] != kNone) all.push_back(lesson);
      step.take(input.lemma, state);
    }
  }
  drop_rare_contexts(settings.least_forms);
}

void Lessons::drop_rare_contexts(int least_forms) {
  std::vector<int> places;
  std::vector<Context> kept;
  for (const Context& context : contexts) {
    places.push_back(context.forms < least_forms ? kNone : count_of(kept));
    if (places.back() != kNone) kept.push_back(context);
  }
  contexts = std::move(kept);
  for (Lesson& lesson : all) {
    auto& [start, end] = lesson.contexts;
    const size_t old_end = std::exchange(end, start);
    for (size_t i = start; i < old_end; ++i)
      if (const int place = places[numbers[i]]; place != kNone) numbers[end++] = place;
  }
}

}  // namespace quartum
