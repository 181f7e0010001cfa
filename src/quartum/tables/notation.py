"""How people write in a table: feature tags, variants, and marks for a form that is doubtful or is not there."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from quartum.formats.table_sheet import ERRORS

NOT_RECORDED = {"", "#MISSING#", "?", "??", "???"}
NO_FORM = "-"
_DASHES = {NO_FORM, "--", "---", "–", "—", "−"}
DOES_NOT_EXIST = {"#DEF#", "∅", "Ø", "ø", "×", "N/A", "n/a", "NA", "n.a.", "N.A.", "n. a.", "n.a", *_DASHES, *ERRORS}
NO_LEMMA = NOT_RECORDED | _DASHES
"""Any other text is a word, even `NA`."""

_IN_CAPITALS = r"[\p{Lu}\d]*\p{Lu}[\p{Lu}\d]*([.;:_+/,(){}| -]+[\p{Lu}\d]*)*+"
_WITH_SEMICOLONS = r"\w[\w.|]*;\w.*"
_WITH_NAMES = r"\w+=[\w{].*,\w+=.*"
_TAG = regex.compile(f"{_IN_CAPITALS}|{_WITH_SEMICOLONS}|{_WITH_NAMES}")
_SEGMENTED = regex.compile(r"(?:\p{Lu}|(?:n|v|adj)[|;])[^=\s]*")
_REMARK = re.compile(r"(?<=\S) \([^()]*\)(?= ?(?:[/,;~\n]|$))")
MARKS = "*?%#†"
_ANY_MARK = re.compile(f"[{MARKS}]")
_DOUBT = re.compile(r"^[*?%#†]+(?=.)|(?<=[^*?])[*?]+$|[(\[][*?]+[)\]]")
_PART_OF_SPEECH = re.compile(r"(?:^|;)(N|V|ADJ|PRO)(?:[;.]|$)")


def joined_tags(features: str) -> str:
    """`V;PST` for `V|PST`, as UniMorph's segmentations part the tags of each morpheme. Others stay as they are."""
    return features.replace("|", ";") if "|" in features and _SEGMENTED.fullmatch(features) else features


def is_tag(text: str) -> bool:
    """Whether it is written like `V;PST`, `V|PST`, `NOM.SG` or `pos=V,tense=PST`."""
    return len(text) < 500 and _TAG.fullmatch(text) is not None


def is_bundle(text: str) -> bool:
    """Whether it is a tag of several features, which a word in capitals is not."""
    return any(mark in text for mark in ";.=|") and is_tag(text)


def part_of_speech(features: str) -> str:
    """That of a UniMorph bundle, or nothing."""
    found = _PART_OF_SPEECH.search(features) if ";" in features else None
    return found[1] if found else ""


def forms_in(text: str, lemma: str, letters: str = "") -> list[str]:
    """The variants in a cell: one empty form for a gap, and none where the form does not exist or is in doubt.

    `letters` are marks that are part of the spelling here.
    """
    if text in NOT_RECORDED:
        return [""]
    if text.isalpha() and text not in DOES_NOT_EXIST:
        return [text]
    return [form for form in _variants(text, lemma) if not _is_in_doubt(form, lemma + letters)]


def unlearned(text: str, lemma: str, letters: str = "") -> list[str]:
    """The variants in a cell that are marked as doubtful or ungrammatical, as `*goed` and `dove?` are."""
    return [form for form in _variants(text, lemma) if _is_in_doubt(form, lemma + letters)] if has_mark(text) else []


def has_mark(text: str) -> bool:
    """Whether a cell has a character that can mark a form as doubtful."""
    return bool(_ANY_MARK.search(text)) and text not in NOT_RECORDED and text not in DOES_NOT_EXIST


def _variants(text: str, lemma: str) -> list[str]:
    if text in DOES_NOT_EXIST and text != lemma:
        return []
    may_have_remark = "(" in text and "(" not in lemma
    parts = [_REMARK.sub(lambda remark: "?" * bool(_DOUBT.search(remark[0])), text) if may_have_remark else text]
    for mark in ("/", ",", ";", " ~ ", "\n"):
        if mark in text and mark not in lemma:
            parts = [piece.strip() for part in parts for piece in part.split(mark)]
    return [part for part in parts if part not in NOT_RECORDED and (part not in DOES_NOT_EXIST or part == lemma)]


def _is_in_doubt(form: str, letters: str) -> bool:
    """A mark that the lemma has too, as reconstructed words have a star, is spelling."""
    return any(mark not in letters for marks in _DOUBT.findall(form) for mark in marks.strip("()[]"))


def is_decomposed(texts: Iterable[str]) -> bool:
    """Whether accents are written apart from their letters (NFD) in more of the texts than they are joined (NFC)."""
    others = (text for text in texts if not text.isascii())
    return sum(unicodedata.is_normalized("NFD", text) - unicodedata.is_normalized("NFC", text) for text in others) > 0
