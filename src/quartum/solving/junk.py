"""Answers that are almost surely wrong are not given."""

from quartum.base.sources import Pool

LEAST_GUESS = 0.04
"""A first answer that is a guess, from any source, must be this likely. An exact analogy is given however unlikely."""


def is_junk(pool: Pool) -> bool:
    return bool(pool) and pool[0].kind == "guess" and pool[0].probability < LEAST_GUESS
