"""A language run backwards: from a form to its lemmas and features."""
