"""Routes of the Solve tab."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, computed_field

from quartum import QuartumError, matrix_stages
from quartum.solving.doubt import Doubt, doubt_of
from quartum.web.knowledge import Knowledge, Method
from quartum.web.limits import Term


class Piece(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    a: str
    b: str
    c: str
    d: str
    role: str


class Candidate(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    text: str
    confidence: float
    kind: str
    source: str
    reason: str
    pieces: list[Piece]

    @computed_field
    def doubt(self) -> Doubt:
        return doubt_of(self.confidence)


class Solution(BaseModel):
    candidates: list[Candidate] = Field(description="Best first.")
    why_not: str = Field(default="", description="Where there is no candidate, the reason.")
    would_help: list[str] = Field(default=[], description="Where there is no candidate or a doubtful one, what to try.")


class Matrix(BaseModel):
    name: str
    predicted: bool
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    values: list[list[float]]


def solve_routes(knowledge: Knowledge) -> APIRouter:
    routes = APIRouter(tags=["Solve"])

    @routes.get("/solve")
    def solve(a: Term, b: Term, c: Term, method: Method | None = None) -> Solution:
        """Solve A : B :: C : ? The methods `vectors` and `language` join those sources to form."""
        method = method or knowledge.default_method
        if (solver := knowledge.solvers.get(method)) is None:
            raise QuartumError("the server has no language. Start it with --language.")
        advice = _what_would_help(knowledge, method)
        if (answer := solver.solve(a, b, c)) is None:
            return Solution(candidates=[], why_not=solver.why_not(a, b, c, advise=False), would_help=advice)
        candidates = [Candidate.model_validate(one) for one in (answer, *answer.alternatives)]
        return Solution(candidates=candidates, would_help=advice if doubt_of(answer.confidence) else [])

    @routes.get("/matrices")
    def matrices(a: Term, b: Term, c: Term) -> list[Matrix]:
        """The matrices AB and AC that the network sees, and the BD and CD that it predicts."""
        return [
            Matrix(
                name=one.name,
                predicted=one.stage == "predicted",
                rows=one.rows,
                columns=one.columns,
                values=one.values.astype(float).round(3).tolist(),
            )
            for one in matrix_stages(a, b, c, model=knowledge.network).matrices
            if one.stage in ("raw", "predicted") and one.values.size
        ]

    return routes


def _what_would_help(knowledge: Knowledge, method: Method) -> list[str]:
    advice = ["An A and a B that are spelled more like C."]
    if method in ("form", "lepage", "network"):
        advice.append("Another method: this one sees only the spelling.")
    elif knowledge.language is None and knowledge.given_vectors is None:
        advice.append(
            "For a language other than English, its word vectors or a language learned from its table: "
            "start quartum serve with --vectors or --language."
        )
    return advice
