"""How the commands for tables list their results: aligned on a terminal, and parted by tabs in a pipe."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from quartum.cli.console import harmless, print_json, print_line, rich_console
from quartum.language.entries import Inflection, Suspect
from quartum.language.words import word_names

if TYPE_CHECKING:
    from quartum.language.ask.queries import Query


def show_rows(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    if not sys.stdout.isatty():
        for row in rows:
            print_line("\t".join(" ".join(text.split()) for text in row))
        return
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(harmless, row))
    if table.row_count:
        rich_console().print(table)


def record(result: "Inflection | Suspect | Query") -> dict[str, Any]:
    """The fields of a result for JSON, with `attributes` and `sense` only if its word has them."""
    fields = asdict(result) | {"attributes": dict(result.attributes)}
    return {name: value for name, value in fields.items() if value or name not in ("attributes", "sense")}


def show_inflections(inflections: Sequence[Inflection], *, explain: bool, as_json: bool) -> None:
    """In a pipe and without `explain`, the rows are UniMorph's."""
    if as_json:
        for one in inflections:
            others = [{"form": form, "confidence": confidence} for form, confidence in one.alternatives]
            print_json(record(one) | {"alternatives": others})
    elif explain or sys.stdout.isatty():
        names = word_names(one.word for one in inflections)
        rows = ((names[one.word], one.form, one.features, f"{one.confidence:.2f}", one.reason) for one in inflections)
        show_rows(("lemma", "form", "features", "confidence", "reason"), rows)
    else:
        show_rows((), ((one.lemma or one.sense, one.form, one.features) for one in inflections))
