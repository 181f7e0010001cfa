"""How a workbook shows a filled cell and a suspect."""

from collections.abc import Iterable

from quartum.formats.table_sheet import CellEdit, Tint
from quartum.language.entries import Inflection, Suspect

SURE, LIKELY = 0.9, 0.6
SUSPICIOUS = 0.5
_TINTS = ((SURE, Tint.GREEN), (LIKELY, Tint.YELLOW))


def worth_marking(suspects: Iterable[Suspect]) -> list[Suspect]:
    return [suspect for suspect in suspects if suspect.suspicion >= SUSPICIOUS]


def mark_filled(filled: Inflection) -> CellEdit:
    tint = next((tint for least, tint in _TINTS if filled.confidence >= least), Tint.ORANGE)
    lines = [f"filled, with confidence {filled.confidence:.0%}.", filled.reason]
    if filled.alternatives:
        lines.append("Or: " + ", ".join(f"{form} ({share:.0%})" for form, share in filled.alternatives))
    return CellEdit(filled.form, tint, "\n".join(lines))


def mark_suspect(suspect: Suspect) -> CellEdit:
    verdict = f"{suspect.form} may be a slip for {suspect.suggestion} ({suspect.kind}, {suspect.suspicion:.0%})."
    return CellEdit(None, Tint.RED, f"{verdict}\n{suspect.reason}")
