import pandas as pd
import polars as pl
import pytest

from quartum import Index, QuartumError

TEXTS = ["She walked home.", None, "A giraffe eats."]
frames = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])


def found(documents, query="giraffe"):
    return [(hit.id, hit.title, hit.text) for hit in Index.build(documents).search(query, mode="bm25")]


@frames
def test_a_frame_gives_its_rows_and_not_the_names_of_its_columns(frame):
    rows = frame({"Doc ID": [7, 8, 9], "Title": ["Home", "Blank", None], "Text": TEXTS, "author": ["a", "b", "c"]})
    assert found(rows) == [("9", "", "A giraffe eats.")]
    assert found(rows, "blank") == [("8", "Blank", "")]
    assert found(rows, "author text none nan") == []


@frames
def test_a_lone_column_of_text_may_have_any_name(frame):
    assert found(frame({"stars": [1, 2, 3], "review": TEXTS})) == [("3", "", "A giraffe eats.")]


@pytest.mark.parametrize("column", [pd.Series(TEXTS), pl.Series(TEXTS), pd.DataFrame(TEXTS)])
def test_a_column_alone_is_numbered(column):
    assert found(column) == [("3", "", "A giraffe eats.")]


def test_ids_may_be_the_index_of_a_pandas_frame():
    assert found(pd.DataFrame({"id": list("abc"), "text": TEXTS}).set_index("id"))[0][0] == "c"


@frames
@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"english": TEXTS, "french": TEXTS}, "columns are: english, french"),
        ({"id": ["a", None, "c"], "text": TEXTS}, "row 2 of the frame has no id"),
        ({"id": ["a", "b", "a"], "text": TEXTS}, "repeated ids"),
    ],
)
def test_an_unclear_frame_is_refused(frame, columns, message):
    with pytest.raises(QuartumError, match=message):
        Index.build(frame(columns))


def test_what_holds_no_documents_is_refused():
    with pytest.raises(QuartumError, match="not int"):
        Index.build(7)
