"""What `quartum transform` says: its results with their reasons, what it learned, and where to look next."""

from collections.abc import Iterable, Iterator

from quartum.cli.console import print_json, print_line
from quartum.cli.table_options import count
from quartum.columns.completion import NAMED_LINES, Completion, Listener
from quartum.columns.extent import EVERY_LINE
from quartum.columns.plan import Plan
from quartum.columns.survey import Record
from quartum.columns.task import Input, quoted
from quartum.solving.answer import Answer


def lister(*, as_json: bool) -> Listener:
    return _print_record if as_json else _print_row


def report(completion: Completion, sheet: str, *, of_lines: bool) -> Iterator[str]:
    plan, tally = completion.plan, completion.tally
    task, gaps = plan.task, tally.filled + tally.unfit + tally.without_input
    column = task.extent.name(task.target) + (f" of sheet {sheet!r}" if sheet else "")
    examples = count(len(task.examples), "example")
    if not plan.is_usable:
        yield f"Nothing was learned from the {examples}{'' if of_lines else f' in {column}'}."
        yield "A result must be made of the text, the dates or the numbers beside it. Check the examples for slips."
        if not of_lines:
            yield "To fill another column, type a result or two into it."
        return
    yield f"From {examples}: {plan.transformation.description}"
    yield (
        f"Transformed {tally.filled:,} of {count(gaps, 'line')}."
        if of_lines
        else f"Filled {tally.filled:,} of {count(gaps, 'gap')} in {column}."
    )
    if exceptions := [one.line for one in task.examples if not plan.gives(one)]:
        yield f"Examples that it would not give: {len(exceptions):,}, {_on_lines(exceptions, len(exceptions))}."
    if tally.unfit:
        yield f"Left empty, as they do not fit: {tally.unfit:,}, {_on_lines(tally.first_unfit, tally.unfit)}."
    if tally.without_input:
        yield f"Left empty, as they have no input: {tally.without_input:,}."
    if not of_lines and (header := task.extent.header) and _could_be_a_gap(header, plan):
        yield f"Line {header.line} was read as the header; if it is none, add --header 0."
    if task.extent.lines.stop != EVERY_LINE.stop:
        yield f"Left alone as notes, since an empty row sets them off: the rows from line {task.extent.lines.stop:,}."
    if task.passed_over:
        others = ", ".join(map(task.extent.name, sorted(task.passed_over)))
        yield f"Also partly filled, and left alone unless --to names it: {others}."
    if doubts := list(_doubts(plan)):
        yield "To settle the most doubt, give the result of:"
        yield from doubts


def _could_be_a_gap(header: Record, plan: Plan) -> bool:
    return not header.text(plan.task.target) and bool(plan.transformation.text(plan.task.input_of(header)))


def _doubts(plan: Plan) -> Iterator[str]:
    for gap in plan.doubtful():
        answer = plan.transformation.apply(plan.task.input_of(gap))
        given = ", ".join(quoted(gap.text(column)) for column in plan.read_columns)
        results = [answer.text, *(other.text for other in answer.alternatives[:1])] if answer else []
        yield f"  line {gap.line}: {given} gives {', or perhaps '.join(map(quoted, results)) or 'nothing'}"


def _on_lines(lines: Iterable[int], total: int) -> str:
    named = ", ".join(map(str, list(lines)[:NAMED_LINES]))
    return f"on line{'s' * (total > 1)} {named}{' and more' * (total > NAMED_LINES)}"


def _print_record(line: int, given: Input, answer: Answer | None) -> None:
    others = answer.alternatives if answer else ()
    print_json(
        {
            "line": line,
            "input": given,
            "answer": answer and answer.text,
            "confidence": answer and round(answer.confidence, 4),
            "reason": answer and answer.reason,
            "alternatives": [{"answer": other.text, "confidence": round(other.confidence, 4)} for other in others],
        }
    )


def _print_row(line: int, given: Input, answer: Answer | None) -> None:
    result = (answer.text, f"{answer.confidence:.2f}", answer.reason) if answer else ("", "", "It does not fit.")
    cells = (str(line), given if isinstance(given, str) else " | ".join(given), *result)
    print_line("\t".join(" ".join(text.split()) for text in cells))
