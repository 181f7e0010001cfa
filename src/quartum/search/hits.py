"""A document that a search found."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from quartum.base.errors import QuartumError
from quartum.search.matches import Link, Match, Matcher
from quartum.search.snippets import Snippet, make_snippet
from quartum.search.terms import locate, terms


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

    def __init__(self, document: int, id: str, score: float, matcher: Matcher) -> None:
        self.id = id
        self.score = score
        self._document = document
        self._matcher = matcher

    def __repr__(self) -> str:
        return f"Hit(id={self.id!r}, score={self.score:.4g})"

    @property
    def title(self) -> str:
        with reading_index():
            return self._matcher.contents.collection.titles[self._document]

    @property
    def text(self) -> str:
        with reading_index():
            return self._matcher.contents.collection.texts[self._document]

    @cached_property
    def snippet(self) -> Snippet:
        """From the text, or from the title where only that matches."""
        with reading_index():
            weights: dict[str, float] = {}
            for link in self._links:
                weights[link.word] = max(weights.get(link.word, 0), self._matcher.weight(link))
        for text in (self.text, self.title):
            if places := list(locate(text, weights)):
                return make_snippet(text, places, weights)
        return make_snippet(self.text, [], weights)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        """In the order of the query's words."""
        with reading_index():
            return tuple(map(self._matcher.explain, self._links))

    @cached_property
    def _links(self) -> list[Link]:
        return self._matcher.links({*terms(self.title), *terms(self.text)})
