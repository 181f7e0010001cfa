"""Options that several commands share, so that each has one name and one meaning."""

from pathlib import Path
from typing import Annotated

from quartum.cli.parameters import Option

Encoding = Annotated[str, Option("--encoding", metavar="NAME", help="Encoding of the input, such as cp1252.")]
Explain = Annotated[bool, Option("--explain", help="Show the evidence for each result.")]
Json = Annotated[bool, Option("--json", help="Write one JSON object a line.")]
LanguagePath = Annotated[Path | None, Option("--language", metavar="DIR", help="A language from `quartum learn`.")]
Model = Annotated[Path | None, Option("--model", metavar="DIR", help="A network from `quartum train`.")]
OutputFile = Annotated[Path, Option("--output", "-o", metavar="FILE", help="The file to write.")]
OutputFolder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")]
Scheduler = Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")]
Seed = Annotated[int, Option("--seed", min=0, max=2**32 - 1, metavar="N", help="Seed of the random choices.")]
Top = Annotated[int, Option("--top", min=1, metavar="N", help="How many results to list.")]
VectorsPath = Annotated[
    str | None, Option("--vectors", metavar="en|PATH", help="Word vectors: the shipped English, a store or a file.")
]
Workers = Annotated[int, Option("--workers", min=1, max=256, metavar="N", help="How many cores to use.")]
