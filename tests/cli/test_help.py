import re

import pytest

from quartum.cli import app
from quartum.cli.help_page import descriptions

NAMES = [name for commands in app.COMMANDS.values() for name in commands]


@pytest.fixture
def help_of(monkeypatch, capsys):
    def show(*arguments):
        monkeypatch.setenv("COLUMNS", "80")
        with pytest.raises(SystemExit) as ending:
            app.run([*arguments, "--help"])
        assert ending.value.code == 0
        page = capsys.readouterr().out
        assert max(map(len, page.splitlines())) <= 80
        assert not re.search(r"<\w+[>|\[]", page)
        return page

    return show


@pytest.mark.parametrize("name", NAMES)
def test_a_page_has_every_flag_and_sentence_unbroken(help_of, name):
    page = " ".join(help_of(name).split())
    assert f"Example: quartum {name} " in page
    for parameter, described in descriptions(app._build_app(name).commands[name]).items():
        assert described.help and " ".join(described.help.split()) in page
        flags = parameter.opts if parameter.param_type_name == "option" else []
        assert all(re.search(rf" {flag}[ ,]", page) for flag in flags)


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("solve", "One of: commutation, repetition, reduplication, mirror."),
        ("search", "One of: concept, bm25, dot. Default: concept."),
        ("train", "One of: convolution, paper, paper-large. Default: convolution."),
    ],
)
def test_choices_are_listed_in_words(help_of, name, sentences):
    assert sentences in " ".join(help_of(name).split())


def test_the_first_page_lists_each_command_under_its_heading(help_of):
    sections = {block.partition(":")[0]: re.findall(r"^  (\w+)", block, re.M) for block in help_of().split("\n\n")}
    assert {heading: sections[heading] for heading in app.COMMANDS} == {
        heading: list(commands) for heading, commands in app.COMMANDS.items()
    }


def test_the_layout_of_rows(help_of):
    page = help_of("neighbors")
    assert page.startswith("Usage: quartum neighbors TEXT [OPTIONS]\n")
    assert "\n  --json                Write one JSON object a line.\n" in page
    assert "\n  --top N               How many results to list. Default: 10.\n" in page
