"""The part of LanguageTool's HTTP API that editor plug-ins use. Its offsets count UTF-16 units."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, HTTPException, Request

from spellgcn import __version__
from spellgcn.correction.categories import CATEGORIES
from spellgcn.correction.explanation import explain_edit
from spellgcn.correction.result import Edit
from spellgcn.messages import tr
from spellgcn.proofreading.document import Paragraph, Piece
from spellgcn.text.han import scripts
from spellgcn.web.api import PROBLEMS
from spellgcn.web.marking import utf16_offsets, ways_to_show
from spellgcn.web.options import Options
from spellgcn.web.responses import SafeJSONResponse
from spellgcn.web.second_reader import n_unread
from spellgcn.web.service import Service

LANGUAGES = {"zh-CN": "Chinese", "zh-TW": "Chinese (Traditional)"}
CATEGORY = "TYPOS"

_TRADITIONAL = {"tw", "hk", "mo", "hant"}
_SENTENCE_END = re.compile(r"[。！？!?]+[”’」』）)\"']*|[\r\n]+")
_CONTEXT = 20
_MOST_OF_SENTENCE = 500
"""On each side of a match, so that the answer to an unpunctuated text stays in proportion to it."""
_FORM = {
    "type": "object",
    "properties": {
        "text": {"type": "string"},
        "data": {"type": "string", "description": "In place of `text`: JSON with an `annotation` list."},
        "language": {"type": "string", "default": "auto"},
        "disabledRules": {"type": "string"},
        "enabledRules": {"type": "string"},
        "mode": {"type": "string", "default": "all"},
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
        text, paragraph = _read(fields)
        language = _language(fields.get("language") or "auto", paragraph.text)
        # Clients ask twice, for the rules of a sentence and for those of a whole text, and show both answers.
        if language not in LANGUAGES or fields.get("mode") == "textLevelOnly":
            return SafeJSONResponse(_response(language, []))
        switched_on = (name for name in CATEGORIES if _rule_name(name) in _listed_rules(fields, "enabled"))
        options = Options(select=sorted({*service.corrector.categories, *switched_on}))
        edits = [edit for edit in await service.correct(request, paragraph.text, options) if _is_enabled(edit, fields)]
        warnings = {"warnings": {"incompleteResults": True}} if n_unread(request) else {}
        return SafeJSONResponse(_response(language, list(_matches(edits, paragraph, text))) | warnings)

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
        raise HTTPException(
            400, tr('Send a form with text, or with data like {"annotation": [{"text": "…"}]}.')
        ) from error


def _language(asked: str, text: str) -> str:
    """A key of `LANGUAGES`, or `asked` itself if it is not Chinese."""
    language, *variants = asked.lower().replace("_", "-").split("-")
    if language not in ("auto", "zh"):
        return asked
    is_traditional = variants[0] in _TRADITIONAL if variants else scripts().detect(text) == "traditional"
    return "zh-TW" if is_traditional else "zh-CN"


def _rule_name(kind: str) -> str:
    """ltex offers its dictionary, and heeds it, only for rules whose ids end like this."""
    return f"SPELLGCN_{kind.upper()}_SPELLING_RULE"


def _rule_of(edit: Edit) -> str:
    return _rule_name(edit.reason if edit.category == "spelling" else edit.category)


def _listed_rules(fields: dict[str, str], switch: str) -> set[str]:
    return {rule.strip() for rule in fields.get(f"{switch}Rules", "").split(",")}


def _is_enabled(edit: Edit, fields: dict[str, str]) -> bool:
    def lists(switch: str) -> bool:
        categories = fields.get(f"{switch}Categories", "").split(",")
        return _rule_of(edit) in _listed_rules(fields, switch) or CATEGORY in categories

    return lists("enabled") if fields.get("enabledOnly", "").lower() in ("true", "yes") else not lists("disabled")


def _matches(edits: list[Edit], paragraph: Paragraph, text: str) -> Iterator[dict[str, Any]]:
    units, prose = utf16_offsets(text), paragraph.text
    sentence_starts = [0, *(found.end() for found in _SENTENCE_END.finditer(prose)), len(prose)]
    # A client's user accepts each match alone, which is the review that some need.
    for edit in (one.offered() if one.needs_review else one for one in edits):
        for shown in map(Edit.whole_word, ways_to_show(edit, prose)):
            at = paragraph.positions(shown)
            # A client replaces the whole span, so a match must not reach across markup.
            if at and at[-1] - at[0] + 1 == len(at):
                index = bisect_right(sentence_starts, shown.start)
                first = max(sentence_starts[index - 1], shown.start - _MOST_OF_SENTENCE)
                last = min(sentence_starts[index], shown.end + _MOST_OF_SENTENCE)
                yield _match(edit, shown, at[0], text, units) | {"sentence": prose[first:last].strip()}
                break


def _match(edit: Edit, shown: Edit, start: int, text: str, units: list[int]) -> dict[str, Any]:
    end, first = start + len(shown.original), max(start - _CONTEXT, 0)
    context = text[first : end + _CONTEXT].replace("\n", " ").replace("\r", " ")
    length, title = units[end] - units[start], CATEGORIES[edit.category].title["zh"]
    return {
        "message": _message(edit, shown),
        "shortMessage": title,
        "replacements": [{"value": option.replacement} for option in shown.options if edit.has_fix],
        "offset": units[start],
        "length": length,
        "context": {"text": context, "offset": units[start] - units[first], "length": length},
        "type": {"typeName": "Other"},
        "rule": {
            "id": _rule_of(edit),
            "description": title,
            "issueType": "misspelling",
            "category": {"id": CATEGORY, "name": "错别字"},
            "confidence": edit.confidence,
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


def _message(edit: Edit, shown: Edit) -> str:
    cause = explain_edit(edit, language="zh")
    if not edit.has_fix:
        return f"请检查“{shown.original}”（{cause}）。"
    change = f"可能应为“{shown.replacement}”" if shown.replacement else "可能应删去"
    return f"“{shown.original}”{change}（{cause}）。"


def _response(code: str, matches: list[dict[str, Any]]) -> dict[str, Any]:
    language = {"name": LANGUAGES.get(code, code), "code": code}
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
