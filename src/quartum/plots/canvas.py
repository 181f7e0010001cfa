"""What all pictures share: fonts for any script, users' text kept as text, and saving."""

import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font

from quartum.base.errors import QuartumError
from quartum.formats.output import is_stream, replacing
from quartum.formats.text import PathName

FORMATS = (".png", ".svg", ".pdf")
BASE_FONT = "DejaVu Sans"  # It comes with Matplotlib.


def printable(text: str) -> str:
    """With control characters spelled out, since they have no glyph and SVG forbids them."""
    return "".join(ascii(one)[1:-1] if unicodedata.category(one) in ("Cc", "Cs", "Cn") else one for one in text)


@contextmanager
def picture(path: PathName, size: tuple[float, float], texts: Iterable[str] = ()) -> Iterator[Figure]:
    """A figure of `size` inches, saved at `path` if the block ends well, with fonts that can show `texts`."""
    ending = Path(path).suffix.lower() or (".png" if is_stream(path) else "")
    if ending not in FORMATS:
        raise QuartumError(f"cannot tell which kind of picture to write. End it in {', '.join(FORMATS)}.", path=path)
    with replacing(path) as draft, draft.open("wb") as file, drawing(file, ending, size, texts) as figure:
        yield figure


@contextmanager
def drawing(file: BinaryIO, ending: str, size: tuple[float, float], texts: Iterable[str] = ()) -> Iterator[Figure]:
    """As `picture`, into an open file."""
    families, _ = choose_fonts(texts)
    style = {"font.family": families, "text.parse_math": False, "text.usetex": False, "svg.hashsalt": "quartum"}
    with rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(size, dpi=130, layout="constrained")
        yield figure
        figure.savefig(file, format=ending[1:], metadata={"Date": None} if ending == ".svg" else None)


def choose_fonts(texts: Iterable[str]) -> tuple[list[str], str]:
    """Installed font families that together cover the texts, and the characters that none of them has."""
    missing = {one for text in texts for one in text if one.isprintable() and not one.isspace()}
    families = [BASE_FONT]
    regular = (
        font
        for font in font_manager.fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400)
        and not font.name.startswith(
            ("Last Resort", "cm", "STIX")
        )  # These have a glyph for everything, or the wrong one.
    )
    for font in sorted(regular, key=lambda font: (font.name != BASE_FONT, "Sans" not in font.name, font.name)):
        if not missing:
            break
        with suppress(OSError, RuntimeError):  # Matplotlib's list may name a font that has since been removed.
            face = FT2Font(font.fname)
            if covered := {one for one in missing if face.get_char_index(ord(one))}:
                missing -= covered
                families.append(font.name)
    return list(dict.fromkeys(families)), "".join(sorted(missing))
