"""Times of day as people write them, in seconds since midnight."""

import re

CLOCK = re.compile(
    r"(?<![\d+])(?<!\d:)(?<!\d\.)(?P<hour>\d\d?)"
    r"(?:(?:[:h]|\.(?=\d\d ?[ap]\.?m))(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,]\d+)?)?(?!\d|:\d))?"
    r"(?:\s?(?P<period>[ap])\.?m\b\.?)?",
    re.IGNORECASE,
)
_BARE_CLOCK = re.compile(r"(\d\d?)[. ]?(\d\d)(\d\d)?")


def clock_seconds(found: re.Match[str]) -> int | None:
    """The seconds since midnight of a match of `CLOCK`, if there is such a time."""
    hour, minute, second = (int(found[name] or 0) for name in ("hour", "minute", "second"))
    if found["period"] and hour <= 12:
        hour = hour % 12 + 12 * (found["period"] in "pP")
    return seconds_of(hour, minute, second)


def bare_clock_seconds(text: str) -> int | None:
    """Of a text that is only a time with no colon, such as 930 or 14.30."""
    found = _BARE_CLOCK.fullmatch(text.zfill(3))
    return found and seconds_of(*(int(digits or 0) for digits in found.groups()))


def seconds_of(hour: int, minute: int, second: int) -> int | None:
    return 3600 * hour + 60 * minute + second if hour < 24 and minute < 60 and second < 60 else None
