"""Uvicorn, set up for this application."""

import logging

import uvicorn
from fastapi import FastAPI

_GRACE_SECONDS = 2
"""After SIGTERM or Ctrl-C, requests have this long to finish."""
_UPGRADE_WARNINGS = ("Unsupported upgrade request", "No supported WebSocket library")


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # It would show the text of a GET request.
        log_level="warning",
        ws="none",
        http="h11",  # Java's client, and so ltex, sends `Upgrade: h2c`, and httptools then drops the body.
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    return uvicorn.Server(config)


def _is_news(record: logging.LogRecord) -> bool:
    """Uvicorn would warn twice at each of ltex's requests."""
    return not record.getMessage().startswith(_UPGRADE_WARNINGS)
