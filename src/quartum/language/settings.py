"""Which equations vote on a cell, and how many of everything the kernels look at. They read each value by its name.

An *example* is two forms of one word: the A and B of an equation. A *base* is a form of the word in question, the C.
The *target* is the cell to be filled. A base's *reliability* is how often examples that look alike change alike between
its cell and the target. The rankers were fitted at about these values, so check a change on the dev files.
"""

from typing import NamedTuple


class Route(NamedTuple):
    """One kind of equation. The ranker sees the votes of each route apart."""

    name: str
    most_bases: int
    most_bases_if_sure: int
    """Where the transducer is sure, the indirect routes are wanted for little more than a reason."""
    reason_weight: float
    """How well one of its equations explains a form to a reader. The weightiest is given as the reason."""
    shortlist_weight: float = 1
    """What its votes count for in the rough score that picks the candidates to be ranked."""
    only_for_rare_cells: bool = False
    only_with_few_examples: bool = False


ROUTES = (
    # Other words, from their lemma to the target. singen : sangen :: klingen : ?
    Route("lemma", most_bases=1, most_bases_if_sure=1, reason_weight=3),
    # Other words, from the most reliable cell that this word has. sang : sangen :: klang : ?
    Route("best_cell", most_bases=1, most_bases_if_sure=1, reason_weight=1),
    # The same from the lemma and from several reliable cells.
    Route("all_cells", most_bases=25, most_bases_if_sure=25, reason_weight=1),
    # Other words, between two other cells whose features differ in the same way. NOM;SG : NOM;PL :: DAT;SG : DAT;PL
    Route("parallel_cells", most_bases=6, most_bases_if_sure=0, reason_weight=0.05, only_with_few_examples=True),
    # The word's own forms in such cells.
    Route("own_parallels", most_bases=12, most_bases_if_sure=0, reason_weight=0.05),
    # Other words, from their lemma to the cells that share most features with the target, and so often its form.
    Route(
        "neighbours",
        most_bases=10,
        most_bases_if_sure=2,
        reason_weight=1e-3,
        shortlist_weight=0.4,
        only_for_rare_cells=True,
    ),
    # As own_parallels, with the forms that the word lacks guessed from its lemma.
    Route("composition", most_bases=10, most_bases_if_sure=2, reason_weight=1e-6, only_for_rare_cells=True),
    # What is unexpected in a known form, carried over to a guessed one. singtest : singten :: sangst : ?
    Route("transfer", most_bases=4, most_bases_if_sure=1, reason_weight=1e-6, only_with_few_examples=True),
)


class Settings(NamedTuple):
    routes: tuple[Route, ...] = ROUTES
    few_forms: int = 6
    """A cell with fewer forms is rare."""
    few_examples: int = 12
    """A word has few examples if every base but its lemma has fewer than this."""

    # Who votes.
    most_bases: int = 24
    """The word's forms in the cells most like the target are tried as bases, and its lemma too."""
    lemma_voters: int = 48
    """The examples that look most like a base vote: this many where it is the lemma,"""
    form_voters: int = 20
    """and this many where it is another form."""
    enough_voters: int = 80
    """The route all_cells takes the most reliable bases until they have brought this many."""
    compared_cells: int = 8
    """An example counts for more if its word inflects like this one in these many other cells."""
    most_neighbours: int = 100
    """How many of the cells most like the target are ever looked at."""
    parallel_examples: int = 120
    """For a base of the route parallel_cells, the examples that its voters are picked from."""
    own_examples: int = 12
    """For a base of the route own_parallels, its voters."""
    own_bases_with_many_examples: int = 2
    """The bases that own_parallels tries where the word does not have few examples."""
    guessed_pairs: int = 6
    """For a base of the route composition, its voters."""
    guess_examples: int = 8
    """A guessed form follows the best of this many examples."""

    # The transducer.
    beam_width: int = 8
    beam_threshold: float = 0.001
    """A path less likely than this share of the best is abandoned."""
    sure_spelling: float = 0.8
    """It is sure if from both ends its best form is the same, with at least this probability."""
    sure_threshold: float = 0.1
    """It first searches with this in place of beam_threshold, and goes no further if it is then sure."""
    most_added: int = 60
    """Symbols that it can add to a lemma. It does not train on a form that has more."""

    # Which candidates are ranked.
    most_candidates: int = 20
    harmonised_candidates: int = 4
    """The first few are also tried with the vowels of their affixes in harmony with the stem."""
    weak_votes: float = 0.15
    """Where the transducer is sure, a candidate is dropped if its rough score is under this share of the best one's,
    and from both ends it is less likely than sure_threshold times the best."""

    # What they are compared with.
    compared_forms: int = 16
    """How many forms of the word, and of each neighbouring cell."""
    least_compared_forms: int = 4
    """A target with fewer forms borrows those of its neighbours."""
    most_precedents: int = 40
    exponent_forms: int = 200
    """From how many forms of neighbouring cells it is learned which n-grams mark which features."""

    # An audit passes a form at once if, from a near and reliable base, half of the nearest examples lead to it.
    regular_bases: int = 6
    regular_reliability: float = 0.8
    regular_voters: int = 8


SETTINGS = Settings()
