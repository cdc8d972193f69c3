"""The project's own JSON API."""

from dataclasses import asdict
from typing import Any, Self

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator

from spellgcn import __version__
from spellgcn.correction.explanation import readings_of
from spellgcn.correction.result import Alternative, Edit, Message, Reason, Result
from spellgcn.messages import tr
from spellgcn.web.options import Options
from spellgcn.web.responses import SafeJSONResponse
from spellgcn.web.second_reader import n_unread
from spellgcn.web.service import Service

MOST_TEXTS = 1000


class CorrectionRequest(Options):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "今天天汽很好"}]})

    text: str | None = None
    texts: list[str] | None = Field(default=None, max_length=MOST_TEXTS, description="A batch, in place of `text`.")
    format: str | None = Field(
        default=None, max_length=40, description='Such as "markdown" or "html". Only the prose is then read.'
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError(tr("give either text or texts"))
        return self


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
    n_unread: int = Field(default=0, description="Passages that the large model of `--llm` failed to read.")


class BatchResponse(BaseModel):
    results: list[CorrectionResponse]
    n_unread: int = Field(default=0, description="As for one text, but of the whole batch.")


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

    @router.post("/api/correct", response_model=CorrectionResponse | BatchResponse, responses=PROBLEMS)
    async def correct(body: CorrectionRequest, request: Request) -> SafeJSONResponse:
        """Correct one text, or a batch of them."""
        texts = (body.texts or []) if body.text is None else [body.text]
        records = list(map(_result_record, await service.correct_batch(request, texts, body, body.format)))
        unread = {"n_unread": n_unread(request)} if n_unread(request) else {}
        return SafeJSONResponse(({"results": records} if body.text is None else records[0]) | unread)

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


def _result_record(result: Result) -> dict[str, Any]:
    return {"source": result.source, "target": result.target, "edits": list(map(_edit_record, result.edits))}


def _suggestion_record(edit: Edit, option: Alternative) -> dict[str, Any]:
    readings = readings_of(edit.original, option.replacement) if option.reason == "sound" else None
    return asdict(option) | {"readings": readings}


def _edit_record(edit: Edit) -> dict[str, Any]:
    best, *others = (_suggestion_record(edit, option) for option in edit.options)
    return asdict(edit) | best | {"has_fix": edit.has_fix, "alternatives": others}
