"""How a workbook shows a filled cell and a suspect."""

from collections.abc import Iterable

from quartum.formats.table_sheet import CellEdit
from quartum.language.entries import Inflection, Suspect

SURE, LIKELY = 0.9, 0.6
SUSPICIOUS = 0.5
GREEN, YELLOW, ORANGE, RED = "D5EFD9", "FFF2C2", "FFD9B3", "F7B9C0"


def worth_marking(suspects: Iterable[Suspect]) -> list[Suspect]:
    return [suspect for suspect in suspects if suspect.suspicion >= SUSPICIOUS]


def mark_filled(filled: Inflection) -> CellEdit:
    tint = GREEN if filled.confidence >= SURE else YELLOW if filled.confidence >= LIKELY else ORANGE
    lines = [f"filled, with confidence {filled.confidence:.0%}.", filled.reason]
    if filled.alternatives:
        lines.append("Or: " + ", ".join(f"{form} ({share:.0%})" for form, share in filled.alternatives))
    return CellEdit(filled.form, tint, "\n".join(lines))


def mark_suspect(suspect: Suspect) -> CellEdit:
    comment = f"{suspect.form} may be a slip for {suspect.suggestion} ({suspect.suspicion:.0%}).\n{suspect.reason}"
    return CellEdit(None, RED, comment)
