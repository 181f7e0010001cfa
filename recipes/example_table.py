"""Make the example table: python -m recipes.example_table DATA"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

from quartum import Table
from quartum.formats.table_text import new_text
from quartum.formats.tables import EXAMPLE

SOURCE = "inflection/conll2017-task2/spanish-train-high.tsv"
CELLS = [
    "V;IND;PRS;1;SG",
    "V;IND;PRS;2;SG",
    "V;IND;PRS;3;SG",
    "V;IND;PRS;1;PL",
    "V;IND;PRS;3;PL",
    "V;IND;PST;1;SG;PFV",
    "V;IND;PST;3;SG;PFV",
    "V;IND;FUT;1;SG",
    "V;SBJV;PRS;3;SG",
    "V.CVB;PRS",
]
TYPOS = {
    ("acompañar", "V;IND;PRS;1;PL"): "acompanamos",
    ("aprobar", "V;IND;PST;3;SG;PFV"): "aprovó",
    ("caminar", "V;IND;FUT;1;SG"): "caminare",
    ("comprar", "V;IND;PRS;3;PL"): "comrpan",
    ("vivir", "V.CVB;PRS"): "vivendo",
}
GAPS = 0.25


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    words: dict[str, dict[str, str]] = defaultdict(dict)
    for lemma, features, form in Table.read(parser.parse_args().data / SOURCE).entries:
        words[lemma][features] = form
    rng = random.Random(0)
    rows = [
        [lemma, *(TYPOS.get((lemma, cell), "" if rng.random() < GAPS else forms[cell]) for cell in CELLS)]
        for lemma, forms in sorted(words.items())
        if forms.keys() >= set(CELLS)
    ]
    for target in (EXAMPLE, Path("examples", EXAMPLE.name)):
        target.write_bytes(new_text([["lemma", *CELLS], *rows], ","))


if __name__ == "__main__":
    main()
