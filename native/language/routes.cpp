#include "language/routes.hpp"

namespace quartum {

Bases Routes::bases(RouteKind kind, int most) {
  const auto direct = [&](bool from_lemma) {
    Bases bases;
    for (const Base& base : word_.bases)
      if ((base.form->cell == kLemma) == from_lemma && count_of(bases) < most) bases.push_back(base);
    return bases;
  };
  switch (kind) {
    case RouteKind::kLemma:
      return direct(true);
    case RouteKind::kBestCell:
      return direct(false);
    case RouteKind::kAllCells:
      return all_cells();
    case RouteKind::kParallelCells:
      return parallel_cells(most);
    case RouteKind::kOwnParallels:
      return own_parallels(most);
    case RouteKind::kNeighbours:
      return word_.lemma ? neighbours(most) : Bases();
    case RouteKind::kComposition:
      return word_.lemma ? composition(most) : Bases();
    case RouteKind::kTransfer:
      return word_.lemma ? transfer(most) : Bases();
  }
  return {};
}

Bases Routes::all_cells() const {
  Bases bases;
  int voters = 0;
  for (const Base& base : word_.bases) {
    if (base.form->cell == kLemma || voters < settings_.enough_voters) bases.push_back(base);
    voters += std::min(base.relation->size(), settings_.form_voters);
  }
  return bases;
}

Bases Routes::parallel_cells(int most) {
  Bases bases;
  for (int i = 0; i < std::min(count_of(word_.forms), settings_.most_bases) && count_of(bases) < most; ++i) {
    const Form* form = word_.forms[i];
    if (form->cell == kLemma) break;
    if (const Relation& relation = relations_.parallel(form->cell); relation.size()) bases.push_back({form, &relation});
  }
  return bases;
}

Bases Routes::own_parallels(int most) {
  const int tried = word_.has_few_examples ? settings_.most_bases : settings_.own_bases_with_many_examples;
  Bases bases;
  for (int i = 0; i < std::min(count_of(word_.forms), tried) && count_of(bases) < most; ++i) {
    const Form* form = word_.forms[i];
    if (form->cell != kLemma) add(bases, form, relations_.parallel_within(form->cell, word_.number));
  }
  return bases;
}

Bases Routes::neighbours(int most) {
  Bases bases;
  for (int cell : relations_.neighbours()) {
    if (count_of(bases) == most) break;
    const Relation& relation = guesser_.from_lemma(cell);
    const auto apart = static_cast<float>(distance(table_.cells()[cell], relations_.target()));
    if (relation.size()) bases.push_back({word_.lemma, &relation, std::exp(-apart) * std::sqrt(1.f * relation.size())});
  }
  return bases;
}

Bases Routes::composition(int most) {
  Bases bases;
  for (int cell : relations_.neighbours()) {
    if (count_of(bases) == most) break;
    const CellPairs& pairs = relations_.parallel_cells(cell);
    const Form* c = pairs.empty() ? nullptr : known_or_guessed(cell);
    if (!c) continue;
    std::vector<Example> examples;
    for (const auto& [start, end] : pairs) {
      if (count_of(examples) == settings_.guessed_pairs) break;
      const Form *a = known_or_guessed(start), *b = a ? known_or_guessed(end) : nullptr;
      if (b) examples.emplace_back(a, b);
    }
    add(bases, c, std::move(examples));
  }
  return bases;
}

Bases Routes::transfer(int most) {
  const int target = relations_.target().id;
  const Form* b = target == kNone || word_.forms.size() == 1 ? nullptr : guesser_.guess(*word_.lemma, target, aligner_);
  if (!b && !spelled_.text.empty()) b = &spelled_;
  Bases bases;
  for (const Form* c : word_.forms) {
    if (!b || c->cell == kLemma || count_of(bases) == most) break;
    std::vector<Example> examples;
    if (const Form* a = guesser_.guess(*word_.lemma, c->cell, aligner_)) examples.emplace_back(a, b);
    add(bases, c, std::move(examples));
  }
  return bases;
}

const Form* Routes::known_or_guessed(int cell) {
  const Form* known = table_.find(word_.number, cell);
  return known ? known : guesser_.guess(*word_.lemma, cell, aligner_);
}

void Routes::add(Bases& bases, const Form* form, std::vector<Example> examples) {
  if (!examples.empty()) bases.push_back({form, &made_.emplace_back(table_, std::move(examples))});
}

}  // namespace quartum
