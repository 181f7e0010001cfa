"""Equations in, ranked answers out."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Unpack, cast

from quartum.base.errors import QuartumError
from quartum.base.sources import Candidate, Equation, Pool
from quartum.form.verification import uncovered
from quartum.solving.answer import Answer
from quartum.solving.junk import is_junk
from quartum.solving.options import Options, complete
from quartum.solving.routing import Router
from quartum.solving.shortcut import Shortcut
from quartum.solving.sources import KNOWLEDGE
from quartum.text.units import Spelled, Term

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_WORKERS = 256
_BATCH = 1024
_NAMED_GUESSES = 3
_FROM_FILES = {"model", *KNOWLEDGE}


class Solver:
    """A solver with its options set and its models loaded. It pickles, and threads may share it."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options = complete(options)
        self._router = Router(options)
        self._shortcut = Shortcut.of(self._router, options)

    def solve(self, a: Term, b: Term, c: Term) -> Answer | None:
        """The best D for `A : B :: C : D`, or None."""
        equation = (a, b, c)
        if shortcut := self._shortcut:
            try:
                if not shortcut.cues_of(equation) & shortcut.unless:
                    return shortcut.one(equation)
            except TypeError:
                pass
        return self._solve_fully((equation,), [0])[0]

    def solve_many(
        self, equations: Iterable[Sequence[Term]], *, workers: int = 1, executor: "Executor | None" = None
    ) -> list[Answer | None]:
        """An answer or None for each equation, in order, from `workers` threads or from an executor."""
        if not isinstance(workers, int) or not 1 <= workers <= MAX_WORKERS:
            raise QuartumError(f"workers must be a whole number from 1 to {MAX_WORKERS}.")
        given = tuple(equations)
        if self._shortcut and executor is None:
            return self._solve_batch(given, workers)

        from concurrent.futures import ThreadPoolExecutor

        from quartum.base.parallel import ordered_map

        for number, equation in enumerate(given, 1):  # Refuse before any work, and by its place in the whole.
            self._spell(equation, number)
        size = max(1, min(_BATCH, len(given) // workers))
        batches = (given[start : start + size] for start in range(0, len(given), size))
        with ThreadPoolExecutor(workers) if executor is None and workers > 1 else nullcontext(executor) as chosen:
            return list(chain.from_iterable(ordered_map(self._solve_batch, batches, chosen)))

    def why_not(self, a: Term, b: Term, c: Term, *, name_guesses: bool = True, advise: bool = True) -> str:
        """For an equation that got no answer: the cause, what would help, and the guesses that were dropped."""
        equation = self._spell((a, b, c))
        pool = self._weigh([equation], _NAMED_GUESSES)[0] if name_guesses else []
        if answer := self._choose(equation, pool):
            return f'There is an answer: "{answer}".'
        guesses = ", ".join(f'"{equation.text(one.text)}"' for one in pool[:_NAMED_GUESSES])
        dropped = f"These guesses are almost surely wrong, and were dropped: {guesses}." if is_junk(pool) else ""
        advice = _what_would_help(self._options) if advise else ""
        return " ".join(filter(None, [self._cause(equation), dropped, advice]))

    def _cause(self, equation: Spelled) -> str:
        options, terms = self._options, cast(Equation, equation.terms)
        if options["kind"] not in (None, "commutation"):
            return f"The terms show no {options['kind']}."
        if missing := uncovered(equation):
            listed = ", ".join(f'"{symbol}"' for symbol in missing[:8])
            return f"The count rule fails: A has more of {listed} than B and C together."
        if cause := self._router.sources[0].why_not(terms):
            return cause
        if options["method"] in ("lepage", "network") and Solver(kind="commutation").solve(*terms):
            return f"The {options['method']} method finds no solution, though the default method does."
        return "No well-formed term takes the symbols of B and C, less those of A, in their order."

    def _solve_batch(self, equations: tuple[Sequence[Term], ...], workers: int = 1) -> list[Answer | None]:
        everything = range(len(equations))
        if not self._shortcut:
            return self._solve_fully(equations, everything)
        cued: dict[int, Answer | None] = {}

        def solve_cued() -> None:
            indices = self._router.cued(equations)
            cued.update(zip(indices, self._solve_fully(equations, indices), strict=True))

        try:
            answers = self._shortcut.many(equations, workers, solve_cued)
        except TypeError:  # The full way handles or names what is not text within the limit.
            return self._solve_fully(equations, everything)
        for index, answer in cued.items():
            answers[index] = answer
        return answers

    def _solve_fully(self, equations: Sequence[Sequence[Term]], indices: Iterable[int]) -> list[Answer | None]:
        spelled = [self._spell(equations[index], len(equations) > 1 and index + 1) for index in indices]
        return list(map(self._choose, spelled, self._weigh(spelled, self._options["top"])))

    def _weigh(self, equations: Sequence[Spelled], top: int) -> list[Pool]:
        return self._router.solve([cast(Equation, equation.terms) for equation in equations], top)

    def _spell(self, equation: Sequence[Term], number: int = 0) -> Spelled:
        try:
            if isinstance(equation, str) or not hasattr(equation, "__len__") or len(equation) != 3:
                raise QuartumError("an equation is three terms: A, B and C.")
            return Spelled.of(equation, self._options["unit"], self._options["separator"])
        except QuartumError as error:
            raise QuartumError(f"equation {number}: {error}") if number else error from None

    def _choose(self, equation: Spelled, pool: Pool) -> Answer | None:
        kind, exact = self._options["kind"], self._options["exact"]
        wanted = [one for one in pool if (one.kind == kind if kind else one.kind != "guess" or not exact)]
        if is_junk(wanted):
            return None
        answers = [_to_answer(equation, candidate) for candidate in wanted[: self._options["top"]]]
        return replace(answers[0], alternatives=tuple(answers[1:])) if len(answers) > 1 else next(iter(answers), None)


def _what_would_help(options: Options) -> str:
    if options["exact"] or options["kind"]:
        return "Without --exact and --kind, more is tried."
    if options["method"] in ("lepage", "network"):
        return "The default method tries more."
    advice = "An A and a B that are spelled more like C would help"
    if options["vectors"] is not None or options["language"] is not None:
        return f"{advice}, and so would knowledge of these words."
    return (
        f"{advice}, and so would vectors of this language (--vectors) or a language learned from a table (--language)."
    )


def _to_answer(equation: Spelled, candidate: Candidate) -> Answer:
    a, b, c, d = map(equation.text, terms := (*equation.terms, candidate.text))
    spelled = None if equation.items is None else replace(equation, terms=terms)
    kind = candidate.kind or "guess"
    return Answer(d, candidate.probability, kind, candidate.source, (a, b, c), (), candidate.reason, spelled)


_kept_solver: Callable[..., Solver] = lru_cache(32, typed=True)(Solver)


@cache
def _default_solver() -> Solver:
    return Solver()


def _solver_for(options: Options) -> Solver:
    """A solver is kept for the next call, unless an option names a file or an object, which may change."""
    may_change = any(name in _FROM_FILES or not isinstance(value, str | int | None) for name, value in options.items())
    return Solver(**options) if may_change else _kept_solver(**options)


def solve(a: Term, b: Term, c: Term, **options: Unpack[Options]) -> Answer | None:
    """The best D for `A : B :: C : D`, or None. Terms are text, or sequences of hashable items."""
    return (_solver_for(options) if options else _default_solver()).solve(a, b, c)


def solve_many(
    equations: Iterable[Sequence[Term]],
    *,
    workers: int = 1,
    executor: "Executor | None" = None,
    **options: Unpack[Options],
) -> list[Answer | None]:
    """An answer or None for each `(A, B, C)`, in order, from `workers` threads or from an executor."""
    return _solver_for(options).solve_many(equations, workers=workers, executor=executor)
