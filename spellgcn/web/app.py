"""The web application."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from spellgcn import __version__
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.explanation import readings_of
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.web.api import api_routes
from spellgcn.web.connections import ConnectionGuard
from spellgcn.web.language import RequestLanguage
from spellgcn.web.languagetool import languagetool_routes
from spellgcn.web.limits import Limits
from spellgcn.web.page.routes import page_routes
from spellgcn.web.responses import SafeJSONResponse, failure_detail
from spellgcn.web.second_reader import refusing_other_sites
from spellgcn.web.service import Service

STATIC = Path(__file__).with_name("static")
_FRESH = {"Cache-Control": "no-cache"}
_PAGE_HEADERS = _FRESH | {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"}


class _FreshFiles(StaticFiles):
    """Browsers must ask again each time, or an upgrade could leave them with modules of two versions."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_FRESH)
        return response


def create_app(
    corrector: Corrector, limits: Limits, hosts: Sequence[str] | None = None, origins: Sequence[str] = ()
) -> FastAPI:
    """`hosts` are the names that requests may use. That keeps other sites from a private server (DNS rebinding)."""
    readings_of("汽", "气")  # Loads the readings now, and not during the first request.
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another type, and browsers then run no module.
    service = Service(corrector, limits)
    app = FastAPIOffline(
        title="SpellGCN",
        version=__version__,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        default_response_class=SafeJSONResponse,
    )
    app.add_middleware(
        ConnectionGuard,
        most_bytes=lambda path: limits.page_body_bytes if path.startswith("/page/") else limits.body_bytes,
        stall_seconds=limits.stall_seconds,
    )
    app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"])
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.add_middleware(RequestLanguage)
    app.include_router(api_routes(service))
    guards = [Depends(refusing_other_sites(origins))] if service.llm else []
    app.include_router(languagetool_routes(service), dependencies=guards)
    app.include_router(page_routes(service))
    app.mount("/static", _FreshFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=_PAGE_HEADERS)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        causes = "; ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:3])
        advice = tr('Send application/json, like {"text": "今天天汽很好"}.')
        return SafeJSONResponse({"detail": f"{causes}. {advice}"}, 422)

    @app.exception_handler(SpellGCNError)
    async def refused(_: Request, error: SpellGCNError) -> Response:
        return SafeJSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> Response:
        return SafeJSONResponse({"detail": failure_detail(error)}, 500)

    @app.exception_handler(ClientDisconnect)
    async def abandoned(_: Request, __: ClientDisconnect) -> Response:
        return Response(status_code=400)

    return app
