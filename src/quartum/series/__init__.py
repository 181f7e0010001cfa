"""Analogies of order: alphabets, numbers, months and weekdays."""
