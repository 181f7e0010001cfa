"""Where a sheet's header is and what each column holds."""

from dataclasses import dataclass, field

from quartum.formats.headers import Row, cell
from quartum.tables.roles import Column, Role

COLUMNS_ADVICE = "Say what each column holds, as in --columns lemma,form,features or --columns lemma,gloss,forms."


@dataclass(frozen=True)
class Layout:
    """A long table has a form a row, with `form` and `features` columns. A wide one has a word a row, and `cells`."""

    header: int | None
    """The row that names the columns, if there is one."""
    start: int
    """The first row that can hold forms."""
    lemma: int | None
    """None where words are known by their glosses. It is among `cells` too where it is a form that may be missing."""
    form: int | None = None
    features: tuple[int, ...] = ()
    """The columns that give a row's features. In a wide table, each heading adds its own to them."""
    cells: dict[int, str] = field(default_factory=dict)
    """The features of each column of forms."""
    words: dict[int, str] = field(default_factory=dict)
    """In a table with a word a column, the lemma of each."""
    asides: dict[int, Column] = field(default_factory=dict)
    """The columns of attributes, glosses and all else. In a table with a word a column, they are rows."""
    labelled: bool = True
    """Whether headings or tags show this to be a table of forms. If not, only the likeness of its words does."""

    def columns(self, header: Row) -> list[Column]:
        """Each column's heading and role, from the left."""
        asides = {} if self.words else self.asides
        roles: dict[int | None, Role] = {column: aside.role for column, aside in asides.items()}
        roles |= {self.lemma: "lemma", self.form: "form"}
        for column in self.features:
            roles[column] = "features"
        for column in self.cells or self.words:
            roles[column] = "forms" if self.cells else "lemmas"
        width = max(len(header), 1 + max(column for column in roles if column is not None))
        headings = {column: aside.heading for column, aside in asides.items()} | self.cells | self.words
        return [Column(headings.get(one) or cell(header, one), roles.get(one, "other")) for one in range(width)]
