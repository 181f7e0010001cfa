"""A language's names of months and weekdays and its date patterns, from CLDR. Babel is imported on first need."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from quartum.formats.manifest import SHIPPED

WORDS = regex.compile(r"\p{L}[\p{L}\p{M}]*")


@dataclass(frozen=True, slots=True, eq=False)
class Calendar:
    language: str
    names: dict[str, tuple[str, ...]]
    """By CLDR's symbol: MMM and MMMM for months in a date, LLLL for a month alone, EEE and EEEE for weekdays."""
    months: dict[str, int]
    weekdays: dict[str, int]
    """Both count from 1, and are keyed in lower case, with no full stop."""
    words: frozenset[str]
    patterns: frozenset[str]


@cache
def calendar(language: str) -> Calendar:
    from babel import Locale

    locale = Locale.parse(language)
    tables = {
        "MMMM": locale.months["format"]["wide"],
        "MMM": locale.months["format"]["abbreviated"],
        "LLLL": locale.months["stand-alone"]["wide"],
        "EEEE": locale.days["format"]["wide"],
        "EEE": locale.days["format"]["abbreviated"],
    }
    names = {symbol: tuple(table[key] for key in sorted(table)) for symbol, table in tables.items()}
    if names["LLLL"] == names["MMMM"]:
        del names["LLLL"]
    months: dict[str, int] = {}
    weekdays: dict[str, int] = {}
    for symbol, listed in names.items():
        for number, name in enumerate(listed, 1):
            (weekdays if symbol[0] == "E" else months)[name.lower().rstrip(".")] = number
    # People cut a month to three or four letters, whatever CLDR's abbreviation is.
    for length in (3, 4):
        starts = [name.lower()[:length] for name in names["MMMM"]]
        months = {start: at for at, start in enumerate(starts, 1) if starts.count(start) == 1} | months
    words = frozenset(word for name in (*months, *weekdays) for word in WORDS.findall(name))
    patterns = (*locale.date_formats.values(), *locale.datetime_skeletons.values())
    spelled = frozenset(one.pattern.replace("'", "").replace("\u202f", " ") for one in patterns)
    return Calendar(language, names, months, weekdays, words, spelled)


def calendar_words(texts: Iterable[str]) -> frozenset[str]:
    """The words of the texts that name a month or a weekday in some language, in lower case."""
    words = {word for text in texts for word in WORDS.findall(text.lower()) if len(word) > 2 or not word.isascii()}
    return frozenset(words & _known_words() if words else ())


@lru_cache(256)
def calendars_for(words: frozenset[str]) -> tuple[Calendar, ...]:
    """English, after the most widespread language that knows the most of these words, if English does not know them."""
    if not words:
        return ()
    best = english = calendar("en")
    for language in _languages():
        if words <= best.words:
            break
        if len(words & calendar(language).words) > len(words & best.words):
            best = calendar(language)
    return (english,) if best is english else (best, english)


@cache
def _known_words() -> frozenset[str]:
    return frozenset((SHIPPED / "series" / "names.txt").read_text(encoding="utf-8").split())


@cache
def _languages() -> list[str]:
    """Official languages, the most widespread first."""
    from babel import localedata
    from babel.core import get_global

    shares: Counter[str] = Counter()
    for spoken in get_global("territory_languages").values():
        for language, facts in spoken.items():
            if facts["official_status"] in ("official", "de_facto_official"):
                shares[language] += facts["population_percent"]
    return [language for language, _ in shares.most_common() if localedata.exists(language)]
