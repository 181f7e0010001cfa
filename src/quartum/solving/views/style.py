"""Letter case and word style as features of a term. The words are solved in lower case, and the style by itself."""

from typing import NamedTuple

from quartum.base.sources import Candidate, Equation, Pool
from quartum.change.alignment import align
from quartum.solving.views.view import Solve, carry_back, partner_first
from quartum.text.styles import SEPARATORS, Casing, Words, capitalise, is_turkic, lower, recase

TRUST = 0.97
TRUST_IN_PLACE = 0.7

# Where C is written in several casings at once, as `Fox` is, the first of these is kept.
_KEPT: tuple[Casing, ...] = ("lower", "sentence", "upper", "title", "camel")
_IN_IDENTIFIERS = ("", "_", "-")
_NO_SEPARATORS = str.maketrans("", "", SEPARATORS)


class Style(NamedTuple):
    """How D is to be written."""

    casing: Casing | None
    """None where C has capitals of its own, which D then keeps."""
    separator: str | None
    """None where the terms are not taken apart into words."""
    changes: list[str]
    """What changes from A to B, in words."""


def by_style(equation: Equation, solve: Solve) -> Pool:
    """A style that changes from A to B changes from C to D. One that stays leaves D in the style of C."""
    terms = partner_first(equation, _letters)
    turkic = is_turkic("".join(terms))
    if not (style := _style_of_answer(terms, turkic)):
        return []
    spaced = terms if style.separator is None else [" ".join(Words.of(term).words) for term in terms]
    a, b, c = (lower(term, turkic=turkic) for term in spaced)
    if (a, b, c) == terms:
        return []

    def restore(answer: str) -> str:
        if style.casing is None:
            answer = _cased_as(spaced[2], answer)
        words, separator = Words.of(answer) if style.separator is None else (answer.split(" "), style.separator)
        return (separator or "").join(recase(words, style.casing, turkic=turkic) if style.casing else words)

    as_asked = (a, b, c) if terms == equation else (a, c, b)  # Series and meaning tell B from C.
    return carry_back(as_asked, solve([as_asked])[0], restore, TRUST, " and ".join(style.changes))


def _style_of_answer(terms: Equation, turkic: bool) -> Style | None:
    """None where the terms are better solved as they stand."""
    a, b, c = split = [Words.of(term) for term in terms]
    in_a, in_b, in_c = (words.casings(turkic=turkic) for words in split)
    same_letters = _letters(terms[0]) == _letters(terms[1])
    adds_words = set(map(lower, a.words)) < set(map(lower, b.words))
    adds_words_as_typed = b.separator == " " and f" {terms[0]} " in f" {terms[1]} "
    # As in some transliterations, where a capital is another letter.
    adds_capital_inside = a.separator is None and b.separator == "" and not adds_words
    # In a sentence, a capital may belong to a name, so only the whole of it can show a change.
    is_sentence = a.separator == " " and not same_letters and not all(map(_in_one_case, terms))

    becomes_identifier = adds_words and (b.separator == "" or (b.separator == "_" and a.separator is not None))
    new_separator = a.separator != b.separator and (len(a.words) == len(b.words) or becomes_identifier)
    c_is_other_identifier = a.separator == b.separator != c.separator and a.separator in _IN_IDENTIFIERS
    as_words = new_separator or c.separator == "" or (c_is_other_identifier and c.separator is not None)
    separator = (b.separator if new_separator or c.separator is None else c.separator) if as_words else None
    changes = [f'the words are joined by "{separator}"' if separator else "the words run together"] * new_separator

    kept = [casing for casing in in_a if casing in in_b]
    if adds_words_as_typed:
        return None
    if not kept and in_b and (in_a or same_letters) and not is_sentence:
        return Style(in_b[0], separator, [f"the letters go into {in_b[0]} case", *changes])
    shared = [casing for casing in kept if casing in in_c]
    # Knowledge of words is in lower case, so terms that are all in capitals need the view too.
    needs_lower_case = (not shared or shared == ["upper"]) and not is_sentence
    if not kept or adds_capital_inside or not (needs_lower_case or as_words):
        return None
    return Style(next((casing for casing in _KEPT if casing in (shared or in_c)), None), separator, changes)


def by_odd_capitals(equation: Equation, solve: Solve) -> Pool:
    """Where B is A in no usual style, every letter swaps its case, or one does, counted from the nearer end."""
    a, b, c = partner_first(equation, lower)
    if a == b or lower(a) != lower(b) or not a.isalpha():
        return []
    places = [at for at in range(len(a)) if a[at] != b[at]]
    if len(places) == len(a) and not _in_one_case(a):
        return [Candidate(c.swapcase(), "form", TRUST, None, "In both pairs, every letter changes its case.")]
    if len(places) > 1 or places == [0]:
        return []
    at = places[0] if 2 * places[0] < len(a) else len(c) - (len(a) - places[0])
    if not 0 <= at < len(c):
        return []
    swapped = c[:at] + c[at].swapcase() + c[at + 1 :]
    return [
        Candidate(swapped, "form", TRUST_IN_PLACE, None, "In both pairs, the letter at one place changes its case.")
    ]


def by_initial_capital(equation: Equation, solve: Solve) -> Pool:
    """Where every term starts with a capital, it stays at the start though the first letter changes."""
    turkic = is_turkic("".join(equation))
    a, b, c = (lower(term, turkic=turkic) for term in equation)
    return carry_back((a, b, c), solve([(a, b, c)])[0], lambda answer: capitalise(answer, turkic=turkic), 1.0)


def _letters(term: str) -> str:
    return lower(term).replace("ı", "i").translate(_NO_SEPARATORS)


def _in_one_case(term: str) -> bool:
    return term.isupper() or term == lower(term)


def _cased_as(model: str, answer: str) -> str:
    """What an answer shares with a model is written as it is there."""
    for in_model, at, size in align(lower(model), answer):
        answer = answer[:at] + model[in_model : in_model + size] + answer[at + size :]
    return answer
