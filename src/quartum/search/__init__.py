"""Index a collection and search it, with word forms and vectors learned from the collection itself."""
