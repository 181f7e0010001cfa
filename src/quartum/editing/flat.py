"""The arrangements in which each word is one row of the sheet, or one column. Their numbers are the sheet's own."""

from collections.abc import Iterable

from quartum.base.errors import QuartumError
from quartum.editing.arrangement import Arrangement, Cell, shown
from quartum.formats.headers import cell
from quartum.formats.revision import Place, RevisedSheet
from quartum.tables.layout import Layout
from quartum.tables.notation import joined_tags
from quartum.tables.roles import Column
from quartum.tables.rows import carried_labels, is_content


class WordPerRow(Arrangement):
    """A wide table, or any plain one."""

    def __init__(self, sheet: RevisedSheet, layout: Layout, body: Iterable[int]) -> None:
        super().__init__(sheet, layout)
        self.words = dict.fromkeys(body)
        self._last_row = max(self.words, default=max(0, layout.start - 1))
        header = () if layout.header is None else sheet.rows[layout.header]
        for at in range(sheet.width):
            heading = " ".join(cell(header, at).split())
            if at == layout.lemma:
                self.columns[at] = Column(layout.cells.get(at) or heading or self._heading_above(at), "lemma")
            elif at in layout.cells:
                self.columns[at] = Column(layout.cells[at], "forms")
            elif at in layout.asides:
                self.columns[at] = shown(layout.asides[at])
            elif heading or any(sheet.text((row, at)) for row in self.words):
                self.columns[at] = Column(heading, "other")

    def _heading_above(self, column: int) -> str:
        return self.sheet.text((self.layout.header - 1, column)) if self.layout.header else ""

    def _written(self, word: int, column: int) -> str:
        return cell(self.sheet.rows[word], column)

    def places(self, word: int, column: int) -> list[Place]:
        return [(word, column)]

    def cell_at(self, place: Place) -> Cell | None:
        return place if place[0] in self.words else None

    def set(self, word: int, column: int, text: str) -> None:
        self.sheet.write({(word, column): text}, keep_type=self.columns[column].role != "forms")

    def add_word(self, cells: list[str]) -> int:
        word = self.sheet.add_row(self._last_row)
        self.words[word] = None
        return word

    def remove_word(self, word: int) -> None:
        self.sheet.remove(rows=[word])
        del self.words[word]

    def add_column(self, column: Column) -> int:
        at = self.sheet.add_column()
        self._write_heading(at, column.heading)
        self.columns[at] = column
        if column.role == "forms":
            self.layout.cells[at] = column.heading
        else:
            self.layout.asides[at] = column
        return at

    def rename_column(self, column: int, heading: str) -> None:
        if self.layout.header is None:
            raise QuartumError("the file has no header row.")
        self._write_heading(column, heading)
        self.columns[column] = self.columns[column]._replace(heading=heading)
        if column in self.layout.cells:
            self.layout.cells[column] = heading
        elif column in self.layout.asides:
            self.layout.asides[column] = self.layout.asides[column]._replace(heading=heading)

    def remove_column(self, column: int) -> None:
        cells = [(row, column) for row in self.words]
        self.sheet.check([(self.layout.header or 0, column), *cells])
        self._write_heading(column, "")
        self.sheet.remove(cells=cells, column=column)
        del self.columns[column]
        self.layout.cells.pop(column, None)
        self.layout.asides.pop(column, None)


class WordPerColumn(Arrangement):
    """A turned table. The lemmas are in its header, and each other column of the grid is a row with labels."""

    def __init__(self, sheet: RevisedSheet, layout: Layout) -> None:
        super().__init__(sheet, layout)
        self.words, self._lemmas = dict.fromkeys(layout.words), layout.header or 0
        rows = range(layout.start, len(sheet.rows))
        self._body = [
            row for row in rows if is_content(sheet.rows[row]) and sheet.rows[row] != sheet.rows[self._lemmas]
        ]
        of_forms = [row for row in self._body if row not in layout.asides]
        self._labels = dict(
            zip(of_forms, carried_labels(map(sheet.rows.__getitem__, of_forms), layout.features), strict=True)
        )
        self.columns[self._lemmas] = Column("lemma", "lemma")
        for row in self._body:
            if row in layout.asides:
                self.columns[row] = shown(layout.asides[row])
            elif labels := self._labels[row]:
                self.columns[row] = Column(";".join(map(joined_tags, labels)), "forms")

    def _written(self, word: int, column: int) -> str:
        return self.layout.words.get(word, "") if column == self._lemmas else self.sheet.text((column, word))

    def places(self, word: int, column: int) -> list[Place]:
        return [(column, word)]

    def cell_at(self, place: Place) -> Cell | None:
        return place[::-1] if place[0] in self.columns else None

    def set(self, word: int, column: int, text: str) -> None:
        if column != self._lemmas:
            self.sheet.write({(column, word): text}, keep_type=self.columns[column].role != "forms")
            return
        self._write_heading(word, text)
        self.layout.words[word] = text
        if not text:
            del self.layout.words[word]

    def add_word(self, cells: list[str]) -> int:
        word = self.sheet.add_column()
        self.words[word] = None
        return word

    def remove_word(self, word: int) -> None:
        cells = [(row, word) for row in self.columns if row != self._lemmas]
        self.sheet.check(cells)
        self.set(word, self._lemmas, "")
        self.sheet.remove(cells=cells, column=word)
        del self.words[word]

    def add_column(self, column: Column) -> int:
        labels = self._labels_of(column)
        row = self.sheet.add_row(max(self._body, default=self._lemmas))
        self.sheet.write({(row, at): label for at, label in labels.items()})
        self.columns[row] = column
        if column.role != "forms":
            self.layout.asides[row] = column
        return row

    def rename_column(self, column: int, heading: str) -> None:
        if column == self._lemmas:
            raise QuartumError("the file has no heading for its lemmas.")
        renamed = self.columns[column]._replace(heading=heading)
        labels = {(column, at): label for at, label in self._labels_of(renamed).items()}
        self.sheet.write(labels | self._carried_below(column))
        self.columns[column] = renamed
        if column in self.layout.asides:
            self.layout.asides[column] = self.layout.asides[column]._replace(heading=heading)

    def remove_column(self, column: int) -> None:
        carried = self._carried_below(column)
        self.sheet.remove(rows=[column])
        self.sheet.write(carried)
        del self.columns[column]
        self.layout.asides.pop(column, None)

    def _labels_of(self, column: Column) -> dict[int, str]:
        """The text for each column of labels."""
        if column.role != "forms":
            return dict.fromkeys(self.layout.features, "") | {self.layout.features[0]: column.heading}
        return split_labels(column.heading, self.layout.features)

    def _carried_below(self, row: int) -> dict[Place, str]:
        """The labels that the next row of forms leaves out, as it takes them from above, such as its tense."""
        below = next((one for one in self.columns if one > row and one in self._labels), None)
        if below is None or len(self._labels[below]) != len(self.layout.features):
            return {}
        labels = zip(self.layout.features, self._labels[below], strict=True)
        return {(below, at): label for at, label in labels if not self.sheet.text((below, at))}


def split_labels(heading: str, columns: tuple[int, ...]) -> dict[int, str]:
    """A cell's name as a text for each of the columns that name cells together. The first takes any further parts."""
    parts = [part.strip() for part in heading.rsplit(";", len(columns) - 1)]
    if len(parts) < len(columns) or not all(parts):
        raise QuartumError(f"this file names a cell in {len(columns)} parts. Give as many, with ; between them.")
    return dict(zip(columns, parts, strict=True))
