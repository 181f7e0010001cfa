"""A table file under a log of edits, as the workbench shows it: a word a row, whatever the file's layout.

`opening` reads the file, which `kinds` tells to be an inflection table or a plain one, into an `arrangement`. That
knows where in the sheet each cell of the grid is: `flat` where a word is one row or column, and `stacked` where it has
several rows. The `edits` name words and columns by `keys`, never by position. `matching` finds those in a file that may
have changed since, and `replay` and `replay_columns` apply the edits, with `removals` as a guard. `results`, `sampling`
and `by_example` make the guesses and suspects, `saving` writes the file, and `old_corrections` reads what version 0.1
kept.
"""
