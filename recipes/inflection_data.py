"""The public inflection tables, and the half of their languages that the shipped rankers may learn from."""

from pathlib import Path

from quartum.language.entries import Entry

SIZES = ("low", "medium", "high")


def read_entries(path: Path, *, form_last: bool = False) -> list[Entry]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").split("\n") if line.strip())
    return [Entry(*row) if form_last else Entry(row[0], row[2], row[1]) for row in rows]


def task_file(data: Path, task: int, language: str, part: str) -> Path:
    return data / f"inflection/conll2017-task{task}/{language}-{part}.tsv"


def languages(data: Path) -> list[str]:
    paths = (data / "inflection/conll2017-task1").glob("*-train-low.tsv")
    return sorted(path.name.removesuffix("-train-low.tsv") for path in paths)


def fitted_languages(data: Path) -> list[str]:
    """Every other one, in alphabetical order."""
    return languages(data)[::2]
