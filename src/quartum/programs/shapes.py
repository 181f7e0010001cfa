"""The shape of a text: what is left when only the kinds of its characters count."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

_RUNS = re.compile(r"([Aa9 ])\1+")


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isupper():
            found = "A"
        elif unicodedata.category(character)[0] in "LM":
            found = "a"
        else:
            found = "9" if character.isdigit() else " " if character.isspace() else character
        return self.setdefault(code, found)


_CLASSES = _Classes()


def classes(text: str) -> str:
    """`A` for each capital, `a` for any other letter or mark, `9` for a digit, and a space for any white space."""
    return text.translate(_CLASSES)


@lru_cache(4096)
def shape(text: str) -> str:
    """The classes with each run as one: `Aa-9` for `Route-66`."""
    return _RUNS.sub(_first, classes(text))


def is_inside_token(kinds: str, at: int) -> bool:
    """Whether a place in the classes of a text lies inside a word or a number. A hump parts two words."""
    return at > 0 and kinds[at - 1 : at + 1] in ("aa", "Aa", "AA", "99")


def likeness(one: str, other: str) -> float:
    """From 0 to 1, how alike two texts are in their shapes and their words."""
    first, second = _traits(one), _traits(other)
    return len(first & second) / len(first | second)


@lru_cache(1024)
def _traits(text: str) -> frozenset[object]:
    outline = shape(text)
    return frozenset([(outline,), (classes(text),), *pairwise(f"^{outline}$"), *re.findall(r"[^\W\d]+", text)])


def _first(run: re.Match[str]) -> str:
    return run[1]
