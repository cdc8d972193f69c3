"""Wait for the large model outside the network's turns, so that one slow reply holds up no other request."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from spellgcn.llm.reader import BATCH_SIZES, Opinion, SecondReader, batches
from spellgcn.messages import tr


class Opinions(NamedTuple):
    """It stands in for the reader during a turn."""

    by_text: dict[str, Opinion]

    def read(self, texts: Sequence[str]) -> list[Opinion]:
        return [self.by_text[text] for text in texts]


async def read_ahead(
    reader: SecondReader, request: Request, texts: Sequence[str]
) -> AsyncIterator[tuple[Sequence[str], Opinions]]:
    """The texts, one round of requests at a time. When the client leaves, no more of them are sent or paid for."""
    for run in batches(texts, BATCH_SIZES[0] * reader.jobs):
        if await request.is_disconnected():
            raise ClientDisconnect
        opinions = await to_thread.run_sync(reader.read, run, abandon_on_cancel=True, limiter=CapacityLimiter(1))
        request.state.n_unread = n_unread(request) + sum(opinion.n_unread for opinion in opinions)
        yield run, Opinions(dict(zip(run, opinions, strict=True)))


def n_unread(request: Request) -> int:
    """The passages of this request that the large model failed to read."""
    return getattr(request.state, "n_unread", 0)


def refusing_other_sites(origins: Sequence[str]) -> Callable[[Request], None]:
    """Any web page may post a form to this computer. It must not get to spend the user's key that way."""

    def refuse(request: Request) -> None:
        origin = request.headers.get("origin", "")
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_extension = origin.partition(":")[0].endswith("-extension")
        if is_foreign and not is_extension and origin not in origins and "*" not in origins:
            raise HTTPException(403, tr("Another site may not use the large model. Name it with --allow-origin."))

    return refuse
