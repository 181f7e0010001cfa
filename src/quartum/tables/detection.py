"""Choose the sheet of a file, and its layout."""

from collections.abc import Sequence
from dataclasses import replace

from quartum.base.errors import QuartumError
from quartum.formats.headers import Row, cell
from quartum.formats.table_sheet import Sheet
from quartum.formats.tables import named_sheets
from quartum.tables.layout import Layout
from quartum.tables.long_layout import long_by_contents, long_by_names, long_by_roles, with_asides
from quartum.tables.roles import Column, Overrides, Role, listed_roles
from quartum.tables.rows import Content
from quartum.tables.turned_layout import turned_by_contents, turned_by_roles, with_aside_rows
from quartum.tables.wide_layout import wide_by_contents, wide_by_roles

_ASIDES = ("attribute", "gloss", "other", "unclear")


def find_layout(rows: Sequence[Row], columns: str | None = None) -> Layout:
    """The layout that the headings and contents show, or that `columns` gives: a role for each column, or for some."""
    content = Content(rows)
    if not content.top:
        raise QuartumError("there are no rows of words in it.")
    if columns is None or "=" in columns:
        return _by_contents(content, Overrides(columns or ""))
    roles = listed_roles(columns)
    layout = _by_roles(content, roles)
    if layout.words:
        return with_aside_rows(content, layout, Overrides())
    header = () if layout.header is None else rows[layout.header]
    asides = {column: Column(cell(header, column), role) for column, role in enumerate(roles) if role in _ASIDES}
    return replace(layout, asides=asides)


def _by_contents(content: Content, overrides: Overrides) -> Layout:
    if not overrides.gives("lemma", "features"):
        long = None if overrides.gives("forms") else long_by_names(content) or long_by_contents(content)
        if long and (described := with_asides(content, long, overrides)):
            return described
        if turned := turned_by_contents(content):
            return with_aside_rows(content, turned, overrides)
    return wide_by_contents(content, overrides)


def _by_roles(content: Content, roles: Sequence[Role]) -> Layout:
    features = tuple(column for column, role in enumerate(roles) if role == "features")
    lemmas = roles.count("lemma")
    of_forms = [role for role in roles if role in ("form", "forms", "lemmas")]
    names_words = lemmas == 1 or (not lemmas and "gloss" in roles)
    if names_words and features and of_forms == ["form"]:
        return long_by_roles(content, roles.index("lemma") if lemmas else None, roles.index("form"), features)
    if not lemmas and features and set(of_forms) == {"lemmas"}:
        return turned_by_roles(content, roles, features)
    if names_words and set(of_forms) == {"forms"}:
        return wide_by_roles(content, roles, features)
    raise QuartumError(
        "--columns needs one lemma or a gloss, and either one form with its features, or some forms. Any column "
        "besides is attribute, gloss or other, as in other,lemma,attribute,forms. A word a column is features,lemmas. "
        "To change only some columns, name them, as in Genus=attribute."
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
