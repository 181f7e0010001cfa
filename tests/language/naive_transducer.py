"""The transducer and its training in plain Python. It also pins the contexts under which stored weights are filed."""

import math
from collections import Counter, defaultdict
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from .naive_table import EDGE, edits_between

KEEP, DROP, STOP, REPEAT, ECHO, ADD = range(6)
CELL, FEATURES, PAIRS = 1, 2, 4
BOTH, ALL = CELL | FEATURES, CELL | FEATURES | PAIRS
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


def views(table, lemma, from_start, state):
    """Each is its hash, what it is joined with, and its rate of learning. From the end, `lemma` is reversed."""
    kind, vowels_of = table.kind, table.vowels_of
    written, ahead, before = state.written, lemma[state.read :], lemma[: state.read - state.dropped]
    added, following, latest = hashed(last(written, state.added)), code(ahead[:1]), code(written[-1:])
    edit = mix(added, hashed(lemma[len(before) : state.read]))
    zone = 0 if not ahead else 1 if not before else 2
    mode = mix(from_start, zone, 2 if state.added else state.dropped > 0)
    to_end, vowel = min(len(ahead), 6), code(vowels_of(written)[-1:])
    latest_kind, next_kind = kind(written[-1:]), kind(ahead[:1])
    inside = zone == 2 and not state.added and not state.dropped and to_end > 4
    every, wide, featured = (0, 0, 0) if inside else (ALL, BOTH, FEATURES)
    word = hashed(lemma if from_start else lemma[::-1])

    def kinds(text):
        return reduce(lambda pattern, symbol: 3 * pattern + kind(symbol), text, 1)

    def skeleton(text):
        return mix(1, *(EDGE if kind(symbol) == 1 else ord(symbol) for symbol in text))

    groups = [
        (0.1, [(every, 0), (featured, latest_kind)]),
        (0.025, [(BOTH if inside else ALL, added), (every, edit, to_end), (wide, latest)]),
        (0.025, [(every, hashed(last(written, 2))), *((featured, hashed(last(written, n))) for n in (3, 5))]),
        (0.025, [(wide, state.added, latest_kind), (every, skeleton(last(written, state.added)))]),
        (0.025, [(featured, skeleton(last(written, min(state.added, 3))))]),
        (0.06, [(BOTH, added, following), (BOTH, added, hashed(ahead[:2])), (FEATURES, edit, hashed(ahead[:3]))]),
        (0.06, [(wide, edit, hashed(ahead[:6])), (FEATURES, latest, following)]),
        (0.06, [(0, hashed(last(written, 2)), hashed(ahead[:2]))]),
        (0.025, [(wide, edit, hashed(last(before, n)), hashed(ahead[:4])) for n in (1, 2)]),
        (0.025, [(join, edit, hashed(last(before, n)), hashed(ahead[:4])) for join, n in ((CELL, 3), (0, 5))]),
        (0.02, [(FEATURES, added, kinds(last(written, 2)), kinds(ahead[:2])), (BOTH, added, kinds(ahead[:5]), to_end)]),
        (0.02, [(FEATURES, edit, following, min(len(vowels_of(ahead)), 3))]),
        (0.02, [(wide, edit, kinds(last(before, 3)), to_end), (wide, added, min(len(vowels_of(lemma)), 4), to_end)]),
        (0.02, [(BOTH, added, min(state.read, 5), kinds(last(before, 3)), next_kind)]),
        (0.05, [(0, vowel, latest_kind), (0, vowel, latest, following), (wide, vowel, added, to_end)]),
        (0.05, [(0, mix(0, *map(ord, vowels_of(written)[::-1][:2])), latest)]),
        (0.05, [(wide, added, code(vowels_of(ahead)[:1]), next_kind)]),
        (0.025, [*((wide, added, hashed(last(lemma, n)), to_end) for n in (2, 3))]),
        (0.025, [(CELL, edit, hashed(lemma[:2]), to_end), (FEATURES, added, state.last_edit, to_end)]),
        (0.025, [(FEATURES, word, state.read, added), (0, word, latest)]),
        (0.1, [(wide, min(state.echoed, 3), state.echoed == len(lemma), 0 < state.echoed == state.added)]),
    ]
    fixed = [(rate, join, parts) for rate, group in groups for join, *parts in group]
    found = [(mix(mode, number, *parts), join, rate) for number, (rate, join, parts) in enumerate(fixed, 1)]
    for own in () if inside else map(ord, dict.fromkeys(vowels_of(lemma))):
        found += [(mix(mode, own, latest, EDGE), 0, 0.04), (mix(mode, own, latest_kind, EDGE, EDGE), 0, 0.04)]
    return found


class Transducer:
    def __init__(self, table, alphabet, contexts=(), actions=(), values=()):
        self.table, self.alphabet, self.weights = table, alphabet, defaultdict(dict)
        for context, action, value in zip(contexts, actions, values, strict=True):
            self.weights[int(context) % 2**63][int(action)] = float(value)

    def contexts(self, lemma, cell, from_start, state, dropped=0):
        """The rate of each context."""
        features = [mix(2, feature) for feature in sorted(self.table.paradigms.cells[cell].features)]
        joins = [(CELL, mix(1, cell), 1.7), *((FEATURES, feature, 0.9) for feature in features)]
        joins += [(PAIRS, mix(second, first), 1.5) for first, second in combinations(features, 2)]
        found = {}
        for number, (view, join, rate) in enumerate(views(self.table, lemma, from_start, state)):
            if not dropped % 2**39 >> number & 1:
                found[view % 2**63] = 0.5 * rate
                if view % 2**63 in self.weights:
                    found |= {mix(view, key) % 2**63: factor * rate for kind, key, factor in joins if join & kind}
        return found

    def actions(self, lemma, from_start, state, contexts):
        """The step that each action takes, and its probability."""
        steps = [KEEP, DROP, STOP, state.written[-1:], lemma[state.echoed : state.echoed + 1], *self.alphabet]
        all_read, vowel = state.read == len(lemma), self.table.vowels_of(state.written)[-1:]
        banned = {KEEP: all_read, STOP: not all_read, DROP: all_read or state.added, "": True}
        odds = []
        for action, step in enumerate(steps):
            logit = sum(self.weights.get(context, {}).get(action, 0) for context in contexts)
            if action >= ADD and self.table.kind(step) == 1:
                logit += 2.5 * self.table.affinity(True, *((vowel, step) if from_start else (step, vowel)))
            odds.append(0 if banned.get(step) else math.exp(logit))
        odds = [one if one >= max(odds) * math.exp(-14) else 0 for one in odds]
        return [(step, one / sum(odds)) for step, one in zip(steps, odds, strict=True)]

    def log_probability(self, lemma, cell, form):
        state, total = State(), 0
        for wanted in steps_between(lemma, form):
            actions = self.actions(lemma, True, state, self.contexts(lemma, cell, True, state))
            total += math.log(1e-6 + sum(probability for step, probability in actions if step == wanted))
            state = state.after(lemma, wanted)
        return total

    def likely_forms(self, lemma, cell, from_start, least):
        """The probability of each form, over all the paths that have at least this much."""
        lemma, order = (lemma, 1) if from_start else (lemma[::-1], -1)
        found, paths = Counter(), [(State(), 1)]
        while paths:
            state, so_far = paths.pop()
            steps = Counter()
            for step, share in self.actions(lemma, from_start, state, self.contexts(lemma, cell, from_start, state)):
                steps[step] += so_far * share
            if (finished := steps.pop(STOP)) >= least:
                found[state.written[::order]] += finished
            paths += [(state.after(lemma, step), share) for step, share in steps.items() if share >= least]
        return found


def trained_once(table, rate):
    """After one pass of AdaGrad over all the forms, read from both ends."""
    pairs = [
        (table.find(form.word, 0).text[::order], form.cell, order == 1, form.text[::order])
        for form in table.forms
        for order in (1, -1)
        if form.cell
    ]
    pairs = [(*pair[:3], steps) for pair in pairs if KEEP in (steps := steps_between(pair[0], pair[3]))]
    added = Counter(step for *_, steps in pairs for step in steps if isinstance(step, str))
    model = Transducer(table, "".join(sorted(added, key=lambda symbol: (-added[symbol], symbol))))
    squares, numbers = Counter(), mersenne_twister()
    for at in range(len(pairs)):
        other = at + next(numbers) % (len(pairs) - at)
        pairs[at], pairs[other] = pairs[other], pairs[at]
        (lemma, cell, from_start, steps), state = pairs[at], State()
        for wanted in steps:
            contexts = model.contexts(lemma, cell, from_start, state, next(numbers) & next(numbers))
            actions = model.actions(lemma, from_start, state, contexts)
            right = sum(share for step, share in actions if step == wanted)
            slopes = [share - share / right * (step == wanted) for step, share in actions]
            for context, own_rate in contexts.items() if right < 0.95 else ():
                for action, slope in enumerate(slopes):
                    if abs(slope) > 0.45 or (abs(slope) >= 0.003 and action in model.weights.get(context, ())):
                        squares[context, action] += slope**2
                        change = rate * own_rate * slope / math.sqrt(0.3 + squares[context, action])
                        model.weights[context][action] = model.weights[context].get(action, 0) - change
            state = state.after(lemma, wanted)
    return model


def mersenne_twister():
    """The numbers of C++'s std::mt19937_64."""
    state = [5489]
    for place in range(1, 312):
        state.append((6364136223846793005 * (state[-1] ^ state[-1] >> 62) + place) % WORD)
    while True:
        joined = state[-312] >> 31 << 31 | state[-311] % 2**31
        state.append(number := state[-156] ^ joined >> 1 ^ joined % 2 * 0xB5026F5AA96619E9)
        number ^= number >> 29 & 0x5555555555555555
        number ^= number << 17 & 0x71D67FFFEDA60000
        number ^= number << 37 & 0xFFF7EEE000000000
        yield number ^ number >> 43
