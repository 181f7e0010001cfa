"""Print the tables of docs/benchmarks.md. Run nothing else meanwhile."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.report import print_table

SUBJECTS = (
    "form",
    "everyday",
    "series",
    "joining",
    "network",
    "meaning",
    "english",
    "clusters",
    "search",
    "forms",
    "search_cost",
    "language",
    "analysis",
    "rows",
    "audit",
    "fieldwork",
    "table_files",
    "transform",
    "columns",
    "web",
    "editing",
    "stores",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("names", nargs="*", metavar="SUBJECT[.PART]", help=f"all by default: {', '.join(SUBJECTS)}")
    arguments = parser.parse_args()
    chosen = []
    for name in arguments.names or SUBJECTS:
        subject, _, wanted = name.partition(".")
        if subject not in SUBJECTS:
            parser.error(f"the subjects are {', '.join(SUBJECTS)}")
        parts = {part.__name__: part for part in import_module(f"benchmarks.{subject}").PARTS}
        if wanted and wanted not in parts:
            parser.error(f"the parts of {subject} are {', '.join(parts)}")
        chosen += [(f"{subject}.{part}", parts[part]) for part in ([wanted] if wanted else parts)]
    for name, part in chosen:
        print(f"{name}\n")
        print_table(part(arguments.data))


main()
