"""From a network's prediction to answers. Each decoder gives up to `limit` of them with their scores, best first."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from quartum.base.errors import QuartumError
from quartum.base.sources import Equation
from quartum.network._native import best_paths
from quartum.network.matrices import Floats, alignment_matrix
from quartum.network.prediction import Prediction

Scored = list[tuple[str, float]]


def obeys_count_rule(equation: Equation) -> bool:
    """Whether B and C together have every symbol of A, as often as A has it."""
    a, b, c = equation
    both = b + c
    return all(a.count(symbol) <= both.count(symbol) for symbol in set(a))


def greedy(prediction: Prediction, limit: int) -> Scored:
    """The paper's decoder: from left to right, the remaining symbol with the largest predicted cell."""
    _, b, c = prediction.equation
    symbols, cells = _symbols_to_place(prediction.equation), prediction.cells()
    likelihoods = np.empty((len(symbols), len(symbols)), np.float32)
    for row, is_own in zip(likelihoods, alignment_matrix(symbols, b + c) > 0, strict=True):
        row[:] = cells[is_own].max(axis=0)
    remaining = list(range(len(symbols)))
    order = [remaining.pop(int(column[remaining].argmax())) for column in likelihoods.T]
    return _with_swaps([symbols[n] for n in order], likelihoods[order], limit)


def assignment(prediction: Prediction, limit: int) -> Scored:
    """The placing of the symbols with the largest sum of likelihoods."""
    from scipy.optimize import linear_sum_assignment

    _, b, c = prediction.equation
    symbols = _symbols_to_place(prediction.equation)
    likelihoods = prediction.likelihoods()[[(b + c).index(symbol) for symbol in symbols]]
    _, order = linear_sum_assignment(likelihoods.T, maximize=True)
    return _with_swaps([symbols[n] for n in order], likelihoods[order], limit)


def lattice(prediction: Prediction, limit: int) -> Scored:
    """The best paths through the well-formed candidates: those that cut into pieces shared with A, B and C.

    A path reads B and C from left to right. Each move takes one symbol, and copies it to D or cancels it against the
    next symbol of A. The convolutional network scores the moves, and the dense one the copies.
    """
    a, b, c = map(len, prediction.equation)
    if prediction.moves is not None:
        return best_paths(prediction.equation, prediction.moves, np.zeros((b + c, b + c - a), np.float32), limit)
    ba, ca, bc = (np.zeros((4, rows + 1, columns + 1), np.float32) for rows, columns in ((b, a), (c, a), (b, c)))
    return best_paths(prediction.equation, (ba, ca, bc), prediction.likelihoods(), limit)


def _symbols_to_place(equation: Equation) -> str:
    """Each symbol as often as B and C have it, less A."""
    if not obeys_count_rule(equation):
        raise QuartumError("the count rule fails: A has a symbol more often than B and C together.")
    a, b, c = equation
    return "".join((Counter(b + c) - Counter(a)).elements())


def _with_swaps(answer: list[str], likelihoods: Floats, limit: int) -> Scored:
    """The answer, and then the swaps of two symbols that lose least. One that would gain counts as a tie."""
    own = likelihoods.diagonal()
    first, second = np.triu_indices(len(answer), 1)
    changes = likelihoods[first, second] + likelihoods[second, first] - own[first] - own[second]
    total = float(own.sum())
    found = [("".join(answer), total)]
    for swap in np.argsort(-changes, kind="stable"):
        if len(found) >= limit:
            break
        x, y = first[swap], second[swap]
        if answer[x] != answer[y]:
            swapped = answer.copy()
            swapped[x], swapped[y] = answer[y], answer[x]
            found.append(("".join(swapped), total + min(float(changes[swap]), 0)))
    return found


DECODERS: dict[str, Callable[[Prediction, int], Scored]] = {
    "lattice": lattice,
    "assignment": assignment,
    "greedy": greedy,
}
