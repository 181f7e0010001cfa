"""Word vectors: how they are learned from text, and how they solve analogies of meaning."""
