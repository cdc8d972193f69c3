"""Errors, notices and help in the reader's language.

Each message is written in English where it is used, and `zh.po` holds its Chinese. That file is read as it is, when
the first Chinese message is needed, so there is no compiled copy to fall out of date.
"""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from spellgcn.correction.result import Language

CATALOGUE = Path(__file__).with_name("zh.po")

chosen_language: ContextVar[Language | None] = ContextVar("chosen_language", default=None)
"""That of a request, or of one report. It comes before the locale's."""


def user_language() -> Language:
    """The chosen language, or else Chinese in a Chinese locale. The variables rank as they do for gettext."""
    if chosen := chosen_language.get():
        return chosen
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return language_named(next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE))  # Windows sets none.


def language_named(name: str) -> Language:
    """For a locale or a language tag, such as `zh_CN.UTF-8`, `zh-TW` or `Chinese (Simplified)_China`."""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = chosen_language.set(language)
    try:
        yield
    finally:
        chosen_language.reset(token)


def tr(message: str, /, **values: object) -> str:
    """Translate `message`, and fill its `{fields}` if there are `values`."""
    text = _chinese().get(message, message) if user_language() == "zh" else message
    return text.format_map(values) if values else text


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, for a message whose English depends on its `{count}`. Chinese has one form for both."""
    english = one if count == 1 else many
    return (_chinese().get(one, english) if user_language() == "zh" else english).format(count=count, **values)


def tr_later(message: str) -> str:
    """Put a constant in the catalogue. It goes through `tr` where it is used, once the language is known."""
    return message


@cache
def _chinese() -> dict[str, str]:
    import polib

    entries = polib.pofile(CATALOGUE.read_text(encoding="utf-8"), encoding="utf-8").translated_entries()
    return {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in entries}
