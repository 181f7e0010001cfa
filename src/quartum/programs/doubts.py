"""The rows whose results, if given, would teach the most."""

from collections.abc import Sequence

from quartum.programs.examples import Input, as_row
from quartum.programs.learning import Learned
from quartum.programs.rivals import Rivals
from quartum.programs.shapes import shape

LEAST_DOUBT = 0.1


def doubts(learned: Learned, inputs: Sequence[Input], top: int) -> list[int]:
    """Indexes of rows. Those on which the programs part in the same way are one question, which one of them settles."""
    questions: dict[object, list[tuple[float, int]]] = {}
    for index, given in enumerate(inputs):
        row = as_row(given, learned.width)
        results = learned.results(row)
        doubt = 1 - results[0].confidence if results else 1.0
        if doubt < LEAST_DOUBT or not "".join(row).strip():
            continue
        outline = tuple(shape(row[column]) for column in learned.columns)
        if isinstance(learned.model, Rivals) and len(results) > 1:
            texts = [program.run(row) for program in learned.model.programs]
            question: object = tuple(map(texts.index, texts))
        elif isinstance(learned.model, Rivals) or not results:
            question = bool(results), outline
            doubt /= 1 + 3 * bool(results)
        else:
            question = row[0][-2:]
        questions.setdefault(question, []).append((doubt, index))
    ranked = sorted(questions.values(), key=lambda rows: -sum(doubt for doubt, _ in rows))
    return [max(rows, key=lambda pair: pair[0])[1] for rows in ranked[:top]]
