"""Lemmas and features of running text and of single forms, their confidence, and speed."""

import gzip
import re
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean

import numpy as np

import quartum
from benchmarks.report import Table
from benchmarks.scoring import auroc, calibration_error
from benchmarks.timing import QUARTUM, seconds, timed, usage
from quartum import Analysis, Analyzer, Language, Token
from quartum.analysis.tags import features_in
from quartum.language.grammar import Grammar
from quartum.language.paradigms import Paradigms
from recipes.inflection_data import fitted_languages, languages, read_entries, task_file

SPLIT = "test"
SIMPLEMMA = {"finnish": "fi", "irish": "ga", "north-sami": "se", "russian": "ru"}
_ANSWERS = re.compile(r"(?m)^(\d+\t[^\t]*)(\t[^\t]*){4}")


def _treebanks(data: Path) -> list[str]:
    return sorted(path.name.split(".")[0] for path in (data / "treebanks").glob("*.train.conllu"))


def _file(data: Path, name: str, part: str) -> Path:
    return data / f"treebanks/{name}.{part}.conllu"


@cache
def _learned(data: Path, name: str) -> tuple[float, Language]:
    return timed(quartum.learn_text, quartum.read_conllu(_file(data, name, "train")))


def _has_lemma(found: list[Analysis], token: Token) -> bool:
    return bool(found) and found[0].lemma == token.lemma


def _has_features(found: list[Analysis], token: Token) -> bool:
    return bool(found) and features_in(found[0].features) == features_in(token.features)


def _scores(found: list[list[Analysis]], tokens: list[Token]) -> list[float]:
    """% of right lemmas and of right features, then the calibration error and AUROC of confidence in both."""
    lemmas, features = (list(map(has, found, tokens)) for has in (_has_lemma, _has_features))
    both, sure = np.logical_and(lemmas, features), [one[0].confidence if one else 0.0 for one in found]
    told_apart = auroc(both, sure) if 0 < both.mean() < 1 else np.nan
    return [100 * mean(lemmas), 100 * mean(features), calibration_error(both, sure), told_apart]


def _shown(scores: list[float]) -> Iterator[str]:
    return ("" if np.isnan(score) else f"{score:.1f}" if score > 1 else f"{score:.3f}" for score in scores)


def text(data: Path) -> Table:
    """Unseen forms are those that the training text lacks in any letter case. simplemma has its own dictionaries."""
    import simplemma

    yield (
        "Treebank",
        "Lemmas",
        "Features",
        "Calibration error",
        "AUROC",
        "Unseen lemmas",
        "Features, words alone",
        "simplemma's lemmas",
    )
    rows = []
    for name in _treebanks(data):
        analyzer, sentences = Analyzer(_learned(data, name)[1]), list(quartum.read_conllu(_file(data, name, SPLIT)))
        tokens = [token for sentence in sentences for token in sentence]
        forms = [[token.form for token in sentence] for sentence in sentences]
        found = [one for sentence in analyzer.sentences(forms, top=1) for one in sentence]
        alone = analyzer.words((token.form for token in tokens), top=1)
        seen = {
            token.form.lower() for sentence in quartum.read_conllu(_file(data, name, "train")) for token in sentence
        }
        unseen = [
            _has_lemma(one, token) for one, token in zip(found, tokens, strict=True) if token.form.lower() not in seen
        ]
        code = SIMPLEMMA.get(name)
        peer = mean(simplemma.lemmatize(token.form, code) == token.lemma for token in tokens) if code else np.nan
        rows.append(
            [*_scores(found, tokens), 100 * mean(unseen), 100 * mean(map(_has_features, alone, tokens)), 100 * peer]
        )
        yield name, *_shown(rows[-1])
    yield "Mean", *_shown(np.mean(rows, 0).tolist())


def tables(data: Path) -> Table:
    """The forms of CoNLL-SIGMORPHON 2017's task 1, in the languages that the ranker was not fitted on."""
    yield "Learned from a table of", "Lemmas", "Features", "Calibration error", "AUROC", "Listed"
    for title, size in (("100 rows", "low"), ("1,000 rows", "medium"), ("10,000 rows", "high")):
        rows = []
        for name in sorted(set(languages(data)) - set(fitted_languages(data))):
            if (train := task_file(data, 1, name, f"train-{size}")).exists():
                tokens = [
                    Token(form, lemma, cell) for lemma, cell, form in read_entries(task_file(data, 1, name, SPLIT))
                ]
                # Analysis needs no transducer, so the time to train one is saved.
                found = list(
                    Analyzer(Language(Grammar(Paradigms(read_entries(train))))).words(token.form for token in tokens)
                )
                listed = [
                    any(_has_lemma([one], token) and _has_features([one], token) for one in all_found)
                    for all_found, token in zip(found, tokens, strict=True)
                ]
                rows.append([*_scores(found, tokens), 100 * mean(listed)])
        yield title, *_shown(np.nanmean(rows, 0).tolist())


def speed(data: Path) -> Table:
    """Tokens a CPU second, on the dev and test text, with nothing remembered of any word. Loading is left out."""
    import simplemma

    yield (
        "Treebank",
        "Tokens",
        "Learning, CPU s",
        "CoNLL-U to CoNLL-U",
        "The same, 20 times over",
        "simplemma, words alone",
    )
    for name in _treebanks(data):
        learning, language = _learned(data, name)
        given = "".join(_file(data, name, part).read_text(encoding="utf-8") for part in ("dev", "test"))
        blank, analyzer = _ANSWERS.sub(r"\1\t_\t_\t_\t_", given), Analyzer(language)
        forms = re.findall(r"(?m)^\d+\t([^\t]*)", blank)
        works = [lambda text=text, analyzer=analyzer: list(analyzer.annotate(text)) for text in (blank, blank * 20)]
        if code := SIMPLEMMA.get(name):
            simplemma.lemmatize(forms[0], code)
            works.append(partial(_lemmatize, forms, code))
        once, repeated, *peer = (len(forms) / taken for taken in seconds(*works, runs=3))
        yield (
            name,
            f"{len(forms):,}",
            f"{learning:.1f}",
            *(f"{round(rate, -3):,.0f}" for rate in (once, 20 * repeated, *peer)),
            *[""] * (not peer),
        )


def _lemmatize(forms: list[str], code: str) -> list[str]:
    from simplemma import Lemmatizer

    lemmatizer = Lemmatizer()
    return [lemmatizer.lemmatize(form, code) for form in forms]


def streaming(data: Path) -> Table:
    """The whole command on German novels as plain text, with a language from a table of 10,000 forms."""
    yield "Tokens", "Tokens a CPU second", "Peak MB"
    with (
        tempfile.TemporaryDirectory() as folder,
        gzip.open(data / "text/novels-de.txt.gz", "rt", encoding="utf-8") as novels,
    ):
        language, path, lines = Path(folder, "german"), Path(folder, "novels.txt"), novels.readlines()
        quartum.learn(read_entries(task_file(data, 1, "german", "train-high"))).save(language)
        for part in (lines[: len(lines) // 30], lines):
            path.write_text("".join(part), encoding="utf-8")
            used, tokens = (
                usage(*QUARTUM, "analyze", path, "--language", language),
                sum(len(line.split()) for line in part),
            )
            yield f"{tokens:,}", f"{round(tokens / used.cpu_seconds, -3):,.0f}", f"{used.megabytes:.0f}"


PARTS = (text, tables, speed, streaming)
