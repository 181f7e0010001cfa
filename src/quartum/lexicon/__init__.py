"""The analogies that a word list holds: clusters of ratios, and grids of clusters."""
