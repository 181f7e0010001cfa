"""Tests that a result must pass because the examples' results do. A row whose result fails one does not fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from quartum.programs.dates.calendars import calendars_to_read
from quartum.programs.dates.clocks import seconds_of
from quartum.programs.dates.patterns import has_day_after_year
from quartum.programs.dates.reading import PLAIN_DATE, YEAR, Reader, date_spans
from quartum.programs.examples import Example, Row
from quartum.programs.program import Join, Program
from quartum.programs.shapes import shape
from quartum.programs.steps.computed import InSixties
from quartum.programs.steps.cuts import Token, Word
from quartum.programs.steps.dates import Date
from quartum.programs.steps.step import Step
from quartum.programs.steps.tokens import DIGITS

Check = Callable[[Row, str], bool]
"""Whether a text may be the result of a row."""

MOST_COMPARED = 100
SHORTEST_CODE = 4

_WHOLE_DATE = re.compile(rf"{PLAIN_DATE.pattern}|^(?:{YEAR}\d{{4}}|\d{{4}}{YEAR})$")
_LIKE_A_DATE = re.compile(r"(?<!\d)(?:\d{4}[-/.]\d\d?|\d\d?[-/.]\d{4}|\d\d?/\d\d?|\d\d[-.]\d\d[-.]\d\d)(?!\d)")
_TIME = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?![\d:])( ?[ap]\.?m\b)?", re.IGNORECASE)


def checks_for(program: Program, examples: Sequence[Example]) -> list[Check]:
    examples = [example for example in examples[:MOST_COMPARED] if example.result]
    chains = program.chains if isinstance(program, Join) else []
    is_written_date = len(chains) == 1 and any(map(_writes_usual_date, chains[0].edits))
    is_duration = any(isinstance(edit, InSixties) for chain in chains for edit in chain.edits)
    if not examples or is_written_date or is_duration:
        return []
    checks = calendar_checks(examples)
    picks_a_token = len(chains) == 1 and chains[0].cuts and isinstance(chains[0].cuts[0], Word | Token)
    if picks_a_token and chains[0].kind == "text" and isinstance(chains[0].column, int):
        checks += _number_checks(examples, chains[0].column)
    return checks


def calendar_checks(examples: Sequence[Example]) -> list[Check]:
    """Those for dates and times, which hold whatever the program is."""
    return [*_date_checks(examples), *_time_checks([result for _, result in examples])]


def _writes_usual_date(step: Step) -> bool:
    """Such a step writes only real dates, so its rows are spared the checks."""
    return isinstance(step, Date) and not has_day_after_year(step.pattern)


def _date_checks(examples: Sequence[Example]) -> Iterator[Check]:
    """Dates stay real, in an order of day, month and year that all the examples allow."""
    results = [result for _, result in examples]
    if all(map(_WHOLE_DATE.search, results)):
        dates = [found[0] for result in results for found in _WHOLE_DATE.finditer(result)]
        usual = [Reader(order) for order in ("MDY", "DMY", "YMD")]
        if readers := _reading_all(usual, dates) or _reading_all([Reader("YDM")], dates):
            yield partial(_has_real_dates, readers)
    elif all(map(_LIKE_A_DATE.fullmatch, results)):
        # `2024-12` may as well be a year and a serial number, unless it comes from a date.
        if all(any(map(date_spans, row)) for row, _ in examples) and all(map(_is_short_date, results)):
            yield lambda _, text: not _LIKE_A_DATE.fullmatch(text) or _is_short_date(text)
    elif all(map(_may_name_a_month, results)):
        reader, shapes = Reader("DMY", calendars_to_read(results)), set(map(shape, results))
        if _reading_all([reader], results):
            yield lambda _, text: shape(text) not in shapes or _is_date(reader, text)


def _may_name_a_month(text: str) -> bool:
    """Whether it has letters, and only the numbers of a day and a year."""
    lengths = sorted(end - start for start, end in DIGITS.spans(text))
    return lengths in ([1, 4], [2, 4]) and any(map(str.isalpha, text))


def _reading_all(readers: list[Reader], texts: list[str]) -> list[Reader]:
    return [reader for reader in readers if all(_is_date(reader, text) for text in texts)]


def _is_date(reader: Reader, text: str) -> bool:
    return (moment := reader.read(text)) is not None and moment.date is not None


def _has_real_dates(readers: list[Reader], _: Row, text: str) -> bool:
    is_compact = len(text) == 8 and text.isdecimal()
    dates = [text] if is_compact else [found[0] for found in PLAIN_DATE.finditer(text)]
    return all(any(_is_date(reader, one) for reader in readers) for one in dates)


def _is_short_date(text: str) -> bool:
    """Whether it is a real date without its century, its year or its day."""
    dated = f"{text}/2000" if re.fullmatch(r"\d\d?/\d\d?", text) else text.replace(".", "-")
    moments = (Reader(order).read(dated) for order in ("MDY", "DMY", "YMD"))
    is_month_and_year = re.fullmatch(r"(0?[1-9]|1[0-2])/\d\d", text) is not None
    is_day_of_year = re.fullmatch(r"\d{4}\D(1[3-9]|[2-9]\d)", text) is not None
    return is_month_and_year or (any(moments) and not is_day_of_year)


def _time_checks(results: list[str]) -> Iterator[Check]:
    """Times stay real. A bare `3:16` may be a verse or a duration, so it is not taken for one."""
    times = [_TIME.search(result) for result in results]
    if all(times) and any(one and (len(one[1]) == 2 or one[4]) for one in times) and all(map(_has_real_times, results)):
        yield lambda _, text: _has_real_times(text)


def _has_real_times(text: str) -> bool:
    for hour, minute, second, period in _TIME.findall(text):
        time = int(hour), int(minute), int(second or 0)
        if (seconds_of(*time) is None and time != (24, 0, 0)) or (period and int(hour) > 12):
            return False
    return True


def _number_checks(examples: Sequence[Example], column: int) -> Iterator[Check]:
    """A token that is picked by its place is another one in a row that lacks the number."""
    if not all(result.isdecimal() for _, result in examples):
        return
    yield lambda _, text: any(map(str.isdigit, text))
    lengths = {len(result) for _, result in examples}
    if len(lengths) == 1 and (length := lengths.pop()) >= SHORTEST_CODE:
        fewest = min(len(DIGITS.spans(row[column])) for row, _ in examples)
        yield lambda row, text: len(text) == length or len(DIGITS.spans(row[column])) >= fewest
