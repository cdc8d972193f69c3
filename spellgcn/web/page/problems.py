"""Refusals that the page words itself."""

from fastapi import HTTPException


class PageError(HTTPException):
    """`key` names a message in `static/messages/`, and `values` go into it."""

    def __init__(self, key: str, *values: object, status: int = 422) -> None:
        super().__init__(status, [key, *values])
