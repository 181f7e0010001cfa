"""The kinds of token by which a program finds its way in a text."""

import re
from dataclasses import dataclass
from functools import lru_cache

import regex

from quartum.programs import costs
from quartum.programs.examples import BETWEEN_CELLS
from quartum.programs.steps.step import quoted


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    name: str
    pattern: "re.Pattern[str] | regex.Pattern[str]"
    cost: float
    text: str = ""
    """Of a token that is always the same."""

    def spans(self, text: str) -> list[tuple[int, int]]:
        return [found.span() for found in self.pattern.finditer(text)]


def _kind(name: str, pattern: str) -> Kind:
    return Kind(name, regex.compile(pattern), costs.TOKENS[name])


def _number(point: str, group: str) -> str:
    """A whole number is never read out of a longer one, such as `1.2.3`. After a letter or digit, `-` is a hyphen."""
    thousands = rf"\d{{1,3}}(?:[{group}'’\u00a0\u202f]\d{{3}})+"
    lakhs = rf"\d{{1,2}}(?:{re.escape(group[0])}\d\d)+{re.escape(group[0])}\d{{3}}"
    body = rf"(?:(?:{thousands}|{lakhs}|\d+)(?:[{point}]\d+)?|(?<![\w.,])[{point}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    return rf"(?:(?<![\w-])[-−])?(?<!\d[.,]?){body}(?![.,]?\d)"


_LETTERS = r"\p{L}[\p{L}\p{M}]*"

WORD = Kind("word", re.compile(r"\S+"), costs.WORD)
NUMBER = _kind("number", _number(".", ","))
COMMA_NUMBER = _kind("number with a decimal comma", _number(",", ". "))
DIGITS = _kind("run of digits", r"\d+")
NAME = _kind("name", rf"{_LETTERS}(?:[-'’]{_LETTERS})*")
LETTERS = _kind("run of letters", _LETTERS)
ALPHANUMERIC = _kind("run of letters and digits", r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*")
CAPITALISED = _kind("capitalised word", r"\p{Lu}[\p{Ll}\p{M}]+")
CAPITALS = _kind("run of capitals", r"\p{Lu}+(?!\p{Ll})")
CAPITAL = _kind("capital", r"\p{Lu}\p{M}*")
PHRASE = _kind("phrase", rf"{_LETTERS}(?:[-'’ ]{_LETTERS})*")
SMALL = _kind("run of small letters", r"\p{Ll}[\p{Ll}\p{M}]*")
SYMBOL = _kind("symbol", r"[\p{P}\p{S}]")
CELL = Kind("filled cell", re.compile(rf"\S(?:[^{BETWEEN_CELLS}]*\S)?"), costs.FIELD)

KINDS = (NUMBER, DIGITS, NAME, LETTERS, ALPHANUMERIC, CAPITALISED, CAPITALS, CAPITAL, PHRASE, SMALL, SYMBOL)


@lru_cache(1024)
def literal(text: str) -> Kind:
    is_keyword = any(map(str.isalnum, text))
    cost = costs.KEYWORD if is_keyword else costs.DELIMITER if len(text) == 1 else costs.LONG_DELIMITER
    return Kind("space" if text == " " else quoted(text), re.compile(re.escape(text)), cost, text)


@lru_cache(256)
def whole_word(word: str) -> Kind:
    """A run of letters or of digits, in any case, where it is no part of a longer one."""
    same = r"\d" if word.isdigit() else r"[^\W\d_]"
    return Kind(quoted(word), re.compile(rf"(?<!{same}){re.escape(word)}(?!{same})", re.IGNORECASE), costs.KEYWORD)


@lru_cache(64)
def digits_of_length(length: int) -> Kind:
    return Kind(f"{length}-digit number", re.compile(rf"(?<!\d)\d{{{length}}}(?!\d)"), costs.DIGITS_OF_A_LENGTH)


@lru_cache(256)
def shaped(outline: str) -> Kind:
    """Tokens of one shape, such as `(9) 9-9`, in any letter case."""
    outline = re.sub("[Aa]+", "a", outline)
    runs = {"9": r"\d+", "a": r"[^\W\d_]+", " ": r"\s+"}
    # Starting only where a run starts keeps the search linear.
    pattern = {"9": r"(?<!\d)", "a": r"(?<![^\W\d_])"}.get(outline[0], "")
    pattern += "".join(runs.get(one) or re.escape(one) for one in outline)
    return Kind(f"text shaped like {quoted(outline)}", re.compile(pattern), costs.SHAPED_TOKEN)


@lru_cache(64)
def word_with(mark: str) -> Kind:
    """For `9`, a word with any digit."""
    name, pattern = ("a digit", r"\d") if mark == "9" else (quoted(mark), re.escape(mark))
    return Kind(f"word with {name}", re.compile(rf"(?<!\S)(?=\S*{pattern})\S+"), costs.MARKED_WORD)


@lru_cache(8)
def chunks(length: int) -> Kind:
    return Kind(
        f"group of {length} characters", re.compile(rf"\S{{1,{length}}}"), costs.characters(length) + costs.CHUNKS
    )


@lru_cache(64)
def fields(delimiter: str) -> Kind:
    pattern = re.compile(rf"[^\s{re.escape(delimiter)}](?:[^{re.escape(delimiter)}]*[^\s{re.escape(delimiter)}])?")
    return Kind(f"{quoted(delimiter)}-separated field", pattern, costs.FIELD + costs.DELIMITER)
