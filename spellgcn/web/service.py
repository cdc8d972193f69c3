"""Run the corrector off the event loop, within the limits."""

from collections.abc import Callable
from typing import TypeVar

import anyio
from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spellgcn.correction.corrector import Corrector
from spellgcn.web.limits import Limits

_WORKERS = 2
"""One text already fills the cores. The second worker lets a short text pass a long one."""
_CLIENT_LEFT = 499

T = TypeVar("T")


class Service:
    def __init__(self, corrector: Corrector, limits: Limits) -> None:
        self.corrector, self.limits = corrector, limits
        self.n_queued = 0
        self._workers = anyio.Semaphore(_WORKERS)

    async def run(self, request: Request, text: str, job: Callable[[], T]) -> T:
        """Queue `job`, which corrects `text`."""
        if len(text) > self.limits.characters:
            limit = self.limits.characters
            raise HTTPException(
                413, f"The text has {len(text)} characters, and the limit is {limit}. Send it in parts."
            )
        if self.n_queued >= self.limits.queue:
            raise HTTPException(503, "The queue is full. Try again shortly.", {"Retry-After": "2"})
        self.n_queued += 1
        try:
            async with self._workers:
                if await request.is_disconnected():  # Editors drop a request at the next keystroke.
                    raise HTTPException(_CLIENT_LEFT, "The client has left.")
                return await anyio.to_thread.run_sync(job)
        finally:
            self.n_queued -= 1


class BodyLimit:
    """Refuses a large body by its stated length or, if it states none, as soon as it has grown too large."""

    def __init__(self, app: ASGIApp, most_bytes: int) -> None:
        self._app, self._most_bytes = app, most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stated = int(dict(scope.get("headers", ())).get(b"content-length", 0))
        received = 0

        async def counting_receive() -> Message:
            nonlocal received
            self._check(stated)
            message = await receive()
            received += len(message.get("body", b""))
            self._check(received)
            return message

        await self._app(scope, counting_receive, send)

    def _check(self, size: int) -> None:
        if size > self._most_bytes:
            raise HTTPException(413, f"The request is over {self._most_bytes} bytes. Send the text in parts.")
