"""Share one model between requests, a short turn at a time."""

import asyncio
import contextvars
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from starlette.requests import ClientDisconnect

from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Result

TURN = 200
"""The characters that the model reads in one turn, about. A short request waits for no more than one such turn."""
LONG_TURN = 3000
"""The same, while all requests are of one kind. Each turn reads all the model's weights, so longer ones cost less."""
_QUIET = 10
"""Seconds without a request of the other kind, after which turns are long."""


@dataclass(eq=False)
class Work:
    """What one request asks of one turn."""

    corrector: Callable[[], Corrector]
    """It is made during the turn, since long word lists take a while to index."""
    options: Hashable
    """Equal for correctors that give the same results."""
    texts: Sequence[str]
    parts_of: Sequence[Context | tuple[Context, int]]
    """The document of each text, with its offset there if that is known."""
    is_short: bool
    """Whether the whole request fits in a `TURN`."""
    has_left: Callable[[], Awaitable[bool]]
    results: asyncio.Future[list[Result]] = field(default_factory=asyncio.Future)
    variables: contextvars.Context = field(default_factory=contextvars.copy_context)
    """The request's, so that an error in its turn is worded for its reader."""

    @property
    def size(self) -> int:
        return sum(map(len, self.texts))


class Scheduler:
    """Short requests and long ones stand in two lines, which take turns, so that neither kind can starve the other.

    A long request joins the back of its line again for each slice. Short ones with the same options share a turn.
    One turn runs at a time. A second beside it makes both smaller, which costs as much as the idle cores give.
    """

    def __init__(self) -> None:
        self._short: deque[Work] = deque()
        self._long: deque[Work] = deque()
        self._last_seen = {True: -float("inf"), False: -float("inf")}
        """When work last came from a short request, and from a long one."""
        self._worker: asyncio.Task[None] | None = None

    def turn(self, *, is_short: bool) -> int:
        """The characters in a turn of the short line, or of the long one."""
        others = self._long if is_short else self._short
        return TURN if others or time.monotonic() < self._last_seen[not is_short] + _QUIET else LONG_TURN

    async def run(self, work: Work) -> list[Result]:
        """Wait for a turn. If the client has left by then, the work is not done and `ClientDisconnect` is raised."""
        (self._short if work.is_short else self._long).append(work)
        self._last_seen[work.is_short] = time.monotonic()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._take_turns())
        return await work.results

    async def _take_turns(self) -> None:
        while self._short or self._long:
            for line in (self._short, self._long):
                if batch := await _next_batch(line, self.turn(is_short=line is self._short)):
                    await _correct(batch)


async def _next_batch(line: deque[Work], turn: int) -> list[Work]:
    batch: list[Work] = []
    size = 0
    for work in list(line):
        if batch and (size + work.size > turn or work.options != batch[0].options):
            continue
        line.remove(work)
        if await work.has_left():
            _fail(work, ClientDisconnect())
        if not work.results.done():
            batch.append(work)
            size += work.size
    return batch


async def _correct(batch: list[Work]) -> None:
    texts = [text for work in batch for text in work.texts]
    corrector, wholes = batch[0].corrector, [place for work in batch for place in work.parts_of]
    run = batch[0].variables.run
    try:
        results = iter(await asyncio.to_thread(run, lambda: list(corrector().correct_iter(texts, parts_of=wholes))))
    except Exception as error:
        if len(batch) == 1:
            return _fail(batch[0], error)
        for work in batch:  # One request's text must not fail the others.
            await _correct([work])
        return
    for work in batch:
        own = list(islice(results, len(work.texts)))
        if not work.results.done():
            work.results.set_result(own)


def _fail(work: Work, error: Exception) -> None:
    if not work.results.done():
        work.results.set_exception(error)
