"""Read a grammar from a table: its inflection classes and its principal parts.

`changes.py` gives each form its change from the lemma. `grouping.py` gathers the words whose changes never disagree,
and `describing.py` makes a word that is left alone an exception of the class that it is nearest to.
"""
