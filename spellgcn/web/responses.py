"""A JSON response that any text survives, even one that an editor cut inside a surrogate pair."""

from typing import Any

from fastapi.responses import JSONResponse

from spellgcn.text.json_lines import json_line


class SafeJSONResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        return json_line(content).encode()
