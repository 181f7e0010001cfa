"""Dates and times: their names in CLDR, reading them out of text, and writing them by a pattern."""
