"""Choose the gaps that are most worth asking a speaker about.

The table is filled once. `influence.py` then estimates, for a question and another gap, how much of that gap's doubt
the answer would remove. `planning.py` takes the question that removes most in all, lowers the doubts as if it had been
answered, and repeats, so that one list does not ask the same thing twice. `queries.py` says why each is asked.
"""
