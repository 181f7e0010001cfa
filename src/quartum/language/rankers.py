"""The shipped networks that weigh evidence. They hold nothing of any one language; `recipes/language.py` fits them."""

from functools import cache
from typing import Literal

from quartum.formats.manifest import SHIPPED, read_manifest
from quartum.ranking import Ranker

FOLDER = SHIPPED / "language"
KIND = "language ranker"
VERSION = 1


@cache
def ranker(job: Literal["fill", "audit", "solve"]) -> Ranker:
    return Ranker.from_lists(read_manifest(FOLDER, KIND, VERSION)["settings"][job])
