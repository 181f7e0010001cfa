"""How `quartum analyze` lists analyses: a row for each, or a JSON object for each form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from typing import TYPE_CHECKING

from quartum.cli.console import note, print_json
from quartum.cli.table_options import count
from quartum.cli.table_output import show_rows
from quartum.language.words import word_names

if TYPE_CHECKING:
    from quartum.analysis.analyzer import Analyzer
    from quartum.analysis.results import Analysis, Filled

HEADINGS = ("form", "lemma", "features", "confidence", "reason")


@dataclass(frozen=True)
class Listing:
    as_json: bool
    top: int | None
    min_confidence: float

    def show_words(self, analyzer: "Analyzer", words: Iterable[str]) -> bool:
        """Whether any has an analysis."""
        forms, asked = tee(words)
        total = missed = 0

        def analysed() -> Iterator[tuple[str, list["Analysis"]]]:
            nonlocal total, missed
            for form, found in zip(forms, analyzer.words(asked, top=self.top), strict=True):
                likely = self._likely(found)
                total, missed = total + 1, missed + (not likely)
                yield form, likely

        if self.as_json:
            for form, found in analysed():
                print_json(_record(form, found))
        else:
            show_rows(HEADINGS, (row for form, found in analysed() for row in _rows(form, found)))
        if missed or not total:
            note(
                f"No likely analysis for {missed:,} of {count(total, 'word')}."
                if total
                else "There are no words to analyse."
            )
        return missed < total

    def show_sentence(self, number: int, sentence: "Filled") -> None:
        ranked = sentence.ranked
        analysed = [(ranked.tokens[at].form, self._likely(ranked.analyses(at, self.top))) for at in sentence.span]
        if self.as_json:
            for place, (form, found) in enumerate(analysed, 1):
                print_json({"sentence": number, "token": place, **_record(form, found)})
        else:
            rows = ((f"{number}.{place}", *row) for place, one in enumerate(analysed, 1) for row in _rows(*one))
            show_rows(("token", *HEADINGS), rows)

    def _likely(self, analyses: list["Analysis"]) -> list["Analysis"]:
        return [one for one in analyses if one.confidence >= self.min_confidence]


def _rows(form: str, analyses: list["Analysis"]) -> Sequence[tuple[str, ...]]:
    names = word_names(one.word for one in analyses)
    rows = [
        (form, names[one.word], " ".join(filter(None, [one.upos, one.features])), f"{one.confidence:.2f}", one.reason)
        for one in analyses
    ]
    return rows or [(form, "", "", "", "no likely analysis")]


def _record(form: str, analyses: list["Analysis"]) -> dict[str, object]:
    """The best analysis, whose fields are null if there is none, and the others."""
    best, *others = list(map(_fields, analyses)) or [
        dict.fromkeys(("lemma", "features", "upos", "confidence", "reason"))
    ]
    return {"form": form, **best, "alternatives": others}


def _fields(one: "Analysis") -> dict[str, object]:
    fields = {
        "lemma": one.lemma,
        "features": one.features,
        "upos": one.upos,
        "confidence": one.confidence,
        "reason": one.reason,
    }
    details = {"attributes": dict(one.attributes), "sense": one.sense}
    return fields | {name: value for name, value in details.items() if value}
