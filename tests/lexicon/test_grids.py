import csv
import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import quartum
from quartum import Grid, QuartumError, find_grids

EXAMPLE = Path(__file__).parents[2] / "examples" / "words.txt"
WORDS = EXAMPLE.read_text().split()


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=10, max_size=25), st.sampled_from([0.3, 0.6, 1]))
def test_rectangles_are_analogies_and_lines_are_full_enough(words, least):
    for grid in find_grids(words, min_saturation=least, top=3):
        for line in (*grid.rows, *zip(*grid.rows, strict=True)):
            listed = [word for word in line if word]
            assert len(listed) / len(line) >= least
            assert len(set(listed)) == len(listed) and set(listed) <= set(words)
        for upper, lower in combinations(grid.rows, 2):
            for (a, c), (b, d) in combinations(filter(all, zip(upper, lower, strict=True)), 2):
                verdict = quartum.verify(a, b, c, d)
                assert verdict.counts and verdict.distances


def test_each_paradigm_is_one_grid():
    verbs, adjectives, strong = find_grids(WORDS)
    assert verbs.patterns == ("~", "~s", "~ed", "~ing")
    assert ("jump", None, "jumped", "jumping") in verbs.rows
    assert verbs.saturation == 25 / 28
    assert adjectives.patterns == ("~", "un~", "~ness", "un~ness")
    assert [row[0] for row in adjectives.rows] == ["kind", "even", "fair"]
    assert strong.patterns == ("~a~", "~i~", "~u~")
    assert find_grids(WORDS, top=1) == [verbs]
    assert find_grids(WORDS, focus="rang")[0].rows == strong.rows


@pytest.mark.parametrize("stems", [["walk", "talk"], ["ev", "el", "göz"]])
def test_stems_go_down_even_where_patterns_outnumber_them(stems):
    rows = tuple(tuple(stem + ending for ending in ("", "i", "de", "ler", "lerde")) for stem in stems)
    assert find_grids(word for row in rows for word in row)[0].rows == rows


@pytest.mark.parametrize(
    ("rows", "patterns"),
    [
        (["가다 간다 갑니다", "자다 잔다 잡니다", "오다 온다 옵니다"], ("~", "~ㄴ~", "~ㅂ니~")),
        (["กิน ไม่กิน กินแล้ว", "ไป ไม่ไป ไปแล้ว", "มา ไม่มา มาแล้ว"], ("~", "ไม่~", "~แล้ว")),
    ],
)
def test_stems_go_down_in_other_scripts(rows, patterns):
    grid = find_grids(" ".join(rows).split())[0]
    assert (grid.patterns, sorted(map(" ".join, grid.rows))) == (patterns, sorted(rows))


def test_stems_go_down_where_words_inflect_at_the_beginning():
    stems = ["soma", "pika", "cheza", "lala", "imba", "andika", "sema", "fanya", "kimbia", "ruka", "penda", "ona"]
    prefixes = ["ana", "ali", "ata", "nina", "nili", "nita", "tuna", "tuli"]
    grids = find_grids(prefix + stem for stem in stems for prefix in prefixes)
    assert {f"{prefix}~" for prefix in prefixes} in [{name.removesuffix("a") for name in g.patterns} for g in grids]


def test_a_row_may_lack_the_bare_stem():
    words = [stem + ending for stem in ("walk", "play", "jump", "hint") for ending in ("", "s", "ed", "ing")]
    assert (None, "walks", "walked", "walking") in find_grids(words[1:])[0].rows


def test_filling_marks_what_it_coins_and_keeps_the_saturation():
    grid = find_grids(WORDS)[0]
    filled = grid.fill(quartum.solve_many)
    assert {filled.rows[r][c] for r, c in filled.coined} == {"talking", "helped", "jumps"}
    assert filled.saturation == grid.saturation
    assert filled.fill(quartum.solve_many) == filled
    assert grid.fill(lambda equations: [None] * len(equations)) == grid


def test_coined_words_are_no_evidence():
    asked = []
    Grid(("~", "~s"), (("a", "as"), ("b", "bz"), ("c", None)), frozenset({(1, 1)})).fill(
        lambda equations: asked.extend(equations) or [None]
    )
    assert asked == [("a", "as", "c")]


@pytest.mark.parametrize("options", [{"min_saturation": value} for value in (0, float("nan"), "1")] + [{"top": 0}])
def test_bad_options(options):
    with pytest.raises(QuartumError):
        find_grids(WORDS, **options)


def test_no_words_give_no_grids():
    assert find_grids([]) == find_grids(["a", "b"]) == []


def test_json(run):
    grid = json.loads(run("grids", EXAMPLE, "--json", "--fill", "--focus", "kind", "--top", 1).stdout)
    assert [grid["rows"][r][c] for r, c in grid["coined"]] == ["unfairness"]
    assert grid["saturation"] == 11 / 12


def test_csv_keeps_text_as_text(run, tmp_path):
    words = "=sum\n=sums\n=sumed\n-a,b\n-a,bs\n-a,bed\nthé\nthés\n"
    done = run("grids", "-", "--layout", "list", "--fill", "-o", tmp_path / "grids.csv", stdin=words)
    assert done.returncode == 0
    with (tmp_path / "grids.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert list(csv.reader(stream)) == [
            ["grid", "saturation", "row", "1", "2", "3"],
            ["1", "89%", "patterns", "~", "~s", "~ed"],
            ["1", "89%", "1", "'=sum", "'=sums", "'=sumed"],
            ["1", "89%", "2", "'-a,b", "'-a,bs", "'-a,bed"],
            ["1", "89%", "3", "thé", "thés", "*théed"],
        ]


def test_nothing_is_overwritten_in_vain(run, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("a\nb\n")
    assert run("grids", path, "-o", path).returncode == 2
    assert run("grids", "-", "-o", path, stdin="c\nd\n").returncode == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == ["a\nb\n"]
