"""Inflection tables as people have them: their layout, their entries, and the same file with its gaps filled."""
