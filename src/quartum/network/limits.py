"""Which equations the network takes."""

LONGEST_TERM = 300
"""In symbols. The lattice has a state for each triple of places, so its time and memory grow with the cube of this."""
