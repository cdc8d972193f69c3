"""Read text from a pipe or a file as it arrives."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.files import WINDOWS

CHUNK_BYTES = 1 << 16
_LONGEST_LINE = 30_000


def arriving_chunks(stream: io.BufferedReader, copy_to: Callable[[bytes], None] | None) -> Iterator[bytes]:
    while chunk := stream.read1(CHUNK_BYTES):
        if copy_to:
            copy_to(chunk)
        yield chunk


def arriving_lines(name: object, chunks: Iterator[bytes], encoding: str, *, whole: bool) -> Iterator[list[str]]:
    """Yield the whole lines at hand, with their ends: many at once from a file, and one by one from a typist.

    Unless they must be `whole`, a very long line comes in parts, which end with a sentence if they can.
    """
    decoder = codecs.getincrementaldecoder(encoding)(WINDOWS)
    unfinished: list[str] = []
    n_lines = n_waiting = 0
    while True:
        chunk = next(chunks, b"")
        try:
            text = decoder.decode(chunk) if chunk else decoder.getstate()[0].decode(encoding, WINDOWS)
        except UnicodeError as error:
            n_lines += chunk[: getattr(error, "start", 0)].count(b"\n")
            raise SpellGCNError(
                tr(
                    "{name}, line {line}: this is not {encoding} text. "
                    "Name its encoding, as in --encoding gb18030, big5 or utf-16.",
                    name=name,
                    line=n_lines + 1,
                    encoding=encoding,
                )
            ) from error
        cut = text.rfind("\n") + 1 if chunk else len(text)
        if not cut and not whole and n_waiting > _LONGEST_LINE:
            cut = 1 + max(map(text.rfind, "\r。！？")) or len(text)
        if cut or not chunk:
            lines = re.findall(r"[^\n]*\n|[^\n]+", "".join([*unfinished, text[:cut]]))
            n_lines, n_waiting, unfinished = n_lines + text.count("\n"), 0, []
            yield lines
        if not chunk:
            return
        unfinished.append(text[cut:])
        n_waiting += len(text) - cut
