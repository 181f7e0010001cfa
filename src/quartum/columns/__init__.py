"""Complete the partly filled column of a table from its other columns, by the examples that are typed into it.

A table is read twice, a block of rows at a time. The first reading makes a `survey` of bounded size. From that,
`extent` finds the header and the entries by their `looks`, and `choosing` makes a `task` of the columns, from which a
`plan` is learned. The second reading is the `completion`. `files` joins these to the readers and writers, and `lines`
does the same job for lines of text.
"""
