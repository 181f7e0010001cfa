"""The votes on a cell and the measures of each candidate, in plain Python, for a table of a few cells."""

import math
from collections import Counter, defaultdict
from itertools import combinations, pairwise, permutations

from .naive_table import END, START, Form, difference, reduplication, shared


class Relation:
    """Examples: pairs of forms."""

    def __init__(self, table, examples):
        def rank(side, example):
            form = example[0]
            return table.sorted(side, table.forms).index(form) if form in table.forms else 0

        self.table, self.examples = table, examples
        self.sorted = {side: sorted(examples, key=lambda one: rank(side, one)) for side in (END, START)}
        self.by_side = {side: self._reliability(ordered) for side, ordered in self.sorted.items()}
        self.reliability = max(self.by_side.values())
        self.main = START if self.by_side[START] > self.by_side[END] + 0.05 else END
        self.attribute_weights = [self._weight(one) for one in range(len(table.paradigms.attribute_values))]

    def _weight(self, attribute):
        def log_beta(a, b):
            return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

        def log_likelihood(agreements, a, b):
            return log_beta(a + agreements.count(True), b + agreements.count(False)) - log_beta(a, b)

        same, different = [], []
        for (i, (a, b)), (j, (c, d)) in combinations(enumerate(self.sorted[self.main]), 2):
            values = [self.table.paradigms.attributes[form.word][attribute] for form in (a, c)]
            if j - i <= 2 and a.word != c.word and -1 not in (*values, a.word, c.word):
                (different, same)[values[0] == values[1]].append(
                    difference(a.text, b.text) == difference(c.text, d.text)
                )
        against = (
            log_likelihood(same + different, 1, 1) - log_likelihood(same, 2, 0.5) - log_likelihood(different, 0.5, 2)
        )
        odds = (
            (same.count(True) + 2)
            / (same.count(False) + 0.5)
            * (different.count(False) + 2)
            / (different.count(True) + 0.5)
        )
        return max(0, math.log(odds)) / (1 + math.exp(against))

    def mismatch(self, word, other, are_homonyms):
        values = zip(
            self.attribute_weights, *(self.table.paradigms.attributes[one] for one in (word, other)), strict=True
        )
        weights = [weight for weight, mine, theirs in values if mine != theirs and -1 not in (mine, theirs, other)]
        return max(sum(weights), 3 if weights and are_homonyms else 0)

    def _reliability(self, ordered):
        repeats = sum(one == other for one, other in pairwise(difference(a.text, b.text) for a, b in ordered))
        return (repeats + 0.5) / (len(ordered) + 0.5) if ordered else 0

    def count(self, source, target):
        return sum(difference(a.text, b.text) == difference(source, target) for a, b in self.examples)

    def nearest(self, text, count):
        if len(self.examples) <= count:
            return self.sorted[END]
        main, found = self.main, []
        for side, wanted in ((main, count - count // 4), (-main, count // 4)):
            behind = [one for one in self.sorted[side] if one[0].text[::side] < text[::side]][::-1]
            ahead = self.sorted[side][len(behind) :]
            for left in range(wanted, 0, -1):
                queues = filter(None, [behind, ahead] if left % 2 else [ahead, behind])
                found.append(max(queues, key=lambda queue: shared(side, queue[0][0].text, text)).pop(0))
        return list(dict.fromkeys(found))


class Question:
    """Which form a word of the table has in a cell other than the lemma's, without the transducer."""

    def __init__(self, table, settings, word, target):
        self.table, self.settings, self.word, self.target = table, settings, word, target
        self.lemma, *forms = table.of_word(word)
        forms = sorted(forms, key=lambda form: (table.distance(form.cell, target), form.cell))
        self.forms = [form for form in forms if form.cell != target]
        self.hidden = [form for form in forms if form.cell == target]
        bases = [(form, self.between(form.cell, target)) for form in [*self.forms, self.lemma]]
        self.bases = sorted((base for base in bases if base[1].examples), key=lambda base: -base[1].reliability)
        self.cells = range(1, len(table.paradigms.cells))
        self.neighbours = sorted(set(self.cells) - {target}, key=lambda cell: table.distance(cell, target))

    def between(self, start, end):
        return self.relation((self.table.find(form.word, start), form) for form in self.table.of_cell(end))

    def relation(self, pairs):
        return Relation(self.table, [pair for pair in pairs if all(pair)])

    def parallel_cells(self, cell):
        features = self.table.features
        pairs = [
            (start, end)
            for start, end in permutations(set(self.cells) - {self.target}, 2)
            if difference(features(start), features(end)) == difference(features(cell), features(self.target))
        ]
        return sorted(pairs, key=lambda pair: (self.table.distance(pair[0], cell), pair))

    def guess(self, cell):
        table, relation, text, scored = self.table, self.between(0, cell), self.lemma.text, []
        for a, b in relation.nearest(text, self.settings.guess_examples):
            result, missed, _ = table.carry(a.text, b.text, text)
            score = table.similarity(END, text, a.text) + 0.3 * table.similarity(START, text, a.text)
            if result and not missed and a.word != self.word:
                scored.append((round(score + math.log1p(relation.count(a.text, b.text)), 4), result))
        return Form(-1, cell, max(scored, key=lambda one: one[0])[1]) if scored else None

    def bases_of(self, route):
        """Each is a form, its examples, and its weight."""
        table, word = self.table, self.word

        def own(cell):
            return table.find(word, cell)

        def any_form(cell):
            return own(cell) or self.guess(cell)

        def within(form, find):
            return self.relation((find(start), find(end)) for start, end in self.parallel_cells(form.cell))

        def across(form):
            pairs = self.parallel_cells(form.cell)
            return self.relation(one for pair in pairs for one in self.between(*pair).examples)

        def weight(form, relation):
            if route != "neighbours":
                return relation.reliability**4 + 1e-4
            return math.exp(-table.distance(relation.examples[0][1].cell, self.target)) * len(relation.examples) ** 0.5

        bases = {
            "lemma": (base for base in self.bases if base[0] == self.lemma),
            "best_cell": [base for base in self.bases if base[0] != self.lemma][:1],
            "all_cells": self.bases,
            "parallel_cells": ((form, across(form)) for form in self.forms),
            "own_parallels": ((form, within(form, own)) for form in self.forms),
            "neighbours": ((self.lemma, self.between(0, cell)) for cell in self.neighbours),
            "composition": ((form, within(form, any_form)) for form in map(any_form, self.neighbours) if form),
            "transfer": ((one, self.relation([(self.guess(one.cell), self.guess(self.target))])) for one in self.forms),
        }[route]
        return [(form, relation, weight(form, relation)) for form, relation in bases if relation.examples]

    def class_agreement(self, mine, theirs):
        if mine.cell != theirs.cell:
            return -0.7 * self.table.distance(mine.cell, theirs.cell)
        agreements = [
            difference(theirs.text, other.text) == difference(mine.text, form.text)
            for form, _ in self.bases
            if form.cell != mine.cell and (other := self.table.find(theirs.word, form.cell))
        ]
        return (agreements.count(True) - 3 * agreements.count(False)) / math.sqrt(len(agreements) or 1)

    def tallies(self, mine, relation):
        table, tallies = self.table, defaultdict(Counter)
        voters = relation.nearest(mine.text, self.settings.form_voters if mine.cell else self.settings.lemma_voters)
        copying = 2 * sum(bool(reduplication(a.text, b.text)) for a, b in voters) > len(voters)
        for a, b in voters:
            same = a.text == mine.text
            text, missed, context = (b.text, 0, 7) if same else table.carry(a.text, b.text, mine.text, copying)
            if not text or b in self.hidden:
                continue
            worth = math.exp(-0.5 * relation.mismatch(self.word, a.word, same))
            end, start = (worth * table.similarity(side, mine.text, a.text) for side in (END, START))
            tally, by_paradigm = (
                tallies[text],
                worth * math.exp(self.class_agreement(mine, a) + 0.8 * end + 0.3 * start),
            )
            if missed:
                tally["partial"] += by_paradigm * 0.3**missed
                continue
            tally.update(by_end=worth * math.exp(1.2 * end), by_start=worth * math.exp(1.2 * start), voters=worth)
            tally.update(by_context=worth * math.exp(worth * context + 0.3 * (end + start)), by_paradigm=by_paradigm)
            tally["similarity"] = max(tally["similarity"], end + 0.5 * start)
        return tallies

    def votes(self):
        """The measures of each route, for each candidate that got a vote."""
        found, of_routes = defaultdict(Counter), Counter()
        for route, *_ in self.settings.routes:
            bases = self.bases_of(route)
            for form, relation, weight in bases:
                weight /= sum(base[2] for base in bases)
                tallies = self.tallies(form, relation)
                total = sum(tallies.values(), Counter())
                for text, tally in tallies.items():
                    behind = max(one["similarity"] for one in tallies.values()) - tally["similarity"]
                    shares = {name: tally[name] / (total[name] + 3) for name in ("by_end", "by_start", "by_context")}
                    shares["by_paradigm"] = tally["by_paradigm"] / (total["by_paradigm"] + 1)
                    shares["evenly"] = tally["voters"] / (total["voters"] + 0.5)
                    shares["partial"] = tally["partial"] / (total["partial"] + total["by_paradigm"] + 1)
                    shares["closeness"] = bool(tally["voters"]) / (1 + behind)
                    found[text].update({f"{route}.{name}": weight * share for name, share in shares.items()})
                    found[text][f"{route}.voters"] += tally["voters"]
                of_routes[f"{route}.reliability"] += weight * relation.reliability
                of_routes[f"{route}.log_examples"] += weight * math.log1p(len(relation.examples))
        return {text: votes + of_routes for text, votes in found.items()}
