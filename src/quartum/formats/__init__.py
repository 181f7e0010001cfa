"""Readers, writers and the model store: the only code that touches files."""
