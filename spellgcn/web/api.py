"""The project's own JSON API."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from spellgcn import __version__
from spellgcn.correction.explanation import readings_of
from spellgcn.correction.result import Alternative, Edit, Message, Reason, apply_edits
from spellgcn.web.options import Options
from spellgcn.web.responses import SafeJSONResponse
from spellgcn.web.service import Service


class CorrectionRequest(Options):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "今天天汽很好"}]})

    text: str


class Suggestion(BaseModel):
    replacement: str
    confidence: float
    reason: Reason
    readings: tuple[str, str] | None = Field(description="For `sound`: the pinyin of the original and of this.")


class EditRecord(Suggestion):
    start: int = Field(description="In code points, which JavaScript counts with `Array.from(text)`.")
    end: int = Field(description="Equal to `start` for an insertion.")
    original: str
    category: str
    rule: str = Field(description="The id of the rule that found it, or else its category.")
    message: Message | None = Field(description="A named rule's reason, in English and Chinese.")
    reader: str
    needs_review: bool = Field(description="Only another reader believes it. Its suggestion is in `alternatives`.")
    has_fix: bool = Field(description="False for a finding with no safe fix, whose replacement is its original.")
    prefix: str = Field(description="The rest of the word, before the edit.")
    suffix: str = Field(description="The rest of the word, after the edit.")
    alternatives: list[Suggestion]


class CorrectionResponse(BaseModel):
    source: str
    target: str
    edits: list[EditRecord]


class Health(BaseModel):
    status: str
    version: str
    queued: int
    max_queue: int
    max_characters: int


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    408: {"model": Problem, "description": "The request stopped arriving."},
    413: {"model": Problem, "description": "The text or the request is too large."},
    422: {"model": Problem, "description": "The request is malformed."},
    503: {"model": Problem, "description": "The queue is full, or the server is stopping."},
}


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["SpellGCN"])

    @router.post("/api/correct", response_model=CorrectionResponse, responses=PROBLEMS)
    async def correct(body: CorrectionRequest, request: Request) -> SafeJSONResponse:
        """Correct one text."""
        edits = await service.correct(request, body.text, body)
        records = [_edit_record(edit) for edit in edits]
        return SafeJSONResponse({"source": body.text, "target": apply_edits(body.text, edits), "edits": records})

    @router.get("/health")
    async def health() -> Health:
        """Answers at once, however long the queue is."""
        limits = service.limits
        return Health(
            status="ok",
            version=__version__,
            queued=service.n_queued,
            max_queue=limits.queue,
            max_characters=limits.characters,
        )

    return router


def _suggestion_record(edit: Edit, option: Alternative) -> dict[str, Any]:
    readings = readings_of(edit.original, option.replacement) if option.reason == "sound" else None
    return asdict(option) | {"readings": readings}


def _edit_record(edit: Edit) -> dict[str, Any]:
    best, *others = (_suggestion_record(edit, option) for option in edit.options)
    return asdict(edit) | best | {"has_fix": edit.has_fix, "alternatives": others}
