"""Answer each request in the language that it asks for."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from spellgcn.correction.result import Language
from spellgcn.messages import chosen_language, language_named

_SPOKEN = re.compile(r"(?i)(?:^|,) *(zh|en)(?:-[\w-]*)? *(?:; *q=(\d(?:\.\d*)?) *)?(?=,|$)")


class RequestLanguage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            # Never reset, as the handler of last resort runs outside this call. Each request has its own context.
            chosen_language.set(preferred_language(Headers(scope=scope).get("accept-language", "")))
        await self._app(scope, receive, send)


def preferred_language(header: str) -> Language | None:
    """Chinese or English, whichever `Accept-Language` ranks higher. With neither, the server's locale decides."""
    ranked = [(name, float(weight or 1)) for name, weight in _SPOKEN.findall(header)]
    name, weight = max(ranked, key=lambda pair: pair[1], default=("", 0))
    return language_named(name) if weight else None
