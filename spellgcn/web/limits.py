"""How much the server takes on."""

from dataclasses import dataclass

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr


@dataclass(frozen=True)
class Limits:
    characters: int = 20_000
    """In one text."""
    queue: int = 64
    """Requests that are waiting or being worked on."""
    upload_megabytes: int = 20
    stall_seconds: float = 10
    """For which a client may send nothing of its request, or read nothing of the answer."""

    def __post_init__(self) -> None:
        if min(self.characters, self.queue, self.upload_megabytes) < 1:
            raise SpellGCNError(tr("--max-characters, --max-queue and --max-upload must each be at least 1."))

    @property
    def document_characters(self) -> int:
        """In a document on the review page. It may be longer, since its findings show as they come."""
        return 10 * self.characters

    @property
    def upload_bytes(self) -> int:
        return self.upload_megabytes << 20

    @property
    def body_bytes(self) -> int:
        """An escaped character takes up to 12 bytes. The rest is room for markup and word lists."""
        return 12 * self.characters + 1_000_000

    @property
    def page_body_bytes(self) -> int:
        """The page sends a file together with its edited text."""
        return self.upload_bytes + 12 * self.document_characters + 1_000_000
