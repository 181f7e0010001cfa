"""The identity of a cell, and the features that it shares with other cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

_MARKS = re.compile(r"[(){};,]")
_JOINTS = re.compile(r"[\s.,;:+]+")
_NESTED = re.compile(r"([^()]*)\((.*)\)", re.DOTALL)
_DEEPEST = 8  # Real bundles nest two or three deep; anything past this is compared as plain text.


@lru_cache(maxsize=1 << 14)
def cell_key(features: str) -> str:
    """The same string for every way of writing one cell.

    Letter case and spacing never matter. Nor does the order of a bundle such as `N;PL` or `pos=N,num=PL`, though a
    repeated feature counts. A dotted name such as `prs.1sg`, or a heading such as `past tense`, keeps its order.
    """
    text = " ".join(unicodedata.normalize("NFC", features.casefold()).split())
    return _sorted_bundle(text, ";," if "=" in text else ";")


@lru_cache(maxsize=1 << 14)
def cell_features(key: str) -> tuple[str, ...]:
    """The distinct features of the cell that has this key. One that is nested or repeated is named apart."""
    parts = list(_leaves(key, "")) if re.search(r"[;(=]", key) else _JOINTS.split(key)
    seen = Counter[str]()
    features = []
    for part in filter(None, parts):
        features.append(part + "'" * seen[part])
        seen[part] += 1
    return tuple(features)


def _split(text: str, separators: str) -> list[str]:
    """The parts between separators that stand outside brackets."""
    parts, start, depth = [], 0, 0
    for mark in _MARKS.finditer(text):
        depth = max(0, depth + (mark[0] in "({") - (mark[0] in ")}"))
        if not depth and mark[0] in separators:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [part for part in map(str.strip, [*parts, text[start:]]) if part]


def _sorted_bundle(text: str, separators: str, depth: int = 0) -> str:
    parts = _split(text, separators)
    for index, part in enumerate(parts):
        if depth < _DEEPEST and (nested := _NESTED.fullmatch(part)):
            parts[index] = f"{nested[1].strip()}({_sorted_bundle(nested[2], ';,', depth + 1)})"
    return ";".join(sorted(parts))


def _leaves(text: str, owner: str, depth: int = 0) -> Iterator[str]:
    for part in _split(text, ";"):
        if depth < _DEEPEST and (nested := _NESTED.fullmatch(part)):
            yield owner + nested[1]
            yield from _leaves(nested[2], f"{owner}{nested[1]}/", depth + 1)
        else:
            name, equals, value = part.rpartition("=")
            yield from (owner + name + equals + one for one in re.split("[+:]", value))
