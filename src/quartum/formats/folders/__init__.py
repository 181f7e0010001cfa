"""Which files of a folder are documents, and which of those have changed."""
