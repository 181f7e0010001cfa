"""How people write in a table: the names of columns, feature tags, variants, and marks for a form that is not there."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from quartum.formats.table_sheet import ERRORS

NOT_RECORDED = {"", "#MISSING#", "?", "??", "???"}
NO_FORM = "-"
DOES_NOT_EXIST = {"#DEF#", NO_FORM, "--", "–", "—", "∅", "N/A", "n/a", *ERRORS}

# Headings in lower case. Where a table has several of one kind, the earlier name wins.
LEMMA_NAMES = ("lexeme", "lemma", "lemmas", "headword", "citation form", "dictionary form", "word", "infinitive")
FORM_NAMES = ("orth form", "phon form", "form", "forms", "inflected form", "inflected", "inflection", "word form")
FEATURES_NAMES = ("cell", "features", "feature", "feats", "msd", "tags", "tag", "analysis")
OTHER_NAME = re.compile(
    r"#|no|nr|pos|part of speech|class|gender|type|group|category|aux|auxiliary|status|checked|ipa|root|stem"
    r"|(.* )?(id|gloss|notes?|comments?|remarks?|meaning|translation|definition|source|examples?|frequency"
    r"|pronunciation|transcription|transliteration|etymology)"
)

_IN_CAPITALS = r"[\p{Lu}\d]*\p{Lu}[\p{Lu}\d]*([.;:_+/,(){}| -]+[\p{Lu}\d]*)*+"
_WITH_SEMICOLONS = r"\w[\w.|]*;\w.*"
_WITH_NAMES = r"\w+=[\w{].*,\w+=.*"
_TAG = regex.compile(f"{_IN_CAPITALS}|{_WITH_SEMICOLONS}|{_WITH_NAMES}")
_SEGMENTED = regex.compile(r"(?:\p{Lu}|(?:n|v|adj)[|;])[^=\s]*")
_REMARK = re.compile(r"(?<=\S) \([^()]*\)(?= ?(?:[/,;~\n]|$))")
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


def forms_in(text: str, lemma: str) -> list[str]:
    """The variants in a cell: one empty form for a gap, and none where the form does not exist."""
    if text in NOT_RECORDED:
        return [""]
    if text in DOES_NOT_EXIST:
        return []
    may_have_remark = "(" in text and "(" not in lemma
    parts = [_REMARK.sub("", text) if may_have_remark else text]
    for mark in ("/", ",", ";", " ~ ", "\n"):
        if mark in text and mark not in lemma:
            parts = [piece.strip() for part in parts for piece in part.split(mark)]
    return [part for part in parts if part not in NOT_RECORDED and part not in DOES_NOT_EXIST]


def is_decomposed(texts: Iterable[str]) -> bool:
    """Whether accents are written apart from their letters (NFD) in more of the texts than they are joined (NFC)."""
    others = (text for text in texts if not text.isascii())
    return sum(unicodedata.is_normalized("NFD", text) - unicodedata.is_normalized("NFC", text) for text in others) > 0
