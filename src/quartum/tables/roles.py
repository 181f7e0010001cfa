"""What a column can hold, and how `--columns` says so."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from quartum.base.errors import QuartumError
from quartum.formats.headers import plain_name

Role = Literal["lemma", "lemmas", "features", "form", "forms", "attribute", "gloss", "other", "unclear"]
"""`unclear` is for a column that may hold forms or glosses. It is treated as glosses."""

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)} | {"attributes": "attribute", "note": "other"}
_NAMED_ROLES = ("lemma", "features", "forms", "attribute", "gloss", "other", "unclear")


class Column(NamedTuple):
    heading: str
    role: Role


class Overrides:
    """The roles that a user gave to some columns, as in `Genus=attribute,4=gloss`."""

    def __init__(self, text: str = "") -> None:
        self._roles: dict[str, Role] = {}
        for part in filter(str.strip, text.split(",")):
            name, _, word = part.rpartition("=")
            role = _ROLES.get(word.strip().lower())
            role = "forms" if role == "form" else role
            if not name.strip() or role is None or role not in _NAMED_ROLES:
                raise QuartumError(
                    f"--columns has {part.strip()!r}. Give a heading or a column's number, then = and one of "
                    f"{', '.join(_NAMED_ROLES[:-1])}."
                )
            self._roles[name.strip()] = role

    def gives(self, *roles: Role) -> bool:
        return any(role in roles for role in self._roles.values())

    def among(self, headings: Mapping[int, str]) -> dict[int, Role]:
        """The given roles by column. A name that is neither a heading nor a column's number is an error."""
        places = {str(column + 1): column for column in headings}
        places |= {plain_name(heading): column for column, heading in reversed(list(headings.items()))}
        if unknown := [name for name in self._roles if plain_name(name) not in places]:
            known = ", ".join([heading for heading in headings.values() if heading][:20]) or "none"
            raise QuartumError(f"--columns names {unknown[0]!r}, which is no heading. The headings are: {known}.")
        return {places[plain_name(name)]: role for name, role in self._roles.items()}


def having(roles: Mapping[int, Role], role: Role) -> tuple[int, ...]:
    return tuple(sorted(column for column in roles if roles[column] == role))


def listed_roles(text: str) -> list[Role]:
    """The roles of `lemma,attribute,forms`, from the left; none at all if one is unknown."""
    words = [word.strip().lower() for word in text.split(",")]
    return [_ROLES[word] for word in words] if all(word in _ROLES for word in words) else []
