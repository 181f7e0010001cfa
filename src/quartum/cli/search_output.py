"""Hits as text and as JSON."""

import sys

from quartum.cli.console import harmless, rich_console
from quartum.search.hits import Hit


def hit_record(hit: Hit, explain: bool) -> dict[str, object]:
    """The keys that say where it is are there only if they have a value."""
    record: dict[str, object] = {"id": hit.id, "score": float(f"{hit.score:.7g}"), "title": hit.title}
    place = {"path": hit.path, "heading": hit.heading, "line": hit.line, "page": hit.page, "anchor": hit.anchor}
    record |= {key: value for key, value in place.items() if value}
    record |= {"snippet": hit.snippet.text, "marks": hit.snippet.marks}
    if fields := hit.fields:
        record["fields"] = dict(fields)
    if explain:
        record["matches"] = [match._asdict() | {"strength": round(match.strength, 3)} for match in hit.matches]
    return record


def show_hit(rank: int, hit: Hit, explain: bool) -> None:
    place = f"line {hit.line}" if hit.line else f"page {hit.page}" if hit.page else hit.anchor and f"#{hit.anchor}"
    trail = " > ".join(filter(None, (hit.title, hit.heading)))
    heading = "  ".join(one_line(part) for part in (f"{rank}. {hit.id}", f"{hit.score:.3f}", place, trail) if part)
    pieces = [(harmless(text), marked) for text, marked in hit.snippet.pieces()]
    if sys.stdout.isatty():
        from rich.padding import Padding
        from rich.text import Text

        snippet = Text.assemble(*((text, "bold yellow" if marked else "") for text, marked in pieces))
        rich_console().print(Text(heading, "bold"), Padding(snippet, (0, 3), expand=False))
    else:
        print(heading)
        print("   " + "".join(f"[{text}]" if marked else text for text, marked in pieces))
    for match in hit.matches if explain else ():
        strength = "" if match.kind == "exact" else f" ({match.kind}, {match.strength:.2f})"
        print("     " + one_line(f"{match.query} → {match.word}{strength}: {match.evidence}"))


def one_line(text: str) -> str:
    """With control characters spelled out even for a pipe, since `head` and `grep` pass them on to a terminal."""
    return harmless(" ".join(text.split()))
