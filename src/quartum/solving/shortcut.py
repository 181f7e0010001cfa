"""Where there is nothing to weigh, the kernel of form makes the answers itself."""

from typing import Self

from quartum.form.source import FormSource
from quartum.solving.answer import Answer
from quartum.solving.cues import cue_finder
from quartum.solving.junk import LEAST_GUESS
from quartum.solving.options import Options
from quartum.solving.routing import Router

_MODEL = Answer("", 0.0, "guess", "form", ("", "", ""))


class Shortcut:
    """The kernels, looked up once: a call from Python costs as much as they do. They raise TypeError for all but text
    within the limit. An equation with one of the cues in `unless` must go the full way."""

    def __init__(self, form: FormSource, unless: int) -> None:
        self._form, self.unless = form, unless
        answerer = form.answerer(_MODEL, LEAST_GUESS)
        self.cues_of, self.one, self.many = cue_finder().of, answerer.one, answerer.many

    @classmethod
    def of(cls, router: Router, options: Options) -> Self | None:
        """None unless form is the only source that was chosen, and one answer is wanted, in characters."""
        method, *others = router.sources
        unless = router.plain_unless()
        is_plain = not others and options["unit"] == "character" and options["top"] == 1
        return cls(method, unless) if is_plain and isinstance(method, FormSource) and unless is not None else None

    def __reduce__(self) -> tuple[type, tuple[FormSource, int]]:
        return Shortcut, (self._form, self.unless)
