"""The forms of a table as analysed words, and those of a text as a table."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rapidfuzz.distance import LCSseq

from quartum.analysis.spelling import Shape, casing_of, shape_of, spelled
from quartum.formats.conllu import Token
from quartum.language.entries import Entry
from quartum.language.paradigms import Paradigms
from quartum.text.styles import lower

CITATION_SHARE = 0.8
"""A cell whose forms are their lemmas this often is the one that words are cited in."""


def tokens_of_table(paradigms: Paradigms) -> list[Token]:
    """Each distinct form, and with no features each lemma that is a word but has no cell of its own.

    A lemma has no homonym number here, and a word without one goes by its gloss.
    """
    lemmas = [lemma or word.sense for lemma, word in zip(paradigms.lemmas, paradigms.words, strict=True)]
    rows = ((word, cell, form) for word, cell, form in paradigms.form_rows if lemmas[word])
    tokens = list(dict.fromkeys(Token(form, lemmas[word], paradigms.cell_names[cell]) for word, cell, form in rows))
    sizes = Counter(token.features for token in tokens)
    cited = Counter(token.features for token in tokens if token.form == token.lemma)
    cited_classes = {_word_class(cell) for cell, count in cited.items() if count >= CITATION_SHARE * sizes[cell]}
    has_cell = {token.lemma for token in tokens if token.form == token.lemma}
    has_cell |= {token.lemma for token in tokens if _word_class(token.features) in cited_classes}
    one_form = {token.lemma: token.form for token in tokens if token.lemma not in has_cell}
    like_their_forms = sum(LCSseq.normalized_similarity(*pair) > 0.4 for pair in one_form.items())
    are_words = 2 * like_their_forms > len(one_form)  # If not, they are glosses or identifiers.
    return tokens + [Token(lemma, lemma) for lemma in one_form if are_words]


def entries_of_text(tokens: Iterable[Token], turkic: bool) -> Iterator[Entry]:
    """The words among the tokens, in their lemmas' letter case. UD's features become a cell: `NOUN;Number=Plur`."""
    for form, lemma, features, upos in tokens:
        cell = ";".join(filter(None, [upos, *features.split("|")]))
        if cell and shape_of(form) != Shape.SIGN and not form[:1].isdigit() and "Typo=Yes" not in features:
            yield Entry(lemma, cell, spelled(lower(form, turkic=turkic), casing_of(lemma), form, turkic))


def _word_class(features: str) -> str:
    return features.partition(";")[0]
