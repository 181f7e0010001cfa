"""How one word becomes another, and which such changes recur in a word list."""
