#include "language/tagger.hpp"

#include <cmath>

namespace quartum {

namespace {

std::vector<int> best_cells(const std::map<int, float>& scores, size_t most) {
  std::vector<int> cells;
  for (const auto& [cell, score] : scores) cells.push_back(cell);
  std::stable_sort(cells.begin(), cells.end(), [&](int a, int b) { return scores.at(a) > scores.at(b); });
  cells.resize(std::min(cells.size(), most));
  return cells;
}

}  // namespace

Tagger::Tagger(const Table& table, int cells_tried, int lookalikes, int partners)
    : table_(table), cells_tried_(cells_tried), lookalikes_(lookalikes), partners_(partners) {
  for (const Form* lemma : table.of_cell(kLemma))
    for (const Form* form : table.of_word(lemma->word))
      if (form != lemma) ++by_difference_[mix(form->bag - lemma->bag, 0)][form->cell];
}

Forms Tagger::around(Side side, Term text, int reach) const {
  const Forms& sorted = table_.sorted(side);
  const auto at = locate(sorted, side, text);
  return {at - std::min<std::ptrdiff_t>(reach, at - sorted.begin()),
          at + std::min<std::ptrdiff_t>(reach, sorted.end() - at)};
}

std::vector<std::pair<int, int>> Tagger::given(Term a, Term b) const {
  std::vector<std::pair<int, int>> pairs;
  for (const Form* first : around(kEnd, a, partners_))
    if (first->text == a)
      for (const Form* second : table_.of_word(first->word))
        if (second->text == b && second->cell != first->cell && count_of(pairs) < 2 * cells_tried_)
          pairs.emplace_back(first->cell, second->cell);
  return pairs;
}

std::map<int, Tagger::Fit> Tagger::cells_from_lemma(Term lemma, Term form) const {
  std::map<int, float> by_difference, by_affixes;
  if (const auto* counts = by_difference_.find(mix(bag_of(form) - bag_of(lemma), 0)))
    by_difference.insert(counts->begin(), counts->end());
  for (Side side : {kEnd, kStart})
    for (const Form* other : around(side, form, lookalikes_)) {
      const Form* its_lemma = table_.find(other->word, kLemma);
      if (!its_lemma || its_lemma == other) continue;
      // Only an end that inflection made tells of the cell.
      const auto shared_affix = [&](Side end) {
        const bool changed = shared(end, lemma, form) < 2 && shared(end, its_lemma->text, other->text) < 2;
        return changed ? std::min(shared(end, form, other->text), end == kEnd ? 8 : 3) : 0;
      };
      by_affixes[other->cell] += std::exp(static_cast<float>(shared_affix(kEnd) + shared_affix(kStart)));
    }
  std::map<int, Fit> fits;
  for (const auto* scores : {&by_affixes, &by_difference})
    for (int cell : best_cells(*scores, cells_tried_)) {
      const auto size = static_cast<float>(table_.of_cell(cell).size());
      fits[cell] = {size / table_.size(), by_difference.count(cell) ? by_difference.at(cell) / (size + 1) : 0};
    }
  return fits;
}

void Tagger::add_between_forms(Term a, Term b, Fits& fits) const {
  const Hash difference = bag_of(b) - bag_of(a);
  std::map<int, int> seen;
  std::map<std::pair<int, int>, int> matched;
  for (const Form* first : around(kEnd, a, partners_)) {
    if (first->cell == kLemma) continue;
    ++seen[first->cell];
    for (const Form* second : table_.of_word(first->word))
      if (second->bag - first->bag == difference && second->cell != kLemma && second->cell != first->cell)
        ++matched[{first->cell, second->cell}];
  }
  for (const auto& [cells, count] : matched)
    fits[cells] = {count / (2.f * partners_), count / (seen[cells.first] + 1.f)};
}

Tagger::Fits Tagger::relate(Term a, Term b) const {
  Fits fits;
  for (const auto& [cell, fit] : cells_from_lemma(a, b)) fits[{kLemma, cell}] = fit;
  for (const auto& [cell, fit] : cells_from_lemma(b, a)) fits[{cell, kLemma}] = fit;
  add_between_forms(a, b, fits);
  for (const auto& cells : given(a, b)) {
    Fit& fit = fits[cells];
    fit.is_given = true;
    if (!fit.frequency)
      fit.frequency = 1.f * table_.of_cell(std::max(cells.first, cells.second)).size() / table_.size();
  }
  return fits;
}

float Tagger::resemblance(Term text, int cell) const {
  const Forms& forms = table_.of_cell(table_.cells().at(cell).id);
  const auto at = locate(forms, kEnd, text);
  if (at != forms.end() && (*at)->text == text) return 300;
  const int ending = std::max(at == forms.end() ? 0 : shared_suffix((*at)->text, text),
                              at == forms.begin() ? 0 : shared_suffix(at[-1]->text, text));
  return std::pow(2.5f, static_cast<float>(std::min(ending, 4)));
}

}  // namespace quartum
