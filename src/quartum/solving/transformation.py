"""Transform by example: what the examples teach, applied to other rows as answers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Self

from quartum.base.checks import require_at_least
from quartum.base.errors import QuartumError
from quartum.programs import limits
from quartum.programs.doubts import doubts
from quartum.programs.examples import Input
from quartum.programs.learning import Learned, learn
from quartum.solving.answer import Answer


class Transformation:
    """What some examples teach. `learn` makes one. It pickles, and threads may share it."""

    def __init__(self, learned: Learned) -> None:
        self._learned = learned

    @classmethod
    def learn(
        cls, examples: Iterable[tuple[Input, str]], inputs: Iterable[Input] = (), *, names: Sequence[str] | None = None
    ) -> Self:
        """Each example is an input and its result; an input is a text, or a tuple of texts for several columns.

        `inputs` are rows that have no result yet. A sample is evidence. A stream is refused, as it would lose rows.
        `names` are what the description calls the columns.
        """
        _check_listed(examples, "examples")
        _check_listed(inputs)
        if isinstance(inputs, Iterator):
            raise QuartumError("the inputs are a stream, which would lose the rows that are read. Give a list of some.")
        others = inputs if isinstance(inputs, Sequence) else _listed(inputs, limits.SAMPLE)
        return cls(learn(examples.items() if isinstance(examples, dict) else examples, others, names))

    @property
    def found(self) -> bool:
        """Whether the examples taught anything."""
        return self._learned.model is not None

    @property
    def description(self) -> str:
        """What was learned, in a sentence."""
        return self._learned.description

    @property
    def columns(self) -> tuple[int, ...]:
        """The indexes of the columns that the results come from."""
        return self._learned.columns

    @cached_property
    def text(self) -> Callable[[Input], str | None]:
        """A function from an input to the text of its answer, or None. It is many times faster than `apply`."""
        return self._learned.text_function()

    def apply(self, given: Input) -> Answer | None:
        """The answer for an input, or None where what was learned does not fit it."""
        if not (results := self._learned.results(given)):
            return None
        row, result = self._learned.examples[0]
        equation = "\t".join(row), result, given if isinstance(given, str) else "\t".join(given)
        best, *others = results
        rest = tuple(Answer(text, share, "guess", "program", equation, (), reason) for text, share, reason in others)
        return Answer(best.text, best.confidence, "guess", "program", equation, rest, best.reason)

    def stream(self, inputs: Iterable[Input]) -> Iterator[Answer | None]:
        """The answer for each input, as it is read."""
        _check_listed(inputs)
        return map(self.apply, inputs)

    def series(self, frame: Any) -> Any:
        """The results for a series, or for the rows of a data frame of the input columns, as a series of its kind."""
        from quartum.formats.frame_columns import frame_rows, series_like

        if (rows := frame_rows(frame)) is None:
            raise QuartumError(f"{type(frame).__name__} is no series or data frame. For other rows, use stream.")
        return series_like(frame, [self.text(row) for row in rows])

    def doubts(self, inputs: Sequence[Input], top: int = 3) -> list[int]:
        """The indexes of up to `top` inputs whose results would settle the most doubt."""
        require_at_least("top", top, 1)
        return doubts(self._learned, _listed(inputs), top)

    def __reduce__(self) -> tuple[type[Self], tuple[Learned]]:
        return type(self), (self._learned,)

    def __repr__(self) -> str:
        return f"<Transformation: {self.description}>"


def transform(examples: Iterable[tuple[Input, str]], inputs: Iterable[Input]) -> list[Answer | None]:
    """For each input, the answer that the examples teach, or None where they teach nothing of it."""
    rows = _listed(inputs)
    return list(Transformation.learn(examples, rows).stream(rows))


def _listed(inputs: Iterable[Input], most: int | None = None) -> list[Input]:
    """The rows of a list, a stream, a series or a data frame. Of a stream, only so many are read."""
    _check_listed(inputs)
    if not isinstance(inputs, Sequence | Iterator):
        from quartum.formats.frame_columns import frame_rows

        if (rows := frame_rows(inputs)) is not None:
            return list(rows)
    return list(islice(inputs, most))


def _check_listed(items: object, name: str = "inputs") -> None:
    if isinstance(items, str):
        raise QuartumError(f"the {name} are one text. Give a list of them.")
    if not isinstance(items, Iterable) and not hasattr(items, "columns"):
        raise QuartumError(f"the {name} are {items!r:.40}, which is no list. Give a list of them.")
