"""In words, why one term is taken for a form of another."""

from quartum.search.contents import Contents
from quartum.search.spelling import loose_spelling
from quartum.search.terms import bare_spelling
from quartum.text.marks import without_marks
from quartum.text.symbols import to_symbols

_NOTABLY_CLOSE = 0.8


def form_evidence(contents: Contents, term: str, form: str) -> str:
    if loose_spelling(term) == loose_spelling(form):
        return "the same but for accents" if without_marks(term) == without_marks(form) else "typed another way"
    numbers = contents.vocabulary.numbers([term, form]).tolist()
    if contents.lemmas and (lemma := contents.lemmas.shared(term, *numbers)):
        return f"both are forms of {lemma} in the language"
    reason = contents.forms.reason(term, *numbers)
    example = [contents.vocabulary.terms[number] for number in reason.example or ()]
    example = example if all(example) else []  # Its words may be in no document any more.
    if example and list(map(bare_spelling, example)) != [bare_spelling(term), bare_spelling(form)]:
        left, right = example
        letters_balance = sorted(to_symbols(term + right)) == sorted(to_symbols(form + left))
        loose = "" if letters_balance else " but for accents"
        more = f", and {reason.analogies - 1:,} more like it" if reason.analogies > 1 else ""
        spelling = f"{term} : {form} :: {left} : {right}{loose}{more}"
    else:
        spelling = f"a shared stem of {reason.stem} letters"
    if reason.closeness is None or reason.closeness < _NOTABLY_CLOSE:
        return spelling
    return f"{spelling}; their passages are more alike than those of {int(100 * reason.closeness)}% of pairs"
