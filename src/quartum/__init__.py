"""Quartum finds the fourth term of `A : B :: C : ?`. Each name loads on first use, so importing this is cheap."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quartum.analysis.analyzer import Analyzer as Analyzer
    from quartum.analysis.analyzer import analyze as analyze
    from quartum.analysis.learning import learn_text as learn_text
    from quartum.analysis.results import Analysis as Analysis
    from quartum.base.errors import QuartumError as QuartumError
    from quartum.change.change import Change as Change
    from quartum.change.index import ChangeIndex as ChangeIndex
    from quartum.form.pieces import Piece as Piece
    from quartum.form.verification import Verdict as Verdict
    from quartum.form.verification import verify as verify
    from quartum.formats.conllu import Token as Token
    from quartum.formats.conllu import read_conllu as read_conllu
    from quartum.formats.document import Document as Document
    from quartum.formats.document import Section as Section
    from quartum.formats.documents import read_documents as read_documents
    from quartum.language.ask.queries import Query as Query
    from quartum.language.ask.queries import ask as ask
    from quartum.language.audit.suspects import audit as audit
    from quartum.language.classes.describing import InflectionClass as InflectionClass
    from quartum.language.classes.describing import find_classes as find_classes
    from quartum.language.classes.principal_parts import principal_parts as principal_parts
    from quartum.language.entries import Entry as Entry
    from quartum.language.entries import Inflection as Inflection
    from quartum.language.entries import Suspect as Suspect
    from quartum.language.filling import fill as fill
    from quartum.language.learning import learn as learn
    from quartum.language.model import Language as Language
    from quartum.language.words import Word as Word
    from quartum.lexicon.clusters import Cluster as Cluster
    from quartum.lexicon.clusters import find_clusters as find_clusters
    from quartum.lexicon.grids import Grid as Grid
    from quartum.lexicon.grids import find_grids as find_grids
    from quartum.meaning.autoencoder import Autoencoder as Autoencoder
    from quartum.meaning.dictionary import Dictionary as Dictionary
    from quartum.meaning.distances import distance as distance
    from quartum.meaning.training import embed as embed
    from quartum.meaning.vectors import Neighbor as Neighbor
    from quartum.meaning.vectors import Vectors as Vectors
    from quartum.network.model import Network as Network
    from quartum.network.stages import matrix_stages as matrix_stages
    from quartum.network.train import train_network as train_network
    from quartum.search.hits import Hit as Hit
    from quartum.search.index import Index as Index
    from quartum.search.matches import Match as Match
    from quartum.search.snippets import Passage as Passage
    from quartum.search.snippets import Snippet as Snippet
    from quartum.solving.answer import Answer as Answer
    from quartum.solving.solver import Solver as Solver
    from quartum.solving.solver import solve as solve
    from quartum.solving.solver import solve_many as solve_many
    from quartum.solving.transformation import Transformation as Transformation
    from quartum.solving.transformation import transform as transform
    from quartum.tables.questions import merge_answers as merge_answers
    from quartum.tables.questions import write_questions as write_questions
    from quartum.tables.roles import Column as Column
    from quartum.tables.table import Table as Table

_HOMES = {
    "Answer": "solving.answer",
    "Change": "change.change",
    "ChangeIndex": "change.index",
    "QuartumError": "base.errors",
    "Piece": "form.pieces",
    "Verdict": "form.verification",
    "verify": "form.verification",
    "Document": "formats.document",
    "Section": "formats.document",
    "read_documents": "formats.documents",
    "Query": "language.ask.queries",
    "ask": "language.ask.queries",
    "audit": "language.audit.suspects",
    "InflectionClass": "language.classes.describing",
    "find_classes": "language.classes.describing",
    "principal_parts": "language.classes.principal_parts",
    "Entry": "language.entries",
    "Word": "language.words",
    "Inflection": "language.entries",
    "Suspect": "language.entries",
    "fill": "language.filling",
    "learn": "language.learning",
    "Language": "language.model",
    "Analyzer": "analysis.analyzer",
    "analyze": "analysis.analyzer",
    "learn_text": "analysis.learning",
    "Analysis": "analysis.results",
    "Token": "formats.conllu",
    "read_conllu": "formats.conllu",
    "Cluster": "lexicon.clusters",
    "find_clusters": "lexicon.clusters",
    "Grid": "lexicon.grids",
    "find_grids": "lexicon.grids",
    "Autoencoder": "meaning.autoencoder",
    "Dictionary": "meaning.dictionary",
    "distance": "meaning.distances",
    "embed": "meaning.training",
    "Neighbor": "meaning.vectors",
    "Vectors": "meaning.vectors",
    "Network": "network.model",
    "matrix_stages": "network.stages",
    "train_network": "network.train",
    "Hit": "search.hits",
    "Index": "search.index",
    "Match": "search.matches",
    "Passage": "search.snippets",
    "Snippet": "search.snippets",
    "Solver": "solving.solver",
    "solve": "solving.solver",
    "solve_many": "solving.solver",
    "Transformation": "solving.transformation",
    "transform": "solving.transformation",
    "Column": "tables.roles",
    "merge_answers": "tables.questions",
    "write_questions": "tables.questions",
    "Table": "tables.table",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'quartum' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"quartum.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(_HOMES)
