"""Choose the sheet of a file, and its layout."""

from collections.abc import Sequence

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row
from quartum.formats.table_sheet import Sheet
from quartum.formats.tables import named_sheets
from quartum.tables.layout import Layout
from quartum.tables.long_layout import long_by_contents, long_by_names, long_by_roles
from quartum.tables.rows import Content
from quartum.tables.turned_layout import turned_by_contents, turned_by_roles
from quartum.tables.wide_layout import wide_by_contents, wide_by_roles


def find_layout(rows: Sequence[Row], columns: str | None = None) -> Layout:
    """The layout that the headings and contents show, or that `columns` gives as a role for each column."""
    content = Content(rows)
    if not content.top:
        raise QuartumError("there are no rows of words in it.")
    if columns is None:
        long = long_by_names(content) or long_by_contents(content)
        return long or turned_by_contents(content) or wide_by_contents(content)
    roles = [role.strip().lower() for role in columns.split(",")]
    features = tuple(column for column, role in enumerate(roles) if role == "features")
    word_roles = sorted(role for role in roles if role not in ("other", "features"))
    if features and word_roles == ["form", "lemma"]:
        return long_by_roles(content, roles.index("lemma"), roles.index("form"), features)
    if features and set(word_roles) == {"lemmas"}:
        return turned_by_roles(content, roles, features)
    if set(word_roles) == {"lemma", "forms"} and word_roles.count("lemma") == 1:
        return wide_by_roles(content, roles, features)
    raise QuartumError(
        "--columns needs one lemma, and either one form with its features, or some forms. "
        "Any column besides is other, as in other,lemma,form,features. A word a column is features,lemmas."
    )


def choose_sheet(sheets: Sequence[Sheet], wanted: str | None, columns: str | None, name: str) -> tuple[Sheet, Layout]:
    """The sheet asked for, or the first that is plainly a table of forms, or the first that can be read as one."""
    readable, failures = [], []
    for sheet in named_sheets(sheets, wanted, name):
        try:
            readable.append((sheet, find_layout(sheet.rows, columns)))
        except QuartumError as error:
            failures.append((len(sheet.rows), f"sheet {sheet.name!r}: {error}" if sheet.name else str(error)))
    if not readable:
        raise QuartumError(max(failures)[1], path=name)
    return max(readable, key=lambda found: found[1].labelled)
