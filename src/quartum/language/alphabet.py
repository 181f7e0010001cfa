"""The forms of one table as strings of symbols, and back."""

import threading
import unicodedata
from collections.abc import Sequence

from quartum.base.errors import QuartumError
from quartum.text.symbols import from_symbols, to_symbols

MAX_FORM = 200
MAX_SEGMENTS = 60_000

_FIRST_SEGMENT = 0xF0000  # A private-use plane.
_SAMPLE = 500
_new_segment = threading.Lock()


def tidy(text: str) -> str:
    """The text in Unicode's composed form (NFC), without spaces around it."""
    return unicodedata.normalize("NFC", text).strip()


class Alphabet:
    """Letters, or, where the forms are phonemes with spaces between them, one symbol for each phoneme."""

    def __init__(self, forms: Sequence[str]) -> None:
        self._spaced = _are_segments(forms[:: 1 + len(forms) // _SAMPLE])
        self._symbols: dict[str, str] = {}
        self._segments: dict[str, str] = {}
        for form in forms if self._spaced else ():
            for segment in form.split():
                self._symbol(segment)

    def encode(self, text: str) -> str:
        """The text as symbols, or "" if it is too long to work with."""
        if not self._spaced:
            symbols = to_symbols(text)
        elif " " in text or text in self._symbols:
            symbols = "".join(map(self._symbol, text.split()))
        else:
            symbols = text  # A lemma in ordinary spelling, or an identifier.
        return symbols if len(symbols) <= MAX_FORM else ""

    def decode(self, symbols: str) -> str:
        return " ".join(self._segments.get(one, one) for one in symbols) if self._spaced else from_symbols(symbols)

    def _symbol(self, segment: str) -> str:
        if len(segment) == 1:
            return segment
        with _new_segment:
            if segment not in self._symbols:
                if len(self._symbols) == MAX_SEGMENTS:
                    raise QuartumError(f"the table has over {MAX_SEGMENTS:,} different segments. Check its spacing.")
                symbol = self._symbols[segment] = chr(_FIRST_SEGMENT + len(self._symbols))
                self._segments[symbol] = segment
            return self._symbols[segment]


def _are_segments(forms: Sequence[str]) -> bool:
    """Whether nearly all forms have spaces, between pieces too short to be words."""
    if sum(" " in form for form in forms) <= 0.8 * len(forms):
        return False
    pieces = [piece for form in forms for piece in form.split()]
    letters = sum(unicodedata.category(letter) in ("Ll", "Lu", "Lo") for piece in pieces for letter in piece)
    return letters < 1.7 * len(pieces)
