"""`quartum classes`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from click.exceptions import Exit

from quartum.cli.console import NOTHING_FOUND, note, print_json, print_line, progress_bar
from quartum.cli.options import Encoding, Json, Top
from quartum.cli.table_options import Columns, SheetName, TablePath, count, read_table
from quartum.language.words import Word, word_names

if TYPE_CHECKING:
    from quartum.language.classes.describing import InflectionClass, Rule

LISTED_WORDS, LISTED_FORMS = 12, 4

Names = Mapping[Word, str]


def classes(
    path: TablePath,
    top: Top = 20,
    as_json: Json = False,
    columns: Columns = None,
    sheet: SheetName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show the inflection classes of a table: each with its size, pattern, model word and exceptions.

    In a pattern, ~ is the stem. --json lists every class, with all its words.

    Example: `quartum classes verbs.csv --top 5`
    """
    from quartum.language.classes.describing import find_classes

    entries = read_table(path, encoding, columns, sheet).entries
    with progress_bar() as progress:
        found = find_classes(entries, progress=progress)
    if not found:
        note("No classes: no word has a form besides the one that it is cited in.")
        raise Exit(NOTHING_FOUND)
    names = word_names(word for one in found for word in (*one.words, *(odd.word for odd in one.exceptions)))
    if as_json:
        for one in found:
            print_json(_record(one, names))
        return
    shown = ([one for one in found if one.size > 1] or found)[:top]
    by_model = {one.model: one for one in shown}
    blocks = ["\n".join(_lines(one, by_model.get(one.like) if one.like else None, names)) for one in shown]
    if alone := [names[one.model] for one in found[len(shown) :] if one.size == 1]:
        blocks.append(f"In no class: {_some(alone, LISTED_WORDS)}")
    print_line("\n\n".join(blocks))
    if smaller := sum(one.size > 1 for one in found[len(shown) :]):
        note(f"Smaller classes left out: {smaller:,}. Raise --top to see them.")


def _lines(found: "InflectionClass", like: "InflectionClass | None", names: Names) -> Iterator[str]:
    """A class that is like a larger one shows only the cells in which it differs."""
    traits = ", ".join([found.template, *(f"{name} {value}" for name, value in found.attributes)])
    title = f"{names[found.model]} ({traits}): {count(found.size, 'word')}"
    yield f"{title}, like {names[like.model]} except in" if like else title
    inherited = {rule[:2] for rule in like.pattern} if like else set()
    yield from _aligned([rule for rule in found.pattern if rule[:2] not in inherited])
    unsure = {found.model, *found.undecided}
    if others := [names[word] for word in found.words if word not in unsure]:
        yield f"  Also: {_some(others, LISTED_WORDS)}"
    if undecided := [names[word] for word in found.undecided if word != found.model]:
        yield f"  Probably, for want of forms: {_some(undecided, LISTED_WORDS)}"
    odd_forms = defaultdict(list)
    for one in found.exceptions:
        odd_forms[names[one.word]].append(one.form)
    if exceptions := [f"{name} ({_some(list(dict.fromkeys(own)), LISTED_FORMS)})" for name, own in odd_forms.items()]:
        yield f"  Exceptions: {_some(exceptions, LISTED_WORDS)}"


def _aligned(rules: Sequence["Rule"]) -> Iterator[str]:
    from rich.cells import cell_len, set_cell_size

    rows = [(rule.features, rule.template, rule.example) for rule in rules]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(set_cell_size, row, widths)).rstrip()


def _some(texts: Sequence[str], most: int) -> str:
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def _record(found: "InflectionClass", names: Names) -> dict[str, Any]:
    return {
        "model": names[found.model],
        "size": found.size,
        "template": found.template,
        "pattern": [rule._asdict() | {"change": rule.change.describe()} for rule in found.pattern],
        "words": [names[word] for word in found.words],
        "undecided": [names[word] for word in found.undecided],
        "exceptions": [one._asdict() | {"word": names[one.word]} for one in found.exceptions],
        "attributes": dict(found.attributes),
        "like": names[found.like] if found.like else None,
    }
