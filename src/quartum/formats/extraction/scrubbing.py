"""Takes out of a file's text what nobody searches for and an index should not hold: encoded data, keys and tokens."""

import re

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")  # In a log. Its last letter would stick to the word after it.
_DATA_URL = re.compile(r"data:[\w/+.;=-]{0,80};base64,[A-Za-z0-9+/=%]*")
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[^-]|-(?!----)){0,16384}+-----END [A-Z ]{0,40}-----"
)
# Each starts with a literal, which `re` finds many times faster than one of several.
_TOKENS = [
    re.compile(rf"{prefix}(?<![\w-]{prefix}){rest}")
    for prefix, rest in [
        ("AKIA", r"[A-Z2-7]{16}\b"),  # AWS
        ("AIza", r"[\w-]{35}"),  # Google
        ("gh", r"[pousr]_[A-Za-z0-9]{36,}"),
        ("github_pat_", r"\w{60,}"),
        ("glpat-", r"[\w-]{20,}"),
        ("xox", r"[abpr]-\d[\w-]{20,}"),  # Slack
        ("sk_live_", r"\w{20,}"),  # Stripe
        ("sk-", r"(?=[\w-]*[A-Z])(?=[\w-]*\d)[\w-]{40,}"),
        ("eyJ", r"[\w-]{10,}+\.eyJ[\w-]{10,}+\.[\w-]+"),  # JSON Web Tokens
    ]
]
_BASE64_LINES = re.compile(
    rb"[A-Za-z0-9+/]{60,}+(?:\n[ \t]*+[A-Za-z0-9+/]{60,}+)*+(?:\n[ \t]*+[A-Za-z0-9+/]*+(?==))?=*"
)
_BASE64_AS_X = bytes(ord("x") if re.fullmatch(rb"[A-Za-z0-9+/]", bytes([byte])) else 0 for byte in range(256))
_SHORTEST_DATA = 200


def scrub(text: str) -> str:
    """The text without those, but with all its line ends."""
    for pattern in (_COLOUR_CODE, _DATA_URL, _PRIVATE_KEY, *_TOKENS):
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    data = text.encode(errors="replace")
    has_long_run = b"x" * 60 in data.translate(_BASE64_AS_X)
    return _BASE64_LINES.sub(_unless_readable, data).decode() if has_long_run else text


def _unless_readable(found: re.Match[bytes]) -> bytes:
    """Lists of hashes or of paths, and DNA, use the same letters, but not a good share of both cases with digits."""
    run = found[0]
    sample = run[:4096]
    capitals, small, digits = (len(re.findall(kind, sample)) for kind in (rb"[A-Z]", rb"[a-z]", rb"[0-9]"))
    is_data = len(run) >= _SHORTEST_DATA and capitals > len(sample) // 4 and small and digits
    return b"\n" * run.count(b"\n") if is_data else run
