"""Paralex says in the column `epistemic_tag` which forms were predicted, and its package must declare that tag."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from quartum.base.errors import QuartumError
from quartum.formats.data_package import DataPackage, Json, allows
from quartum.formats.headers import Row, cell, columns_named
from quartum.formats.table_sheet import CellEdit, CellEdits
from quartum.formats.tables import Note
from quartum.formats.text import PathName
from quartum.tables.layout import Layout
from quartum.tables.rows import is_content

TAG_COLUMN, GENERATED = "epistemic_tag", "generated"
DEFECTIVE = "#DEF#"
_DEFINITION = {"tag_id": GENERATED, "tag_column_name": TAG_COLUMN, "comment": "Predicted from other forms by Quartum"}


def form_columns(rows: Sequence[Row], layout: Layout) -> list[int]:
    """The columns of spellings and of transcriptions, in that order. A table that is not Paralex has neither."""
    if layout.header is None or layout.form is None:
        return []
    return columns_named(rows[layout.header], ("orth form", "phon form"))


def tag_edits(rows: Sequence[Row], layout: Layout, generated: Collection[int]) -> CellEdits:
    """Tags for the rows that were filled, if the table is Paralex. One without the column gains it."""
    if layout.header is None or not generated or not form_columns(rows, layout):
        return {}
    edits = {}
    if found := columns_named(rows[layout.header], ("epistemic tag",)):
        column = found[0]
    else:
        column = max(map(len, rows))
        edits = {(row, column): CellEdit("") for row in range(layout.start, len(rows)) if is_content(rows[row])}
        edits[layout.header, column] = CellEdit(TAG_COLUMN)
    for row in generated:
        tags = filter(None, [*cell(rows[row], column).split("|"), GENERATED])
        edits[row, column] = CellEdit("|".join(dict.fromkeys(tags)))
    return edits


def new_form_ids(rows: Sequence[Row], layout: Layout, first_new: int) -> dict[tuple[int, int], str]:
    """An identifier for each row that was added, if the table has the column `form_id`."""
    header = () if layout.header is None or first_new == len(rows) else rows[layout.header]
    ids = {}
    for column in columns_named(header, ("form id",)):
        taken = {cell(row, column) for row in rows}
        for index in (index for index in range(first_new, len(rows)) if any(rows[index])):
            name = "_".join(cell(rows[index], one) for one in (layout.lemma or 0, *layout.features))
            while name in taken:
                name += f"_{index}"
            taken.add(name)
            ids[index, column] = name
    return ids


def declared_tags(tags: CellEdits, package: DataPackage, *, may_change: bool, on_note: Note) -> CellEdits:
    """The edits of `tag_edits`, or none if they would make the package invalid. With `may_change`, it is extended."""
    values = {edit.text for edit in tags.values() if edit.text and edit.text != TAG_COLUMN}
    if not values or (may_change and _declare(package, values)):
        return tags
    field = package.fields(package.resource).get(TAG_COLUMN)
    if field is not None and all(allows(field, value) for value in values):
        return tags
    remedy = "Declare it there" if may_change else "Fill the table in place, or in a copy of the package,"
    on_note(f"{package.path.name} does not declare the tag `{GENERATED}`. {remedy} to have the filled rows tagged.")
    return {}


def tags_in_use(tags: CellEdits, rows: Sequence[Row], on_note: Note) -> CellEdits:
    """The same where the package is not in sight. Then only a row that has the tag shows it to be declared."""
    column = next((column for _, column in tags), None)
    if column is None or any(GENERATED in cell(row, column).split("|") for row in rows):
        return tags
    on_note(
        f"The filled rows are not tagged `{GENERATED}`, which a Paralex package must declare. "
        "To have them tagged, fill the table in place, beside its package's JSON file."
    )
    return {}


def files_changed_with(table: PathName) -> list[Path]:
    """The files that writing a table of forms may change too: its package's description and table of tags."""
    package = DataPackage.find(table)
    return [package.path, *package.files(package.named("tags") or {})] if package else []


def _declare(package: DataPackage, values: Collection[str]) -> bool:
    """Whether the package could be made to define `generated` and allow these values. If not, it is unchanged."""
    if not package.is_editable(package.resource) or not _define_generated(package):
        return False
    field = package.fields(package.resource).get(TAG_COLUMN)
    if field is None:
        field = _field(TAG_COLUMN, "How the form is known", pattern=GENERATED)
        package.resource["schema"]["fields"].append(field)
    limits = field.get("constraints", {})
    if refused := sorted(value for value in values if not allows(field, value)):
        if "enum" in limits:
            limits["enum"] += [value for value in refused if value not in limits["enum"]]
        if "pattern" in limits:
            limits["pattern"] = f"(({limits['pattern']})|{'|'.join(map(re.escape, refused))})"
    return True


def _define_generated(package: DataPackage) -> bool:
    """Whether the table of tags has the tag now."""
    tags = package.named("tags")
    if tags is None:
        fields = [
            _field("tag_id", "The tag", required=True, unique=True),
            _field("tag_column_name", "The column in which the tag is used", required=True),
            _field("comment", "What the tag means"),
        ]
        tags = package.add_table("tags", {"fields": fields, "primaryKey": ["tag_id"]})
    if not package.is_editable(tags):
        return False
    with suppress(OSError, QuartumError):
        defined = {row.get("tag_id"): row.get("tag_column_name") for row in package.rows(tags)}
        if GENERATED in defined:
            return defined[GENERATED] == TAG_COLUMN
        required = {
            name for name, field in package.fields(tags).items() if field.get("constraints", {}).get("required")
        }
        if required <= _DEFINITION.keys():
            package.add_row(tags, _DEFINITION)
            return True
    return False


def _field(name: str, description: str, **constraints: object) -> Json:
    field = {"name": name, "type": "string", "description": description}
    return field | {"constraints": constraints} if constraints else field
