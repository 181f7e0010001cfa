"""`quartum index`."""

from pathlib import Path
from typing import Annotated

from quartum.cli.console import note, progress_bar
from quartum.cli.options import Encoding, OutputFolder, VectorsPath
from quartum.cli.parameters import Argument, Option


def index(
    documents: Annotated[
        Path,
        Argument(
            metavar="DOCS",
            help="A folder of text and Markdown files, a BEIR folder, JSON lines, CSV, or a document on each line.",
        ),
    ],
    output: OutputFolder,
    id_field: Annotated[str | None, Option(metavar="NAME", help="The field or column of ids.")] = None,
    text_field: Annotated[
        list[str] | None, Option(metavar="NAME", help="A field or column of text. May be given several times.")
    ] = None,
    vectors: VectorsPath = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Index documents in any language, learning their word forms and topics.

    Example: `quartum index examples/notes -o notes-index`
    """
    from quartum.formats.documents import read_documents
    from quartum.formats.store import check_target
    from quartum.search.index import Index
    from quartum.search.storage import KIND

    check_target(output, KIND)
    source = read_documents(documents, encoding=encoding, id_field=id_field, text_fields=text_field or (), on_skip=note)
    with progress_bar() as progress:
        built = Index.build(source, vectors=vectors, progress=progress)
    built.save(output)
    note(f"Indexed {len(built):,} document{'' if len(built) == 1 else 's'} in {output}.")
