"""The transducer and its training in plain Python. It also pins the hashes under which stored vectors are filed."""

import math
from collections import Counter
from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np

from .naive_table import EDGE, edits_between

KEEP, DROP, STOP, REPEAT, ECHO, ADD = range(6)
NODES, UNIT, PLAIN_CONTEXTS = 128, 1 / 40, 19
WORD = 2**64


def mix(*values):
    def mix_two(seed, value):
        product = (seed + 0x9E3779B97F4A7C15 + value * 0xD6E8FEB86659FD93) * 0xBF58476D1CE4E5B9 % WORD
        return product ^ (product >> 31)

    return reduce(mix_two, values)


def code(text):
    return EDGE if not text else ord(text)


def hashed(text):
    return mix(1, *map(ord, text))


def last(text, size):
    return text[len(text) - min(size, len(text)) :]


class State(NamedTuple):
    written: str = ""
    read: int = 0
    dropped: int = 0
    added: int = 0
    echoed: int = 0
    last_edit: int = 0

    def after(self, lemma, step):
        """A step is KEEP, DROP, STOP, or the symbol to add."""
        written, read, dropped, added, echoed, last_edit = self
        if step == KEEP:
            edit = mix(hashed(lemma[read - dropped : read]), hashed(last(written, added)))
            return State(written + lemma[read], read + 1, last_edit=edit if dropped or added else last_edit)
        if step in (DROP, STOP):
            return self._replace(read=read + 1, dropped=dropped + 1)
        echoed = echoed + 1 if step == lemma[echoed : echoed + 1] else int(step == lemma[0])
        return self._replace(written=written + step, added=added + 1, echoed=echoed)


def steps_between(lemma, form):
    steps, read = [], 0
    for at, removed, added in edits_between(lemma, form):
        steps += [KEEP] * (at - read) + [DROP] * len(removed) + list(added)
        read = at + len(removed)
    return [*steps, *[KEEP] * (len(lemma) - read), STOP]


def contexts(table, lemma, from_start, state, attributes=()):
    """From the end, `lemma` is reversed."""
    kind, vowels_of = table.kind, table.vowels_of
    written, ahead, before = state.written, lemma[state.read :], lemma[: state.read - state.dropped]
    added, dropped = hashed(last(written, state.added)), hashed(lemma[len(before) : state.read])
    edit, to_end, vowel = mix(added, dropped), min(len(ahead), 6), code(vowels_of(written)[-1:])
    mode = mix(0 if not ahead else 1 if not before else 2, 2 if state.added else state.dropped > 0)
    behind, coming = ([code(text[n : n + 1]) for n in range(3)] for text in (written[::-1], ahead))
    own = [mix(0, *pair) for pair in enumerate(attributes) if pair[1] != -1]
    spelled = lemma if from_start else lemma[::-1]
    word = mix(hashed(spelled), *own)

    def kinds(text):
        return reduce(lambda pattern, symbol: 3 * pattern + kind(symbol), text, 1)

    places = [to_end, min(len(before), 4), min(state.added, 8), min(len(vowels_of(ahead)), 3)]
    plain = [[mode], *([mode, place] for place in places), *([side[n]] for n in range(3) for side in (behind, coming))]
    plain += [[code(before[-1:])], [vowel], [added], [mode, dropped]]
    plain += [[kinds(text)] for text in (last(written, 2), ahead[:3], last(before, 3))]
    plain += [[min(state.echoed, 3), state.echoed == len(lemma), 0 < state.echoed == state.added]]
    skeleton = mix(1, *(EDGE if kind(symbol) == 1 else ord(symbol) for symbol in last(written, state.added)))
    joint = [[hashed(last(written, 2))], [hashed(last(written, 3))], [skeleton]]
    joint += [[added, coming[0]], [added, hashed(ahead[:2])], [edit, hashed(ahead[:3])], [edit, hashed(ahead[:6])]]
    joint += [[edit, to_end], [behind[0], coming[0]]]
    joint += [[behind[0] == coming[0], coming[0] == coming[1], behind[0] == behind[1]]]
    joint += [[edit, code(before[-1:]), hashed(ahead[:4])], *([dropped, hashed(last(before, n))] for n in (2, 3))]
    joint += [[min(len(vowels_of(lemma)), 4)], [code(vowels_of(ahead)[:1])], [vowel, behind[0]]]
    joint += [*([hashed(last(lemma, n))] for n in (1, 2, 3)), [hashed(lemma[:2])], [state.last_edit]]
    fixed = [*plain, *([mode, *parts] for parts in joint), [word], [word, state.read, added]]
    found = [mix(number, *parts) for number, parts in enumerate(fixed, 1)]
    found += [mix(len(fixed) + 1, mode, ord(one)) for one in dict.fromkeys(vowels_of(spelled))]
    for one in own:
        found += [mix(len(fixed) + 2, mode, one), mix(len(fixed) + 3, mode, one, edit, behind[0])]
    return found


def conditions(table, cell):
    return [mix(0, 0), mix(1, cell), *(mix(2, feature) for feature in sorted(table.features(cell)))]


class Network:
    def __init__(self, table, from_start, alphabet, keys=(), codes=()):
        self.table, self.from_start, self.alphabet = table, from_start, alphabet
        self.vectors = dict(zip(map(int, keys), UNIT * np.reshape(codes, (-1, NODES)), strict=True))
        self.outputs = [mix(3, 3, 3, action) for action in range(ADD + len(alphabet))]

    def sum(self, keys):
        return sum((self.vectors.get(key, 0) for key in keys), np.zeros(NODES))

    def hidden(self, total, cell):
        """The hidden layer, and the scale of the gate."""
        scale, shift = (self.sum(mix(one, part) for one in conditions(self.table, cell)) for part in (1, 2))
        return np.maximum(0, total * (1 + scale) + shift), 1 + scale

    def actions(self, lemma, state, hidden):
        """The step that each action takes, and its probability."""
        steps = [KEEP, DROP, STOP, state.written[-1:], lemma[state.echoed : state.echoed + 1], *self.alphabet]
        all_read, vowel = state.read == len(lemma), self.table.vowels_of(state.written)[-1:]
        banned = {KEEP: all_read, STOP: not all_read, DROP: all_read or state.added, "": True}
        odds = []
        for action, step in enumerate(steps):
            logit = self.vectors[self.outputs[action]] @ hidden
            if action >= ADD and self.table.kind(step) == 1:
                logit += 1.5 * self.table.affinity(True, *((vowel, step) if self.from_start else (step, vowel)))
            odds.append(0 if banned.get(step) else math.exp(logit))
        odds = [one if one >= max(odds) * math.exp(-14) else 0 for one in odds]
        return [(step, one / sum(odds)) for step, one in zip(steps, odds, strict=True)]

    def next_steps(self, lemma, cell, state):
        hidden, _ = self.hidden(self.sum(contexts(self.table, lemma, self.from_start, state)), cell)
        return self.actions(lemma, state, hidden)

    def log_probability(self, lemma, cell, form):
        state, total = State(), 0
        for wanted in steps_between(lemma, form):
            actions = self.next_steps(lemma, cell, state)
            total += math.log(1e-6 + sum(probability for step, probability in actions if step == wanted))
            state = state.after(lemma, wanted)
        return total

    def likely_forms(self, lemma, cell, least):
        """The probability of each form, over all the paths that have at least this much."""
        lemma, order = (lemma, 1) if self.from_start else (lemma[::-1], -1)
        found, paths = Counter(), [(State(), 1)]
        while paths:
            state, so_far = paths.pop()
            steps = Counter()
            for step, share in self.next_steps(lemma, cell, state):
                steps[step] += so_far * share
            if (finished := steps.pop(STOP)) >= least:
                found[state.written[::order]] += finished
            paths += [(state.after(lemma, step), share) for step, share in steps.items() if share >= least]
        return found


def lessons_of(table, from_start):
    """Each is a lemma, a form, a state, its contexts and the right step."""
    order = 1 if from_start else -1
    for form in table.forms:
        lemma, state = table.find(form.word, 0).text[::order], State()
        steps = steps_between(lemma, form.text[::order])
        for step in steps if form.cell and KEEP in steps else ():
            found = contexts(table, lemma, from_start, state, table.paradigms.attributes[form.word])
            yield lemma, form, state, found, step
            state = state.after(lemma, step)


def trained_once(table, from_start, settings):
    """After one pass of AdaGrad over all the forms."""
    lessons, numbers = list(lessons_of(table, from_start)), (mix(0, number, 0) for number in count(1))
    added = Counter(step for *_, step in lessons if isinstance(step, str))
    network = Network(table, from_start, "".join(symbol for symbol, _ in added.most_common()))
    vectors, squares = network.vectors, Counter()

    def first(limit):
        return np.array([limit * ((next(numbers) >> 48) / 32768 - 1) if limit else 0 for _ in range(NODES)], float)

    in_forms = dict.fromkeys((context, form) for _, form, _, found, _ in lessons for context in found)
    counts = Counter(context for context, _ in in_forms)
    plain = {context for *_, found, _ in lessons for context in found[:PLAIN_CONTEXTS]}
    vectors |= {one: first(0.1 * (one in plain)) for one in counts if counts[one] >= settings.least_forms}
    for _, (_, cell, _), *_ in lessons:
        for one in conditions(table, cell):
            if mix(one, 1) not in vectors:
                vectors |= {mix(one, part): first(0.2 * (one != mix(1, cell))) for part in (1, 2)}
    vectors |= {key: first(0.05) for key in network.outputs}

    def descend(key, slope, square, rate, damping=0.1):
        squares[key] += square
        vectors[key] = vectors[key] - rate * slope / math.sqrt(damping + squares[key])

    for at in range(len(lessons)):
        other = at + next(numbers) % (len(lessons) - at)
        lessons[at], lessons[other] = lessons[other], lessons[at]
    for lemma, (_, cell, _), state, found, wanted in lessons:
        known = [one for one in found if one in vectors]
        draws = b"".join(next(numbers).to_bytes(8, "little") for _ in known[::8])
        active = [one for one, draw in zip(known, draws, strict=False) if draw >= int(256 * settings.dropout)]
        total = network.sum(active) / (1 - settings.dropout)
        hidden, scale = network.hidden(total, cell)
        actions = network.actions(lemma, state, hidden)
        if (right := sum(share for step, share in actions if step == wanted)) > settings.learned_probability:
            continue
        back = np.zeros(NODES)
        for key, (step, share) in zip(network.outputs, actions, strict=True):
            if abs(slope := share - share / right * (step == wanted)) >= 0.002:
                back += slope * vectors[key] * (hidden > 0)
                descend(key, slope * hidden, np.mean((slope * hidden) ** 2), settings.output_rate, 1)
        for one in active:
            descend(one, back * scale, np.mean((back * scale) ** 2), settings.context_rate)
        for one in conditions(table, cell):
            descend(mix(one, 1), back * total, np.mean(back**2), settings.condition_rate)
            descend(mix(one, 2), back, np.mean(back**2), settings.condition_rate)
    return network
