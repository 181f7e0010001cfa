"""`quartum forms`."""

import sys
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.cli.console import NOTHING_FOUND, note
from quartum.cli.parameters import Argument, Option
from quartum.cli.search_language import SearchLanguage, read_language
from quartum.cli.table_options import count
from quartum.search.export import WRITERS, Format

_RULES_IN_A_SET = 10_000


def forms(
    folder: Annotated[Path, Argument(metavar="DIR", help="An index from `quartum index`.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The file to write; standard output without it.")
    ] = None,
    layout: Annotated[
        Format, Option("--format", help="Synonyms or stemmer overrides, and for which engine.")
    ] = "solr-synonyms",
    language: SearchLanguage = None,
    min_confidence: Annotated[
        float, Option("--min-confidence", min=0, max=1, metavar="P", help="Keep apart what is less certain.")
    ] = 0.5,
    unseen: Annotated[
        bool, Option(help="Add forms that no document has, by analogy, since queries may have them.")
    ] = False,
    top: Annotated[int | None, Option("--top", min=1, metavar="N", help="Only the commonest groups.")] = None,
) -> None:
    """Export the word forms of an index, for Solr or Elasticsearch.

    Example: `quartum forms notes-index -o synonyms.txt`
    """
    from quartum.formats.output import writing_text
    from quartum.search.index import Index

    index = Index.load(folder, language=read_language(language), on_note=note)
    groups = dict(islice(index.stems(min_confidence=min_confidence, unseen=unseen).items(), top))
    if not groups:
        note("No word of the index has another form that is so certain.")
        raise Exit(NOTHING_FOUND)
    with writing_text(output) if output else nullcontext(sys.stdout) as stream:
        stream.write(WRITERS[layout](groups))
    note(f"Wrote {count(sum(map(len, groups.values())), 'form')} of {count(len(groups), 'word')}.")
    if layout == "elasticsearch-synonyms" and len(groups) > _RULES_IN_A_SET:
        note(f"Some versions of Elasticsearch take {_RULES_IN_A_SET:,} rules in a set. --top keeps the commonest.")
