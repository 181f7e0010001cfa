"""What the learner says of its own results, what it refuses, and how it is held and applied."""

import decimal
import pickle
import subprocess
import sys
import unicodedata
from itertools import count, islice

import pytest

from quartum import QuartumError, Transformation, solve, transform
from quartum.programs import limits
from quartum.programs.bulk import texts_of
from quartum.programs.examples import ConflictError
from quartum.programs.learning import learn

NAMES = [("John Smith", "Smith, John"), ("Mary Jones", "Jones, Mary"), ("Al Wu", "Wu, Al"), ("Bo Li", "Li, Bo")]


@pytest.mark.parametrize(
    ("example", "misfits"),
    [
        (("12 apples", "12"), ["no fruit"]),
        (NAMES[0], ["Madonna", "Madonna ", "", "  "]),
        (("John Smith", "Smith, J."), ["Madonna"]),
        (("ann@example.com", "example.com"), ["no address", "ann@"]),
        (("2024-01-15", "15 January 2024"), ["2023-02-29", "2024-13-01", "soon"]),
        (("1234.5", "1,234.50"), ["n/a", "1.2.3", "1e999"]),
    ],
)
def test_a_row_that_does_not_fit_has_no_answer(example, misfits):
    assert transform([example], misfits) == [None] * len(misfits)


IMPOSSIBLE = [
    ("12/01/2024", "2024-12-01", "25/03/2024"),
    ("12/01/2024", "20241201", "25/03/2024"),
    ("12/01/2024", "2024-12", "25/03/2024"),
    ("12/01/2024 10:30", "Due 2024-12-01T10:30", "25/03/2024 10:30"),
    ("20241201", "2024-12-01", "20242503"),
    ("15 Jan 2024", "Jan 15, 2024", "30 Feb 2024"),
    ("14.30", "14:30", "14.75"),
]
LACKING = [
    ("12 Main St, Springfield, IL 62704", "62704", "9 Oak Ave, Reno, NV"),
    ("Springfield, IL 62704", "62704", "Reno, NV"),
]


@pytest.mark.parametrize(("given", "result", "misfit"), IMPOSSIBLE + LACKING)
def test_a_result_of_another_kind_is_withheld_on_every_path(given, result, misfit):
    learned = learn([(given, result)], [misfit])
    assert learned.results(misfit) == []
    assert pickle.loads(pickle.dumps(learned)).text_function()(misfit) is None
    assert texts_of(learned, [[given, misfit]]) == [result, None]


def test_an_impossible_date_does_not_spoil_the_other_rows():
    answers = transform([("12/01/2024", "2024-12-01")], ["25/03/2024", "3/4/2024", "11/05/2023"])
    assert [answer and answer.text for answer in answers] == [None, "2024-03-04", "2023-11-05"]


@pytest.mark.parametrize("terms", IMPOSSIBLE)
def test_an_impossible_date_solves_no_equation(terms):
    assert solve(*terms) is None


@pytest.mark.parametrize(
    ("example", "given", "result"),
    [
        (("1990-03-04", "1990"), "3/4/1970", "1970"),
        (("1990-03-04", "03"), "7/4/1970", "07"),
        (("John 3:16", "3:16"), "Psalm 119:105", "119:105"),
        (("John 3:16", "3:16"), "Luke 1:80", "1:80"),
        (("INV 2024-12", "2024-12"), "INV 2024-25", "2024-25"),
        (("1200 apples", "1200"), "7 pears", "7"),
    ],
)
def test_a_row_of_another_shape_may_still_fit(example, given, result):
    assert Transformation.learn([example]).text(given) == result


@pytest.mark.parametrize(
    "examples",
    [
        [("Hund", "Katze")],
        [("Paris", "France"), ("Rome", "Italy"), ("Berlin", "Germany")],
        [("M", "Male"), ("F", "Female")],
    ],
)
def test_results_that_follow_no_rule_teach_nothing_but_themselves(examples):
    learned = Transformation.learn(examples, ["Maus"])
    assert not learned.found
    assert learned.apply("Maus") is None
    assert learned.text(examples[0][0]) == examples[0][1]


def test_a_slip_is_outvoted_and_stays_as_it_was_given():
    learned = Transformation.learn([*NAMES, ("Eve Park", "Prak, Eve")])
    assert learned.text("Ann Park") == "Park, Ann"
    assert learned.text("Eve Park") == "Prak, Eve"
    assert learned.apply("Ann Park").confidence < Transformation.learn(NAMES).apply("Ann Park").confidence
    assert learned.description.endswith("1 of the examples does not follow this.")


def test_an_example_late_among_many_is_heeded():
    examples = [(f"{number} kg", str(number)) for number in range(100, 400)] + [("net 5 kg", "5")]
    assert Transformation.learn(examples).text("gross 77 kg") == "77"


def test_rivals_that_disagree_lower_the_confidence_and_name_the_row_to_ask():
    inputs = ["07/07/2021", "05/06/2021"]
    learned = Transformation.learn([("03/03/2020", "3 March 2020")], inputs)
    agreed, disputed = learned.stream(inputs)
    assert disputed.confidence < 0.6 < agreed.confidence
    assert {disputed.text, disputed.alternatives[0].text} == {"5 June 2021", "6 May 2021"}
    assert learned.doubts(inputs, top=1) == [1]


def test_the_description_names_the_columns():
    learned = Transformation.learn([(("7", "Ann Lee", "Oslo"), "LEE (Oslo)")], names=["id", "name", "city"])
    assert learned.description == "The result is the last word of name in capitals, then “ (”, then city, then “)”."
    assert learned.columns == (1, 2)


def test_one_input_with_two_results_names_both_examples():
    with pytest.raises(ConflictError, match="examples 1 and 5 give 'John Smith' two results") as raised:
        Transformation.learn([*NAMES, ("John Smith", "Smith")])
    assert (raised.value.first, raised.value.second) == (0, 4)


@pytest.mark.parametrize(
    ("examples", "inputs", "message"),
    [
        ([], [], "no examples"),
        (["ab"], [], "example 1 is"),
        ([("a", 1)], [], "example 1 is"),
        (NAMES, [None], "an input is None"),
        (NAMES, "Ann Lee", "one text"),
        (NAMES, [("a", "b")], "2 column"),
        (NAMES, 5, "no list"),
        (None, [], "no list"),
        ([("a" * (limits.LENGTH + 1), "a")], [], "the limit is 2,000"),
        ([(("a",) * (limits.COLUMNS + 1), "a")], [], "the limit is 200"),
    ],
)
def test_bad_input_is_refused(examples, inputs, message):
    with pytest.raises(QuartumError, match=message):
        transform(examples, inputs)


def test_endless_examples_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "EXAMPLES", 50)
    with pytest.raises(QuartumError, match="more than 50 examples"):
        Transformation.learn((str(number), "x") for number in count())


@pytest.mark.parametrize(
    ("examples", "given"),
    [
        (NAMES, "Ann Lee"),
        ([("2021-03-04", "4. März 2021")], "1999-10-14"),
        ([("a@x.org", "a@x.org"), ("bob", "bob@corp.com")], "cy"),
        ([("sagen", "gesagt"), ("machen", "gemacht"), ("gehen", "gegangen")], "lachen"),
    ],
)
def test_it_pickles_after_use(examples, given):
    learned = Transformation.learn(examples)
    text = learned.text(given)
    copy = pickle.loads(pickle.dumps(learned))
    assert text
    assert (copy.text(given), copy.apply(given), copy.description) == (text, learned.apply(given), learned.description)


def test_words_vote_alike_one_by_one_and_together():
    learned = learn([("sagen", "gesagt"), ("machen", "gemacht"), ("gehen", "gegangen")])
    words = ["lachen", "gehen", "12", "", "Lachen", "lachen"]
    assert texts_of(learned, [words]) == list(map(learned.text_function(), words))
    assert texts_of(learned, [words])[:3] == ["gelacht", "gegangen", None]


def test_a_stream_is_read_only_as_far_as_needed():
    endless = (f"Ann Lee{number}" for number in count())
    assert [answer.text for answer in islice(Transformation.learn(NAMES).stream(endless), 2)] == [
        "Lee0, Ann",
        "Lee1, Ann",
    ]


def test_a_series_keeps_its_library_and_its_index():
    pandas, polars = pytest.importorskip("pandas"), pytest.importorskip("polars")
    names = pandas.Series(["Ann Lee", None], index=[7, 3])
    results = Transformation.learn(NAMES, names).series(names)
    assert (results[7], pandas.isna(results[3])) == ("Lee, Ann", True)
    frame = polars.DataFrame({"name": ["Ann", "Bo"], "age": [31, 4]})
    learned = Transformation.learn([(("Cy", "50"), "Cy (50)")], frame)
    assert learned.series(frame).to_list() == ["Ann (31)", "Bo (4)"]
    assert Transformation.learn([("7", "007")]).series(pandas.Series([42, None]))[0] == "042"


def test_a_letter_keeps_its_marks_in_either_unicode_form():
    example = unicodedata.normalize("NFD", "Émile Zola"), "É. Zola"
    answers = transform([example], [unicodedata.normalize("NFD", "Åsa Berg"), "Ọ̀la Ade"])
    assert [answer.text for answer in answers] == ["Å. Berg", "Ọ̀. Ade"]


def test_the_callers_decimal_context_changes_nothing():
    with decimal.localcontext(prec=2):
        assert transform([("1234.567", "1,234.57")], ["98765432.105"])[0].text == "98,765,432.11"


def test_plain_text_loads_neither_numpy_nor_babel():
    code = "import sys, quartum; quartum.transform([('May Lee', 'Lee, M.')], ['Al Wu']); print(*sys.modules)"
    assert {"numpy", "babel"}.isdisjoint(subprocess.check_output([sys.executable, "-c", code], text=True).split())


@pytest.mark.parametrize("odd", [("Al Wu", "N/A"), ("Al Wu", "-"), ("Eva Braun", "unknown")])
def test_a_lone_result_by_no_rule_does_not_spread(odd):
    answers = transform([("John Smith", "Smith"), odd], ["Cy Do", "Mary Jones", "Ludwig Beethoven"])
    assert [answer.text for answer in answers] == ["Do", "Jones", "Beethoven"]


def test_dropped_zeros_are_no_sign_of_rounding():
    assert [answer.text for answer in transform([("$1,200.00", "1200")], ["$15.50", "$3.99"])] == ["15.5", "3.99"]
    assert transform([("10%", "0.1")], ["25%"])[0].text == "0.25"


def test_labels_that_are_only_remembered_are_not_given_to_new_rows():
    examples = [("Ann Lee", "yes"), ("Bob Ray", "no"), ("Cy Do", "yes"), ("Ed Wu", "no")]
    assert transform(examples, ["Di Fo", "Flo Yu"]) == [None, None]


def test_learning_does_not_use_up_a_stream():
    rows = iter(["Cy Do"])
    with pytest.raises(QuartumError, match="are a stream"):
        Transformation.learn(NAMES, rows)
    assert list(rows) == ["Cy Do"]
