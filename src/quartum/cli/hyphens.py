"""For commands whose arguments may begin with a hyphen, and which are therefore handed unknown options too."""

import sys
from collections.abc import Sequence
from itertools import takewhile

from quartum.base.errors import QuartumError


def refuse_unknown_options(arguments: Sequence[str], noun: str) -> None:
    """An argument such as `--jsno` is taken for a slip, unless it comes after `--` or has a space."""
    before_dashes = set(takewhile("--".__ne__, sys.argv)).intersection(arguments)
    strays = (word for word in before_dashes if word.startswith("--") and word[2:3].isalpha() and " " not in word)
    if stray := min(strays, default=None):
        raise QuartumError(f"no such option: {stray}. See --help; if it is a {noun}, put -- before the {noun}s.")
