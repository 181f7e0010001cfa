"""A series or the columns of a data frame as rows of text, and back: pandas, Polars, or any that Narwhals knows."""

from typing import Any

import narwhals as nw


def frame_rows(given: Any) -> list[str | tuple[str, ...]] | None:
    """A text for each row of one column, or a tuple for several; None if `given` is no series or frame."""
    if (frame := _frame(given)) is None:
        return None
    columns = [_texts(column) for column in frame.iter_columns()]
    return list(columns[0] if len(columns) == 1 else zip(*columns, strict=True))


def series_like(given: Any, texts: list[str | None]) -> Any:
    """The texts as a series of the same library as `given`, with its index if it has one."""
    frame = _frame(given)
    assert frame is not None
    series = nw.new_series("result", texts, backend=frame.implementation).to_native()
    index = nw.maybe_get_index(frame)
    return series if index is None else series.set_axis(index)


def _frame(given: Any) -> nw.DataFrame[Any] | None:
    frame = nw.from_native(given, pass_through=True, allow_series=True)
    if isinstance(frame, nw.Series):
        frame = frame.alias("input").to_frame()
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    return frame if isinstance(frame, nw.DataFrame) else None


def _texts(column: nw.Series[Any]) -> list[str]:
    """A missing value is empty. pandas holds whole numbers as floats once one is missing, so those lose their `.0`."""
    values, missing = column.to_list(), column.is_null().to_list()
    present = [value for value, is_missing in zip(values, missing, strict=True) if not is_missing]
    are_whole = column.dtype.is_float() and any(missing) and all(value.is_integer() for value in present)
    return [
        "" if is_missing else str(int(value) if are_whole else value)
        for value, is_missing in zip(values, missing, strict=True)
    ]
