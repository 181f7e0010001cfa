"""Letter case and word style as features of a term. The words are solved in lower case, and the style by itself."""

from quartum.base.sources import Candidate, Equation, Pool
from quartum.change.alignment import align
from quartum.solving.views.view import Solve, carry_back, partner_first
from quartum.text.styles import SEPARATORS, Casing, Words, capitalise, is_turkic, lower, recase

TRUST = 0.97

# Where C is written in several casings at once, as `Fox` is, the first of these is kept.
_KEPT: tuple[Casing, ...] = ("lower", "sentence", "upper", "title", "camel")
_IN_IDENTIFIERS = ("", "_", "-")
_NO_SEPARATORS = str.maketrans("", "", SEPARATORS)


def by_style(equation: Equation, solve: Solve) -> Pool:
    """A style that changes from A to B changes from C to D. One that stays leaves D in the style of C."""
    terms = partner_first(equation, _letters)
    turkic = is_turkic("".join(terms))
    a, b, c = split = [Words.of(term) for term in terms]
    in_a, in_b, in_c = (words.casings(turkic=turkic) for words in split)
    same_letters = _letters(terms[0]) == _letters(terms[1])

    new_separator = len(a.words) == len(b.words) > 1 and a.separator != b.separator
    is_other_identifier = a.separator == b.separator != c.separator and a.separator in _IN_IDENTIFIERS
    as_words = new_separator or c.separator == "" or (is_other_identifier and c.separator is not None)
    separator = b.separator if new_separator or c.separator is None else c.separator

    kept = [casing for casing in in_a if casing in in_b]
    # In a sentence, a capital may belong to a name, so only the whole of it can show a change.
    is_sentence = a.separator == " " and not same_letters and not all(map(_in_one_case, terms))
    new_casing = not kept and bool(in_b) and (bool(in_a) or same_letters) and not is_sentence
    b_adds_capital = a.separator is None and b.separator == ""
    c_differs = bool(kept) and not set(kept) & set(in_c) and not b_adds_capital and not is_sentence
    if not (new_casing or c_differs or (as_words and kept and not b_adds_capital)):
        return []

    if new_casing:
        casing: Casing | None = in_b[0]
    else:
        allowed = [one for one in kept if one in in_c] or in_c
        casing = next((one for one in _KEPT if one in allowed), None)
    spaced = [" ".join(words.words) for words in split] if as_words else terms
    x, y, z = (lower(term, turkic=turkic) for term in spaced)

    def restore(answer: str) -> str:
        if casing is None:
            answer = _cased_as(spaced[2], answer)
        words = Words(answer.split(" "), separator) if as_words else Words.of(answer)
        return (words.separator or "").join(recase(words.words, casing, turkic=turkic) if casing else words.words)

    if (x, y, z) == terms:
        return []
    notes = [f"the letters go into {casing} case"] if new_casing else []
    if new_separator:
        notes.append(f'the words are joined by "{separator}"' if separator else "the words are run together")
    return carry_back((x, y, z), solve([(x, y, z)])[0], restore, TRUST, " and ".join(notes))


def by_odd_capitals(equation: Equation, solve: Solve) -> Pool:
    """Where B is A in no usual style, the case of every letter is swapped, or that of the last."""
    a, b, c = partner_first(equation, lower)
    if a == b or lower(a) != lower(b) or not a.isalpha():
        return []
    places = [at for at in range(len(a)) if a[at] != b[at]]
    if len(places) == len(a) and not _in_one_case(a):
        return [Candidate(c.swapcase(), "form", TRUST, None, "In both pairs, every letter changes its case.")]
    if places == [len(a) - 1] and len(a) > 2 and c:
        return [
            Candidate(
                c[:-1] + c[-1].swapcase(), "form", TRUST, None, "In both pairs, the last letter changes its case."
            )
        ]
    return []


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
