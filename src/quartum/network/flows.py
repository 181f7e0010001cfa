"""The sixteen ways to read one analogy: eight orders of its terms, forwards and backwards."""

Analogy = tuple[str, str, str, str]

ORDERS = ("ABCD", "ACBD", "BADC", "BDAC", "CADB", "CDAB", "DBCA", "DCBA")


def reordered(analogy: Analogy, order: str) -> Analogy:
    a, b, c, d = (analogy["ABCD".index(term)] for term in order)
    return a, b, c, d


def sixteen_flows(a: str, b: str, c: str, d: str) -> list[Analogy]:
    """The eight equivalent orders of A : B :: C : D, and then the same eight with every term reversed."""
    backwards = (a[::-1], b[::-1], c[::-1], d[::-1])
    return [reordered(analogy, order) for analogy in ((a, b, c, d), backwards) for order in ORDERS]
