"""Patterns in the syntax of `.gitignore`, and the files that hold them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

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
    path = _composed(path)
    for pattern, ignores, only_folders, base in reversed(rules):
        if (is_folder or not only_folders) and pattern.fullmatch("_" + path[base:]):
            return ignores
    return False


def given_rules(patterns: Iterable[str], folder: Path) -> list[Rule]:
    """Those of a command's options."""
    root = folder.resolve()
    return [rule for line in _readings(patterns, folder) if (rule := _parse_rule(line, root))]


def leading_rules(patterns: Iterable[str], folder: Path) -> list[Rule]:
    """For the folders on the way to what the patterns match: `a/` and `a/b/` for `a/b/*.md`."""
    root = folder.resolve()
    paths = (line.strip("/") for line in _readings(patterns, folder) if not line.startswith("!"))
    ways = (path[: slash.end()] for path in paths for slash in re.finditer("/", path))
    return [rule for way in ways if way != "**/" and (rule := _parse_rule(f"/{way}", root))]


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


def _readings(patterns: Iterable[str], folder: Path) -> Iterator[str]:
    """A pattern may also start as a shell completes it: with `./`, or with the path of the folder."""
    starts = dict.fromkeys(("./", *(f"{place.as_posix()}/" for place in (folder, folder.absolute(), folder.resolve()))))
    for pattern in patterns:
        if not _parse_rule(pattern, folder):
            raise QuartumError(f"{pattern!r} is not a pattern. Write it as in .gitignore, such as '*.log' or drafts/.")
        yield pattern
        typed = (pattern, pattern.removeprefix("./"))
        yield from (f"/{text.removeprefix(start)}" for text in typed for start in starts if text.startswith(start))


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
    body = _composed(line).removeprefix("!")
    body = body if body.endswith("\\ ") else body.rstrip(" ")
    name = body.removesuffix("/")
    if not name or line.startswith("#"):
        return None
    anchored = f"_/{name.removeprefix('/')}" if "/" in name else f"_/**/{name}"
    try:
        regex = GitIgnoreSpecPattern(anchored + "/*" if anchored.endswith("/**") else anchored).regex
    except (ValueError, re.error):
        return None
    base = len(_composed(folder.as_posix()).rstrip("/"))
    return regex and Rule(regex, not line.startswith("!"), body.endswith("/"), base)


def _composed(text: str) -> str:
    """A Mac names files with letters and accents apart, while its keyboard types them as one."""
    return normalize("NFC", text)
