from collections.abc import Sequence

def cut_equations(
    text: str, separator: int, width: int, columns: Sequence[int], /
) -> tuple[list[tuple[str, ...]], list[str]] | None: ...
