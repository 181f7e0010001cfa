"""Strings to symbols, and text to tokens."""
