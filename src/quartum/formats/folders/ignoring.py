"""Patterns in the syntax of `.gitignore`, and the files that hold them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from quartum.base.errors import QuartumError

IGNORE_FILES = (".gitignore", ".ignore")


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    ignores: bool
    only_folders: bool
    base: int
    """The length of the path of the folder that it was written for."""


def matches(rules: list[Rule], path: str, is_folder: bool) -> bool:
    """Whether the last rule that fits an absolute path, with `/` between its parts, is not a negated one."""
    for pattern, ignores, only_folders, base in reversed(rules):
        if (is_folder or not only_folders) and pattern.fullmatch("_" + path[base:]):
            return ignores
    return False


def given_rules(patterns: Iterable[str], folder: Path) -> list[Rule]:
    """A pattern may also start as a shell completes it: with `./`, or with the path of the folder."""
    root = folder.resolve()
    rules: list[Rule] = []
    starts = dict.fromkeys(("./", *(f"{place.as_posix()}/" for place in (folder, folder.absolute(), root))))
    for pattern in patterns:
        if not (rule := _parse_rule(pattern, root)):
            raise QuartumError(f"{pattern!r} is not a pattern. Write it as in .gitignore, such as '*.log' or drafts/.")
        typed = (pattern, pattern.removeprefix("./"))
        inner = [f"/{text.removeprefix(start)}" for text in typed for start in starts if text.startswith(start)]
        rules += filter(None, [rule, *(_parse_rule(text, root) for text in inner)])
    return rules


def folder_rules(folder: Path) -> list[Rule]:
    """Those of a folder's own ignore files, the weakest first."""
    return [rule for name in (".git/info/exclude", *IGNORE_FILES) for rule in _read_rules(folder / name, folder)]


def inherited_rules(folder: Path) -> list[Rule]:
    """Those of the folders above, up to the top of the git repository. Outside one there are none."""
    above = [folder, *folder.parents]
    top = next((depth for depth, place in enumerate(above) if is_repository(place)), 0)
    return [rule for place in reversed(above[1 : top + 1]) for rule in folder_rules(place)]


def is_repository(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / ".git").exists()
    return False


def _read_rules(file: Path, folder: Path) -> Iterator[Rule]:
    if file.is_file():
        for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
            if rule := _parse_rule(line, folder):
                yield rule


def _parse_rule(line: str, folder: Path) -> Rule | None:
    """None for a comment, and for a faulty pattern, which git passes over too.

    pathspec matches whatever lies under a matching folder. Git judges each file and folder by its own path, which
    matters once a negation has let a folder back in. So the pattern is put in a form that must match a whole path.
    """
    body = line.removeprefix("!")
    body = body if body.endswith("\\ ") else body.rstrip(" ")
    name = body.removesuffix("/")
    if not name or line.startswith("#"):
        return None
    anchored = f"_/{name.removeprefix('/')}" if "/" in name else f"_/**/{name}"
    try:
        regex = GitIgnoreSpecPattern(anchored + "/*" if anchored.endswith("/**") else anchored).regex
    except (ValueError, re.error):
        return None
    return regex and Rule(regex, not line.startswith("!"), body.endswith("/"), len(folder.as_posix().rstrip("/")))
