"""Learn a language from a table."""

from collections.abc import Iterable

from quartum.base.errors import QuartumError
from quartum.base.progress import Progress, silent
from quartum.language.entries import Entry, checked
from quartum.language.grammar import Grammar
from quartum.language.model import Language
from quartum.language.paradigms import Paradigms


def learn(entries: Iterable[Entry], *, progress: Progress = silent) -> Language:
    """What the forms among these entries teach. Gaps are passed over, and a repeated entry counts once."""
    grammar = Grammar(Paradigms(checked(entries)))
    if not grammar.paradigms.rows:
        raise QuartumError("there are no forms to learn from. Give entries with a lemma, features and a form.")
    grammar.transducer(progress)
    return Language(grammar)
