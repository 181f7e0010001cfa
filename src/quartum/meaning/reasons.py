"""Which evidence speaks for a candidate, in a sentence."""

from collections.abc import Iterator, Sequence

from quartum.meaning.affixes import RECURRING, Affixes
from quartum.meaning.distances import unit
from quartum.meaning.features import Option
from quartum.meaning.question import Question
from quartum.meaning.space import Space

_NEAR_COSINE = 0.35
_LEAST_PRIOR = 0.02


def explain(space: Space, affixes: Affixes, question: Question, options: Sequence[Option]) -> Iterator[str]:
    a, b, c = question.typed
    terms = space.matrix[list(question.rows)]
    rows = [space.rows.get(option.word, -1) for option in options]
    cosines = space.matrix[rows] @ unit(terms[1] - terms[0] + terms[2]) * (min(question.rows) >= 0)
    favourite = max(options, key=lambda option: option.prior)
    for option, row, cosine in zip(options, rows, cosines.tolist(), strict=True):
        fit = f'it has a cosine of {cosine:.2f} with "{b}" - "{a}" + "{c}"'
        if option is favourite and option.prior >= _LEAST_PRIOR:
            if cosine >= _NEAR_COSINE:
                yield f"By form and meaning: it is the likeliest spelling, and {fit}."
            elif row >= 0:
                yield "By form and frequency: it is the likeliest spelling, and a known word."
            else:
                yield "By form: it is the likeliest spelling, though not a known word."
        elif cosine >= _NEAR_COSINE:
            yield f"By meaning: {fit}."
        elif (rule := affixes.derivation(question.words[2], option.word).rule).pairs >= RECURRING:
            example = " : ".join(map(space.spelling, rule.example))
            yield f'By frequency: {rule.pairs:,} pairs of known words change in this way, such as "{example}".'
        elif option.copies:
            yield "By form: it repeats, doubles or mirrors as the other pair does."
        elif row < 0:
            yield "By form: it is a possible spelling, though not a known word."
        elif option.prior >= _LEAST_PRIOR:
            place = f", number {row + 1:,} of the vectors" if space.is_ordered else ""
            yield f"By frequency: form allows it, and it is a known word{place}."
        else:
            yield f"By meaning, faintly: {fit if cosine else 'it is a known word, but not all three terms are'}."
