"""Laws of the learner and of its steps."""

from datetime import datetime
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from quartum.programs.dates.calendars import calendar
from quartum.programs.dates.moments import Moment
from quartum.programs.dates.reading import Reader
from quartum.programs.learning import learn
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.rivals import Rivals
from quartum.programs.steps.numbers import Notation, read_number

PIECES = [*" ,.-:/@%\t\x1f²٣ßİ́", "Ann", "lee", "May", "PM", "0", "1", "12", "2020", "1e5", "1,000", "か"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=max(30, settings().max_examples // 3))
@given(st.dictionaries(TEXTS, TEXTS, min_size=1, max_size=2), st.lists(TEXTS, max_size=3))
def test_every_rival_gives_every_example_and_both_ways_to_apply_agree(examples, others):
    learned = learn(examples.items(), others)
    if isinstance(learned.model, Rivals):
        for program in learned.model.programs:
            assert [(row, program.run(row)) for row, _ in learned.examples] == learned.examples
    for other in others:
        results = learned.results(other)
        assert learned.text_function()(other) == (results[0].text if results else None)
        assert sum(result.confidence for result in results) <= 1 + 1e-9


@given(TEXTS, st.data())
def test_a_proposed_cut_keeps_its_span(text, data):
    text = text.replace("\u0301", "") + "x"
    spans = [(i, j) for j in range(len(text) + 1) for i in range(j) if text[i:j] == text[i:j].strip()]
    start, end = data.draw(st.sampled_from(spans))
    ways = Cutter(text, [text]).cuts(start, end)
    assert ways
    for _, steps in ways:
        piece = text
        for step in steps:
            piece = step.run(piece)
        assert piece == text[start:end], steps


@given(
    st.decimals(-(10**12), 10**12, places=2),
    st.sampled_from([(".", ""), (".", ","), (",", "."), (",", " "), (".", "'")]),
)
def test_a_written_number_reads_back(value, marks):
    assert read_number(Notation(2, *marks).write(value), marks[0]) == Decimal(value)


@given(
    st.datetimes(datetime(1970, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%dT%H:%M:%SZ", "%d/%m/%y %I:%M:%S %p", "%a %b %d %H:%M:%S %Y", "%Y%m%d%H%M%S", "%G-W%V-%u %T"]
    ),
)
def test_a_moment_is_read_as_strftime_wrote_it(moment, pattern):
    seconds = 3600 * moment.hour + 60 * moment.minute + moment.second
    assert Reader("DMY", (calendar("en"),)).read(moment.strftime(pattern)) == Moment(*moment.timetuple()[:3], seconds)
