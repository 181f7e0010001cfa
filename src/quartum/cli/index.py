"""`quartum index`."""

from pathlib import Path
from typing import Annotated

from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, OutputFolder, VectorsPath
from quartum.cli.parameters import Argument, Option
from quartum.cli.search_language import SearchLanguage, read_language

_FOLDERS, _RECORDS = "For a folder", "For JSON lines and CSV"


def index(
    documents: Annotated[
        Path,
        Argument(
            metavar="DOCS",
            help="A folder of text, Markdown, code, HTML, PDF and Word files; one such file; a BEIR folder; "
            "JSON lines; CSV; or a document on each line.",
        ),
    ],
    output: OutputFolder,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="PATTERN", heading=_FOLDERS, help="Leave out what matches, as in .gitignore. May be repeated."),
    ] = None,
    also: Annotated[
        list[str] | None,
        Option(
            metavar="PATTERN",
            heading=_FOLDERS,
            help="Read what matches although it is hidden, ignored, generated, large or named like a secret. "
            "May be repeated.",
        ),
    ] = None,
    follow_links: Annotated[bool, Option(heading=_FOLDERS, help="Read what symbolic links lead to.")] = False,
    verbose: Annotated[bool, Option(heading=_FOLDERS, help="Name each file that is skipped, and say why.")] = False,
    id_field: Annotated[
        str | None, Option(metavar="NAME", heading=_RECORDS, help="The field or column of ids.")
    ] = None,
    text_field: Annotated[
        list[str] | None, Option(metavar="NAME", heading=_RECORDS, help="A field or column of text. May be repeated.")
    ] = None,
    vectors: VectorsPath = None,
    language: SearchLanguage = None,
    encoding: Encoding = "utf-8",
    rebuild: Annotated[bool, Option(help="Read and learn everything again, not only what has changed.")] = False,
) -> None:
    """Index documents in any language, learning their word forms and topics. Run it again to follow changes.

    Example: `quartum index examples/notes -o notes-index`
    """
    from quartum.cli.index_notes import closing_note, skip_notes
    from quartum.formats.documents import scan_documents
    from quartum.formats.folders.walk import Selection, Skipped
    from quartum.formats.records import Fields
    from quartum.formats.store import check_target
    from quartum.search.index import Index, previous_index
    from quartum.search.storage import KIND

    check_target(output, KIND)
    given_language = read_language(language)
    previous = None if rebuild else previous_index(output)
    skipped: list[Skipped] = []
    source = scan_documents(
        documents,
        previous.stamps if previous else {},
        encoding=encoding,
        fields=Fields(id_field, tuple(text_field or ())),
        selection=Selection(tuple(exclude or ()), tuple(also or ()), follow_links),
        on_skip=skipped.append,
    )
    try:
        with progress_bar() as progress:
            built = Index.build(source, previous=previous, vectors=vectors, language=given_language, progress=progress)
    finally:  # They may be why there are no documents.
        for line in skip_notes(skipped, documents, verbose=verbose):
            note(line)
    built.save(output)
    note(closing_note(built, output, is_update=previous is not None))
