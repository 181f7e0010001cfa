"""Which documents a filter such as `path:docs/` or `year:2019..2021` lets through."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cache

import numpy as np
from numpy.typing import NDArray

from quartum.search.collection import Collection
from quartum.search.queries import WILDCARD, Condition
from quartum.search.spelling import as_term, loose_spelling

_OWN_FIELDS = ("path", "title", "id")
_RANGE = re.compile(r"(?P<low>[^.].*?)?\.\.(?P<high>[^./].*)?")
_COMPARISON = re.compile(r"(?P<sign>[<>])(?P<or_equal>=?)(?P<bound>.+)")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")


def has_field(collection: Collection, name: str) -> bool:
    key = f"{json.dumps(name, ensure_ascii=False)}: [".encode()
    return name in _OWN_FIELDS or re.search(re.escape(key), collection.fields.data.data) is not None


def documents_with_value(collection: Collection, condition: Condition) -> NDArray[np.bool_]:
    name, test = condition.field, cache(_value_test(condition))
    in_fields = (json.loads(fields).get(name, ()) if fields else () for fields in collection.fields)
    met = np.fromiter((any(map(test, values)) for values in in_fields), bool, len(collection))
    if name == "path":  # An index of version 1 has its paths only as ids.
        met |= np.array([test(path or id) for path, id in zip(collection.paths, collection.ids, strict=True)])
    elif name in _OWN_FIELDS:
        met |= np.array(list(map(test, collection.titles if name == "title" else collection.ids)))
    return met


def _value_test(condition: Condition) -> Callable[[str], bool]:
    """Whether a value fits: a pattern with wildcards, a part of a path, a range, an id, or words in their order."""
    wanted = _folded(condition.text)
    if condition.field == "path":
        wanted = wanted.replace("\\", "/").removeprefix("./").replace("**/", "*")
    if WILDCARD in wanted:
        patterns = [wanted, f"*/{wanted}"] if condition.field == "path" else [wanted, f"* {wanted}"]
        return lambda value: any(fnmatchcase(_folded(value), pattern.replace("[", "[[]")) for pattern in patterns)
    if condition.field == "path":
        return lambda value: wanted in f"/{_folded(value)}"
    if not condition.quoted and (bounds := _RANGE.fullmatch(wanted)):
        return lambda value: _is_between(_folded(value), bounds["low"], bounds["high"])
    if not condition.quoted and (compared := _COMPARISON.fullmatch(wanted)):
        return lambda value: _compares(_folded(value), *compared.groups())
    if condition.field == "id":
        return lambda value: _folded(value) == wanted
    # `4` is not in `4.5`, nor `C` in `C++`; but `2020` is in `2020-05-01`.
    as_words = re.compile(rf"(?<!\w)(?<!\d\.){re.escape(_without_accents(wanted))}(?![\w+#]|\.\d)")
    return lambda value: bool(as_words.search(_without_accents(_folded(value)))) or _same_number(value, wanted)


def _same_number(left: str, right: str) -> bool:
    """A table with a gap in a column often has `2020.0` for `2020`."""
    return bool(_NUMBER.fullmatch(left) and _NUMBER.fullmatch(right)) and Decimal(left) == Decimal(right)


def _compares(value: str, sign: str, or_equal: str, bound: str) -> bool:
    is_within = _is_between(value, bound, None) if sign == ">" else _is_between(value, None, bound)
    return is_within and (bool(or_equal) or not _is_between(value, bound, bound))


def _is_between(value: str, low: str | None, high: str | None) -> bool:
    """As numbers, or else as text, where a bound covers all that starts with it: `2021-12-31` is within `..2021`."""
    if all(_NUMBER.fullmatch(text) for text in (value, low, high) if text is not None):
        return float(low or "-inf") <= float(value) <= float(high or "inf")
    same_kind = value[:1].isdigit() == (low or high or "")[:1].isdigit()
    return bool(value) and same_kind and (low or "") <= value and value[: len(high or "")] <= (high or "")


def _folded(text: str) -> str:
    return " ".join(as_term(text).split())


def _without_accents(text: str) -> str:
    return text if text.isascii() else re.sub(r"\w+", lambda word: loose_spelling(word[0]), text)
