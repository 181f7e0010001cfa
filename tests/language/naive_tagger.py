"""Which cells two bare words may be in, by plain searches in Python."""

import math
from collections import Counter

from .naive_table import END, START, difference, shared


def around(table, side, text, reach):
    forms = table.sorted(side, table.forms)
    at = sum(form.text[::side] < text[::side] for form in forms)
    return forms[max(0, at - reach) : at + reach]


def cells_from_lemma(table, lemma, text, tried, reach):
    def lemma_of(form):
        return table.find(form.word, 0).text

    change = difference(lemma, text)
    alike = Counter(form.cell for form in table.forms if form.cell and difference(lemma_of(form), form.text) == change)
    affixes = Counter()
    for form in (form for side in (END, START) for form in around(table, side, text, reach) if form.cell):
        sides = [
            side for side in (END, START) if shared(side, lemma, text) < 2 > shared(side, lemma_of(form), form.text)
        ]
        affixes[form.cell] += math.exp(
            sum(min(shared(side, text, form.text), 8 if side == END else 3) for side in sides)
        )
    best = [sorted(scores, key=lambda cell: (-round(scores[cell], 3), cell))[:tried] for scores in (alike, affixes)]
    sizes = {cell: len(table.of_cell(cell)) for cell in best[0] + best[1]}
    return {cell: (size / len(table.forms), alike[cell] / (size + 1)) for cell, size in sizes.items()}


def relate(table, a, b, tried, lookalikes, partners):
    """The frequency of each pair of cells, and the share of its examples that change alike."""
    fits = {(0, cell): fit for cell, fit in cells_from_lemma(table, a, b, tried, lookalikes).items()}
    fits |= {(cell, 0): fit for cell, fit in cells_from_lemma(table, b, a, tried, lookalikes).items()}
    near = around(table, END, a, partners)
    pairs = [(one, other) for one in near for other in table.of_word(one.word) if one.cell != other.cell]
    alike = Counter(
        (one.cell, other.cell) for one, other in pairs if difference(one.text, other.text) == difference(a, b)
    )
    for cells, count in alike.items():
        if 0 not in cells:
            fits[cells] = count / (2 * partners), count / (1 + sum(form.cell == cells[0] for form in near))
    return fits


def resemblance(table, text, cell):
    forms = [form.text for form in table.of_cell(cell)]
    return 300 if text in forms else 2.5 ** min(4, max(shared(END, text, form) for form in forms))
