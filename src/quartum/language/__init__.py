"""What a table of inflected forms teaches of a language."""
