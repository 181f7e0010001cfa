"""Analogies of form: solving, verifying and explaining them, in any script."""
