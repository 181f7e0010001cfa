from hypothesis import given, settings
from hypothesis import strategies as st

from quartum.series.orders import FOLDER, Orders
from quartum.series.shapes import shapes
from quartum.series.source import SeriesSource
from quartum.solving.cues import Cue, find_cues

ALPHABETS = (FOLDER / "alphabets.txt").read_text(encoding="utf-8").split()
CYCLES = [line.split("\t") for line in (FOLDER / "calendar.txt").read_text(encoding="utf-8").splitlines()]
quick = settings(max_examples=300, derandomize=True, deadline=None)


def answer(equation, alphabet=None):
    (pool,) = SeriesSource(alphabet).propose([equation], [[]], 1)
    return pool[0].text if pool else None


def has_cue(equation):
    return any(cues & (Cue.SERIES | Cue.NAMES) for _, cues in find_cues((equation,)))


@st.composite
def layouts(draw):
    """A function that writes symbols in groups, with a filler or without, and with something between them."""
    size, filler = draw(st.integers(1, 3)), draw(st.sampled_from([[], [], ["x"], ["x", "x"]]))
    between = draw(st.sampled_from(["", " ", ", ", "-"]))
    return lambda symbols: between.join(part for symbol in symbols for part in [symbol] * size + filler)


@st.composite
def near_series(draw):
    """Three terms that are runs, or a flaw or two from them."""
    symbols = draw(st.sampled_from([*ALPHABETS, *ALPHABETS[:1] * 40, *CYCLES[:9], "0123456789", "०१२३४५६७८९"]))
    write, case = draw(layouts()), draw(st.sampled_from([str, str, str.upper, str.capitalize, "[{}]".format]))
    start, step = draw(st.integers(0, 40)), draw(st.sampled_from([1, 1, 1, -1, 0, 2, 3, 4]))
    terms = []
    for _ in range(3):
        start += draw(st.sampled_from([0, 0, 1, 7]))
        places = [start + at * step for at in range(draw(st.sampled_from([3, 3, 3, 1, 2, 4, 5])))]
        for at, change in draw(st.lists(st.tuples(st.integers(0, 4), st.integers(-4, 4)), max_size=2)):
            places[at % len(places)] += change
        terms.append(case(write([symbols[place % len(symbols)] for place in places])))
    return tuple(terms)


@quick
@given(near_series() | st.tuples(*[st.text("abcdxABé 1-", min_size=1, max_size=5).filter(str.strip)] * 3))
def test_the_cue_is_set_wherever_the_source_answers(equation):
    assert has_cue(equation) or answer(equation) is None


def test_the_cue_knows_every_alphabet_and_every_name():
    for letters in ALPHABETS:
        for at in range(len(letters) - 6):
            assert has_cue((letters[at : at + 7 : 3], "?", "?"))
    assert all(has_cue((name, "?", name.upper())) for cycle in CYCLES for name in cycle)


def test_ordinary_words_have_no_cue():
    equations = [("walk", "walked", "talk"), ("книга", "книги", "рука"), ("kitap", "kitaplar", "göz")]
    equations += [("mapa", "mapas", "ábrego"), ("ортах", "орт", "путниках"), ("pappa", "pappewx", "passa")]
    assert not any(map(has_cue, equations))


@quick
@given(st.text("abx12 ,[", max_size=12))
def test_a_shape_writes_the_term_that_it_was_read_from(term):
    assert {shape.layout.write(shape.strands) for shape in shapes(term, Orders())} <= {term}


@settings(quick, max_examples=150)
@given(st.permutations("abcdefghijklmnopqrstuvwyz"), layouts(), st.integers(0, 24), st.integers(5, 7), st.data())
def test_each_edit_carries_over_to_any_run_of_any_alphabet(letters, write, start, size, data):
    step = data.draw(st.sampled_from([1, -1, 2]))

    def pairs(start, step, size):
        before, *run, after = (letters[(start + at * step) % 25] for at in range(-1, size + 1))
        stranger = letters[(start - 5 * step) % 25]
        return [
            (run, [*run[:-1], after]),
            (run, [before, *run[1:]]),
            (run, [*run, after]),
            (run, run[:-1]),
            ([run[0], run[1], *run[1:]], run),
            ([run[0], stranger, *run[2:]], run),
        ]

    (a, b), (c, d) = data.draw(st.sampled_from(list(zip(pairs(3, 1, 5), pairs(start, step, size), strict=True))))
    assert answer(("".join(a), "".join(b), write(c)), [*letters]) == write(d)


@quick
@given(st.integers(0, 10**30), st.integers(0, 6), st.sampled_from(["", "p. ", "img_"]))
def test_a_counter_goes_up_and_keeps_its_padding(number, width, label):
    assert answer(("No 41", "No 42", f"{label}{number:0{width}}")) == f"{label}{number + 1:0{width}}"
