"""The table's indexes and the fitting of a change to a word, as plain searches in Python."""

import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from quartum.change.alignment import align
from quartum.language.vowels import find_vowels

EDGE = 0x110000
END, START = -1, 1  # A side is the step that reads a text from it.


class Form(NamedTuple):
    word: int
    cell: int
    text: str


def shared(side, one, other):
    return sum(one[::side][:size] == other[::side][:size] for size in range(1, min(len(one), len(other)) + 1))


def difference(one, other):
    """The symbols or features that are gained, and those that are lost."""
    return Counter(other) - Counter(one), Counter(one) - Counter(other)


def edits_between(source, target):
    """Each is where it starts, what it removes and what it adds."""
    edits, at, target_at = [], 0, 0
    for left, right, size in [*align(source, target), (len(source), len(target), 0)]:
        if (left, right) != (at, target_at):
            edits.append((at, source[at:left], target[target_at:right]))
        at, target_at = left + size, right + size
    return edits


def reduplication(source, target):
    """The longest piece that an edit adds and an end of the source has: its size, edit, place in that, and side."""
    copies = [
        (size, edit, cut if side == START else cut + 1 - size, side)
        for edit in edits_between(source, target)
        for cut in range(len(edit[2]))
        for side, added in ((START, edit[2][cut:]), (END, edit[2][: cut + 1]))
        if (size := shared(side, source, added)) >= 2
    ]
    return max(copies, key=lambda copy: copy[0], default=None)


class Table:
    def __init__(self, paradigms):
        self.paradigms, self.forms = paradigms, [Form(*row) for row in paradigms.rows]
        words = range(len(paradigms.words))
        self.sample = [(own := self.of_word(word))[(word + 1) % len(own)].text for word in words]
        self.vowels = find_vowels(self.sample)

    def of_word(self, word):
        return [form for form in self.forms if form.word == word]

    def of_cell(self, cell):
        return self.sorted(END, [form for form in self.forms if form.cell == cell])

    def sorted(self, side, forms):
        return sorted(forms, key=lambda form: (form.text[::side], self.forms.index(form)))

    def find(self, word, cell):
        return next((form for form in self.forms if form[:2] == (word, cell)), None)

    def features(self, cell):
        return set(self.paradigms.cells[cell].features)

    def distance(self, one, other):
        return len(self.features(one) ^ self.features(other))

    def vowels_of(self, text):
        return "".join(symbol for symbol in text if symbol in self.vowels)

    def kind(self, symbol):
        return 0 if not symbol else 1 if symbol in self.vowels else 2

    def pairs(self, of_vowels, text):
        return list(pairwise(self.vowels_of(text) if of_vowels else ["", *text, ""]))

    def affinity(self, of_vowels, first, second):
        pairs = [pair for text in self.sample for pair in self.pairs(of_vowels, text)]
        expected = sum(a == first for a, _ in pairs) * sum(b == second for _, b in pairs) / (len(pairs) + 1)
        return math.log((pairs.count((first, second)) + 1.5) / (expected + 1.5))

    def similarity(self, side, one, other):
        one, other, same = one[::side], other[::side], shared(side, one, other)
        same_kind = self.kind(one[same : same + 1]) == self.kind(other[same : same + 1])
        same_vowel = self.vowels_of(one)[:1] == self.vowels_of(other)[:1]
        return min(same, 7) + 0.6 * same_kind + 0.6 * same_vowel + 0.2 * (len(one) == len(other))

    def carry(self, source, target, text, copying=False):
        """The text changed as the source is, or None; how many edits found no place; and the mean context shared."""
        edits, copy = edits_between(source, target), copying and reduplication(source, target)
        prefix = len(edits[0][1]) if edits and not edits[0][0] else 0
        result, last, contexts, kept = text, len(text), [], len(text)
        for edit in reversed(edits):
            start, removed, added = edit
            free = range(prefix if start else 0, last - len(removed) + 1)
            places = [at for at in free if text.startswith(removed, at) and removed != source]
            if (place := self._best_place(source, start, len(removed), text, places)) is None:
                continue
            context, last = place
            if copy and copy[1] == edit:
                size, _, cut, side = copy
                added = (
                    added[:cut] + (text if size == len(source) else text[::side][:size][::side]) + added[cut + size :]
                )
            result, kept = result[:last] + added + result[last + len(removed) :], kept - len(removed)
            contexts.append(len(removed) + context)
        context = sum(contexts) / len(contexts) if contexts else min(3, shared(END, source, text))
        return result if kept and (contexts or not edits) else None, len(edits) - len(contexts), context

    def _best_place(self, source, start, size, text, places):
        before, after, scored = source[:start], source[start + size :], []
        for at in places:
            left, right = text[:at], text[at + size :]
            if not right if not after else not left if not before else left and right:
                context = min(3, shared(END, before, left)) + min(3, shared(START, after, right))
                alike = (self.kind(left[-1:]) == self.kind(before[-1:])) + (
                    self.kind(right[:1]) == self.kind(after[:1])
                )
                alike += len(self.vowels_of(right)) == len(self.vowels_of(after))
                shift = min(abs(at - start), abs(len(right) - len(after)))
                scored.append((4 * context + 3 * alike + (-shift or 3), at, context))
        return (max(scored)[2], max(scored)[1]) if scored else None
