"""Write to a user's files without ever leaving one half written."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import SoftFileLock, Timeout

from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr

_LOCK, _DRAFT = ".spellgcn-lock", ".spellgcn-draft"
"""A folder has one of each at most, so its next writer clears away those of a run that was killed."""
_PATIENCE = 30
"""Seconds to wait for another writer."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Keep other runs from writing in the folder of `path`. Hold this from reading a file to writing it back."""
    lock = path.resolve().parent / _LOCK
    try:
        with SoftFileLock(lock, timeout=_PATIENCE, is_singleton=True):
            yield
    except Timeout as error:
        raise SpellGCNError(
            tr(
                "{path} was left as it is, since another run is writing in its folder. If none is, delete {lock}.",
                path=path,
                lock=lock,
            )
        ) from error
    except OSError as error:
        raise SpellGCNError(
            tr("{path} can't be written ({cause}), and was left as it is.", path=path, cause=cause_of(error))
        ) from error


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace the content `old` with `new`, keeping the owner, the mode and any symbolic link to the file."""
    target = path.resolve()
    refuse_locked(path)
    with _draft(target, new) as draft:
        _copy_permissions(target, draft)
        status = target.stat()
        if (owner := (status.st_uid, status.st_gid)) != (draft.stat().st_uid, draft.stat().st_gid):
            os.chown(draft, *owner)
            shutil.copymode(target, draft)
        if target.read_bytes() != old:
            raise SpellGCNError(
                tr("{path} changed while it was being checked, and was left as it is. Check it again.", path=path)
            )
        draft.replace(target)


def create(path: Path, content: bytes, *, like: Path) -> None:
    """Write a new file that is no easier to read than `like`."""
    with _draft(path, content) as draft:
        _copy_permissions(like, draft)
        refuse_existing(path)
        draft.chmod(draft.stat().st_mode | stat.S_IWUSR)
        draft.replace(path)


def create_report(path: Path, content: bytes, *, quoting: Iterable[Path]) -> None:
    """Write a new file that is private, unless anyone may read all the files that it quotes."""
    is_public = all(source.stat().st_mode & stat.S_IROTH for source in quoting if source.exists())
    with _draft(path, content, 0o666 if is_public else 0o600) as draft:
        refuse_existing(path)
        draft.replace(path)


def refuse_locked(path: Path) -> None:
    if not path.exists():
        raise SpellGCNError(tr("{path} was removed while it was being checked.", path=path))
    status = path.stat()
    if not status.st_mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise SpellGCNError(
            tr("{path} is read-only, and was left as it is. Make it writable, or use --diff.", path=path)
        )
    if status.st_nlink > 1:
        raise SpellGCNError(
            tr("{path} has hard links that rewriting would break, and was left as it is. Use --diff.", path=path)
        )


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise SpellGCNError(
            tr("{path} already exists, and may hold your work. Move or delete it, and run this again.", path=path)
        )


@contextmanager
def _draft(path: Path, content: bytes, mode: int = 0o600) -> Iterator[Path]:
    draft = path.resolve().with_name(_DRAFT)
    with writing(path):
        draft.unlink(missing_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def _copy_permissions(source: Path, draft: Path) -> None:
    shutil.copystat(source, draft)  # On Linux, access control lists and other attributes come along.
    os.utime(draft)
