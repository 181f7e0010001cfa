"""`quartum serve`."""

import sys
from pathlib import Path
from typing import Annotated

from quartum.base.errors import needs_extra
from quartum.cli.console import note, print_line
from quartum.cli.options import Encoding, LanguagePath, Model, VectorsPath
from quartum.cli.parameters import Option
from quartum.cli.table_options import load_language


def serve(
    language: LanguagePath = None,
    vectors: VectorsPath = None,
    model: Model = None,
    index: Annotated[Path | None, Option("--index", metavar="DIR", help="An index from `quartum index`.")] = None,
    words: Annotated[
        Path | None, Option("--words", metavar="FILE", help="A word list or a text, to find clusters in.")
    ] = None,
    encoding: Encoding = "utf-8",
    host: Annotated[str, Option("--host", metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option("--port", min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8642,
    browser: Annotated[
        bool, Option("--browser/--no-browser", help="Open the page, if this runs in a terminal.")
    ] = True,
) -> None:
    """Open the workbench: solve, fill and check tables, and explore words in the browser.

    Example: `quartum serve --index notes-index`
    """
    with needs_extra("web"):
        from quartum.web.server import run_server
    import webbrowser
    from threading import Thread

    from quartum import Index, Network, Vectors
    from quartum.formats.words import read_words
    from quartum.web.guard import is_loopback
    from quartum.web.knowledge import Knowledge

    def announce(address: str) -> None:
        print_line(address)
        sys.stdout.flush()
        note("The workbench is at this address. Ctrl-C stops it.")
        if not is_loopback(host):
            note("warning: it has no password, so anyone who can reach this address can use it and read its index.")
        if browser and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    knowledge = Knowledge(
        language=load_language(language),
        given_vectors=None if vectors is None else Vectors.load(vectors),
        given_network=None if model is None else Network.load(model),
        given_words=None if words is None else list(read_words(words, encoding).counts),
        index=None if index is None else Index.load(index),
    )
    run_server(knowledge, host, port, announce)
