"""The page's routes. They change with the page, so they are no part of the API."""

import logging
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Request, UploadFile
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from spellgcn.correction.categories import CATEGORIES, category_in, choose
from spellgcn.correction.rules import rule_ids
from spellgcn.correction.thresholds import NAMED_THRESHOLDS
from spellgcn.errors import SpellGCNError, is_for_page
from spellgcn.proofreading.checker import OpenFile, open_file
from spellgcn.proofreading.formats.registry import TEXT_FORMATS
from spellgcn.proofreading.wordfiles import parse_words, words_text
from spellgcn.text.files import decode
from spellgcn.text.json_lines import json_line
from spellgcn.text.origins import ORIGINS
from spellgcn.text.spreadsheets import without_surrogates
from spellgcn.web.options import LONGEST_LIST_ENTRY, MOST_LIST_ENTRIES, Options
from spellgcn.web.page.drafts import Draft
from spellgcn.web.page.errata import Errata, errata_file
from spellgcn.web.page.files import changed_file, describe
from spellgcn.web.page.links import Relinking
from spellgcn.web.page.passages import Passages
from spellgcn.web.page.problems import PageError
from spellgcn.web.page.review import ReviewedDraft
from spellgcn.web.responses import SafeJSONResponse, failure_detail
from spellgcn.web.service import Service

_FILES_AT_ONCE = 2
"""An open file can take hundreds of megabytes."""

Model = TypeVar("Model", bound=BaseModel)

log = logging.getLogger(__name__)


class CheckRequest(Options, Draft):
    known: tuple[str, ...] = ()
    """The keys of the passages whose findings the page has."""
    start: int = 0
    """The reader's place, from which the findings come first."""


def page_routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/page", include_in_schema=False, dependencies=[Depends(_word_for_page)])
    corrector, limits = service.corrector, service.limits
    on_files = partial(to_thread.run_sync, limiter=CapacityLimiter(_FILES_AT_ONCE))

    async def place() -> AsyncIterator[None]:
        with service.place():
            yield

    def refuse_long(*texts: str) -> None:
        if (length := max(map(len, texts))) > limits.document_characters:
            raise PageError("tooLong", length, limits.document_characters, status=413)

    async def uploaded(file: UploadFile) -> bytes:
        if (size := file.size or 0) > limits.upload_bytes:
            raise PageError("tooLarge", _name(file), size / 2**20, limits.upload_megabytes, status=413)
        return await file.read()

    async def opened(file: UploadFile) -> OpenFile:
        found = await on_files(open_file, await uploaded(file), _name(file))
        refuse_long(found.document.text)
        return found

    queued = [Depends(place)]

    @router.get("/setup")
    async def setup() -> dict[str, Any]:
        return {
            "categories": [
                {"name": name, "title": category.title, "group": category.group, "isOn": name in corrector.categories}
                for name, category in CATEGORIES.items()
            ],
            "ignored": [
                rule for rule in rule_ids() if category_in(rule) in corrector.categories and rule not in corrector.rules
            ],
            "llm": service.llm and {"address": service.llm.address, "model": service.llm.model},
            "origins": ORIGINS,
            "origin": corrector.origin,
            "thresholds": list(NAMED_THRESHOLDS),
            "formats": [{"name": one.name, "suffix": one.suffixes[0]} for one in TEXT_FORMATS if one.is_prose],
            "limits": {
                "characters": limits.document_characters,
                "megabytes": limits.upload_megabytes,
                "words": MOST_LIST_ENTRIES,
                "wordLength": LONGEST_LIST_ENTRY,
            },
        }

    @router.post("/check", dependencies=queued)
    async def check(body: CheckRequest, request: Request) -> StreamingResponse:
        """Lines of JSON: the plan, and then the findings of the passages that the page lacks, as they come."""
        refuse_long(body.text)
        rules = choose(body.select, body.ignore, corrector.rules)
        passages = await to_thread.run_sync(lambda: Passages(corrector, body.read(), rules))
        lines = (json_line(record) + "\n" async for record in _progress(service, request, body, passages))
        return StreamingResponse(lines, media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})

    @router.post("/links", dependencies=queued)
    async def links(body: Relinking) -> SafeJSONResponse:
        refuse_long(body.text, body.before)
        return SafeJSONResponse(await to_thread.run_sync(body.splices))

    @router.post("/open", dependencies=queued)
    async def open_(file: Annotated[OpenFile, Depends(opened)]) -> SafeJSONResponse:
        return SafeJSONResponse(describe(file))

    @router.post("/save", dependencies=queued)
    async def save(draft: UploadFile, file: UploadFile | None = None) -> Response:
        review = await _parsed(ReviewedDraft, draft)
        refuse_long(review.text)
        source = await opened(file) if file else None
        return _download(await on_files(changed_file, source, review, corrector))

    @router.post("/errata", dependencies=queued)
    async def errata(draft: UploadFile, file: UploadFile | None = None) -> Response:
        wanted = await _parsed(Errata, draft)
        refuse_long(wanted.text)
        source = await opened(file) if file else None
        return _download(await on_files(errata_file, wanted, source, corrector))

    @router.post("/words", dependencies=queued)
    async def words(file: UploadFile) -> SafeJSONResponse:
        return SafeJSONResponse(await on_files(_words, await uploaded(file), _name(file)))

    @router.post("/word-file")
    async def word_file(words: list[str]) -> Response:
        return _download(without_surrogates(words_text(words)).encode("utf-8-sig"))

    return router


async def _word_for_page() -> None:
    """Being async, it runs in the request's own context."""
    is_for_page.set(True)


async def _progress(
    service: Service, request: Request, body: CheckRequest, passages: Passages
) -> AsyncIterator[dict[str, Any]]:
    yield {"plan": await to_thread.run_sync(passages.plan)}
    wanted = passages.other_than(body.known, body.start)
    waiting, texts, places = iter(wanted), [one.text for one in wanted], list(map(passages.in_document, wanted))
    try:
        async for results in service.turns(request, body, texts, places, remembers=True):
            pairs = list(zip(results, waiting, strict=False))
            if unread := [passage.key for result, passage in pairs if result.n_unread]:
                yield {"unreadByLlm": unread}
            yield {"found": {passage.key: passages.findings(passage, result.edits) for result, passage in pairs}}
    except ClientDisconnect:
        return
    except SpellGCNError as error:
        yield {"error": str(error)}
    except Exception as error:  # The status has been sent, so the page must be told in the stream.
        log.exception("A check failed.")
        yield {"error": failure_detail(error)}


async def _parsed(model: type[Model], part: UploadFile) -> Model:
    """JSON comes as a file, since a form's plain fields may hold only 1 MB."""
    try:
        return model.model_validate_json(await part.read())
    except ValidationError as error:
        raise PageError("misfit") from error


def _name(file: UploadFile) -> str:
    return Path(file.filename or "").name or "file.txt"


def _download(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": "attachment"})


def _words(data: bytes, name: str) -> list[str]:
    return parse_words(Path(name), decode(data, name)[0])
