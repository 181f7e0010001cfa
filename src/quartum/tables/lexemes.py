"""The attributes that a Paralex package keeps in its table of lexemes."""

from contextlib import suppress

from quartum.base.errors import QuartumError
from quartum.formats.data_package import DataPackage
from quartum.language.words import Attributes
from quartum.tables.asides import find_asides
from quartum.tables.identity import words_of

KEY = "lexeme_id"


def lexeme_attributes(package: DataPackage) -> dict[str, Attributes]:
    """Those of each lexeme, by its identifier; none if the package has no such table that can be read."""
    lexemes = package.named("lexemes")
    records = []
    if lexemes and package.is_editable(lexemes):
        with suppress(OSError, ValueError, QuartumError):
            records = [record for record in package.rows(lexemes) if record.get(KEY)]
    if not records:
        return {}
    names = list(dict.fromkeys([KEY, *records[0]]))
    rows = [[record.get(name, "") for name in names] for record in records]
    asides = find_asides(rows, dict(enumerate(names[1:], 1)), 0)
    words = words_of(rows, [row[0] for row in rows], asides)
    return {word.lemma: word.attributes for word in words if word.attributes}
