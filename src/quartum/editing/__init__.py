"""A table file under a log of edits, as the workbench shows it: a word a row, whatever the file's layout.

`opening` reads the file into an `arrangement`, which knows where in the sheet each cell of that grid is: `flat` where a
word is one row or column, and `stacked` where it has several rows. The `edits` name words and columns by `keys`, never
by position. `replay` applies them, after `matching` has found their words in a file that may have changed since.
`results` and `by_example` make the guesses and suspects, `saving` writes the file, and `old_corrections` reads what
version 0.1 kept.
"""
