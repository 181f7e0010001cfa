"""The steps of a program. Each turns a text into a text, or into None where it does not fit, and describes itself."""
