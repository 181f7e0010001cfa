"""A Jupyter notebook's prose and code. Its outputs are left out, being mostly pictures and data."""

import json

from quartum.base.errors import QuartumError
from quartum.formats.extraction.headings import markdown_headings
from quartum.formats.extraction.outline import Extract, Outline
from quartum.formats.extraction.plain import add_headed_text, decode, take_title


def extract_notebook(data: bytes) -> Extract:
    try:
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(decode(data, "utf-8"))["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise QuartumError("not a whole notebook of version 4. Open it in Jupyter and save it again.") from None
    outline = Outline()
    for number, (kind, text) in enumerate(cells):
        if kind == "markdown" and number == 0:
            outline.title, text = take_title(text)
        if text := text.strip():
            add_headed_text(outline, text + "\n\n", markdown_headings(text) if kind == "markdown" else ())
    return outline.finish()
