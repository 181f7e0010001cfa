"""Answers as JSON, as rows and for a reader."""

import sys
from collections.abc import Sequence
from dataclasses import asdict

from quartum.cli.console import harmless, print_line, rich_console
from quartum.form.pieces import Piece
from quartum.solving.answer import Answer
from quartum.solving.doubt import doubt_of

_BY_FORM = ("form", "lepage", "network")
_STYLES = {"shared": "dim", "kept": "cyan", "changed": "bold magenta", "loose": "yellow"}


def to_record(answer: Answer, explain: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "answer": answer.text,
        "confidence": round(answer.confidence, 4),
        "kind": answer.kind,
        "source": answer.source,
    }
    if explain:
        record["reason"] = answer.reason
        record["pieces"] = [asdict(piece) | {"role": piece.role} for piece in answer.pieces]
    if answer.alternatives:
        record["alternatives"] = [to_record(other, explain) for other in answer.alternatives]
    return record


def to_cells(answer: Answer, explain: bool) -> list[str]:
    return [answer.text, f"{answer.confidence:.4f}", answer.kind, *([answer.reason] if explain else [])]


def show(answer: Answer, top: int, explain: bool) -> None:
    """One equation's answers: alone for a pipe, unless more was asked for, and with their confidence otherwise."""
    for rank, one in enumerate((answer, *answer.alternatives)):
        if sys.stdout.isatty():
            print_line(
                f"{one.text or '(empty)'}  {one.confidence:.0%}, {_label(one)}{_doubt(one) if rank == 0 else ''}"
            )
        else:
            print_line("\t".join(to_cells(one, explain=False)) if top > 1 or explain else one.text)
        if explain and rank == 0:
            if _is_by_form(one):
                _show_pieces(one.pieces)
            print_line(one.reason)


def _is_by_form(answer: Answer) -> bool:
    return answer.exact or answer.source in _BY_FORM


def _label(answer: Answer) -> str:
    if answer.source not in _BY_FORM:
        return f"from the {answer.source}"
    return answer.kind if answer.exact or doubt_of(answer.confidence) else "by form"


def _doubt(answer: Answer) -> str:
    doubt = doubt_of(answer.confidence)
    return doubt and f". This is {doubt}."


def _show_pieces(pieces: Sequence[Piece]) -> None:
    from rich.cells import cell_len
    from rich.text import Text

    console = rich_console()
    columns = [[harmless(part).replace("\n", " ") or "·" for part in asdict(piece).values()] for piece in pieces]
    for row, name in enumerate("ABCD"):
        line = Text(f"  {name}")
        for piece, column in zip(pieces, columns, strict=True):
            line.append(" | ", "dim").append(column[row], _STYLES[piece.role])
            line.pad_right(max(map(cell_len, column)) - cell_len(column[row]))
        line.rstrip()
        console.print(line, soft_wrap=True)
