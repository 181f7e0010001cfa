"""Find the columns that hold forms of the same words, and so tell them from glosses, categories and notes."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from quartum.formats.headers import Row
from quartum.tables.column_relations import Relations
from quartum.tables.columns import holds_categories, look_related
from quartum.tables.headings import is_bundle_heading, names_cell
from quartum.tables.relation import RELATED, UNRELATED

SEEDS = 4
"""Where no heading helps, forms are sought from each of so many columns on the left."""
FEW_COPIES, FEW_COLUMNS = 5, 3
"""In a table this small, a column that only repeats the lemmas may be of glosses that happen to be the same."""

_QUOTED = re.compile(r"to .*|‘.*’|'.*'|\[.*\]|.*[ˈˌ].*")


class Family(NamedTuple):
    columns: list[int]
    """Those with forms of the same words, the lemmas among them."""
    unclear: list[int]


def find_family(
    relations: Relations, headings: Row, candidates: Sequence[int], lemma: int | None, given: Collection[int] = ()
) -> Family:
    """The candidates that hold forms. `lemma` is a column known to hold lemmas, and `given` are known to hold forms.

    Columns with nothing in them are in no family, unless their headings name cells.
    """
    filled = [column for column in candidates if relations.forms(column)]
    possible = sorted(set(filled) - _quoted_asides(relations, filled)) or filled
    named = [column for column in candidates if column in given or _is_named_cell(relations, headings, column, lemma)]
    known = [column for column in dict.fromkeys([lemma, *named]) if column is not None and relations.forms(column)]
    family = _grown(relations, known, possible) if known else []
    if len(family) < 2 and not any(map(relations.forms, named)):
        # Named lemmas can be identifiers, or in another script.
        best = _best_family(relations, [column for column in possible if column != lemma])
        family = [*family, *best] if len(best) > 1 else family or filled[:1]
    cognates = _possible_cognates(relations, family, set(named)) - {lemma}
    family = [column for column in family if column not in cognates]

    others = [column for column in sorted(set(possible) - set(family)) if not holds_categories(relations.rows, column)]
    alike = [column for column in others if relations.look_alike(column, family)]
    unclear = [one for one in others if one in alike or (relations.to_family(one, family) or 0) > UNRELATED]
    irregular = [column for column in alike if not relations.is_near_copy(column, min(family))]
    forms = sorted({*family, *named})
    if len(forms) == 1 and len(filled) == len(candidates) and len(irregular) == 1:
        forms += irregular  # The table has nothing else to fill.
    elif len(forms) > 1 and not named:
        # In a small table of irregular words, even the lemmas are unclear. What follows them is of forms even so.
        forms += [column for column in irregular[1:] if column < forms[0]]
    return Family(sorted(forms), [column for column in unclear if column not in forms])


def _possible_cognates(relations: Relations, family: Sequence[int], named: set[int]) -> set[int]:
    """The columns that repeat the lemmas, where little else shows them to be cells that have the lemma's form."""
    first = min(family, default=0)
    unnamed = set(family) - named - {first}
    most_are_named = bool(named) and len(family) - len(named | {first}) <= len(named)
    if most_are_named:
        return {column for column in unnamed if relations.share_same(first, column) >= 0.5}
    is_small = len(family) <= FEW_COLUMNS
    return {column for column in unnamed if is_small and 0 < relations.copies(first, column) <= FEW_COPIES}


def _best_family(relations: Relations, columns: Sequence[int]) -> list[int]:
    """That of the first column, unless a more promising one leaves the first out, as it would a gloss."""
    first, *others = [_grown(relations, [seed], columns) for seed in columns[:SEEDS]] or [[]]
    rivals = [family for family in others if len(first) == 1 or first[0] not in family]
    return max([first, *rivals], key=lambda family: _promise(relations, family)) if rivals else first


def _is_named_cell(relations: Relations, headings: Row, column: int, lemma: int | None) -> bool:
    """A heading such as `Plural` settles it, unless the column lists only endings, as dictionaries do."""
    if is_bundle_heading(headings[column]):
        return True
    if column == lemma or not names_cell(headings[column]):
        return False
    forms = relations.forms(column).values()
    lists_affixes = 2 * sum("-" in (form[0], form[-1]) for form in forms) > len(forms)
    return not lists_affixes or look_related(relations.rows, lemma or 0, column)


def _grown(relations: Relations, start: Sequence[int], candidates: Iterable[int]) -> list[int]:
    """The family with every candidate that relates to it. Those in the first one's letter case are tried first."""
    family = list(start)
    waiting = [column for column in candidates if column not in family]
    waiting.sort(key=lambda column: relations.differs_in_case(family[0], column))
    for _ in range(2):  # A column may relate only to one that joins after it.
        for column in waiting:
            if column not in family and (relations.to_family(column, family) or 0) >= RELATED:
                family.append(column)
    return family


def _promise(relations: Relations, family: Sequence[int]) -> tuple[int, bool, bool, float]:
    """Glosses can make a family too. The one that is meant is the larger, in one letter case, and with gaps."""
    keeps_case = not any(relations.differs_in_case(family[0], column) for column in family[1:])
    has_gaps = any(len(relations.forms(column)) < len(relations.rows) for column in family)
    return len(family), keeps_case, has_gaps, sum(relations.to_family(one, family[:1]) or 0 for one in family[1:])


def _quoted_asides(relations: Relations, columns: Iterable[int]) -> set[int]:
    """The columns that are written as glosses and transcriptions are: the marks of `to sing` recur like an affix.

    Where several such columns relate to each other, the forms themselves are transcribed.
    """

    def is_quoted(column: int) -> bool:
        forms = relations.forms(column).values()
        return 2 * sum(bool(_QUOTED.fullmatch(form)) for form in forms) > len(forms)

    quoted = list(filter(is_quoted, columns))
    related = _best_family(relations, quoted)
    return set(quoted).difference(related if len(related) > 1 else ())
