"""Let a run that writes files go on after the reader of its output, such as `head`, has left."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import IO, Any, cast


@contextmanager
def outliving_readers() -> Iterator[None]:
    with redirect_stdout(cast(IO[str], _Output(sys.stdout))), redirect_stderr(cast(IO[str], _Output(sys.stderr))):
        yield


class _Output:
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return _Output(self._stream.buffer) if name == "buffer" else getattr(self._stream, name)

    def write(self, data: str | bytes) -> None:
        self._try(self._stream.write, data)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, method: Callable[..., object], *arguments: object) -> None:
        try:
            method(*arguments)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a broken pipe.
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
