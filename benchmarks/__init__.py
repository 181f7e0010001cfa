"""Measurements behind docs/benchmarks.md: `python -m benchmarks DATA`."""
