"""A corrector with known edits of every shape, and a server for it in this process."""

import re
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from spellgcn.correction.categories import category_in, choose
from spellgcn.correction.result import Alternative, Edit, Result, apply_edits
from spellgcn.correction.thresholds import threshold_value
from spellgcn.text.origins import origin_named
from spellgcn.web.app import create_app
from spellgcn.web.limits import Limits
from spellgcn.web.server import server_for

BY_LARGE_MODEL = {"reader": "llm", "needs_review": True, "alternatives": (Alternative("再见", 0.3, "sound"),)}
# The word's start, the wrong part, the word's end, the replacement, and what else the edit has.
SCRIPT = [
    ("我", "门", "", "们", {"reason": "sound", "alternatives": (Alternative("闷", 0.05, "sound"),)}),
    ("天", "汽", "", "气", {"reason": "sound"}),
    ("天气", "汽", "", "", {"category": "extra"}),
    ("问", "提", "", "题", {"reason": "sound"}),
    ("建", "意", "", "议", {"reason": "sound", "confidence": 0.6}),
    ("导", "", "了", "致", {"category": "missing"}),
    ("图书", "书", "馆", "", {"category": "extra"}),
    ("", "平水", "", "水平", {"category": "order"}),
    ("按", "步", "", "部", {}),
    ("按部就", "斑", "", "班", {}),
    ("走", "头", "", "投", {}),
    ("", "陆", "了", "路", {}),
    ("", "在见", "", "在见", BY_LARGE_MODEL),
    ("", "《", "", "《", {}),
]
BARE_INSERTIONS = {"^(?=们好)": "你", r"(?<=谢)(?<!谢谢)\Z": "谢"}
BREAKS, WAITS, UNREAD = "崩溃", "稍等", "未读"


@dataclass(frozen=True)
class Scripted:
    """It fails at `BREAKS`, and at `WAITS` it waits for a permit. `calls` has the texts of each call.

    `asked` has the corrector of each call, since the server reuses those that it has made.
    """

    llm: object = None
    threshold: float = 0.5
    rules: frozenset = field(default_factory=choose)
    origin: str = "typing"
    protect: tuple = ()
    terms: tuple = ()
    calls: list = field(default_factory=list)
    asked: list = field(default_factory=list)
    permits: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))

    @property
    def categories(self):
        return frozenset(map(category_in, self.rules))

    def with_options(self, threshold=None, protect=(), terms=(), select=None, ignore=(), origin=None, **_):
        return replace(
            self,
            threshold=self.threshold if threshold is None else threshold_value(threshold),
            rules=choose(select, ignore, self.rules),
            origin=origin_named(origin or self.origin),
            protect=(*self.protect, *protect),
            terms=(*self.terms, *terms),
        )

    def with_llm(self, _opinions):
        return self

    def with_cache(self, _store):
        return self

    def correct_iter(self, texts, parts_of=None):
        texts = list(texts)
        self.calls.append(texts)
        self.asked.append(self)
        if any(WAITS in text for text in texts):
            self.permits.acquire(timeout=60)
        if any(BREAKS in text for text in texts):
            raise MemoryError
        return map(self.correct, texts)

    def correct(self, text):
        edits = []
        for prefix, old, suffix, new, more in SCRIPT:
            for found in re.finditer(prefix + old + suffix, text):
                start = found.start() + len(prefix)
                edit = Edit(start, start + len(old), old, new, 0.9, "context", prefix=prefix, suffix=suffix)
                if found[0] not in (*self.protect, *self.terms):
                    edits.append(replace(edit, **more))
        for pattern, new in BARE_INSERTIONS.items():
            edits += [
                Edit(*at.span(), "", new, 0.9, "context", category="missing") for at in re.finditer(pattern, text)
            ]
        edits = [edit for edit in edits if edit.confidence >= self.threshold and edit.category in self.categories]
        edits.sort(key=lambda edit: edit.start)
        return Result(text, apply_edits(text, edits), tuple(edits), n_unread=UNREAD in text)


@contextmanager
def serving(corrector, **limits):
    """Yield the address of a server on a free loopback port."""
    server = server_for(create_app(corrector, Limits(**limits)))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            corrector.permits.release(10_000)
            server.should_exit = True
            thread.join()
