"""What the learner refuses, and how much work it spends. Work is counted, not timed, so results repeat."""

EXAMPLES = 100_000
"""Distinct examples."""
LENGTH = 2000
"""Characters in an example's row, and in its result."""
COLUMNS = 200

SAMPLE = 1000
"""Rows without a result that are looked at."""
WITNESSES = 16
"""Of those, the rows that every candidate is run on."""

SEARCH_WORK = 40_000
"""Candidate parts that one search tries."""
TOTAL_WORK = 300_000
"""Candidate parts that all the searches for one transformation try."""
SEEDS = 3
"""Examples that a search may start from."""
BRANCHES = 12
RIVALS = 12
"""Programs that are kept for each stretch of a result."""
