"""A table and its results as the page gets them: a word a row and a cell a column, whatever the file's layout."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from quartum import Inflection, Suspect, Table
from quartum.language.entries import MistakeKind
from quartum.language.features import cell_key
from quartum.language.words import Word, word_names
from quartum.tables.notation import NOT_RECORDED
from quartum.web.limits import MAX_TERM


class Grid(BaseModel):
    id: str = Field(description="Names the table in later requests.")
    fingerprint: str = Field(description="The same whenever the same file is read in the same way.")
    notes: list[str]
    workbook: bool
    words: list[str]
    cells: list[str]
    slots: list[tuple[int, int, str]] = Field(description="For each slot, its word, its cell and its text.")


class Corrections(BaseModel):
    corrections: dict[int, Annotated[str, Field(max_length=MAX_TERM)]] = Field(
        default={}, description="New text by slot."
    )


class Download(Corrections):
    min_confidence: float = Field(default=0, ge=0, le=1)
    format: Literal["same", "xlsx"] = "same"


class Guess(BaseModel):
    slot: int
    form: str
    confidence: float
    reason: str
    alternatives: tuple[tuple[str, float], ...]


class Doubt(BaseModel):
    slot: int
    form: str
    suggestion: str
    suspicion: float
    reason: str
    kind: MistakeKind


class Stage(BaseModel):
    name: str
    done: int
    total: int | None


def arrange(table: Table) -> tuple[list[str], list[str], list[tuple[int, int, str]]]:
    """Words, cells and slots. A word whose cell comes twice in the file gets a second row, just below its first."""
    cells: dict[str, tuple[int, str]] = {}
    seen = Counter[tuple[Word, int]]()
    heights: dict[Word, int] = {}
    places = []
    for slot in table.slots:
        column, _ = cells.setdefault(cell_key(slot.features), (len(cells), slot.features))
        rows_above = seen[slot.word, column]
        seen[slot.word, column] += 1
        places.append((rows_above, column))
        heights[slot.word] = max(heights.get(slot.word, 0), rows_above + 1)
    words = [word for word, height in heights.items() for _ in range(height)]
    first_rows = {word: row for row, word in reversed(list(enumerate(words)))}
    slots = [
        (first_rows[slot.word] + rows_above, column, "" if slot.text in NOT_RECORDED else slot.text)
        for slot, (rows_above, column) in zip(table.slots, places, strict=True)
    ]
    names = word_names(heights)
    return [names[word] for word in words], [name for _, name in cells.values()], slots


def place_guesses(table: Table, guesses: Iterable[Inflection]) -> list[Guess]:
    """Each guess, with the number of the gap that it fills."""
    by_cell = {(guess.word, guess.features): guess for guess in guesses}
    return [
        Guess(slot=index, form=one.form, confidence=one.confidence, reason=one.reason, alternatives=one.alternatives)
        for index, slot in enumerate(table.slots)
        if slot.text in NOT_RECORDED and (one := by_cell.get((slot.word, slot.features)))
    ]


def place_doubts(table: Table, suspects: Iterable[Suspect]) -> list[Doubt]:
    """Each suspect with the number of its slot, the likeliest first."""
    by_form = {(one.word, one.features, one.form): one for one in suspects}
    doubts = [
        Doubt(
            slot=index, form=form, suggestion=one.suggestion, suspicion=one.suspicion, reason=one.reason, kind=one.kind
        )
        for index, slot in enumerate(table.slots)
        for _, _, form in slot.entries()
        if (one := by_form.get((slot.word, slot.features, form)))
    ]
    return sorted(doubts, key=lambda doubt: -doubt.suspicion)
