"""`quartum analyze`."""

import codecs
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.analysis_output import Listing
from quartum.cli.console import NOTHING_FOUND, harmless, note, progress_bar
from quartum.cli.options import Encoding, Explain, Json
from quartum.cli.parameters import Argument, Option
from quartum.cli.table_options import count
from quartum.cli.word_list import Layout

if TYPE_CHECKING:
    from quartum.analysis.results import Filled

FILE_ENDINGS = (".conllu", ".conll", ".txt", ".tsv", ".csv", ".gz")


def analyze(
    inputs: Annotated[
        list[str],
        Argument(metavar="WORD...|FILE", help="Words, a quoted sentence, or a file of CoNLL-U, text or words."),
    ],
    language: Annotated[Path, Option("--language", metavar="DIR", help="A language from `quartum learn`.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write; standard output without it.")
    ] = None,
    top: Annotated[
        int | None, Option("--top", min=1, metavar="N", help="List only so many analyses of a form.")
    ] = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", min=0, max=1, metavar="P", help="Leave out what is less certain.")
    ] = 0.0,
    explain: Explain = False,
    as_json: Json = False,
    layout: Layout = "auto",
    encoding: Encoding = "utf-8",
) -> None:
    """Find the lemmas and features of words, or of a text.

    Words get their analyses, ranked. A text comes back as CoNLL-U, in which only empty lemmas and features are filled.
    --explain and --json list its words' analyses.

    Example: `quartum analyze cantaron --language spanish`
    """
    from quartum.analysis.analyzer import Analyzer
    from quartum.analysis.inputs import open_input, typed_input
    from quartum.formats.conllu import keeping_byte_order
    from quartum.formats.output import writing_packed_text
    from quartum.formats.overwriting import would_replace
    from quartum.language.model import Language

    output, path = None if str(output) == "-" else output, _file_among(inputs)
    encoding = keeping_byte_order(path, encoding)
    analyzer, listing = Analyzer(Language.load(language)), Listing(as_json, top, min_confidence)
    with ExitStack() as files:
        target = None if output is None else files.enter_context(writing_packed_text(output, encoding))
        if path is None:
            given = typed_input(inputs, analyzer, layout)
        else:
            given = files.enter_context(open_input(path, analyzer, layout, encoding))
            if output and not given.is_conllu and would_replace(output, path):
                raise QuartumError("only CoNLL-U is filled in place. Name another output than the input.", path=output)
        try:
            if given.words is None:
                sentences = analyzer.filled(given.sentences, min_confidence)
                found = _show_text(sentences, target, listing if explain or as_json else None, encoding)
            else:
                with redirect_stdout(target or sys.stdout):
                    found = listing.show_words(analyzer, given.words)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise QuartumError(f"{encoding} cannot spell {letter!r}. Save the input as UTF-8.") from None
    if not found:
        raise Exit(NOTHING_FOUND)


def _file_among(inputs: list[str]) -> Path | None:
    files = [text for text in inputs if text == "-" or _is_file(text)]
    if files and len(inputs) > 1:
        raise QuartumError("this is a file. Give words, or one file alone.", path=files[0])
    return Path(files[0]) if files else None


def _is_file(text: str) -> bool:
    """A name that is plainly a file's is no word even if it is mistyped. A folder's name may well be a word."""
    is_named_as_one = " " not in text and (text.lower().endswith(FILE_ENDINGS) or text.startswith(("/", "./", "../")))
    return (len(text) > 1 and is_named_as_one) or os.path.isfile(text)  # noqa: PTH113


def _show_text(sentences: Iterable["Filled"], target: TextIO | None, listing: Listing | None, encoding: str) -> bool:
    """Whether the text has any words. Standard output gets the listing, or else CoNLL-U that no file gets."""
    write = target.write if target else _printer(encoding)
    prints = listing is not None or target is None
    tokens = empty = filled = number = 0
    with progress_bar(hidden=prints and sys.stdout.isatty()) as progress:
        for sentence in sentences:
            number += bool(sentence.span)
            tokens += len(sentence.span)
            empty += sentence.empty
            filled += sentence.empty - sentence.left_empty
            if target or not listing:
                write(sentence.text)
            if listing:
                listing.show_sentence(number, sentence)
            progress("Analysing", tokens, None)
    done = f"Analysed {count(tokens, 'token')}, and filled {filled:,} of {count(empty, 'empty lemma')}."
    note(done if tokens else "There are no words to analyse.")
    return tokens > 0


def _printer(encoding: str) -> Callable[[str], object]:
    if sys.stdout.isatty():
        return lambda text: sys.stdout.write(harmless(text.replace("\r\n", "\n")))
    return codecs.getwriter(encoding)(sys.stdout.buffer).write
