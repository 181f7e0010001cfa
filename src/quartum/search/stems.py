"""The forms of a collection as groups, each under one stem, which is how other search engines take them.

A lemma of the language starts a group with all its forms, and any other word starts one alone. Two groups then merge,
likeliest pair of forms first, if their words are on average likely forms of each other. A chain of look-alikes thus
never makes one group, as it would if any link were enough.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise, product

import numpy as np

from quartum.search.contents import Contents
from quartum.search.shapes import shape_of
from quartum.search.spelling import as_term
from quartum.search.terms import analyse, bare_spelling, locate
from quartum.search.unseen_forms import guess_forms

_SAME_EDGE = 2
_BLOCK = 2048
_CAMEL_CASE = re.compile("aA|AAaa")


@dataclass(eq=False)
class _Group:
    terms: list[int] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    """The language's forms, lemma first."""


def group_forms(contents: Contents, least: float, *, unseen: bool) -> dict[str, list[str]]:
    """Each stem with its forms, itself first, and the commonest stems first. No word is in two groups.

    The words are in lower case as the documents write them, since other engines tell ß from ss and ı from i.
    """
    terms, frequencies = list(contents.vocabulary.terms), contents.postings.frequencies.tolist()
    written = _written_spellings(contents)
    groups = {number: _Group([number]) for number, term in enumerate(terms) if term in written}
    groups |= _groups_of_lemmas(contents)
    _merge(groups, _chances(contents, terms, groups), least)
    lists, owners = [], dict[str, list[str]]()
    for group in sorted(dict.fromkeys(groups.values()), key=lambda each: -sum(frequencies[at] for at in each.terms)):
        shortest_first = sorted(group.terms, key=lambda number: (len(terms[number]), -frequencies[number]))
        found = (word for number in shortest_first for word in written.get(terms[number], ()))
        forms = [word for word in dict.fromkeys([*group.listed, *found]) if _is_plain(word) and word not in owners]
        owners |= dict.fromkeys(forms, forms)
        lists.append(forms)
    if unseen:
        for form, word in guess_forms(owners, lists, at_end=contents.forms.model.inflects_at_end).items():
            owners[word].append(form)
    return {forms[0]: forms for forms in lists if len(forms) > 1}


def _merge(groups: dict[int, _Group], chances: dict[tuple[int, int], float], least: float) -> None:
    for pair in sorted((pair for pair, chance in chances.items() if chance >= least), key=lambda pair: -chances[pair]):
        one, other = groups[pair[0]], groups[pair[1]]
        if one is not other and not (one.listed and other.listed) and _mean(chances, one, other) >= least:
            one.terms += other.terms
            one.listed += other.listed
            groups.update(dict.fromkeys(other.terms, one))


def _groups_of_lemmas(contents: Contents) -> dict[int, _Group]:
    """By the numbers of their terms. A form of several lemmas goes to the one that it spells, or else to the first."""
    groups: dict[int, _Group] = {}
    if not (lemmas := contents.lemmas):
        return groups
    forms, numbers, starts = list(lemmas.forms), lemmas.numbers.tolist(), lemmas.starts.tolist()
    spelled = [as_term(form) for form in forms]
    owners: dict[str, int] = {}
    for start in starts[:-1]:
        owners.setdefault(spelled[start], start)
    for start, end in pairwise(starts):
        group = _Group()
        for place in range(start, end):
            if owners.setdefault(spelled[place], start) == start:
                group.listed.append(_lower(forms[place]))
                if numbers[place] >= 0 and contents.postings.frequencies[numbers[place]]:
                    group.terms.append(numbers[place])
                    groups[numbers[place]] = group
    return groups


def _chances(contents: Contents, terms: list[str], wanted: Container[int]) -> dict[tuple[int, int], float]:
    """For pairs of wanted terms, lower number first. They start alike, where a language inflects at the end.

    A stem has no weight, so words that are only related, such as happy and unhappy, must not share one.
    """
    edge = slice(_SAME_EDGE) if contents.forms.model.inflects_at_end else slice(-_SAME_EDGE, None)
    edges = [bare_spelling(term)[edge] for term in terms]
    chances: dict[tuple[int, int], float] = {}
    for term, form, chance in _learned_pairs(contents, terms):
        is_variant = chance >= 1
        if edges[term] == edges[form] and not is_variant and term in wanted and form in wanted:
            pair = min(term, form), max(term, form)
            chances[pair] = max(chance, chances.get(pair, 0))
    return chances


def _learned_pairs(contents: Contents, terms: list[str]) -> Iterator[tuple[int, int, float]]:
    for start in range(0, len(terms), _BLOCK):
        block = terms[start : start + _BLOCK]
        rows = contents.forms.of(block, np.arange(start, start + len(block), dtype=np.int32))
        yield from zip((rows.row_numbers() + start).tolist(), rows.columns.tolist(), rows.values.tolist(), strict=True)


def _mean(chances: dict[tuple[int, int], float], one: _Group, other: _Group) -> float:
    pairs = list(product(one.terms, other.terms))
    return sum(chances.get((min(pair), max(pair)), 0) for pair in pairs) / len(pairs)


def _written_spellings(contents: Contents) -> dict[str, dict[str, None]]:
    """How the texts and titles write each word, leaving out names in camel case: taskGroup is no form of task."""
    chunks: dict[str, None] = {}
    for text in chain(contents.collection.titles, contents.collection.sections.texts):
        chunks |= dict.fromkeys(text.split())
    written: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for chunk in chunks:
        for term, start, end in locate(chunk, set(analyse(chunk).words)):
            if _is_plain(word := chunk[start:end]) and not _CAMEL_CASE.search(shape_of(word)):
                written[term][_lower(word)] = None
    return written


def _lower(word: str) -> str:
    """Letter by letter, as Lucene's filter does it."""
    return word.lower() if word.isascii() else "".join(letter.lower()[0] for letter in word)


def _is_plain(word: str) -> bool:
    """Whether any tokeniser keeps it whole. Such a word has no sign that a format would need to escape."""
    return set(shape_of(word)) <= set("aAokmj")
