"""Store what the solver works out from the shipped English vectors: `python -m recipes.english_rules`."""

from collections.abc import Iterator

import numpy as np

from quartum.formats import store
from quartum.formats.manifest import SHIPPED
from quartum.formats.vectors_store import load_codes
from quartum.meaning.affixes import Affixes
from quartum.meaning.distances import unit
from quartum.meaning.english import REGULAR_WORDS, RULES
from quartum.meaning.source import RULES_KIND, RULES_VERSION
from quartum.meaning.space import Space

_LEAST_PAIRS, _LEAST_COHERENCE, _SHORTEST_STEM, _SOUND_WORDS = 60, 0.25, 3, 60_000
_RELATED, _PARALLEL, _SAME_MEANING = 0.3, 0, 0.55  # Cosines.
_MOST_RARITY = 2.8  # How far the logarithm of a form's rank may exceed that of its word.
_RIVALLING = 0.7  # How parallel the step to a rival is, as a share of that to the form.
_MANY_PAIRS, _NEIGHBORS = 500, 24


def regular_words(space: Space, affixes: Affixes) -> Iterator[tuple[str, str, list[str]]]:
    """For each common rule of an ending: what it removes and adds, and the words that take it with no rival."""
    rules = affixes.rules
    for number in np.flatnonzero((rules.pairs >= _LEAST_PAIRS) & (rules.coherences >= _LEAST_COHERENCE)).tolist():
        at_start, removed, added = rules.keys[number]
        if (
            not at_start
            and _is_simple(removed, added, rules.pairs[number])
            and (words := unrivalled(space, affixes, number))
        ):
            yield removed, added, words


def _is_simple(removed: str, added: str, pairs: int) -> bool:
    """People mostly add to a word. Other changes are listed only if they are very common."""
    return len(removed) <= 1 or pairs >= _MANY_PAIRS


def unrivalled(space: Space, affixes: Affixes, number: int) -> list[str]:
    """The words whose form by a rule is known, means what it should, and is not far rarer than they are."""
    rules = affixes.rules
    first = int(rules.pairs[:number].sum())
    takers = rules.takers[first : first + rules.pairs[number]] % len(space)
    words = [space.words[row] for row in affixes.edges[False].numbers[takers].tolist()]
    words = [word for word in words if word.isalpha() and len(word) - len(rules.keys[number][1]) >= _SHORTEST_STEM]
    pairs = [(word, *affixes.apply(word, [number])) for word in words]
    rows = np.array([[space.words.row(word) for word in pair] for pair in pairs], np.intp).reshape(-1, 2).T
    (sources, targets), direction = space.vectors(rows), rules.directions[number]
    is_regular = (rows < _SOUND_WORDS).all(axis=0) & ((sources * targets).sum(axis=1) > _RELATED)
    is_regular &= unit(targets - sources) @ direction > _PARALLEL
    is_regular &= np.log((rows[1] + 1000) / (rows[0] + 1000)) < _MOST_RARITY
    kept = np.flatnonzero(is_regular)
    aims = sources[kept] + direction * rules.coherences[number]
    nearest = space.nearest(aims, rows.T[kept], _NEIGHBORS)
    return sorted(
        words[at]
        for at, near in zip(kept.tolist(), nearest, strict=True)
        if not _has_rival(space, affixes, number, *rows[:, at].tolist(), near)
    )


def _has_rival(space: Space, affixes: Affixes, number: int, word: int, form: int, near: np.ndarray) -> bool:
    """Whether a commoner word that starts alike lies the same way from the word, by no rule that means otherwise."""
    directions, text = affixes.rules.directions, space.words[word]
    others = [row for row in near.tolist() if row not in (word, form) and row < form and space.words[row][0] == text[0]]
    if not others:
        return False
    own, *parallels = unit(space.vectors([form, *others]) - space.vectors(word)) @ directions[number]
    rules = affixes.derivations([text] * len(others), [space.words[row] for row in others]).rules
    may_mean_the_same = (rules < 0) | (directions[rules] @ directions[number] > _SAME_MEANING)
    return bool((may_mean_the_same & (np.array(parallels) > own * _RIVALLING)).any())


def main() -> None:
    space = Space(load_codes(SHIPPED / "en"))
    affixes = Affixes(space)
    store.save(RULES, RULES_KIND, RULES_VERSION, {}, space.to_arrays() | affixes.to_arrays())
    lines = (f"{removed}\t{added}\t{' '.join(words)}\n" for removed, added, words in regular_words(space, affixes))
    REGULAR_WORDS.write_text("".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
