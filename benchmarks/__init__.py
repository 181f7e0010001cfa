"""Measurements behind docs/benchmarks.md: `python -m benchmarks.NAME DATA`."""
