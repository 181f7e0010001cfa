"""The patterns that write a moment as a text has it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from quartum.programs import costs
from quartum.programs.dates.calendars import Calendar, calendars_to_write
from quartum.programs.dates.moments import Moment
from quartum.programs.dates.patterns import ORDINAL_DAYS, VALUES, Field, Pattern, has_day_after_year, spelled
from quartum.programs.proposing.site import occurrences
from quartum.programs.shapes import classes

LONGEST_LITERAL = 6
MOST_PATTERNS = 24
"""That end at one place."""

_NUMERIC = ("y", "yy", "M", "MM", "d", "dd", "H", "HH", "h", "hh", "m", "mm", "s", "ss")
_COUNTED = ("Q", "w", "ww", "F", "D", "DDD", "Y")
_PERIODS = (("AM", "PM"), ("am", "pm"), ("a.m.", "p.m."), ("A.M.", "P.M."), ("a", "p"), ("A", "P"))
_SAME_FIELD = str.maketrans("LhY", "MHy")


class Fit(NamedTuple):
    start: int
    end: int
    cost: float
    pattern: Pattern


def fits(moment: Moment, text: str) -> list[Fit]:
    """Each run of fields in the text, with the short literals between them."""
    kinds, calendars = classes(text), calendars_to_write(text, moment.month, VALUES["E"](moment))
    fields = [
        Fit(at, at + len(piece), cost + _unlabelled(field, text[:at]), (field,))
        for cost, field in _fields(calendars)
        if (piece := field.write(moment))
        for at in occurrences(piece, text)
        if not (field.names and _splits_a_word(kinds, at, at + len(piece)))
    ]
    ending: dict[int, list[Fit]] = {}
    for field in sorted(fields, key=lambda fit: fit.start):
        found = [field] if kinds[field.start - 1 : field.start + 1] != "99" else []
        for end in range(max(0, field.start - LONGEST_LITERAL), field.start + 1):
            literal = text[end : field.start]
            if end in ending and "9" not in kinds[end : field.start]:
                ending[end] = sorted(ending[end], key=lambda fit: fit.cost - fit.end + fit.start)[:MOST_PATTERNS]
                found += [_extended(fit, literal, field) for fit in ending[end] if _may_follow(fit, literal, field)]
        ending.setdefault(field.end, []).extend(found)
    whole = (fit for end, found in ending.items() if kinds[end - 1 : end + 1] != "99" for fit in found)
    misread = costs.DAY_AS_MONTH * (0 < (moment.day or 0) <= 12)
    return [
        fit._replace(cost=fit.cost + _oddness(fit.pattern, calendars) + misread * has_day_after_year(fit.pattern))
        for fit in whole
    ]


@lru_cache(64)
def _fields(calendars: tuple[Calendar, ...]) -> list[tuple[float, Field]]:
    fields = [(costs.DATE_FIELD + costs.SHORT_YEAR * (symbol == "yy"), Field(symbol)) for symbol in _NUMERIC + _COUNTED]
    fields += [(costs.DATE_FIELD, Field("a", names)) for names in _PERIODS[:4]]
    fields += [(costs.DATE_FIELD + costs.FIELD_OUT_OF_PLACE, Field("a", names)) for names in _PERIODS[4:]]
    fields.append((costs.DATE_FIELD, Field("d", ORDINAL_DAYS)))
    for one in calendars:
        for symbol, names in one.names.items():
            cost = costs.DATE_FIELD + costs.FOREIGN_NAME * (one.language != "en")
            spellings = {tuple(spelling): costs.NAME_RESPELLED for spelling in _respellings(names)} | {names: 0.0}
            fields += [(cost + more, Field(symbol, spelling)) for spelling, more in spellings.items()]
    return fields


def _respellings(names: tuple[str, ...]) -> Iterator[Iterator[str]]:
    for spelling in (names, [name.rstrip(".") for name in names]):
        yield from (map(recase, spelling) for recase in (str, str.upper, str.lower, str.capitalize))


def _splits_a_word(kinds: str, start: int, end: int) -> bool:
    return any(at and kinds[at - 1 : at + 1] in ("aa", "Aa", "AA") for at in (start, end))


def _unlabelled(field: Field, before: str) -> float:
    """A quarter or a week is likely after its own initial, and else a number that is there by chance."""
    if field.symbol not in _COUNTED:
        return 0.0
    label = re.search(r"([^\W\d_]*)\W?$", before)
    return costs.LABELLED_FIELD if label and field.symbol[0].lower() in label[1].lower()[:2] else costs.COUNTED_FIELD


def _letters(pattern: Pattern) -> str:
    return "".join(item.symbol[0] for item in pattern if isinstance(item, Field))


def _may_follow(fit: Fit, literal: str, field: Fit) -> bool:
    """No field comes twice, and digits run together only where their widths are fixed."""
    if _letters(field.pattern).translate(_SAME_FIELD) in _letters(fit.pattern).translate(_SAME_FIELD):
        return False
    pair = [one for one in (fit.pattern[-1], field.pattern[0]) if isinstance(one, Field) and not one.names]
    return bool(literal) or len(pair) < 2 or all(len(one.symbol) > 1 or one.symbol in "yHh" for one in pair)


def _extended(fit: Fit, literal: str, field: Fit) -> Fit:
    pattern = (*fit.pattern, literal, *field.pattern) if literal else fit.pattern + field.pattern
    return Fit(fit.start, field.end, fit.cost + costs.constant(literal) + field.cost, pattern)


def _oddness(pattern: Pattern, calendars: tuple[Calendar, ...]) -> float:
    """The cost of a pattern that people would not write."""
    fields = [item for item in pattern if isinstance(item, Field)]
    symbols, letters = {field.symbol for field in fields}, _letters(pattern)
    has_name = any(field.names and field.symbol != "a" for field in fields)
    unusual_widths = symbols & ({"dd", "M"} if has_name else {"d", "M"})
    unusual_widths |= symbols & {"hh", "H" if "m" in letters else "HH", "m", "s"}
    mixed_padding = {"d", "MM"} <= symbols or {"dd", "M"} <= symbols
    misplaced = [
        "a" in letters and "h" not in letters,
        *(
            letter in "ms" and before not in ("Hh" if letter == "m" else "m")
            for before, letter in pairwise(" " + letters)
        ),
        bool(re.search("[yMd][Hhms]+[yMd].*[Hhms]|[Hh][yMd]|ydM|dyM|Myd", letters)),
        "d" in letters and "y" in letters and not set(letters) & set("ML"),
    ]
    is_standard = has_name and any(spelled(pattern) in one.patterns for one in calendars)
    return (
        costs.UNUSUAL_WIDTH * (len(unusual_widths) - ({"d", "M"} <= unusual_widths))
        + costs.NO_PERIOD * ("h" in letters and "a" not in letters)
        + costs.MIXED_PADDING * mixed_padding
        + costs.FIELD_OUT_OF_PLACE * sum(misplaced)
        + costs.CLDR_PATTERN * is_standard
    )
