"""A bounded store of records that can be made again, so that none of its failures matters."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from spellgcn.messages import tr

RESULTS_FILE = "results-1.sqlite"
"""Raise the number whenever the table changes."""
MOST_BYTES = 200 << 20

_TABLE = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS records (key BLOB PRIMARY KEY, used REAL, record BLOB);
    CREATE INDEX IF NOT EXISTS by_use ON records (used);
"""
_PATIENCE = 1.0
"""Seconds to wait for another process's write. A store that has waited in vain does not wait again."""
_RECENT = 600
"""A record that was used within this many seconds is read with no write."""

log = logging.getLogger(__name__)


class ResultStore:
    """In the file `path`, or else in memory. Past `most_bytes`, the records that were used longest ago are dropped."""

    def __init__(self, path: Path | None = None, most_bytes: int = MOST_BYTES) -> None:
        self._path, self._most_bytes = path, most_bytes
        self._connection: sqlite3.Connection | None = None
        self._lock, self._patience = threading.Lock(), _PATIENCE

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """The records that it has."""
        found, now = {}, time.time()
        with self._trying():
            database, stale = self._connect(), []
            for key in keys:
                for used, record in database.execute(
                    "SELECT CAST(used AS REAL), CAST(record AS BLOB) FROM records WHERE key = ?", [key]
                ):
                    found[key] = record
                    stale += [(now, key)] if now - (used or 0) > _RECENT else []
            if stale:
                with database:
                    database.executemany("UPDATE records SET used = ? WHERE key = ?", stale)
        return found

    def put(self, records: Mapping[bytes, bytes]) -> None:
        now = time.time()
        with self._trying(), self._connect() as database:
            rows = [(key, now, record) for key, record in records.items()]
            database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)
            oldest = "SELECT rowid FROM records ORDER BY used LIMIT (SELECT count(*) / 8 + 1 FROM records)"
            while _size(database) > self._most_bytes:
                if not database.execute(f"DELETE FROM records WHERE rowid IN ({oldest})").rowcount:
                    break

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            if self._path and not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.touch(0o600)
            self._connection = sqlite3.connect(self._path or ":memory:", self._patience, check_same_thread=False)
            self._connection.executescript(_TABLE)
        return self._connection

    @contextmanager
    def _trying(self) -> Iterator[None]:
        """A file that is busy, full or read-only is done without, and one that is damaged is started again."""
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                log.debug(tr("The cache {path} is not used: {error}", path=self._path, error=error))
                self.close()
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code == sqlite3.SQLITE_BUSY:
                    self._patience = 0
                if self._path and code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                    with suppress(OSError):
                        self._path.unlink()


def _size(database: sqlite3.Connection) -> int:
    """Freed pages are used again, so the file stops growing."""
    names = "page_count", "freelist_count", "page_size"
    n_pages, n_free, page_size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    return int((n_pages - n_free) * page_size)
