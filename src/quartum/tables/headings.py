"""What a heading says of its column. Names in English are a shortcut: any other column is judged by its cells."""

import re

from quartum.formats.headers import plain_name
from quartum.tables.notation import is_bundle
from quartum.tables.roles import Role

# In lower case. Where a table has several of one kind, the earlier name wins. Toolbox's markers are among them.
LEMMA_NAMES = (
    *("lexeme", "lemma", "lemmas", "headword", "citation form", "dictionary form", "lexeme form", "\\lx", "lx"),
    *("word", "infinitive"),
)
FORM_NAMES = ("orth form", "phon form", "form", "forms", "inflected form", "inflected", "inflection", "word form")
FEATURES_NAMES = ("cell", "features", "feature", "feats", "msd", "tags", "tag", "analysis")

_PART_OF_SPEECH = r"u?pos|ps|part of speech|grammatical (info|category)|word class|lexical category"
_NAMES: dict[Role, re.Pattern[str]] = {
    "attribute": re.compile(
        rf"{_PART_OF_SPEECH}|aux|auxiliary|declension|conjugation|animacy|transitivity|tone"
        r"|(.* )?(class|gender|type|group|category)|tone (pattern|melody)"
    ),
    "gloss": re.compile(r"(.* )?(glosse?|meaning|translation|definition|sense)s?( .*)?|ge|hm|homo(nym|graph).*"),
    "other": re.compile(
        r"#|no|nr|nt|dt|status|checked|ipa|root|stem|date( .*)?|speaker|page|analysed .*"
        r"|(.* )?(g?u?id|notes?|comments?|remarks?|source|examples?|frequency|tag"
        r"|pronunciation|transcription|transliteration|etymology)"
    ),
}
_REMARK_OR_NUMBER = re.compile(r"\(.*\)|\[.*\]|[\s\d.:]+$|^\\")

# The terms of grammar that many languages share, and their usual abbreviations.
_TERM = re.compile(
    r"[123]?(sg|pl)[123]?|[123]du|[123][sp]|(singul|plur|dual|nominati|genit|dati|a[ck]+usati|vo[ck]ati|lo[ck]ati|ablati"
    r"|ergati|partiti|pr[eéä]sen|pr[eéä]t[eé]rit|(im)?perfe[ckt]|futur|aorist|parti[cz]ip|gerund|imperati|subjun[ck]"
    r"|infiniti|[ck]omparati|superlati|(in)?definite)\w*|past|nom|gen|dat|acc|voc|loc|abl|prs|pst|fut|ptcp|i?pfv"
)
_BESIDE_TERMS = re.compile(r"\d(st|nd|rd)?|[mfnv]|(masc|fem|neut)\w*|form|tense|person|simple|first|second|third")
_CLASSES_OF_WORD = ("verb", "verbs", "noun", "nouns", "adjective", "adjectives", "base", "base form", "entry")


def named_role(heading: str) -> Role | None:
    """The role of a column that its heading shows to hold no forms, as `Gloss (en)` and `Noun class` do."""
    if is_bundle(heading) and not heading.endswith("."):
        return None
    spellings = _spellings(heading)
    return next((role for role, pattern in _NAMES.items() if any(map(pattern.fullmatch, spellings))), None)


def names_part_of_speech(heading: str) -> bool:
    return any(re.fullmatch(_PART_OF_SPEECH, name) for name in _spellings(heading))


def is_bundle_heading(heading: str) -> bool:
    """Whether it is a tag of several features, and not one abbreviation such as `BED.`."""
    return is_bundle(heading.rstrip("."))


def names_cell(heading: str) -> bool:
    """Whether it is a bundle of features, or in terms of grammar alone, as `Plural` and `gen. sg.` are."""
    terms = [word for word in re.findall(r"[^\W_]+", heading.lower()) if not _BESIDE_TERMS.fullmatch(word)]
    return is_bundle_heading(heading) or (bool(terms) and all(map(_TERM.fullmatch, terms)))


def names_words(heading: str) -> bool:
    """Whether it suggests lemmas without being a name for them, as `Verb` does."""
    return plain_name(heading) in _CLASSES_OF_WORD


def _spellings(heading: str) -> tuple[str, str]:
    name = plain_name(heading)
    return name, _REMARK_OR_NUMBER.sub("", name).strip()
