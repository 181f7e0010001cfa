"""A part of a benchmark is a function of the data's folder that yields a header and then rows."""

from collections.abc import Iterable, Sequence

Table = Iterable[Sequence[str]]


def print_table(table: Table) -> None:
    for number, row in enumerate(table):
        print(f"| {' | '.join(row)} |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")
    print()
