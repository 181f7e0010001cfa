"""The shipped networks that weigh evidence. They hold nothing of any one language; `recipes/language.py` fits them."""

from functools import cache
from typing import Literal

from quartum.base.ranking import Ranker
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "language"
KIND = "language ranker"
VERSION = 2


@cache
def ranker(job: Literal["fill", "audit", "solve"], evidence: tuple[str, ...]) -> Ranker:
    """The ranker for a job. It is an error if it was fitted on other evidence than is named here."""
    return Ranker.load(f"{KIND} for {job}", read_manifest(FOLDER, KIND, VERSION)["settings"][job], evidence)
