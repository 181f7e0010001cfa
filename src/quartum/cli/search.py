"""`quartum search`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, note, print_json, print_line
from quartum.cli.hyphens import refuse_unknown_options
from quartum.cli.options import Encoding, Explain, Json, Top, VectorsPath
from quartum.cli.parameters import Argument, Option
from quartum.cli.search_language import SearchLanguage, read_language

_HITS_AT_ONCE = 20_000


class Ranking(StrEnum):
    concept = "concept"
    bm25 = "bm25"
    dot = "dot"


def search(
    folder: Annotated[Path, Argument(metavar="DIR", help="An index from `quartum index`.")],
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[QUERY]...",
            help='What to look for. It may have "a phrase", +required and -excluded words, a prefix*, '
            "and filters such as path:docs/ or year:2020.",
        ),
    ] = None,
    queries: Annotated[
        Path | None, Option(metavar="FILE", help="Many queries: JSON lines, CSV, or one on each line.")
    ] = None,
    operators: Annotated[
        bool | None,
        Option(
            "--operators/--plain", help="Whether quotes and signs are operators or text. They are text in --queries."
        ),
    ] = None,
    sections: Annotated[bool, Option(help="List every section that matches, not only each document's best.")] = False,
    mode: Annotated[
        Ranking, Option(help="By words, their forms and topics; by plain BM25; or by how many words are shared.")
    ] = Ranking.concept,
    top: Top = 10,
    vectors: VectorsPath = None,
    language: SearchLanguage = None,
    explain: Explain = False,
    json: Json = False,
    trec: Annotated[bool, Option("--trec", help="Write a TREC run.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Search an index.

    Example: `quartum search notes-index "watering tomatoes" --explain`
    """
    from quartum.cli.search_output import hit_record, one_line, show_hit
    from quartum.formats.trec import run_lines
    from quartum.search.index import Index

    refuse_unknown_options([str(folder), *(words or ())], "word")
    if bool(words) == (queries is not None):
        raise QuartumError("give either a query or --queries FILE.")
    if trec and (json or explain or sections):
        raise QuartumError("a TREC run has fixed columns. Leave out --trec, or --json, --explain and --sections.")
    if (vectors or language) and mode != Ranking.concept:
        raise QuartumError(
            f"--mode {mode} uses no {'vectors' if vectors else 'language'}. Leave out one of the two options."
        )
    index = Index.load(folder, vectors=vectors, language=read_language(language), on_note=note)
    operators = not queries if operators is None else operators
    asked = list(_read_queries(queries, encoding).items()) if queries else [("1", _joined(words or [], operators))]
    sections |= len(index) == 1 and not trec
    found, step = False, max(1, _HITS_AT_ONCE // (top if sections else min(top, len(index))))
    for start in range(0, len(asked), step):
        batch = dict(asked[start : start + step])
        results = index.search_many(batch.values(), top=top, mode=mode.value, operators=operators, sections=sections)
        for name, hits in zip(batch, results, strict=True):
            found |= bool(hits)
            if trec:
                for line in run_lines(name, ((hit.id, hit.score) for hit in hits), f"quartum-{mode}"):
                    print_line(line)
                continue
            if queries and not json:
                print(one_line(f"Query {name}: {batch[name]}"))
            for rank, hit in enumerate(hits, 1):
                if json:
                    print_json(({"query": name} if queries else {}) | hit_record(hit, explain))
                else:
                    show_hit(rank, hit, explain)
    meant = None if queries else index.suggest(asked[0][1], operators=operators)
    hint = f"Did you mean: {one_line(meant)}" if meant else ""
    if not found:
        wordless = not any(map(str.isalnum, "".join(query for _, query in asked)))
        note(f"No document matches. {'Only letters and digits are indexed.' if wordless else hint}".rstrip())
        raise Exit(NOTHING_FOUND)
    if hint:
        note(hint)


def _read_queries(path: Path, encoding: str) -> dict[str, str]:
    from quartum.formats.documents import read_queries  # Here, as one typed query needs no reader.

    return read_queries(path, encoding=encoding)


def _joined(words: list[str], operators: bool) -> str:
    """One query. Among other arguments, `path:"My Notes"` and `-"a b"` get back the quotes that the shell took."""
    if operators and len(words) > 1:
        words = [re.sub(r'^([-+]?\w[\w.]*:(?=\w)|[-+](?=\w))([^":]+ [^":]+)$', r'\1"\2"', word) for word in words]
    return " ".join(words)
