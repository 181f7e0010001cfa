"""Where a sheet's header is and what each column holds."""

from dataclasses import dataclass, field

COLUMNS_ADVICE = "Say what each column holds, as in --columns lemma,form,features or --columns lemma,other,forms."


@dataclass(frozen=True)
class Layout:
    """A long table has a form a row, with `form` and `features` columns. A wide one has a word a row, and `cells`."""

    header: int | None
    """The row that names the columns, if there is one."""
    start: int
    """The first row that can hold forms."""
    lemma: int
    form: int | None = None
    features: tuple[int, ...] = ()
    """The columns that give a row's features. In a wide table, each heading adds its own to them."""
    cells: dict[int, str] = field(default_factory=dict)
    """The features of each column of forms."""
    words: dict[int, str] = field(default_factory=dict)
    """In a table with a word a column, the lemma of each."""
    labelled: bool = True
    """Whether headings or tags show this to be a table of forms. If not, only the likeness of its words does."""
