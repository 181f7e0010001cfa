"""Which sections a query's phrases, signs and filters allow."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cache, partial, reduce

import numpy as np
from numpy.typing import NDArray

from quartum.search.collection import Collection
from quartum.search.concepts import FORM_GRADE, VARIANT_GRADE
from quartum.search.contents import Contents
from quartum.search.queries import WILDCARD, Condition
from quartum.search.spelling import exact_spelling, loose_spelling, normalised
from quartum.search.terms import wholes, words
from quartum.search.tokens import Role

Mask = NDArray[np.bool_]

_LIKELY_FORM = FORM_GRADE / 2
"""The grade of a form that is as likely as not."""
_OWN_FIELDS = ("path", "title", "id")
_RANGE = re.compile(r"(?P<low>[^.].*?)?\.\.(?P<high>[^./].*)?")
_SIGNED_NAME = re.compile(r"\w*_\w*|\.\w+|\w+[+#]+")
_COMPARISON = re.compile(r"(?P<sign>[<>])(?P<or_equal>=?)(?P<bound>.+)")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")


def has_field(collection: Collection, name: str) -> bool:
    key = f"{json.dumps(name, ensure_ascii=False)}: [".encode()
    return name in _OWN_FIELDS or re.search(re.escape(key), collection.fields.data.data) is not None


def allowed_sections(contents: Contents, conditions: Sequence[Condition], *, literal: bool, by_section: bool) -> Mask:
    """The sections of the documents that meet all conditions; or `by_section`, those that meet them on their own."""
    collection = contents.collection
    sizes, allowed = np.diff(collection.firsts), np.ones(len(collection.sections), bool)
    required = []
    for condition in conditions:
        if condition.field:
            met = np.repeat(_documents_with_value(collection, condition), sizes)
        else:
            met = _sections_with_text(contents, condition, literal)
            if not condition.excluded:
                required.append(met)
            if not by_section:
                met = np.repeat(np.logical_or.reduceat(met, collection.firsts[:-1]), sizes)
        allowed &= met != condition.excluded
    # A document is shown by a section that has something of what was required.
    return allowed & np.any(required, axis=0) if required else allowed


def _sections_with_text(contents: Contents, condition: Condition, literal: bool) -> Mask:
    """Only a required word without quotes is also met by a form, or a part of a name. Those must never exclude."""
    is_prefix = condition.text.endswith(WILDCARD) and not condition.quoted
    is_strict = condition.quoted or condition.excluded
    with_any = partial(_sections_with_any, contents, Role.WORD if is_strict else Role.PART)
    if is_prefix and len(completions := contents.completions([condition.text]).columns):
        return with_any(completions.tolist())
    phrase, typed = words(condition.text), wholes(condition.text)
    found = np.zeros(contents.postings.size, bool)
    if len(phrase) > 1:
        found[contents.tokens.with_phrase([contents.spellings(word) for word in phrase])] = True
    # Only their signs tell `C++` from `C`, and `user_id` from `user id`.
    if signed := [whole for whole in typed if _SIGNED_NAME.fullmatch(whole)]:
        present = (_sections_with_any(contents, Role.PART, [number]) for number in contents.vocabulary.numbers(signed))
        return reduce(np.logical_and, present, found) if len(phrase) > 1 else next(present)
    if len(typed) == 1:
        concept, grades = contents.concepts(typed)
        found |= with_any(concept.columns[grades >= (VARIANT_GRADE if is_strict or literal else _LIKELY_FORM)].tolist())
    return found


def _sections_with_any(contents: Contents, least: Role, numbers: Iterable[int]) -> Mask:
    found = np.zeros(contents.postings.size, bool)
    for number in numbers:
        if number >= 0:
            found[contents.postings.sections_of(number, least)] = True
    return found


def _documents_with_value(collection: Collection, condition: Condition) -> Mask:
    name, test = condition.field, cache(_value_test(condition))
    in_fields = (json.loads(fields).get(name, ()) if fields else () for fields in collection.fields)
    met = np.fromiter((any(map(test, values)) for values in in_fields), bool, len(collection))
    if name == "path":  # An index of version 1 has its paths only as ids.
        return met | [test(path or id) for path, id in zip(collection.paths, collection.ids, strict=True)]
    if name in _OWN_FIELDS:
        return met | list(map(test, collection.titles if name == "title" else collection.ids))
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
    return " ".join(exact_spelling(normalised(text)).split())


def _without_accents(text: str) -> str:
    return text if text.isascii() else re.sub(r"\w+", lambda word: loose_spelling(word[0]), text)
