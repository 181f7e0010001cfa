"""Whether an answer is well-formed text."""

from collections.abc import Sequence

from quartum.form import _native
from quartum.text.symbols import to_symbols


def well_formed(text: str, examples: Sequence[str]) -> bool:
    """False where a mark, jamo or joiner stands where neither its script nor any of the examples puts one."""
    return text.isascii() or _native.well_formed(to_symbols(text), [to_symbols(example) for example in examples])
