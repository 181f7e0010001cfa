"""Reads what was typed into a search box. Nothing is an error: a sign that makes no operator is plain text.

| Typed | Is an operator unless |
|---|---|
| `"new york"` | A quote is missing, or stands inside a word, as in `5"` |
| `+word`, `-word` | The sign is doubled. `-v`, `-5` and a query of nothing but exclusions are plain too |
| `prefix*` | No term starts so |
| `name:value` | No document has such a field |
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from quartum.search.spelling import as_term
from quartum.search.terms import chunk_terms, terms, wholes, words

WILDCARD = "*"

_OPENING, _CLOSING = '"“„«»「＂', '"”“»«」＂'
_CLAUSE = re.compile(
    rf"""\( | (?<![^\s(])
    (?P<sign>[-+](?![-+]))?
    (?:(?P<field>[^\W\d][\w.-]*):(?=[^\s:]))?
    (?:[{_OPENING}](?P<quoted>[^{_OPENING}{_CLOSING}]*)[{_CLOSING}](?![a-zA-Z\d]) | (?P<bare>\S+))
    | \S+""",
    re.VERBOSE,
)
_PREFIX = re.compile(r"\(*([^\s*]*[^\s*])\*\)*")
_OPTION_OR_NUMBER = re.compile(r"[a-zA-Z]|[\d.,]+")


class Condition(NamedTuple):
    """What every hit must have, or must not."""

    text: str
    """A word, a phrase, a prefix with its wildcard, or the value of a field."""
    excluded: bool = False
    quoted: bool = False
    field: str = ""


class Query(NamedTuple):
    text: str
    """What ranks the hits, without the operators."""
    terms: list[str]
    """All of that text's. A prefix keeps its wildcard."""
    typed: list[str]
    """Those that are no part of another."""
    conditions: tuple[Condition, ...] = ()

    @property
    def is_filter(self) -> bool:
        """Whether it has conditions, and no word to rank by."""
        return bool(self.conditions) and not self.terms


def plain_query(text: str) -> Query:
    return Query(text, terms(text), wholes(text))


def plain_queries(texts: Iterable[str]) -> list[Query]:
    """The same for many, which share most of their words."""
    known, queries = _Chunks(), []
    for text in texts:
        chunks = text.split()
        found = typed = [*chain.from_iterable(map(known.__getitem__, chunks))]
        if not known.wholes.keys().isdisjoint(chunks):
            typed = [*chain.from_iterable(map(known.wholes.get, chunks, map(known.__getitem__, chunks)))]
        queries.append(Query(text, found, typed))
    return queries


def parse_query(text: str, is_field: Callable[[str], bool], is_prefix: Callable[[str], bool]) -> Query:
    texts: list[str] = []
    found: list[str] = []
    typed: list[str] = []
    conditions: list[Condition] = []
    for clause in _CLAUSE.finditer(text):
        value, quoted = clause["quoted"] or clause["bare"] or "", clause["quoted"] is not None
        sign, field = clause["sign"], (clause["field"] or "").lower().replace("-", "_")
        if field and value and is_field(field):
            conditions.append(Condition(value, sign == "-", quoted, field))
            continue
        if field or not value:  # Such as `note:see`, or what the pattern could not read.
            value, quoted = clause[0].removeprefix(sign or ""), False
        if sign and not quoted and _OPTION_OR_NUMBER.fullmatch(value):
            sign = None if sign == "-" else sign
        prefix = None if quoted else _as_prefix(value, is_prefix)
        if (sign or quoted) and words(value):
            conditions.append(Condition(prefix or value, sign == "-", quoted))
        if sign != "-":
            texts.append(value)
            found += [prefix] if prefix else terms(value)
            typed += [prefix] if prefix else wholes(value)
    if not found and not any(condition.field for condition in conditions):
        return plain_query(text)
    return Query(" ".join(texts), found, typed, tuple(conditions))


def _as_prefix(text: str, is_prefix: Callable[[str], bool]) -> str | None:
    starred = _PREFIX.fullmatch(text)
    start = as_term(starred[1]) if starred else ""
    return start + WILDCARD if start and is_prefix(start) else None


class _Chunks(dict[str, Sequence[str]]):
    """The terms of each stretch of text without white space, worked out when it is first met."""

    def __init__(self) -> None:
        self.wholes: dict[str, Sequence[str]] = {}
        """Of those that have several terms."""

    def __missing__(self, chunk: str) -> Sequence[str]:
        self[chunk] = found = chunk_terms(chunk)
        if len(found) > 1:
            self.wholes[chunk] = wholes(chunk)
        return found
