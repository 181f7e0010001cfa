"""What `quartum index` says of the files that it skipped, and of what changed."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from quartum.formats.folders.walk import Skipped
from quartum.search.index import Index

_NAMED_FILES = 10


def skip_notes(skipped: Iterable[Skipped], folder: Path, *, verbose: bool) -> Iterator[str]:
    """A line for each cause, so that one unreadable report is not lost among a thousand pictures."""
    skipped = (each._replace(path=each.path.removeprefix(f"{folder}{os.sep}")) for each in skipped)
    if verbose:
        yield from map(str, skipped)
        return
    by_cause: defaultdict[str, list[str]] = defaultdict(list)
    for each in skipped:
        if not each.is_expected:
            by_cause[each.cause].append(each.path)
    for cause, paths in sorted(by_cause.items(), key=lambda item: -len(item[1])):
        named = paths if len(paths) <= _NAMED_FILES else paths[:3]
        more = f" and {len(paths) - len(named):,} more (see --verbose)" if len(named) < len(paths) else ""
        yield str(Skipped(", ".join(named) + more, cause))


def closing_note(index: Index, folder: Path, *, is_update: bool) -> str:
    indexed = f"Indexed {len(index):,} document{'' if len(index) == 1 else 's'} in {folder}"
    if not is_update or not (changes := index.changes):
        return f"{indexed}."
    counts = {"added": changes.added, "changed": changes.changed, "removed": changes.removed}
    listed = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none changed"
    return f"{indexed}: {listed}." + (" Forms and topics were learned again." if changes.learned else "")
