"""An index's contents as the named arrays of a store."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from itertools import starmap
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from quartum.base.errors import QuartumError
from quartum.base.progress import silent
from quartum.change.index import ChangeIndex
from quartum.formats import store
from quartum.formats.document import Document
from quartum.formats.strings import PackedStrings
from quartum.formats.text import PathName
from quartum.search.contents import Contents
from quartum.search.lemmas import Lemmas
from quartum.search.rows import Rows
from quartum.search.synonyms import Synonyms

KIND, VERSION = "index", 2

Part = TypeVar("Part")
Arrays = dict[str, NDArray[Any]]


def save_contents(contents: Contents, folder: PathName) -> None:
    settings = {"documents": len(contents.collection), "terms": len(contents.vocabulary)}
    store.save(folder, KIND, VERSION, settings, _flatten(contents, ""))


def load_contents(folder: PathName, on_note: Callable[[str], None]) -> Contents:
    with store.loading(folder, KIND, VERSION) as stored:
        synonyms, lemmas = (
            _if_stored(Synonyms, stored.arrays, "synonyms."),
            _if_stored(Lemmas, stored.arrays, "lemmas."),
        )
        if stored.version < VERSION:
            on_note(
                f"{folder} has an earlier format, so it is learned again from its own text on each use. To save that "
                "wait, index the documents again, or in Python call Index.load(folder).save(folder)."
            )
            return _from_version_1(stored.arrays, synonyms)
        return _checked(_assemble(Contents, stored.arrays, "", synonyms=synonyms, lemmas=lemmas))


def load_previous(folder: PathName) -> Contents | None:
    """What an update can build on, which is only a whole index of this version."""
    with suppress(QuartumError, OSError), store.loading(folder, KIND, VERSION) as stored:
        if stored.version == VERSION:
            return _checked(_assemble(Contents, stored.arrays, "", synonyms=None, lemmas=None))
    return None


def _from_version_1(arrays: Arrays, synonyms: Synonyms | None) -> Contents:
    """Learned again from the documents and the outside vectors that it holds."""
    from quartum.meaning.vectors import Vectors
    from quartum.search.building import build_contents

    columns = (_assemble(PackedStrings, arrays, f"collection.{name}.") for name in ("ids", "texts", "titles"))
    contents, _ = build_contents(starmap(Document, zip(*columns, strict=True)), None, silent)
    if not synonyms:
        return contents
    vectors = Vectors(list(synonyms.words), synonyms.matrix.astype(np.float32))
    return replace(contents, synonyms=Synonyms.build(vectors, contents.vocabulary))


def _flatten(part: Any, prefix: str) -> Arrays:
    """Each array under the path of field names that leads to it, such as `postings.starts`."""
    arrays: Arrays = {}
    for name in _field_names(type(part)):
        if isinstance(value := getattr(part, name), np.ndarray):
            arrays[prefix + name] = value
        elif isinstance(value, ChangeIndex):
            arrays |= {f"{prefix}{name}.{key}": array for key, array in value.to_arrays().items()}
        elif value is not None:
            arrays |= _flatten(value, f"{prefix}{name}.")
    return arrays


def _if_stored(kind: type[Part], arrays: Arrays, prefix: str) -> Part | None:
    return _assemble(kind, arrays, prefix) if any(name.startswith(prefix) for name in arrays) else None


def _assemble(kind: type[Part], arrays: Arrays, prefix: str, **given: object) -> Part:
    for name, hint in get_type_hints(kind).items():
        if name in given:
            continue
        if hint is ChangeIndex:
            given[name] = ChangeIndex.from_arrays({key.removeprefix(f"{prefix}{name}."): arrays[key] for key in arrays})
        elif hint is Rows or is_dataclass(hint):
            given[name] = _assemble(cast(type, hint), arrays, f"{prefix}{name}.")
        else:
            given[name] = array = arrays[prefix + name]
            if array.dtype != _item_type(hint) or not array.flags.c_contiguous:
                raise ValueError(f"{prefix}{name} holds the wrong kind of number")
    return kind(**given)


def _field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)] if is_dataclass(kind) else list(kind._fields)


def _item_type(hint: Any) -> Any:
    """Of `NDArray[item]`, which some versions of NumPy spell as `ndarray[shape, dtype[item]]`."""
    return _item_type(get_args(hint)[-1]) if get_args(hint) else hint


def _checked(contents: Contents) -> Contents:
    """If its parts fit. The long arrays are checked by the kernels, as they are read."""
    collection, postings, forms = contents.collection, contents.postings, contents.forms
    sections, terms = collection.sections, len(contents.vocabulary)
    by_document = collection.ids, collection.titles, collection.paths, collection.fields, collection.stamps
    by_section = sections.texts, sections.headings, sections.anchors
    if not (
        {*map(len, by_document)} == {len(collection.firsts) - 1}
        and {len(sections), len(contents.tokens), *map(len, by_section)} == {postings.size}
        and collection.firsts[0] == 0 < collection.firsts[-1] == postings.size
        and len(postings.starts) - 1 == len(contents.vocabulary.terms) == terms
        and terms >= len(contents.learned_counts) >= len(contents.encoder) == forms.table.height
        and len(forms.changes) <= len(forms.spellings) == terms
        and contents.section_vectors.shape == (postings.size, contents.encoder.shape[1])
    ):
        raise ValueError("its parts differ in size")
    numbers = [forms.table.columns, *([contents.synonyms.targets] if contents.synonyms else [])]
    if any(((array < 0) | (array >= terms)).any() for array in numbers):
        raise ValueError("it names a term that it does not have")
    return contents
