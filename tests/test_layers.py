"""Imports point one way, as docs/architecture.md draws them."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "src" / "quartum"
# Each may import from itself and from those on later lines.
LAYERS = """
    __main__
    cli
    web plots
    __init__
    editing
    columns
    solving tables analysis search lexicon
    programs
    form network meaning language series
    change
    formats
    text
    base
"""
DEPTHS = {name: depth for depth, line in enumerate(LAYERS.splitlines()) for name in line.split()}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "quartum":
            yield from (alias.name if alias.name in DEPTHS else "__init__" for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("quartum."):
            yield node.module.split(".")[1]


@pytest.mark.parametrize("part", DEPTHS)
def test_a_part_imports_only_from_below(part):
    paths = list((PACKAGE / part).rglob("*.py")) or [PACKAGE / f"{part}.py"]
    imported = {name for path in paths for name in imported_parts(path)}
    assert {name for name in imported if name != part and DEPTHS[name] <= DEPTHS[part]} == set()


def test_every_part_has_a_layer():
    assert {path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")} == DEPTHS.keys()
