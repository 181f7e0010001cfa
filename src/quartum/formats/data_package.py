"""A Frictionless data package, as Paralex uses: a JSON file that lists tables and says what they may hold."""

import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from quartum.formats.delimited import write_cell
from quartum.formats.output import replacing
from quartum.formats.table_text import TextSheet
from quartum.formats.text import PathName

Json = dict[str, Any]
LARGEST_DESCRIPTOR = 10 << 20


class DataPackage:
    """The package of one table, `resource`. Changes are kept in memory until `save`."""

    def __init__(self, path: Path, text: str, table: Path) -> None:
        self.path, self._text = path, text
        self._descriptor: Json = json.loads(text.removeprefix("\ufeff"))
        resources = self._descriptor["resources"]
        self.resource: Json = {file.resolve(): one for one in resources for file in self.files(one)}[table]
        self._new_files: dict[Path, bytes] = {}

    @classmethod
    def find(cls, table: PathName) -> Self | None:
        """The package that lists this file, from a JSON file in its folder or in the one above."""
        place = Path(table).absolute()
        for path in (*sorted(place.parent.glob("*.json")), *sorted(place.parent.parent.glob("*package.json"))):
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):  # It is some other JSON.
                if path.is_file() and path.stat().st_size <= LARGEST_DESCRIPTOR:
                    return cls(path, path.read_bytes().decode(), place.resolve())
        return None

    def named(self, name: str) -> Json | None:
        return next((resource for resource in self._descriptor["resources"] if resource.get("name") == name), None)

    def files(self, resource: Json) -> list[Path]:
        names = resource.get("path", [])
        names = [names] if isinstance(names, str) else names
        return [self.path.parent / name for name in (*names, *resource.get("extrapaths", []))]

    def fields(self, resource: Json) -> dict[str, Json]:
        """The descriptions of a table's columns, by name."""
        schema = resource.get("schema", {})
        with suppress(OSError, ValueError, LookupError, TypeError):
            if isinstance(schema, str):
                schema = json.loads((self.path.parent / schema).read_bytes())
            return {field["name"]: field for field in schema["fields"]}
        return {}

    def is_editable(self, resource: Json) -> bool:
        """Whether a table is one file of this package, and is described in the package's own JSON."""
        files = [file.resolve() for file in self.files(resource)]
        if len(files) != 1 or not isinstance(resource.get("schema"), dict):
            return False
        return files[0].is_relative_to(self.path.parent.resolve()) and files[0].suffix in (".csv", ".tsv")

    def rows(self, resource: Json) -> list[dict[str, str]]:
        header, *rows = self._sheet(resource).rows
        return [dict(zip(header, row, strict=False)) for row in rows]

    def add_table(self, name: str, schema: Json) -> Json:
        """Add a table of no rows, in a file that does not exist yet."""
        file_names = (f"{name}{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        file_name = next(one for one in file_names if not (self.path.parent / one).exists())
        resource = {"name": name, "type": "table", "path": file_name, "scheme": "file", "format": "csv"}
        described: Json = resource | {"mediatype": "text/csv", "encoding": "utf-8", "schema": schema}
        self._descriptor["resources"].append(described)
        self._new_files[self.path.parent / file_name] = f"{','.join(self.fields(described))}\n".encode()
        return described

    def add_row(self, resource: Json, values: Mapping[str, str]) -> None:
        sheet, encoding = self._sheet(resource), resource.get("encoding", "utf-8")
        text = self._bytes(resource).decode(encoding)
        line_end = "\r\n" if "\r\n" in text else "\n"
        row = sheet.separator.join(write_cell(values.get(name, ""), sheet.separator) for name in sheet.rows[0])
        data = (text.rstrip("\r\n") + line_end + row + line_end).encode(encoding)
        self._new_files[self.files(resource)[0]] = data
        self._update_counts(resource, data, added_rows=1)

    def save(self, table: bytes) -> list[Path]:
        """Write what has changed, given the table's new bytes, and return the files that were written."""
        if len(self.files(self.resource)) == 1:
            self._update_counts(self.resource, table, added_rows=0)
        if self._descriptor != json.loads(self._text.removeprefix("\ufeff")):
            indent = re.search(r"\n([ \t]*)", self._text)
            text = json.dumps(self._descriptor, ensure_ascii=False, indent=indent[1] if indent else None)
            text += "\n" if self._text.endswith("\n") else ""
            self._new_files[self.path] = (text.replace("\n", "\r\n") if "\r\n" in self._text else text).encode()
        with ExitStack() as drafts:  # No file is replaced until all are drafted.
            for path, data in reversed(self._new_files.items()):
                drafts.enter_context(replacing(path)).write_bytes(data)
        return list(self._new_files)

    def _update_counts(self, resource: Json, data: bytes, *, added_rows: int) -> None:
        """A validator checks a file's size and hash, where they are stated."""
        for stated in (resource, resource.get("stats", {})):
            if "bytes" in stated:
                stated["bytes"] = len(data)
            if "rows" in stated:
                stated["rows"] += added_rows
            if isinstance(stated.get("fields"), int) and self.fields(resource):
                stated["fields"] = len(self.fields(resource))
            for key in stated.keys() & {"hash", "md5", "sha256"}:
                named, colon, _ = stated[key].rpartition(":")
                algorithm = named or ("md5" if key == "hash" else key)
                if algorithm in hashlib.algorithms_guaranteed:
                    stated[key] = named + colon + hashlib.new(algorithm, data, usedforsecurity=False).hexdigest()

    def _bytes(self, resource: Json) -> bytes:
        path = self.files(resource)[0]
        return self._new_files.get(path) or path.read_bytes()

    def _sheet(self, resource: Json) -> TextSheet:
        return TextSheet(self._bytes(resource), resource.get("encoding", "utf-8"), self.files(resource)[0])


def allows(field: Json, text: str) -> bool:
    """Whether a text meets the constraints of a column."""
    limits = field.get("constraints", {})
    if text not in limits.get("enum", [text]):
        return False
    if not limits.get("minLength", 0) <= len(text) <= limits.get("maxLength", len(text)):
        return False
    with suppress(re.error):
        return "pattern" not in limits or re.fullmatch(limits["pattern"], text) is not None
    return True
