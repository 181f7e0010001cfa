"""A user at the editor, for tests: edits by name, and files in every layout."""

import io
from itertools import count

from openpyxl import Workbook

from quartum.base.progress import silent
from quartum.editing.edits import AddColumn, AddWord, RemoveColumn, RemoveWord, RenameColumn, SetCell
from quartum.editing.opening import OpenedFile
from quartum.editing.replay import EditedTable
from quartum.editing.results import Forms
from quartum.editing.saving import file_bytes

VERBS = ["walk", "jump", "kick", "look", "help", "work", "park", "pull", "push", "lift", "call", "burn", "hunt", "rest"]
_numbers = count()


def opened(data, columns=None, name="table"):
    data = data.encode() if isinstance(data, str) else data
    return OpenedFile(data, name, encoding="utf-8", columns=columns, sheet=None, max_slots=100_000)


def as_text(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows).encode()


def as_workbook(rows, prepare=lambda sheet: None):
    book, stream = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([text or None for text in row])
    prepare(book.active)
    book.save(stream)
    return stream.getvalue()


class User:
    def __init__(self, data, columns=None, log=()):
        self.file, self.log = opened(data, columns), list(log)

    def opens(self, data, columns=None):
        return User(data, columns, self.log)

    @property
    def table(self):
        return EditedTable(self.file, self.log)

    @property
    def misfits(self):
        return [(one.what, one.why) for one in self.table.misfits]

    @property
    def rows(self):
        """Each word's texts by heading."""
        grid = self.table.grid
        return [dict(zip((one.heading for one in grid.columns.values()), grid.row(word))) for word in grid.words]  # noqa: B905

    def row(self, *texts):
        (row,) = [row for row in self.rows if set(texts) <= set(row.values())]
        return row

    def word(self, table, word):
        """A word is named by its index, or by one or several of its texts."""
        if isinstance(word, int):
            return list(table.grid.words)[word]
        texts = {word} if isinstance(word, str) else set(word)
        return next(one for one in table.grid.words if texts <= set(table.grid.row(one)))

    def column(self, table, heading):
        return next(at for at, column in table.grid.columns.items() if column.heading == heading)

    def set(self, word, heading, text):
        table = self.table
        word, column = self.word(table, word), self.column(table, heading)
        keys = table.word_keys[word], table.column_keys[column]
        namesakes = sum(table.grid.text(other, column) == text for other in table.grid.words if other != word)
        self.log.append(SetCell("set", *keys, text, table.grid.text(word, column) or "", namesakes))
        return self

    def add_word(self, texts):
        self.log.append(AddWord("add_word", f"new:{next(_numbers)}", self.file.digest))
        for heading, text in texts.items():
            self.set(-1, heading, text)
        return self

    def remove_word(self, word):
        table = self.table
        word = self.word(table, word)
        self.log.append(
            RemoveWord("remove_word", table.word_keys[word], tuple(one or "" for one in table.grid.row(word)))
        )
        return self

    def add_column(self, heading, role="forms"):
        self.log.append(AddColumn("add_column", f"new:{next(_numbers)}", heading, role))
        return self

    def key(self, heading):
        table = self.table
        return table.column_keys[self.column(table, heading)]

    def rename_column(self, heading, new):
        self.log.append(RenameColumn("rename_column", self.key(heading), new))
        return self

    def remove_column(self, heading):
        self.log.append(
            RemoveColumn("remove_column", self.key(heading), tuple(row[heading] or "" for row in self.rows))
        )
        return self

    def download(self, *, guesses=False, suspects=False, tints=True, workbook=False):
        table = self.table
        forms = Forms(table, None)
        found = forms.guesses(silent) if guesses else {}, forms.suspects(silent) if suspects else []
        return file_bytes(table, *found, tints=tints, as_workbook=workbook)
