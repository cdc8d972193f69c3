"""What a client's connection may cost the server."""

import asyncio
from collections.abc import Callable

from fastapi import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spellgcn.messages import tr
from spellgcn.web.responses import SafeJSONResponse

_CLOSE = {"Connection": "close"}


class ConnectionGuard:
    """Refuses a body that is too large, drops a client that stalls, and tells those who wait that the server stops.

    `most_bytes` gives the limit for a path. A body is refused by its stated length or, if it states none, as soon as
    it has grown too large.
    """

    def __init__(self, app: ASGIApp, most_bytes: Callable[[str], int], stall_seconds: float) -> None:
        self._app, self._most_bytes, self._stall_seconds = app, most_bytes, stall_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit, stated = self._most_bytes(scope["path"]), int(dict(scope["headers"]).get(b"content-length", 0))
        received, is_reading, is_answering = 0, True, False

        async def guarded_receive() -> Message:
            nonlocal received, is_reading
            if not is_reading:  # All that can still come is word that the client has left.
                return await receive()
            _refuse_over(limit, stated)
            try:
                async with asyncio.timeout(self._stall_seconds):
                    message = await receive()
            except TimeoutError:
                cause = tr(
                    "Nothing more of the request came for {stall_seconds:g} seconds. Send it again.",
                    stall_seconds=self._stall_seconds,
                )
                raise HTTPException(408, cause, _CLOSE) from None
            received, is_reading = received + len(message.get("body", b"")), message.get("more_body", False)
            _refuse_over(limit, received)
            return message

        async def guarded_send(message: Message) -> None:
            nonlocal is_answering
            is_answering = True
            try:
                async with asyncio.timeout(self._stall_seconds):
                    await send(message)
            except TimeoutError:
                raise ClientDisconnect from None

        try:
            await self._app(scope, guarded_receive, guarded_send)
        except (ClientDisconnect, asyncio.CancelledError):  # Uvicorn cancels what is left when it shuts down.
            if not is_answering:
                await SafeJSONResponse({"detail": tr("The server is stopping.")}, 503, _CLOSE)(scope, receive, send)


def _refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise HTTPException(413, tr("The request is over {limit} bytes. Send the text in parts.", limit=limit))
