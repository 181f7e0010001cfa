"""Stretches of the result that come from a date or a time in a column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from itertools import pairwise, product

from quartum.programs import costs
from quartum.programs.dates.calendars import Calendar, calendars_to_read
from quartum.programs.dates.clocks import CLOCK, clock_seconds
from quartum.programs.dates.fitting import Fit, fits
from quartum.programs.dates.moments import DAY, Moment
from quartum.programs.dates.patterns import Field, write
from quartum.programs.dates.reading import Reader, separator
from quartum.programs.examples import Columns, cell
from quartum.programs.proposing.cutting import Cutter
from quartum.programs.proposing.site import Site, Task, Way, uncut
from quartum.programs.steps.dates import WEEK, Date, DateRange, Shift
from quartum.programs.steps.numbers import Rounding
from quartum.programs.steps.tokens import DIGITS

ROWS_FOR_NAMES = 100
MOST_MONTH_NUMBERS = 4
LONGEST_BETWEEN = 8

# A word that could be a month: alone, before a number, or after one.
_NEAR_A_NUMBER = re.compile(r"^[^\W\d]+\.?$|(?<![^\W\d])[^\W\d]+\W{0,2}(?:\w\w )?\d|^\d+\W+\w+$")
_LONG_NUMBER = re.compile(r"\d{3}")


def dates(task: Task, column: Columns, cutter: Cutter) -> Iterator[Site]:
    texts = task.texts(column) + [cell(row, column) for row in task.others]
    dated = [" ".join(_NEAR_A_NUMBER.findall(text)) for text in texts[:ROWS_FOR_NAMES]]
    readers = list(_readers(texts, len(task.examples), calendars_to_read(dated)))
    fit = cache(partial(fits, text=task.result))

    found: dict[tuple[int, int], list[Way]] = {}
    for cost, reader in readers:
        cost += costs.DATE + costs.SEVERAL_COLUMNS * isinstance(column, tuple)
        if (moment := reader.read(cutter.text)) is not None:
            for one, more, step in _writings(task, reader, moment, fit):
                found.setdefault((one.start, one.end), []).append((cost + more, (step,)))
    yield from (Site(*span, column, 0.0, uncut, ways, shape_varies=True) for span, ways in found.items())
    if any(map(str.isalpha, task.result)) and isinstance(column, int):
        yield from _month_names(column, cutter, fit)


def _readers(texts: list[str], shown: int, calendars: tuple[Calendar, ...]) -> Iterator[tuple[float, Reader]]:
    """The ways to read the column, whose first texts are those of the examples."""
    seed = texts[0]
    if seed.strip().replace(".", "", 1).isdecimal():
        yield from ((costs.DATE_ORDERS[order], Reader(order)) for order in ("Hm", "Unix"))
    readings = {order: Reader(order, calendars).read(seed) for order in ("MDY", "DMY", "YMD", "YDM")}
    if not any(readings.values()):
        return
    readers = list(_day_or_month_first(texts, shown, calendars))
    for order in ("YMD", "YDM"):
        if readings[order] not in (readings["MDY"], readings["DMY"]):
            readers.append((costs.DATE_ORDERS[order], Reader(order, calendars, is_ambiguous=True)))
    for cost, reader in readers:
        yield cost, reader
        if (last := replace(reader, index=-1)).read(seed) != reader.read(seed):
            yield cost + costs.LAST_DATE, last


def _day_or_month_first(
    texts: list[str], shown: int, calendars: tuple[Calendar, ...]
) -> Iterator[tuple[float, Reader]]:
    """A row that only one order can read speaks for it, most of all among the rows with the same separator."""
    lead: Counter[str] = Counter()
    for text in texts:
        if (mark := separator(text)) is not None:
            day_first, month_first = (Reader(order, calendars).read(text) or Moment() for order in ("DMY", "MDY"))
            if day_first != month_first:
                lead[mark] += bool(day_first.month) - bool(month_first.month)
    for order, sign in (("MDY", -1), ("DMY", 1)):
        cost = costs.DATE_ORDERS[order]
        against = frozenset(mark for mark, count in lead.items() if sign * count < 0)
        if against and not any(sign * count > 0 for count in lead.values()):
            cost, against = cost + costs.CONTRADICTED_ORDER, frozenset()
        elif order == "MDY" and lead.keys() & {".", ". "} and not any(lead.values()):
            # Hardly any locale of CLDR puts the month first between full stops.
            cost += costs.MONTH_FIRST_WITH_STOPS
        reader = Reader(order, calendars, swapped=against, is_ambiguous=bool(lead))
        yield cost, reader
        if lead and shown > 1:
            yield cost + costs.EITHER_ORDER, replace(reader, is_lenient=True)


def _writings(
    task: Task, reader: Reader, moment: Moment, fit: Callable[[Moment], list[Fit]]
) -> Iterator[tuple[Fit, float, Date | DateRange]]:
    yield from ((one, one.cost, Date(reader, one.pattern)) for one in fit(moment))
    for cost, shift, needed in _shifts(task, moment):
        moved = shift.of(moment)
        if moved and (moved != moment or len(task.examples) > 1):
            for one in fit(moved):
                if _has(one, needed):
                    yield one, cost + one.cost, Date(reader, one.pattern, shift)
    for cost, rounding, width in _ranges(task.result, moment):
        low, high = (Shift(rounding, end).of(moment) for end in (0, width))
        lows = [one for one in fit(low) if _has(one, "d" if rounding.step == WEEK else "Hh")] if low else []
        for one in lows:
            last = write(one.pattern, high) or ""
            if 0 <= (at := task.result.find(last, one.end + 1)) <= one.end + LONGEST_BETWEEN:
                between = task.result[one.end : at]
                if not any(map(str.isdigit, between + task.result[at + len(last) :][:1])):
                    step = DateRange(reader, one.pattern, rounding, width, between)
                    yield one._replace(end=at + len(last)), cost + one.cost + costs.constant(between), step


def _has(fit: Fit, letters: str) -> bool:
    return any(isinstance(item, Field) and item.symbol[0] in letters for item in fit.pattern)


def _shifts(task: Task, moment: Moment) -> Iterator[tuple[float, Shift, str]]:
    """Roundings and moves, each with the fields of which a pattern must show one."""
    shown = {seconds for found in CLOCK.finditer(task.result) if (seconds := clock_seconds(found)) is not None}
    if moment.seconds is not None:
        for (minutes, cost), (mode, more) in product(costs.MINUTES.items(), costs.TIME_ROUNDINGS.items()):
            shift = Shift(Rounding(Decimal(60 * minutes), mode))
            moved = shift.of(moment)
            if moved and moved.seconds in shown:
                yield costs.TIME_STEP + cost + more, shift, "Hh"
        # One example would fit any move, so a second must bear it out.
        for seconds in sorted(shown - {moment.seconds}) if len(task.examples) > 1 else ():
            move = (seconds - moment.seconds + DAY // 2) % DAY - DAY // 2
            yield from [(costs.ARITHMETIC, Shift(None, move), "Hh")] * (move % 900 == 0)
    if moment.date and _LONG_NUMBER.search(task.result):
        for (cost, rounding), days in product(_weeks(), (0, 6)):
            yield cost + costs.WEEK_STEP, Shift(rounding, days * DAY), "d"
        for days in (1, -1, 7, 30) if len(task.examples) > 1 else ():
            yield costs.ARITHMETIC, Shift(None, days * DAY), "d"


def _weeks() -> list[tuple[float, Rounding]]:
    """Weeks from Monday, and from Sunday."""
    return [
        (0.0, Rounding(Decimal(WEEK), "down")),
        (costs.WEEK_FROM_SUNDAY, Rounding(Decimal(WEEK), "down", Decimal(-DAY))),
    ]


def _ranges(result: str, moment: Moment) -> Iterator[tuple[float, Rounding, int]]:
    """The rounding and the width of each range that two times in the result could be the ends of."""
    if moment.date and len(DIGITS.spans(result)) > 1:
        yield from ((costs.RANGE + costs.WEEK_STEP + cost, rounding, 6 * DAY) for cost, rounding in _weeks())
    if moment.seconds is None:
        return
    for first, second in pairwise(CLOCK.finditer(result)):
        low, high = clock_seconds(first), clock_seconds(second)
        if low is None or high is None or not (width := (high - low) % DAY):
            continue
        # The upper end may be the last moment of the range, or the first of the next.
        with_end = width + (1 if second["second"] else 60 if second["minute"] else 3600)
        steps = {step: costs.RANGE_OVERLAP for step in (900, 1800, 3600) if step < width}
        steps |= {
            one: costs.RANGE_WITH_ITS_END * (one == with_end) + costs.ODD_MINUTES * bool(one % 300)
            for one in (width, with_end)
        }
        for step, cost in steps.items():
            if (moment.seconds - low) % DAY < step:
                cost += costs.RANGE + costs.RANGE_OFFSET * bool(low % step)
                yield cost, Rounding(Decimal(step), "down", Decimal(low % step)), width


def _month_names(column: Columns, cutter: Cutter, fit: Callable[[Moment], list[Fit]]) -> Iterator[Site]:
    reader = Reader("M")
    for start, end in DIGITS.spans(cutter.text)[:MOST_MONTH_NUMBERS]:
        moment = reader.read(cutter.text[start:end])
        for one in fit(moment) if moment else ():
            if len(one.pattern) == 1 and not any(map(str.isdigit, Date(reader, one.pattern).run("1") or "")):
                edits: list[Way] = [(costs.DATE + costs.DATE_ORDERS["M"] + one.cost, (Date(reader, one.pattern),))]
                yield Site(one.start, one.end, column, 0.0, partial(cutter.cuts, start, end), edits, (start, end), True)
