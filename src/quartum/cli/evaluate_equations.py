"""How often the solver finds the fourth terms that a file gives."""

from collections import Counter
from collections.abc import Iterable

from quartum.base.errors import QuartumError
from quartum.cli.console import BAD_INPUT, note, print_json, print_line
from quartum.cli.equation_files import Solved
from quartum.formats.equation_batches import Row
from quartum.formats.text import PathName
from quartum.solving.answer import Answer
from quartum.text.units import Spelled, Unit

_BAND = 5


class Tally:
    def __init__(self, most_misses: int, unit: Unit, separator: str) -> None:
        self._most_misses, self._unit, self._separator = most_misses, unit, separator
        self._seen: Counter[int] = Counter()
        self._right: Counter[int] = Counter()
        self._misses: list[dict[str, object]] = []
        self._bad_lines = self._unanswered = 0

    def count(self, solved: Iterable[tuple[Row, Answer | None]], path: PathName) -> None:
        for row, answer in solved:
            if row.error:
                self._bad_lines += 1
                note(f"error: {row.error}")
            elif len(row.terms) < 4:
                self._unanswered += 1
            else:
                a, b, c, d = row.terms
                accepted = [Spelled.of([one], self._unit, self._separator) for one in _right_answers(a, b, c, d)]
                band = len(accepted[0].terms[0]) // _BAND
                self._seen[band] += 1
                if answer and any(answer.text == one.text(one.terms[0]) for one in accepted):
                    self._right[band] += 1
                elif len(self._misses) < self._most_misses:
                    found = answer and answer.text
                    self._misses.append({"line": row.line, "a": a, "b": b, "c": c, "d": d, "answer": found})
        if not self._seen:
            raise QuartumError("no line has a fourth term. Add the right answers as a fourth column.", path=path)
        if self._unanswered:
            note(f"Lines left out for having no fourth term: {self._unanswered:,}.")

    def report(self, as_json: bool) -> int:
        """Print the figures, and return the exit status."""
        seen, right = self._seen.total(), self._right.total()
        bands = [
            (f"{band * _BAND}-{band * _BAND + _BAND - 1}", count, self._right[band] / count)
            for band, count in sorted(self._seen.items())
        ]
        if as_json:
            by_length = [dict(zip(("length", "equations", "accuracy"), band, strict=True)) for band in bands]
            print_json({"equations": seen, "accuracy": right / seen, "by_length": by_length, "misses": self._misses})
        else:
            print_line(f"Right: {right:,} of {seen:,} ({right / seen:.1%})\n\nAnswer length  Equations   Right")
            for lengths, count, accuracy in bands:
                print_line(f"{lengths:>13} {count:10,} {accuracy:7.1%}")
            if self._misses:
                print_line(f"\nMisses ({len(self._misses):,} of {seen - right:,}):")
            for miss in self._misses:
                found = "no answer" if miss["answer"] is None else f"not {miss['answer'] or '(empty)'}"
                print_line("line {line}: {a} : {b} :: {c} : {d}, ".format_map(miss) + found)
        return BAD_INPUT if self._bad_lines else 0


def list_rows(solved: Solved) -> list[tuple[Row, Answer | None]]:
    return list(solved.rows())


def _right_answers(a: str, b: str, c: str, d: str) -> list[str]:
    """Each answer in `dreamed/dreamt`, and D whole. If another term has a slash, as dates and paths do, only that."""
    parts = [part.strip() for part in d.split("/")]
    has_alternatives = len(parts) > 1 and all(parts) and "/" not in a + b + c
    return [*parts, d] if has_alternatives else [d]
