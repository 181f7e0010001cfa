"""Routes that study the edited table: what to ask next, its classes, and the words of a text."""

import re

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from quartum import InflectionClass, Word, ask, find_classes
from quartum.language.alphabet import tidy
from quartum.language.features import cell_key
from quartum.language.words import word_names
from quartum.web.grid_views import Edits
from quartum.web.limits import MAX_ANALYSED
from quartum.web.open_grids import OpenGrid, Work
from quartum.web.open_tables import OpenTables

ANALYSES_OF_WORD = 3


class QuestionsWanted(Edits):
    top: int = Field(default=20, ge=1, le=100)


class AnalysesWanted(Edits):
    text: str = Field(max_length=MAX_ANALYSED)


class Question(TypedDict):
    word: str
    column: str
    name: str
    gloss: str
    heading: str
    guess: str
    confidence: float
    reason: str


class NamedWord(TypedDict):
    word: str
    name: str


class ClassRule(TypedDict):
    heading: str
    template: str
    example: str


class OddForm(NamedWord):
    column: str
    heading: str
    form: str
    expected: str


class WordClass(TypedDict):
    model: str
    template: str
    attributes: dict[str, str]
    like: str | None
    pattern: list[ClassRule]
    words: list[NamedWord]
    undecided: list[NamedWord]
    exceptions: list[OddForm]


class Reading(TypedDict):
    lemma: str
    features: str
    confidence: float
    reason: str


class TextPiece(TypedDict):
    text: str
    known: bool
    analyses: list[Reading]


class AnalysedText(TypedDict):
    pieces: list[TextPiece]


def study_routes(tables: OpenTables) -> APIRouter:
    routes = APIRouter(prefix="/grids/{key}", tags=["Table"])

    @routes.post("/questions")
    async def questions(key: str, body: QuestionsWanted) -> list[Question]:
        """The gaps whose answers would most improve the other guesses, the most useful first."""
        work = tables.opened(key, OpenGrid).newest(body.edits)
        return await tables.in_thread(lambda: work.once(body.top, lambda: _questions(work, body.top), "Choosing"))

    @routes.post("/classes")
    async def classes(key: str, body: Edits) -> list[WordClass]:
        """The inflection classes, the largest first."""
        work = tables.opened(key, OpenGrid).newest(body.edits)
        return await tables.in_thread(lambda: work.once("classes", lambda: _classes(work), "Grouping"))

    @routes.post("/analyses")
    async def analyses(key: str, body: AnalysesWanted) -> AnalysedText:
        """A text in pieces that join to it, each word with the lemmas and features that the table suggests."""
        with tables.opened(key, OpenGrid).held(body.edits) as work:
            return AnalysedText(pieces=await tables.in_thread(lambda: _pieces(work, body.text)))

    return routes


def _questions(work: Work, top: int) -> list[Question]:
    forms, table = work.forms, work.table
    if not forms.gaps:
        return []
    names = word_names(one.slot.word for one in forms.placed)
    glosses = [column for column, (_, role) in table.grid.columns.items() if role == "gloss"]
    found = []
    for query in ask(forms.entries, top=top, language=work.language, progress=work.progress):
        for _, _, (word, column) in forms.gaps.get((query.word, query.features), [])[:1]:
            gloss = next(filter(None, (table.grid.text(word, at) for at in glosses)), "")
            question = Question(
                word=table.word_keys[word],
                column=table.column_keys[column],
                name=names[query.word],
                gloss="" if gloss == query.sense else gloss,
                heading=table.grid.columns[column].heading,
                guess=query.guess,
                confidence=query.confidence,
                reason=query.reason,
            )
            found.append(question)
    return found


def _classes(work: Work) -> list[WordClass]:
    forms, table = work.forms, work.table
    if not any(entry.form for entry in forms.entries):
        return []
    rows = {one.slot.word: one.cell[0] for one in reversed(forms.placed)}
    rows = {word.tidied(): row for word, row in rows.items()}
    columns = {cell_key(one.slot.features): one.cell[1] for one in forms.placed}
    names = word_names(rows)

    def named(word: Word) -> NamedWord:
        return NamedWord(word=table.word_keys[rows[word.tidied()]], name=names[word.tidied()])

    def view(one: InflectionClass) -> WordClass:
        undecided = set(one.undecided)
        return WordClass(
            model=named(one.model)["name"],
            template=one.template,
            attributes=dict(one.attributes),
            like=named(one.like)["name"] if one.like else None,
            pattern=[ClassRule(heading=it.features, template=it.template, example=it.example) for it in one.pattern],
            words=[named(word) for word in one.words if word not in undecided],
            undecided=list(map(named, one.undecided)),
            exceptions=[
                OddForm(
                    **named(word),
                    column=table.column_keys[columns[cell_key(cell)]],
                    heading=cell,
                    form=form,
                    expected=usual,
                )
                for word, cell, form, usual in one.exceptions
            ],
        )

    return list(map(view, find_classes(forms.entries, progress=work.progress)))


def _pieces(work: Work, text: str) -> list[TextPiece]:
    analyzer, entries = work.analyzer, work.forms.entries
    known = {tidy(one).casefold() for entry in entries for one in (entry.lemma, entry.form)}
    sentences = analyzer.tokenize(text)
    pieces, end = [], 0
    for tokens, found in zip(sentences, analyzer.sentences(sentences, top=ANALYSES_OF_WORD), strict=True):
        for token, analyses in zip(tokens, found, strict=True):
            written = re.compile(r"\s+".join(map(re.escape, token.split()))).search(text, end)
            if written is None or not any(map(str.isalpha, token)):
                continue
            readings = [
                Reading(
                    lemma=one.lemma or one.sense, features=one.features, confidence=one.confidence, reason=one.reason
                )
                for one in analyses
            ]
            pieces.append(TextPiece(text=text[end : written.start()], known=False, analyses=[]))
            pieces.append(TextPiece(text=written[0], known=tidy(token).casefold() in known, analyses=readings))
            end = written.end()
    pieces.append(TextPiece(text=text[end:], known=False, analyses=[]))
    return [piece for piece in pieces if piece["text"]]
