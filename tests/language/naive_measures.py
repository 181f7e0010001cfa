"""What is measured of a candidate besides its votes, in plain Python. `question` is one of naive_votes."""

import math
from collections import Counter
from statistics import mean

from .naive_table import END, START, difference, shared


def measures(question, text):
    found = Counter()
    for measure in (of_question, support, precedents, similarity, ngrams):
        found.update(measure(question, text))
    return found


def of_question(question, text):
    table, from_lemma = question.table, question.between(0, question.target)
    distances = [table.distance(form.cell, question.target) for form in question.forms]
    values = table.paradigms.attributes[question.word]
    weights = zip(question.bases[0][1].attribute_weights, values, strict=True) if question.bases else ()
    return {
        "attribute_weight": sum(weight for weight, value in weights if value != -1),
        "known_forms": len(question.forms) + 1,
        "cell_size": len(table.of_cell(question.target)),
        "table_size": len(table.forms),
        "nearest_known_cell": 1 / (1 + min(distances, default=math.inf)),
        "lemma_reliability_by_end": from_lemma.by_side[END],
        "lemma_reliability_by_start": from_lemma.by_side[START],
    }


def support(question, text):
    found, hidden = Counter(), [sorted(form.text) for form in question.hidden]
    all_weight = 1e-3 + sum(relation.reliability**2 for _, relation in question.bases)
    for form, relation in question.bases:
        alike = max(0, relation.count(form.text, text) - (sorted(text) in hidden))
        others, weight = len(relation.examples) - len(hidden) + 1, relation.reliability**2 / all_weight
        found.update(mean_log_support=weight * math.log((alike + 0.1) / others), supported_share=weight * bool(alike))
        highest = {
            "best_support": alike / others,
            "strongest_veto": 0 if alike else -math.log(1 - relation.reliability),
            "syncretism": alike / others * (form.text == text),
        }
        for name, value in highest.items():
            found[name] = max(found[name], value)
    return found


def precedents(question, text):
    table, change = question.table, difference(question.lemma.text, text)
    others = [form for form in table.forms if form.cell and form not in question.hidden]
    cells = [form.cell for form in others if difference(table.find(form.word, 0).text, form.text) == change]
    nearness = [2 / (2 + table.distance(cell, question.target)) for cell in cells]
    return cells and {
        "precedents": len(cells),
        "nearest_precedent": max(nearness),
        "mean_precedent": mean(nearness),
        "features_without_precedent": len(table.features(question.target).difference(*map(table.features, cells))),
    }


def cell_forms(question):
    table, least = question.table, question.settings.least_compared_forms
    forms, distances = (
        table.of_cell(question.target),
        [table.distance(one, question.target) for one in question.neighbours],
    )
    if len(forms) < least:
        for cell, distance in zip(question.neighbours, distances, strict=True):
            forms += table.of_cell(cell) if len(forms) < least or distance == distances[0] else []
    return forms


def similarity(question, text):
    table, own, forms = question.table, [*question.forms, question.lemma], cell_forms(question)
    growths = [len(form.text) - len(table.find(form.word, 0).text) for form in forms]
    spread = math.sqrt((sum((one - mean(growths)) ** 2 for one in growths) + 4) / len(growths) + 0.25)
    extra_length = (len(text) - len(question.lemma.text) - mean(growths)) / spread
    found = {"extra_length": extra_length, "length_deviation": abs(extra_length)}
    found |= {"is_lemma": text == question.lemma.text, "is_known_form": text in [form.text for form in question.forms]}
    for name, side in (("prefix", START), ("suffix", END)):
        found[f"own_{name}"] = max(shared(side, text, form.text) for form in own)
        found[f"nearest_{name}"] = shared(side, text, own[0].text)
        visible = [shared(side, text, form.text) for form in forms if form not in question.hidden]
        found[f"cell_{name}"] = min(8, max(visible, default=0))
    for name, of_vowels in (("rare_pairs", False), ("disharmony", True)):
        found[name] = -sum(min(0, table.affinity(of_vowels, *pair)) for pair in table.pairs(of_vowels, text))
    return found


def ngrams_of(text):
    """Those of up to four symbols that end at each place, shortest first."""
    return [f"###{text}#"[end - size : end] for end in range(4, len(text) + 5) for size in range(1, 5)]


def ngrams(question, text):
    table, found = question.table, Counter()
    words = range(len(table.paradigms.words))
    of_words = [{ngram for form in table.of_word(word) for ngram in ngrams_of(form.text)} for word in words]
    own = {ngram for form in [*question.forms, question.lemma] for ngram in ngrams_of(form.text)}
    of_cell = {ngram for form in cell_forms(question) if form.word != question.word for ngram in ngrams_of(form.text)}

    def others_with(ngram):
        return sum(ngram in some for word, some in enumerate(of_words) if word != question.word)

    for place, ngram in enumerate(ngrams_of(text)):
        if len(ngram) == 1:
            probability, histories = 0.01, sum(len(one) == 1 for some in of_words for one in some)
        else:
            histories = len(words) if place < 4 else others_with(ngram[:-1])
        probability = (others_with(ngram) + 3 * probability) / (max(histories, others_with(ngram)) + 3)
        if len(ngram) > 1 and ngram not in own | of_cell:
            size = ["bigrams", "trigrams", "fourgrams"][len(ngram) - 2]
            found.update({f"new_{size}": 1, f"unseen_{size}": not others_with(ngram), "new_ngrams": 1})
            found["surprisal"] -= math.log(probability) * (len(ngram) == 3)
    return found


def exponents(question, texts):
    """The four measures of each candidate, where no cell has more than five forms."""
    table, wanted = question.table, question.table.features(question.target)

    def affix_ngrams(lemma, text):
        start, end = shared(START, lemma, text), len(text) - shared(END, lemma, text)
        placed = [(place // 4, ngram) for place, ngram in enumerate(ngrams_of(text))]
        return [one for last, one in placed if last >= start and (end == len(text) or last - len(one) < end - 1)]

    others = [form for cell in question.neighbours for form in table.of_cell(cell)]
    sample = [(table.features(one.cell), affix_ngrams(table.find(one.word, 0).text, one.text)) for one in others]
    marks, foreign = {}, {}
    for text in texts:
        having = [[cell for cell, some in sample if one in some] for one in affix_ngrams(question.lemma.text, text)]
        foreign[text] = [math.log(len(cells)) for cells in having if cells and set.intersection(*cells) - wanted]
        for feature in wanted:
            in_all = sum(feature in cell for cell, _ in sample) + 0.01
            scores = [sum(feature in cell for cell in cells) ** 2 / (len(cells) + 0.5) / in_all for cells in having]
            marks[text, feature] = max(scores, default=0)
    for text in texts:
        missing = [max(marks[other, feature] for other in texts) - marks[text, feature] for feature in wanted]
        yield {
            "missing_exponents": sum(missing),
            "worst_missing_exponent": max(missing),
            "foreign_exponents": 0.2 * sum(foreign[text]),
            "worst_foreign_exponent": max(foreign[text], default=0),
        }


def harmonised(question, text):
    """The text with each added vowel that is out of harmony replaced by the one that fits best."""
    table, lemma = question.table, question.lemma.text
    for at in range(shared(START, lemma, text), len(text) - shared(END, lemma, text)):
        left, right = text[:at], text[at + 1 :]
        harmony = {vowel: table.affinity(True, table.vowels_of(left)[-1:], vowel) for vowel in table.vowels}
        fits = {
            vowel: value + table.affinity(False, left[-1:], vowel) + table.affinity(False, vowel, right[:1])
            for vowel, value in harmony.items()
            if value > 0
        }
        if fits and harmony.get(text[at], 0) <= -0.6:
            text = left + max(fits, key=fits.get) + right
    return text


def is_regular(question, text):
    """Whether an audit passes the form at once."""
    settings = question.settings
    for form, relation in question.bases:
        agreeing = sum(
            question.table.carry(a.text, b.text, form.text)[0] == text
            for a, b in relation.nearest(form.text, settings.regular_voters)
            if a.word != question.word and difference(a.text, b.text) == difference(form.text, text)
        )
        if relation.reliability >= settings.regular_reliability and 2 * agreeing >= settings.regular_voters:
            return True
    return False
