"""`quartum search`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from click.exceptions import Exit

from quartum.base.errors import QuartumError
from quartum.cli.console import NOTHING_FOUND, harmless, note, print_json, print_line, rich_console
from quartum.cli.options import Encoding, Explain, Json, Top, VectorsPath
from quartum.cli.parameters import Argument, Option

if TYPE_CHECKING:
    from quartum.search.hits import Hit

_HITS_AT_ONCE = 20_000


class Ranking(StrEnum):
    concept = "concept"
    bm25 = "bm25"
    dot = "dot"


def search(
    folder: Annotated[Path, Argument(metavar="DIR", help="An index from `quartum index`.")],
    words: Annotated[list[str] | None, Argument(metavar="[QUERY]...", help="What to look for.")] = None,
    queries: Annotated[
        Path | None, Option(metavar="FILE", help="Many queries: JSON lines, CSV, or one on each line.")
    ] = None,
    mode: Annotated[
        Ranking, Option(help="By words, their forms and topics; by plain BM25; or by how many words are shared.")
    ] = Ranking.concept,
    top: Top = 10,
    vectors: VectorsPath = None,
    explain: Explain = False,
    json: Json = False,
    trec: Annotated[bool, Option("--trec", help="Write a TREC run.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Search an index.

    Example: `quartum search notes-index "watering tomatoes" --explain`
    """
    from quartum.formats.documents import read_queries
    from quartum.formats.trec import run_lines
    from quartum.search.index import Index
    from quartum.search.terms import terms

    if bool(words) == (queries is not None):
        raise QuartumError("give either a query or --queries FILE.")
    if trec and (json or explain):
        raise QuartumError("a TREC run has fixed columns. Leave out --trec, or --json and --explain.")
    if vectors and mode != Ranking.concept:
        raise QuartumError(f"--mode {mode} uses no vectors. Leave out one of the two options.")
    index = Index.load(folder, vectors=vectors, on_note=note)
    asked = list((read_queries(queries, encoding=encoding) if queries else {"1": " ".join(words or ())}).items())
    found, step = False, max(1, _HITS_AT_ONCE // min(top, len(index)))
    for start in range(0, len(asked), step):
        batch = dict(asked[start : start + step])
        for name, hits in zip(batch, index.search_many(batch.values(), top=top, mode=mode.value), strict=True):
            found |= bool(hits)
            if trec:
                for line in run_lines(name, ((hit.id, hit.score) for hit in hits), f"quartum-{mode}"):
                    print_line(line)
                continue
            if queries and not json:
                print_line(_one_line(f"Query {name}: {batch[name]}"))
            for rank, hit in enumerate(hits, 1):
                if json:
                    print_json(({"query": name} if queries else {}) | _record(hit, explain))
                else:
                    _show(rank, hit, explain)
    if not found:
        wordless = not any(terms(query) for _, query in asked)
        note("No document matches." + (" Only letters and digits are indexed." if wordless else ""))
        raise Exit(NOTHING_FOUND)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _record(hit: "Hit", explain: bool) -> dict[str, object]:
    record: dict[str, object] = {"id": hit.id, "score": float(f"{hit.score:.7g}"), "title": hit.title}
    record |= {"snippet": hit.snippet.text, "marks": hit.snippet.marks}
    if explain:
        record["matches"] = [match._asdict() | {"strength": round(match.strength, 3)} for match in hit.matches]
    return record


def _show(rank: int, hit: "Hit", explain: bool) -> None:
    heading = f"{rank}. {_one_line(hit.id)}  {hit.score:.3f}  {_one_line(hit.title)}".rstrip()
    if sys.stdout.isatty():
        from rich.padding import Padding
        from rich.text import Text

        pieces = [(harmless(text), "bold yellow" if marked else "") for text, marked in hit.snippet.pieces()]
        rich_console().print(Text(harmless(heading), "bold"), Padding(Text.assemble(*pieces), (0, 3), expand=False))
    else:
        print_line(heading)
        print_line("   " + "".join(f"[{text}]" if marked else text for text, marked in hit.snippet.pieces()))
    for match in hit.matches if explain else ():
        strength = "" if match.kind == "exact" else f" ({match.kind}, {match.strength:.2f})"
        print_line(f"     {match.query} → {match.word}{strength}: {match.evidence}")
