"""The project's own JSON API."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from spellgcn import __version__
from spellgcn.correction.explanation import explain
from spellgcn.correction.result import Alternative, Edit, Reason
from spellgcn.errors import SpellGCNError
from spellgcn.web.responses import SafeJSONResponse
from spellgcn.web.service import Service

MOST_LIST_ENTRIES = 10_000
LONGEST_LIST_ENTRY = 100


class CorrectionRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"text": "今天天汽很好"}]})

    text: str
    threshold: float | str | None = Field(
        None, description='The least confidence of an edit: 0 to 1, "cautious" or "thorough".'
    )
    protect: list[str] = Field([], max_length=MOST_LIST_ENTRIES, description="Words to leave, beside the server's.")
    replace: dict[str, str] = Field({}, max_length=MOST_LIST_ENTRIES, description="Rules, beside the server's.")


class Suggestion(BaseModel):
    replacement: str
    confidence: float
    reason: Reason
    readings: tuple[str, str] | None = Field(description="For `sound`: the pinyin of the original and of this.")


class EditRecord(Suggestion):
    start: int = Field(description="In code points, which JavaScript counts with `Array.from(text)`.")
    end: int
    original: str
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
    413: {"model": Problem, "description": "The text or the request is too large."},
    422: {"model": Problem, "description": "The request is malformed."},
    503: {"model": Problem, "description": "The queue is full."},
}


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(tags=["SpellGCN"])

    @router.post("/api/correct", response_model=CorrectionResponse, responses=PROBLEMS)
    async def correct(body: CorrectionRequest, request: Request) -> SafeJSONResponse:
        """Correct one text."""
        if max(map(len, [*body.protect, *body.replace, *body.replace.values()]), default=0) > LONGEST_LIST_ENTRY:
            raise HTTPException(422, f"A word in protect or replace is over {LONGEST_LIST_ENTRY} characters.")

        def job() -> SafeJSONResponse:
            corrector = service.corrector.with_options(
                threshold=body.threshold, protect=body.protect, replace=body.replace
            )
            result = corrector.correct(body.text)
            edits = [
                _record(edit, edit) | {"alternatives": [_record(edit, other) for other in edit.alternatives]}
                for edit in result.edits
            ]
            return SafeJSONResponse({"source": result.source, "target": result.target, "edits": edits})

        try:
            return await service.run(request, body.text, job)
        except SpellGCNError as error:
            raise HTTPException(422, str(error)) from error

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


def _record(edit: Edit, option: Edit | Alternative) -> dict[str, Any]:
    readings = explain(edit.original, option.replacement, option.reason)[1:] if option.reason == "sound" else None
    return asdict(option) | {"readings": readings}
