"""Which sections a query's phrases, signs and filters allow."""

import re
from collections.abc import Iterable, Sequence
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray

from quartum.search.concepts import FORM_GRADE, VARIANT_GRADE
from quartum.search.contents import Contents
from quartum.search.filters import documents_with_value
from quartum.search.queries import WILDCARD, Condition
from quartum.search.terms import wholes, words
from quartum.search.tokens import Role

Mask = NDArray[np.bool_]

_LIKELY_FORM = FORM_GRADE / 2
"""The grade of a form that is as likely as not."""
_SIGNED_NAME = re.compile(r"\w*_\w*|\.\w+|\w+[+#]+")


def allowed_sections(contents: Contents, conditions: Sequence[Condition], *, literal: bool, by_section: bool) -> Mask:
    """The sections of the documents that meet all conditions; or `by_section`, those that meet them on their own."""
    collection = contents.collection
    sizes, allowed = np.diff(collection.firsts), np.ones(len(collection.sections), bool)
    required = []
    for condition in conditions:
        if condition.field:
            met = np.repeat(documents_with_value(collection, condition), sizes)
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
