"""What the server answers with."""

from typing import Any

from fastapi.responses import JSONResponse

from spellgcn.messages import tr
from spellgcn.text.json_lines import json_line


class SafeJSONResponse(JSONResponse):
    """Any text survives it, even one that an editor cut inside a surrogate pair."""

    def render(self, content: Any) -> bytes:
        return json_line(content).encode()


def failure_detail(error: Exception) -> str:
    """The error's own message stays in the log, since it may show the server's files."""
    return tr("The server failed with {kind}. Its log has the details.", kind=type(error).__name__)
