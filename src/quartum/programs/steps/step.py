"""What all steps share, and the words in which they describe themselves."""

from typing import Protocol

from quartum.text.ordinals import ordinal_suffix

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Step(Protocol):
    def run(self, text: str) -> str | None:
        """The text after this step, or None where the step does not fit it."""

    def describe(self, source: str) -> str:
        """A noun phrase for the result, given one for what the step is run on."""


INPUT = "the input"


def of(phrase: str, source: str) -> str:
    return phrase if source == INPUT else f"{phrase} of {source}"


def quoted(text: str) -> str:
    return "“" + "".join(one if one.isprintable() else repr(one)[1:-1] for one in text) + "”"


def nth(index: int) -> str:
    """`first` for 0, `last` for -1, `second last` for -2."""
    if index < 0:
        return "last" if index == -1 else f"{nth(-index - 1)} last"
    return _ORDINALS[index] if index < len(_ORDINALS) else f"{index + 1}{ordinal_suffix(index + 1)}"


def counted(count: int, noun: str) -> str:
    return noun if count == 1 else f"{count} {noun}s"
