"""Find the columns and words that a log names, in a file that may have changed since or be read in another way.

The file may also be a download, which has the results of the edits. So a word is sought under the names that the log
gave it too, and a cell agrees with its key if it holds what the log put there.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from quartum.base.errors import QuartumError
from quartum.editing.edits import ColumnHistory, WordHistory
from quartum.editing.keys import WordKey, comparable, heading_in, naming_columns
from quartum.editing.opening import OpenedFile
from quartum.language.features import cell_key


def match_columns(file: OpenedFile, histories: Mapping[str, ColumnHistory]) -> dict[str, int]:
    """The file's column for each key that has one."""
    exact = {key: column for column, key in file.column_keys.items()}
    loose = {cell_key(key): column for key, column in reversed(exact.items()) if heading_in(key) == key}
    lemmas = [column for column, (_, role) in file.grid.columns.items() if role == "lemma"]
    given = {cell_key(one.headings[-1][1]) for one in histories.values() if one.headings and one.removed is None}
    removed = {cell_key(key) for key, one in histories.items() if one.removed is not None}
    renamed = {cell_key(key): cell_key(one.headings[-1][1]) for key, one in histories.items() if one.headings}
    found = {}
    for key, history in histories.items():
        later = [cell_key(heading) for _, heading in reversed(history.headings)]
        later += [renamed[name] for name in later or [cell_key(key)] if name in renamed]
        if history.added:
            # A column that the log removes or renames is the old one of that name, unless the renaming is done.
            free = (name for name in later if name not in removed and renamed.get(name, name) in loose)
            column = next((loose[name] for name in free if name in loose), None) if history.removed is None else None
        else:
            under_new_name = next((loose[name] for name in later if name in loose), None)
            column = exact.get(key, loose.get(cell_key(key), lemmas[0] if key == "lemma" and lemmas else None))
            # If the new name is no other column's in the log, the file has it because the renaming is done.
            is_done = under_new_name is not None and later[0] not in renamed and later[0] not in removed
            if column is None or (is_done and (cell_key(key) in given or _is_left_empty(file, column))):
                column = under_new_name
        if column is not None:
            found[key] = column
    return found


def _is_left_empty(file: OpenedFile, column: int) -> bool:
    """Where labels and headings name cells together, renaming one moves its forms, and the old cell stays."""
    grid = file.grid
    return bool(grid.layout.features and grid.layout.cells) and not any(grid.text(word, column) for word in grid.words)


class WordMatcher:
    def __init__(self, file: OpenedFile, columns: Mapping[str, int], histories: Mapping[str, WordHistory]) -> None:
        """`columns` are the file's, for the keys that the log names."""
        self._file, self._grid, self._histories = file, file.grid, histories
        self._columns = {key: column for column, key in file.column_keys.items()} | dict(columns)
        self._exact = {key: word for word, key in file.key_texts.items()}
        self._by_text: dict[int, dict[str, list[int]]] = {}

    def find(self, key: str) -> int | None:
        """The file's word, or None if it has none. QuartumError if that is in doubt."""
        history = self._histories[key]
        if history.added:
            return None if history.added.file == self._file.digest else self._find_added(history)
        if key in self._exact:
            return self._exact[key]
        described = WordKey.parse(key)
        return self._find_described(described, history) if described else None

    def name_of(self, key: str) -> str:
        """The last name that a word has had."""
        described, texts = WordKey.parse(key), self._texts(self._histories[key])
        if described:
            return next(filter(None, reversed(texts.get(self._naming_column(described), []))), described.name)
        return next((texts[column][-1] for column in self._naming if column in texts), "")

    def _find_added(self, history: WordHistory) -> int | None:
        """A word that has the new one's name, and no cell that differs. It is no older namesake."""
        texts = self._texts(history)
        column = next((column for column in self._naming if column in texts and texts[column][-1]), None)
        if column is None:
            return None
        named = self._named(column, self._with_later_names(texts[column]))
        older = [edit.namesakes for _, edit in history.sets if self._columns.get(edit.column) == column][-1]
        if len(named) <= older:
            return None
        fitting = [
            word
            for nth, word in enumerate(named)
            if nth >= older or self._agreement(word, texts) == len(texts)  # The rows may have been sorted.
            if all(self._text(word, at) in ("", *own) or not own[-1] for at, own in texts.items() if at != column)
        ]
        return max(reversed(fitting), key=lambda word: self._agreement(word, texts), default=None)

    def _find_described(self, key: WordKey, history: WordHistory) -> int | None:
        naming = self._naming_column(key)
        texts = {self._columns[column]: [text] for column, text in key.cells if column in self._columns}
        texts[naming] = [key.name]
        for column, own in self._texts(history).items():
            texts[column] = texts.get(column, []) + own
        candidates = self._named(naming, texts[naming]) or self._named(naming, self._with_later_names(texts[naming]))
        if history.removed is not None:
            return self._find_removed(key, candidates, texts)
        if key.namesakes > 1 or len(candidates) > 1:
            describing = [at for at in texts if at != naming and self._grid.columns[at].role in ("attribute", "gloss")]
            candidates = [word for word in candidates if not self._conflicts(word, texts, describing)]
        scores = {word: self._agreement(word, texts) - self._conflicts(word, texts, texts) for word in candidates}
        if not any(map(str.isalpha, key.name)):  # A mere number may since have been given to another row.
            scores = {word: score for word, score in scores.items() if score > 0}
        highest = max(scores.values(), default=0)
        best = [word for word, score in scores.items() if score == highest]
        if len(best) > 1 and len(best) != key.twins:
            raise QuartumError("the file now has several words that it could be.")
        return best[key.nth % len(best)] if best else None

    def _find_removed(self, key: WordKey, candidates: list[int], texts: dict[int, list[str]]) -> int | None:
        """It must be just as it was. If the file has fewer of its name than it had, the word may be gone already."""
        same = [word for word in candidates if not self._conflicts(word, texts, texts)]
        if len(candidates) < key.namesakes or len(same) > key.twins:
            same = [word for word in same if self._agreement(word, texts) == len(texts)]
        elif not same:
            raise QuartumError("the file has changed it since.")
        return same[key.nth % len(same)] if len(same) >= max(1, key.twins) else None

    @cached_property
    def _naming(self) -> list[int]:
        return naming_columns(self._grid)

    def _naming_column(self, key: WordKey) -> int:
        column = self._columns.get(key.cells[0][0])
        return self._naming[0] if column is None else column

    def _texts(self, history: WordHistory) -> dict[int, list[str]]:
        """What the log has put into each of the word's cells, in turn."""
        texts = defaultdict(list)
        for _, edit in history.sets:
            if edit.column in self._columns:
                texts[self._columns[edit.column]].append(comparable(edit.text))
        return dict(texts)

    @cached_property
    def _renamings(self) -> dict[str, str]:
        names = ((described.name, key) for key in self._histories if (described := WordKey.parse(key)))
        return {old: new for old, key in names if (new := self.name_of(key)) != old}

    def _with_later_names(self, names: list[str]) -> list[str]:
        """After a download is opened, the log goes on with the word under another key, and may rename it again."""
        names = list(names)
        while (later := self._renamings.get(names[-1])) and later not in names:
            names.append(later)
        return names

    def _named(self, column: int, names: Iterable[str]) -> list[int]:
        if column not in self._by_text:
            self._by_text[column] = defaultdict(list)
            for word in self._grid.words:
                self._by_text[column][self._text(word, column)].append(word)
        return [word for name in dict.fromkeys(names) for word in self._by_text[column].get(name, ())]

    def _text(self, word: int, column: int) -> str:
        return comparable(self._grid.text(word, column))

    def _agreement(self, word: int, texts: Mapping[int, list[str]]) -> int:
        return sum(self._text(word, column) in own for column, own in texts.items())

    def _conflicts(self, word: int, texts: Mapping[int, list[str]], columns: Iterable[int]) -> int:
        """In how many of these columns the word has another text. An empty cell on either side is no conflict."""
        return sum(all(texts[at]) and self._text(word, at) not in ("", *texts[at]) for at in columns)
