"""Groups of forms in the files of Solr and Elasticsearch. The words hold only letters, so nothing is escaped."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

Format = Literal["solr-synonyms", "elasticsearch-synonyms", "solr-stems", "elasticsearch-stems"]
Groups = Mapping[str, Sequence[str]]


def solr_synonyms(groups: Groups) -> str:
    return "".join(f"{', '.join(forms)}\n" for forms in groups.values())


def elasticsearch_synonyms(groups: Groups) -> str:
    """The body of `PUT _synonyms/NAME`, with a rule on each line."""
    rules = (json.dumps({"synonyms": ", ".join(forms)}, ensure_ascii=False) for forms in groups.values())
    return '{"synonyms_set": [\n' + ",\n".join(rules) + "\n]}\n"


def solr_stems(groups: Groups) -> str:
    """A stem is listed as its own form too, or a stemmer later in the chain would part it from the others."""
    return "".join(f"{form}\t{stem}\n" for stem, forms in groups.items() for form in forms)


def elasticsearch_stems(groups: Groups) -> str:
    return "".join(f"{', '.join(forms)} => {stem}\n" for stem, forms in groups.items())


WRITERS: dict[Format, Callable[[Groups], str]] = {
    "solr-synonyms": solr_synonyms,
    "elasticsearch-synonyms": elasticsearch_synonyms,
    "solr-stems": solr_stems,
    "elasticsearch-stems": elasticsearch_stems,
}
