"""How a text was made, which decides what errors it has."""

from typing import Literal, get_args

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr

Origin = Literal["typing", "speech", "ocr", "learner"]
ORIGINS: tuple[Origin, ...] = get_args(Origin)
"""Models store their weights for each in this order. A `learner` is a writer whose first language is not Chinese."""


def origin_named(name: object) -> Origin:
    for origin in ORIGINS:
        if isinstance(name, str) and name.strip().lower() == origin:
            return origin
    raise SpellGCNError(tr("The origin must be typing, speech, ocr or learner, not {name!r}.", name=name))
