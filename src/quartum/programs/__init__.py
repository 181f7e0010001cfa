"""Transformation by example: the simplest programs that turn each given row into its result."""
