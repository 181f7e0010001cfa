"""A document that a search found, at the section that matches best."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from quartum.base.errors import QuartumError
from quartum.formats.document import Section
from quartum.search.collection import Collection
from quartum.search.matches import Link, Match, Matcher
from quartum.search.snippets import Passage, Snippet, best_place, join_marks, make_snippet
from quartum.search.terms import Located


@contextmanager
def reading_index() -> Iterator[None]:
    """An index's long arrays are read only as a search needs them, so damage can show this late."""
    try:
        yield
    except QuartumError:
        raise
    except (IndexError, KeyError, TypeError, ValueError) as error:
        raise QuartumError(f"the index is damaged: {error}. Restore it or make it again.") from None


class Hit:
    """A document's `id` and `score`. The rest is read or worked out when it is first asked for."""

    def __init__(self, id: str, score: float, section: int, matcher: Matcher) -> None:
        self.id = id
        self.score = score
        self._section = section
        self._matcher = matcher

    def __repr__(self) -> str:
        return f"Hit(id={self.id!r}, score={self.score:.4g})"

    @property
    @reading_index()
    def title(self) -> str:
        return self._collection.titles[self._document]

    @property
    @reading_index()
    def text(self) -> str:
        """Of the whole document."""
        return self._collection.text(self._document)

    @property
    @reading_index()
    def path(self) -> str:
        return self._collection.paths[self._document]

    @property
    @reading_index()
    def fields(self) -> Mapping[str, tuple[str, ...]]:
        return self._collection.fields_of(self._document)

    @property
    def heading(self) -> str:
        return self._label.heading

    @property
    def anchor(self) -> str:
        return self._label.anchor

    @property
    def page(self) -> int | None:
        return self._label.page

    @property
    def line(self) -> int | None:
        """The file's line of the match that the snippet is about; or, where none is marked, of the section."""
        text, marks, _, line, focus = self.passage
        return line if line is None or focus is None else line + text.count("\n", 0, marks[focus][0])

    @cached_property
    @reading_index()
    def passage(self) -> Passage:
        places, weights = self._places
        marks = join_marks(places)
        focus = bisect_right([start for start, _ in marks], best_place(places, weights)) - 1 if marks else None
        return Passage(self._section_text, marks, self._label.start, self._label.line, focus)

    @cached_property
    @reading_index()
    def snippet(self) -> Snippet:
        """From the section, or else from the title or the path, where only that matches."""
        if not self._places[0]:
            for head in (self.title, self.path):
                places, weights = self._matcher.locate(head, self._links)
                if places:
                    return make_snippet(head, places, weights)
        return make_snippet(self._section_text, *self._places)

    @cached_property
    @reading_index()
    def matches(self) -> tuple[Match, ...]:
        """In the order of the query's words."""
        return tuple(map(self._matcher.explain, self._links))

    @property
    def _collection(self) -> Collection:
        return self._matcher.contents.collection

    @property
    def _document(self) -> int:
        return int(self._collection.owners(self._section))

    @cached_property
    @reading_index()
    def _label(self) -> Section:
        return self._collection.sections[self._section]

    @cached_property
    def _section_text(self) -> str:
        return self._collection.sections.texts[self._section]

    @cached_property
    def _links(self) -> list[Link]:
        return self._matcher.links(self._section)

    @cached_property
    def _places(self) -> tuple[list[Located], dict[str, float]]:
        return self._matcher.locate(self._section_text, self._links)
