"""Make the alphabets, months and weekdays: python -m recipes.series CLDR

CLDR is a folder with the packages cldr-core, cldr-dates-full and cldr-misc-full of Unicode's cldr-json.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import regex

from quartum.series.orders import FOLDER, WORD, Listed

FOR_KERNEL = Path(__file__).parent.parent / "native" / "solving" / "alphabets.inc"
WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
# Names of two letters, such as Mo and Di, are words in many languages, so only this many locales keep theirs.
WIDELY_READ = 50
# Their indexes list radicals, or only the first of each row of syllables.
NO_ALPHABET = ("CJK", "HIRAGANA", "CHEROKEE", "ETHIOPIC")


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def languages(cldr: Path) -> list[str]:
    """The locales that CLDR covers fully, those with the most readers first."""
    readers: Counter[str] = Counter()
    for land in read(cldr / "cldr-core/supplemental/territoryInfo.json")["supplemental"]["territoryInfo"].values():
        literate = float(land["_population"]) * float(land["_literacyPercent"])
        for language, share in land.get("languagePopulation", {}).items():
            readers[language.replace("_", "-")] += literate * float(share["_populationPercent"])
    levels = read(cldr / "cldr-core/coverageLevels.json")["coverageLevels"]
    return sorted((name for name, level in levels.items() if level == "modern"), key=lambda name: -readers[name])


def letters_of(exemplars: str) -> list[str]:
    """The single letters of one of CLDR's sets, in its order and in lower case."""
    singles = re.sub(r"\{.*?\}|\\u....", "", exemplars).replace("İ", "i")
    return list(dict.fromkeys(one.lower() for one in singles if unicodedata.category(one) in ("Lu", "Ll", "Lo")))


def alphabets(characters: dict[str, str]) -> Iterator[list[str]]:
    index, used = letters_of(characters.get("index", "")), letters_of(characters["exemplarCharacters"])
    script = unicodedata.name(index[0]).split()[0] if index else "CJK"
    if script == "HIRAGANA":
        for syllabary in ("HIRAGANA", "KATAKANA"):
            plain = (one for one in used if unicodedata.is_normalized("NFD", one))
            yield [one for one in plain if re.fullmatch(rf"{syllabary} LETTER (?!W[IE])\w+", unicodedata.name(one))]
    elif script == "CYRILLIC":
        yield used  # An index leaves out the letters that start no word.
    elif script == "LATIN":
        if set(index) >= set("abcdefghijklmnoprstuv"):
            yield [one for one in used if one in index or one == "ı"] if "ı" in used else index
    elif script not in NO_ALPHABET:
        yield index


def cycles(calendar: dict[str, Any], shortest: int) -> Iterator[list[str]]:
    for width, context in product(("wide", "abbreviated"), ("stand-alone", "format")):
        months, days = (calendar[unit][context][width] for unit in ("months", "days"))
        for names in ([months[str(number)] for number in range(1, 13)], [days[day] for day in WEEK]):
            plain = [unicodedata.normalize("NFC", name).replace("İ", "i").lower().rstrip(".") for name in names]
            are_words = all(re.fullmatch(rf"\d*{WORD}(?:[ -]{WORD})?", name) for name in plain)
            too_short = any(name.islower() and len(name) < shortest for name in plain)
            if are_words and not too_short and len(set(plain)) == len(plain):
                yield plain


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in dict.fromkeys(lines)), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cldr", type=Path, metavar="CLDR")
    cldr = parser.parse_args().cldr
    letters, names = [], []
    for rank, language in enumerate(languages(cldr)):
        misc = read(cldr / f"cldr-misc-full/main/{language}/characters.json")["main"][language]
        dates = read(cldr / f"cldr-dates-full/main/{language}/ca-gregorian.json")["main"][language]
        letters += alphabets(misc["characters"])
        names += cycles(dates["dates"]["calendars"]["gregorian"], shortest=2 if rank < WIDELY_READ else 3)
    write(FOLDER / "alphabets.txt", map("".join, letters))
    write(
        FOR_KERNEL, ["// Made by recipes/series.py, from Unicode's CLDR.", *(f'U"{"".join(one)}",' for one in letters)]
    )
    write(FOLDER / "calendar.txt", map("\t".join, names))
    typed = (name for cycle in names for name in Listed(tuple(cycle), "name").places)
    write(FOLDER / "names.txt", sorted(word for name in typed for word in regex.findall(r"[\p{L}\p{M}\p{N}]+", name)))


if __name__ == "__main__":
    main()
