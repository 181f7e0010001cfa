"""Which word each row of a table belongs to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations

from quartum.formats.headers import Row, cell
from quartum.language.alphabet import tidy
from quartum.language.words import MOST_HOMONYMS, Attributes, Word, identify
from quartum.tables.notation import DOES_NOT_EXIST, NOT_RECORDED
from quartum.tables.roles import Column

_GLOSS = "\0"
"""While words are told apart, each gloss is an attribute whose name starts with this."""


def words_of(
    rows: Sequence[Row],
    lemmas: Sequence[str],
    asides: Mapping[int, Column],
    *,
    forms: Collection[int] = (),
    runs_on: bool = False,
) -> list[Word]:
    """The word of each row. It has a sense only if it needs one: as a homonym, or for want of a lemma.

    A word with neither lemma nor gloss is named by what it has in the columns of `forms`.
    With `runs_on`, a word has several rows, and what is said of it in one holds for those that follow.
    """
    names = _names(asides, runs_on)
    if not names and all(lemmas):
        return list(map(cache(Word), lemmas))
    spellings: dict[tuple[str, str], str] = {}
    described: list[Word] = []
    for row, lemma in zip(rows, map(tidy, lemmas), strict=True):
        stated = {name: text for column, name in names.items() if (text := _stated(cell(row, column), name, spellings))}
        above = described[-1] if runs_on and described and described[-1].lemma == lemma else None
        if above and stated.items() <= dict(above.attributes).items():
            described.append(above)
            continue
        attributes = tuple(sorted(stated.items()))
        senses = [""] if lemma else _glosses(attributes) or [", ".join(cell(row, column) or "?" for column in forms)]
        described.append(Word(lemma, attributes, senses[0]))
    whole = identify(described)
    namesakes: dict[str, list[Word]] = defaultdict(list)
    for word in dict.fromkeys(map(whole.__getitem__, described)):
        namesakes[word.lemma or word.sense].append(word)
    named = {word: final for group in namesakes.values() for word, final in zip(group, _told_apart(group), strict=True)}
    found = zip((named[whole[word]] for word in described), lemmas, strict=True)
    return [word if word.lemma == lemma else word._replace(lemma=lemma) for word, lemma in found]


def _names(asides: Mapping[int, Column], runs_on: bool) -> dict[int, str]:
    """A name of its own for each column that says something of the word."""
    names: dict[int, str] = {}
    for column, (heading, role) in asides.items():
        if role == "attribute":
            name = heading.casefold()
            names[column] = name if name and name not in names.values() else f"column {column + 1}"
        elif role == "gloss" or (role == "unclear" and not runs_on):
            names[column] = f"{_GLOSS}{column:09}"
    return names


def _stated(text: str, name: str, spellings: dict[tuple[str, str], str]) -> str:
    """A cell's text as its column first spells it: `F` and `f.` are `f`. A doubtful attribute states nothing."""
    says_nothing = text in DOES_NOT_EXIST if name.startswith(_GLOSS) else text.endswith("?")
    if text in NOT_RECORDED or says_nothing:
        return ""
    text = tidy(" ".join(text.split()))
    return spellings.setdefault((name, text.casefold().rstrip(".")), text)


def _glosses(attributes: Attributes) -> list[str]:
    """Homonym numbers come last, as they tell a reader least."""
    return sorted((text for name, text in attributes if name.startswith(_GLOSS)), key=str.isdigit)


def _told_apart(group: Sequence[Word]) -> list[Word]:
    """Words of one lemma without their glosses, but with as much of them for a sense as keeps each distinct."""

    def with_senses(senses: Iterable[str]) -> list[Word]:
        return [
            Word(lemma, tuple(pair for pair in attributes if not pair[0].startswith(_GLOSS)), sense)
            for (lemma, attributes, _), sense in zip(group, senses, strict=True)
        ]

    if len(group) == 1:
        return with_senses([group[0].sense])
    for count in (1, None):
        senses = ["; ".join(_glosses(word.attributes)[:count]) or word.sense for word in group]
        words = with_senses(senses)
        if len(group) <= MOST_HOMONYMS and not any(one.may_be(other) for one, other in combinations(words, 2)):
            return words
    return with_senses(f"{sense} {number}".strip() for number, sense in enumerate(senses, 1))
