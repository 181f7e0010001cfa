"""The learner of programs as a source for equations."""

import subprocess
import sys

import pytest

from quartum import solve


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("John Smith", "Smith, J.", "Mary Jones", "Jones, M."),
        ("john smith", "jsmith", "mary jones", "mjones"),
        ("Ann Lee", "ann.lee@example.com", "Omar Khan", "omar.khan@example.com"),
        ("/usr/bin/python", "python", "/etc/hosts", "hosts"),
        ("123456789", "123-45-6789", "987654321", "987-65-4321"),
        ("2024-01-15", "15 Jan 2024", "2023-11-23", "23 Nov 2023"),
        ("15 Jan 2024", "15 January 2024", "3 Sep 2023", "3 September 2023"),
        ("12.348", "12.3", "7.891", "7.9"),
        ("Ludwig van Beethoven", "Beethoven, L.", "Vincent van Gogh", "Gogh, V."),
        ("Germany", "GER", "France", "FRA"),
        ("2024-01-15", "2023-11-03", "January 15, 2024", "November 3, 2023"),
    ],
)
def test_fields_are_reshaped(a, b, c, d):
    answer = solve(a, b, c, top=3)
    assert (answer.text, answer.source) == (d, "program")
    assert answer.reason.startswith("The result is") and solve(a, b, c).text == d
    assert answer.confidence + sum(other.confidence for other in answer.alternatives) <= 1


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("Chapter 1", "Chapter 2", "Part 5", "Part 6"),
        ("Level 10", "Level 9", "Stage 25", "Stage 24"),
        ("10:00", "10:30", "14:45", "15:15"),
        ("1 2 3", "1 2 3 4", "5 6 7", "5 6 7 8"),
        ("It is very cold.", "It is cold.", "The soup is very hot.", "The soup is hot."),
        ("Radfahrer", "Rad", "Autofahrer", "Auto"),
    ],
)
def test_series_and_grammar_are_left_to_the_others(a, b, c, d):
    assert solve(a, b, c).text == d


@pytest.mark.parametrize("options", [{"method": "form"}, {"exact": True}])
def test_it_joins_only_the_default_method(options):
    assert solve("report.pdf", "pdf", "photo.jpeg", **options) is None


def test_words_and_series_do_not_load_it():
    code = "import sys, quartum as q; q.solve('tun', 'getan', 'ruhn'); q.solve('A1', 'A2', 'B7'); print(*sys.modules)"
    assert "quartum.programs.learning" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
