"""A language's names of months and weekdays and its date patterns, from CLDR. Babel is imported on first need."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from quartum.formats.manifest import SHIPPED

LEAST_SHARE = 0.6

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


def calendars_to_read(texts: Sequence[str]) -> tuple[Calendar, ...]:
    """Those that the texts have names of. For another language than English, most must have one, unless empty."""
    found = [words for text in texts if (words := _calendar_words(text))]
    if found and len(found) < LEAST_SHARE * sum(map(bool, texts)):
        return (calendar("en"),)
    return _calendars_for(frozenset().union(*found))


def calendars_to_write(text: str, month: int | None, weekday: int | None) -> tuple[Calendar, ...]:
    """Those in which the text names this month or this weekday."""
    wanted = {(12, month), (7, weekday)}
    return _calendars_for(frozenset(word for word in _calendar_words(text) if _meanings()[word] & wanted))


def _calendar_words(text: str) -> set[str]:
    return {
        word for word in WORDS.findall(text.lower()) if (len(word) > 2 or not word.isascii()) and word in _meanings()
    }


@lru_cache(256)
def _calendars_for(words: frozenset[str]) -> tuple[Calendar, ...]:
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
def _meanings() -> dict[str, set[tuple[int, int]]]:
    """What each word of any language's calendar may stand for: (12, 3) is March. So Babel loads only for a name."""
    meanings: dict[str, set[tuple[int, int]]] = {}
    for line in (SHIPPED / "series" / "calendar.txt").read_text(encoding="utf-8").splitlines():
        names = line.split("\t")
        for number, name in enumerate(names, 1):
            for word in [name] if name.isalpha() else WORDS.findall(name):
                meanings.setdefault(word, set()).add((len(names), number))
    return meanings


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
