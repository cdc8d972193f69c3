"""How a text was made, which decides what errors it has."""

from typing import Literal, get_args

from spellgcn.errors import SpellGCNError

Origin = Literal["typing", "speech", "ocr"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)


def origin_named(name: object) -> Origin:
    for origin in ORIGINS:
        if isinstance(name, str) and name.strip().lower() == origin:
            return origin
    raise SpellGCNError(f"The origin must be typing, speech or ocr, not {name!r}.")
