"""How people write in a table: the names of columns, feature tags, variants, and marks for a form that is not there."""

import re

import regex

NOT_RECORDED = {"", "#MISSING#", "?", "??", "???"}
DOES_NOT_EXIST = {"#DEF#", "-", "--", "–", "—", "∅", "N/A", "n/a", "#N/A"}

# Headings in lower case. Where a table has several of one kind, the earlier name wins.
LEMMA_NAMES = ("lexeme", "lemma", "lemmas", "headword", "citation form", "dictionary form", "word", "infinitive")
FORM_NAMES = ("orth form", "phon form", "form", "forms", "inflected form", "inflected", "inflection", "word form")
FEATURES_NAMES = ("cell", "features", "feature", "feats", "msd", "tags", "tag", "analysis")
OTHER_NAME = re.compile(
    r"#|no|nr|pos|part of speech|class|gender|type|group|category|aux|auxiliary|status|checked|ipa|root|stem"
    r"|(.* )?(id|gloss|notes?|comments?|remarks?|meaning|translation|definition|source|examples?|frequency"
    r"|pronunciation|transcription|transliteration|etymology)"
)

_TAG = regex.compile(r"[\p{Lu}\d]*\p{Lu}[\p{Lu}\d]*([.;:_+/,(){} -]+[\p{Lu}\d]*)*+|\w[\w.]*;\w.*|\w+=[\w{].*,\w+=.*")
_REMARK = re.compile(r"(?<=\S) \([^()]*\)(?= ?(?:[/,;~\n]|$))")
_PART_OF_SPEECH = re.compile(r"(?:^|;)(N|V|ADJ|PRO)(?:[;.]|$)")


def is_tag(text: str) -> bool:
    """Whether it is written like `V;PST`, `NOM.SG` or `pos=V,tense=PST`."""
    return len(text) < 500 and _TAG.fullmatch(text) is not None


def is_bundle(text: str) -> bool:
    """Whether it is a tag of several features, which a word in capitals is not."""
    return any(mark in text for mark in ";.=") and is_tag(text)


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
    parts = [_REMARK.sub("", text) if "(" in text and "(" not in lemma else text]
    for mark in ("/", ",", ";", " ~ ", "\n"):
        if mark in text and mark not in lemma:
            parts = [piece.strip() for part in parts for piece in part.split(mark)]
    return [part for part in parts if part not in NOT_RECORDED and part not in DOES_NOT_EXIST]
