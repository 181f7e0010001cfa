"""Documents from the rows of a data frame: pandas, Polars, PyArrow, or any other that Narwhals knows."""

from collections.abc import Iterator
from typing import Any

import narwhals as nw

from quartum.base.errors import QuartumError
from quartum.formats.document import Document
from quartum.formats.records import Fields, field_name, other_fields


def frame_documents(given: Any) -> Iterator[Document] | None:
    """A document for each row of a frame or a series, or None if `given` is neither.

    Columns have the names that they would have in a CSV file; a lone column of text may have any name.
    """
    frame = nw.from_native(given, pass_through=True, allow_series=True)
    if isinstance(frame, nw.Series):
        frame = frame.alias("text").to_frame()
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    return _rows(frame) if isinstance(frame, nw.DataFrame) else None


def _rows(frame: nw.DataFrame[Any]) -> Iterator[Document]:
    columns = {field_name(str(name)): frame.get_column(name) for name in frame.columns}
    if (index := nw.maybe_get_index(frame)) is not None and isinstance(index.name, str):
        columns.setdefault(field_name(index.name), nw.from_native(index.to_series(), series_only=True))
    id_name, text_names = Fields().find_id(columns), Fields().find_texts(columns)
    if not text_names:
        wordy = [name for name, column in columns.items() if name != id_name and column.dtype == nw.String]
        text_names = [name for name in wordy if name != "title"] or wordy
        if len(text_names) != 1:
            raise QuartumError(
                f"the frame has no column named text. Its columns are: {', '.join(list(columns)[:20]) or 'none'}. "
                "Rename one, or give that column alone."
            )
    ids = _texts(columns[id_name]) if id_name else [str(row) for row in range(1, len(frame) + 1)]
    if not all(ids):
        raise QuartumError(f"row {ids.index('') + 1:,} of the frame has no id. Give every row one, or none.")
    titles = _texts(columns["title"]) if "title" in columns.keys() - text_names else [""] * len(frame)
    others = {name: _values(columns[name]) for name in columns if name not in (id_name, "title", *text_names)}
    texts = zip(*(_texts(columns[name]) for name in text_names), strict=True)
    for row, (id, title, parts) in enumerate(zip(ids, titles, texts, strict=True)):
        fields = other_fields({name: values[row] for name, values in others.items()}, ())
        yield Document(id, "\n".join(filter(None, parts)), title, fields=fields)


def _texts(column: nw.Series[Any]) -> list[str]:
    """A missing value is empty, and a list has a line for each of its items."""
    return [
        "" if value is None else "\n".join(map(str, value)).strip() if isinstance(value, list) else str(value).strip()
        for value in _values(column)
    ]


def _values(column: nw.Series[Any]) -> list[object]:
    pairs = zip(column.to_list(), column.is_null().to_list(), strict=True)
    return [None if missing else value.tolist() if hasattr(value, "tolist") else value for value, missing in pairs]
