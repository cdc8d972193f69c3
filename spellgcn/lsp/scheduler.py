"""Give the one checking thread to the file that was edited last, and drop the work on a text that has changed."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from spellgcn.lsp.buffer import Buffer, BufferReport
from spellgcn.lsp.diagnostics import View
from spellgcn.lsp.projects import Projects
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document

PAUSE = 0.06
"""Seconds without a keystroke before a check starts."""
_POLL = 0.5
"""Seconds between looks at the settings files."""

_T = TypeVar("_T")
log = logging.getLogger(__name__)


@dataclass(eq=False)
class OpenText:
    uri: str
    buffer: Buffer
    text: str = ""
    version: int = 0
    due: float = 0
    steps: Iterator[BufferReport | None] | None = None
    view: View | None = None
    """The last that was published."""
    is_shown: asyncio.Event = field(default_factory=asyncio.Event)
    """Whether `view` is of this text, with these settings."""


class CheckQueue:
    def __init__(
        self, projects: Projects, draw: Callable[[OpenText, int, BufferReport], View], publish: Callable[[View], None]
    ) -> None:
        self.texts: dict[str, OpenText] = {}
        self._projects, self._draw, self._publish = projects, draw, publish
        self._thread = ThreadPoolExecutor(1)
        self._woken = asyncio.Event()

    async def in_thread(self, work: Callable[..., _T], *arguments: object) -> _T:
        """`Projects` and each `Buffer` are used only through this, between two steps of a check."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)

    def update(self, file: OpenText, text: str, version: int, delay: float = PAUSE) -> None:
        file.text, file.version, file.due = text, version, time.monotonic() + delay
        self.texts[file.uri] = file
        self._restart(file)

    async def follow_settings(self) -> None:
        if await self.in_thread(self._projects.have_changed):
            self.check_again()

    def check_again(self) -> None:
        for file in self.texts.values():
            self._thread.submit(file.buffer.forget)
            self._restart(file)

    async def run(self) -> None:
        polled = time.monotonic()
        while True:
            if time.monotonic() >= polled + _POLL:
                await self.follow_settings()
                polled = time.monotonic()
            self._woken.clear()
            file = max((one for one in self.texts.values() if one.steps), key=lambda one: one.due, default=None)
            if file and file.due <= time.monotonic():
                await self._step(file)
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), file.due - time.monotonic() if file else _POLL)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _restart(self, file: OpenText) -> None:
        file.steps = file.buffer.check(file.text)
        file.is_shown.clear()
        self._woken.set()

    async def _step(self, file: OpenText) -> None:
        steps = file.steps
        is_done, view = await self.in_thread(self._advance, file, steps, file.text, file.version)
        if file.steps is not steps or self.texts.get(file.uri) is not file:
            return
        if is_done:
            file.steps = None
        if view:
            if not (file.is_shown.is_set() and file.view and file.view.diagnostics == view.diagnostics):
                self._publish(view)
            file.view = view
            file.is_shown.set()

    def _advance(
        self, file: OpenText, steps: Iterator[BufferReport | None], text: str, version: int
    ) -> tuple[bool, View | None]:
        try:
            report = next(steps)
            return False, report and self._draw(file, version, report)
        except StopIteration:
            return True, None
        except Exception as error:  # A bug that one text meets must not end all checking without a word.
            log.debug("The check of %s failed.", file.uri, exc_info=True)
            return True, self._draw(
                file, version, BufferReport(Document(text, []), problem=tr("SpellGCN failed: {error!r}", error=error))
            )
