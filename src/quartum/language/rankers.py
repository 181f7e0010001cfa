"""The shipped networks that weigh evidence. They hold nothing of any one language; `recipes/language.py` fits them."""

from functools import cache
from typing import Literal

from quartum.base.ranking import Ranker
from quartum.formats.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "language"
KIND = "language ranker"
VERSION = 1


@cache
def ranker(job: Literal["fill", "audit", "solve"]) -> Ranker:
    return Ranker.from_lists(read_manifest(FOLDER, KIND, VERSION)["settings"][job])
