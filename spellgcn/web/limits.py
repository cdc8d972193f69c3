"""How much the server takes on."""

from dataclasses import dataclass

from spellgcn.errors import SpellGCNError


@dataclass(frozen=True)
class Limits:
    characters: int = 20_000
    """In one text."""
    queue: int = 64
    """Texts that are waiting or being corrected."""

    def __post_init__(self) -> None:
        if self.characters < 1 or self.queue < 1:
            raise SpellGCNError("The most characters and the longest queue must each be at least 1.")

    @property
    def body_bytes(self) -> int:
        """An escaped character takes up to 12 bytes. The rest is room for markup and word lists."""
        return 12 * self.characters + 1_000_000
