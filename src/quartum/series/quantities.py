"""Terms whose numbers are parts of one quantity and carry into each other: thousands, decimals, times and dates."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal

from quartum.series.counters import sum_bits
from quartum.series.reading import Reading, moves
from quartum.text.ordinals import ordinal_suffix

_DECIMAL = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,12})?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,5}")
_TIME = re.compile(r"([01]?[0-9]|2[0-3]):[0-5][0-9]")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_ORDINAL = re.compile(r"[0-9]{1,12}(st|nd|rd|th)")
DAYS_REASON = "The date moves as many days as from A to B."
SURE_BITS = 9.0
"""More than any reading of the parts as separate counters."""


def read_quantities(a: str, b: str, c: str) -> Iterator[Reading]:
    """C plus the difference between A and B."""
    terms = (a, b, c)
    if all(map(_TIME.fullmatch, terms)):
        x, y, z = (60 * int(term[:-3]) + int(term[-2:]) for term in terms)
        hours, minutes = divmod((z + y - x) % (24 * 60), 60)
        yield Reading(f"{hours:0{len(c) - 3}}:{minutes:02}", SURE_BITS, "The time moves as far as from A to B.")
    elif all(map(_DATE.fullmatch, terms)) and a[-2:] != b[-2:]:  # The same day of another month is a step in months.
        with suppress(ValueError, OverflowError):
            first, second, third = map(date.fromisoformat, terms)
            yield Reading(str(third + (second - first)), SURE_BITS, DAYS_REASON)
    elif all(map(_THOUSANDS.fullmatch, terms)):
        x, y, z = (int(term.replace(",", "")) for term in terms)
        yield Reading(f"{z + y - x:,}", sum_bits(y - x) + 4, f"The number moves by {y - x:,}.")
    elif all(map(_ORDINAL.fullmatch, terms)):
        x, y, z = (int(term[:-2]) for term in terms)
        if (moved := z + y - x) > 0:
            yield Reading(f"{moved}{ordinal_suffix(moved)}", SURE_BITS, f"The ordinal moves {moves(y - x)}.")
    elif all(map(_DECIMAL.fullmatch, terms)) and "." in a + b + c:
        gap = Decimal(b) - Decimal(a)
        is_version = len(a) != len(b) and b.endswith("0") and not b.endswith(".0")  # As 1.10 after 1.9.
        if gap and not is_version and abs(digits := int(f"{gap:f}".replace(".", ""))) < 100:
            reason = f"The number goes {'up' if gap > 0 else 'down'} by {abs(gap):f}."
            yield Reading(f"{Decimal(c) + gap:f}", sum_bits(digits) + 2, reason)
