"""The shipped networks that weigh evidence. They hold nothing of any one language; each has a recipe."""

from functools import cache
from typing import Literal

from quartum.base.ranking import Ranker
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "language"
KIND = "language ranker"
VERSION = 2


@cache
def ranker(job: Literal["fill", "solve", "audit", "ask"], evidence: tuple[str, ...]) -> Ranker:
    """The ranker for a job. It is an error if it was fitted on other evidence than is named here."""
    folder = SHIPPED / job if job in ("audit", "ask") else FOLDER
    return Ranker.load(f"{KIND} for {job}", read_manifest(folder, KIND, VERSION)["settings"][job], evidence)
