"""The options that a request may set for itself."""

import json
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from spellgcn.correction.corrector import Corrector
from spellgcn.text.origins import ORIGINS

MOST_LIST_ENTRIES = 50_000
LONGEST_LIST_ENTRY = 100

_Entry = Annotated[str, Field(max_length=LONGEST_LIST_ENTRY)]


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    threshold: float | str | None = Field(
        default=None, description='The least confidence of an edit: 0 to 1, "cautious" or "thorough".'
    )
    protect: list[_Entry] = Field(
        default=[], max_length=MOST_LIST_ENTRIES, description="Words to leave, beside the server's."
    )
    replace: dict[_Entry, _Entry] = Field(
        default={}, max_length=MOST_LIST_ENTRIES, description="Rules, beside the server's."
    )
    terms: list[_Entry] = Field(
        default=[], max_length=MOST_LIST_ENTRIES, description="Names and terms, beside the server's."
    )
    select: list[str] | None = Field(
        default=None, description="The categories, groups or rule ids to report in place of the server's."
    )
    ignore: list[str] = Field(default=[], description="Categories or rule ids not to report.")
    origin: str | None = Field(default=None, description=f"How the text was made: {', '.join(ORIGINS)}.")

    def key(self) -> str:
        """The options as JSON, without whatever else a subclass holds."""
        return json.dumps({name: getattr(self, name) for name in Options.model_fields})


def with_options(corrector: Corrector, key: str) -> Corrector:
    return corrector.with_options(**json.loads(key))
