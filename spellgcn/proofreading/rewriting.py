"""Write to a user's files without ever leaving one half written."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spellgcn.errors import SpellGCNError


def rewrite(path: Path, old: bytes, new: bytes) -> None:
    """Replace the content `old` with `new`, keeping the owner, the mode and any symbolic link to the file."""
    target = path.resolve()
    refuse_locked(path)
    with _draft(target, new, like=target) as draft:
        status = target.stat()
        if (owner := (status.st_uid, status.st_gid)) != (draft.stat().st_uid, draft.stat().st_gid):
            os.chown(draft, *owner)
            shutil.copymode(target, draft)
        if target.read_bytes() != old:
            raise SpellGCNError(f"{path} changed while it was being checked, and was left as it is. Check it again.")
        draft.replace(target)


def create(path: Path, content: bytes, *, like: Path) -> None:
    """Write a new file that is no easier to read than `like`."""
    with _draft(path, content, like=like) as draft:
        refuse_existing(path)
        draft.chmod(draft.stat().st_mode | stat.S_IWUSR)
        draft.replace(path)


def refuse_locked(path: Path) -> None:
    if not path.exists():
        raise SpellGCNError(f"{path} was removed while it was being checked.")
    status = path.stat()
    if not status.st_mode & stat.S_IWUSR or not os.access(path, os.W_OK):
        raise SpellGCNError(f"{path} is read-only, and was left as it is. Make it writable, or use --diff.")
    if status.st_nlink > 1:
        raise SpellGCNError(f"{path} has hard links that rewriting would break, and was left as it is. Use --diff.")


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise SpellGCNError(f"{path} already exists, and may hold your work. Move or delete it, and run this again.")


@contextmanager
def _draft(path: Path, content: bytes, *, like: Path) -> Iterator[Path]:
    draft = None
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".spellgcn-", delete=False) as file:
            draft = Path(file.name)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.copystat(like, draft)  # On Linux, access control lists and other attributes come along.
        os.utime(draft)
        yield draft
    except OSError as error:
        raise SpellGCNError(f"{path} can't be written ({error.strerror}), and was left as it is.") from error
    finally:
        if draft is not None:
            draft.unlink(missing_ok=True)
