"""Clusters and grids to and from the notation of the Nlg package."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quartum.formats import nlg
from quartum.formats.equations import read_equations
from quartum.formats.words import read_words

CLUSTERS = "# no == on\n# \nwalk : walks :: talk : talks :: cat : cats\nOOO a : aa :: aa : aaa\n"
GRID = "walk : walks : walked :: talk : None : talked :: jump : jumps : None\n"
ALIGNED = "# Grid no.: 1 - size 9\nwalk : walks : walked\ntalk :       : talked\njump : jumps :\n\n"
FROM_GRID = [
    ("walk", "walks", "talk"),
    ("walk", "walked", "talk", "talked"),
    ("walk", "walks", "jump", "jumps"),
    ("talk", "talked", "jump"),
]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "nlg.txt").write_text(text, "utf-8")
        return tmp_path / "nlg.txt"

    return write


@pytest.mark.parametrize("anagrams", [0, 60])
def test_each_ratio_of_a_cluster_is_asked_from_the_one_before(file, anagrams):
    assert [row.terms for row in read_equations(file("# ab == ba\n" * anagrams + CLUSTERS))] == [
        ("walk", "walks", "talk", "talks"),
        ("talk", "talks", "cat", "cats"),
        ("a", "aa", "aa", "aaa"),
    ]


@pytest.mark.parametrize("text", [GRID, ALIGNED])
def test_a_grid_gives_equations_for_its_words_and_its_gaps(file, text):
    assert [row.terms for row in read_equations(file(text))] == FROM_GRID
    assert [row.terms for row in read_equations(file(text), gaps=False)] == FROM_GRID[1:3]


def test_a_cluster_with_a_word_missing_is_a_bad_line(file):
    assert "line 5" in str(list(read_equations(file(CLUSTERS + "a : b :: c :: d : e\n")))[-1].error)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLUSTERS, "aa no on walk walks talk talks cat cats a aaa"),
        (GRID, "walk walks walked talk talked jump jumps"),
        (ALIGNED, "walk walks walked talk talked jump jumps"),
        ("None : Nones :: Cat : Cats\n", "None Nones Cat Cats"),
    ],
)
def test_their_words_are_a_word_list(file, text, words):
    found = read_words(file(text))
    assert (list(found.counts), found.running_text) == (words.split(), False)


@given(st.integers(2, 4), st.data())
def test_a_grid_reads_back_as_written(width, data):
    word = st.from_regex(r"[ab#é](?:[ :]?[ab])*", fullmatch=True).filter(lambda word: not word.startswith("# "))
    cell = word | st.none() if width > 2 else word
    grid = data.draw(st.lists(st.lists(cell, min_size=width, max_size=width), min_size=2, max_size=4))
    assert nlg.parse_grid(nlg.format_grid(grid) + "\n") == grid


def test_the_commands_write_it_and_read_it_back(run, file):
    clusters = run("clusters", file(GRID), "--min-size", 2).stdout
    assert clusters.splitlines()[0] == "#"
    assert "walk : walks :: jump : jumps" in clusters.splitlines()
    assert "100.0%" in run("evaluate", file(clusters)).stdout
    words = "walk\nwalks\nwalked\ntalk\ntalks\ntalked\njump\njumps\n"
    grid = run("grids", "-", "--nlg", "--top", 1, stdin=words).stdout
    assert grid == "walk : walks : walked :: talk : talks : talked :: jump : jumps : None\n"
    assert "\tjump\tjumped\t" in run("solve", "--file", file(grid)).stdout
