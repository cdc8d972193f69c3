"""The part of LanguageTool's HTTP API that editor plug-ins use. Its offsets count UTF-16 units."""

import json
from itertools import accumulate
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request

from spellgcn import __version__
from spellgcn.correction.explanation import explain
from spellgcn.correction.result import Edit, Reason
from spellgcn.proofreading.document import Paragraph, Piece
from spellgcn.text.han import scripts
from spellgcn.web.api import PROBLEMS
from spellgcn.web.responses import SafeJSONResponse
from spellgcn.web.service import Service

LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
CATEGORY = "TYPOS"

_REASONS: dict[Reason, str] = {"sound": "读音相近", "shape": "字形相近", "context": "更合上下文", "rule": "自定义规则"}
_CONTEXT = 20
_FORM = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "data": {"type": "string", "description": "In place of `text`: JSON with an `annotation` list."},
        "language": {"type": "string", "default": "auto"},
        "disabledRules": {"type": "string"},
    },
}


def languagetool_routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/v2", tags=["LanguageTool"])

    @router.get("/languages")
    async def languages() -> list[dict[str, str]]:
        return [{"name": name, "code": "zh", "longCode": code} for code, name in LANGUAGES.items()]

    form = {"requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": _FORM}}}}

    @router.post("/check", responses=PROBLEMS, openapi_extra=form)
    @router.get("/check", include_in_schema=False)
    async def check(request: Request) -> SafeJSONResponse:
        fields = await _fields(request, service.limits.body_bytes)
        language = fields.get("language", "auto")
        if language.lower().replace("_", "-").split("-")[0] not in ("auto", "zh"):
            raise HTTPException(
                400, f"This server checks Chinese only. Set language to auto, {' or '.join(LANGUAGES)}."
            )
        text, paragraph = _read(fields)

        def job() -> SafeJSONResponse:
            units = [0, *accumulate(1 + (char > "\uffff") for char in text)]
            edits = (edit for edit in service.corrector.correct(paragraph.text).edits if _is_enabled(edit, fields))
            # A client replaces the whole span, so a match must not reach across markup.
            placed = ((edit, paragraph.positions(edit)) for edit in edits)
            matches = [_match(edit, at[0], text, units) for edit, at in placed if at and at[-1] - at[0] + 1 == len(at)]
            return SafeJSONResponse(_response(paragraph.text, matches))

        return await service.run(request, paragraph.text, job)

    return router


async def _fields(request: Request, most_bytes: int) -> dict[str, str]:
    if request.headers.get("content-type", "").startswith("multipart/"):
        async with request.form(max_files=0, max_part_size=most_bytes) as form:
            return dict(request.query_params) | {name: str(value) for name, value in form.items()}
    # Starlette would read Chinese that is not percent-encoded, as curl -d sends it, as Latin-1.
    body = (await request.body()).decode("utf-8", "replace")
    return dict(request.query_params) | dict(parse_qsl(body, keep_blank_values=True))


def _read(fields: dict[str, str]) -> tuple[str, Paragraph]:
    """The whole text that offsets refer to, and its prose."""
    if "text" in fields:
        return fields["text"], Paragraph([Piece(fields["text"], 0)])
    parts, pieces, position = [], [], 0
    try:
        data = json.loads(fields["data"])
        for item in data.get("annotation", [data]):
            is_prose = "text" in item
            parts.append(item["text" if is_prose else "markup"])
            pieces.append(Piece(parts[-1], position) if is_prose else Piece(item.get("interpretAs", "")))
            position += len(parts[-1])
        return "".join(parts), Paragraph(pieces)
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise HTTPException(400, 'Send a form with text, or with data like {"annotation": [{"text": "…"}]}.') from error


def _rule_id(edit: Edit) -> str:
    return f"SPELLGCN_{edit.reason.upper()}"


def _is_enabled(edit: Edit, fields: dict[str, str]) -> bool:
    def lists(prefix: str) -> bool:
        rules, categories = (fields.get(prefix + kind, "").split(",") for kind in ("Rules", "Categories"))
        return _rule_id(edit) in rules or CATEGORY in categories

    return lists("enabled") if fields.get("enabledOnly", "").lower() in ("true", "yes") else not lists("disabled")


def _match(edit: Edit, start: int, text: str, units: list[int]) -> dict[str, Any]:
    end, first = start + len(edit.original), max(start - _CONTEXT, 0)
    context = text[first : end + _CONTEXT].replace("\n", " ").replace("\r", " ")
    why = explain(edit.original, edit.replacement, edit.reason)
    readings = f"：{why.original}、{why.replacement}" if edit.reason == "sound" else ""
    length = units[end] - units[start]
    return {
        "message": f"“{edit.original}”可能应为“{edit.replacement}”（{_REASONS[edit.reason]}{readings}）。",
        "shortMessage": "疑似错别字",
        "replacements": [{"value": option.replacement} for option in edit.options],
        "offset": units[start],
        "length": length,
        "context": {"text": context, "offset": units[start] - units[first], "length": length},
        "sentence": context,
        "type": {"typeName": "Other"},
        "rule": {
            "id": _rule_id(edit),
            "description": f"错别字：{_REASONS[edit.reason]}",
            "issueType": "misspelling",
            "category": {"id": CATEGORY, "name": "错别字"},
            "confidence": edit.confidence,
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


def _response(text: str, matches: list[dict[str, Any]]) -> dict[str, Any]:
    code = "zh-TW" if scripts().detect(text) == "traditional" else "zh-CN"
    language = {"name": LANGUAGES[code], "code": code}
    software = {
        "name": "SpellGCN",
        "version": __version__,
        "buildDate": "",
        "apiVersion": 1,
        "premium": False,
        "status": "",
    }
    return {
        "software": software,
        "warnings": {"incompleteResults": False},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": matches,
    }
