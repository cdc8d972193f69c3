"""Put accepted findings on disk, in the way that the file's format allows."""

from pathlib import Path

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.checker import OpenFile
from spellgcn.proofreading.formats.registry import copy_path
from spellgcn.proofreading.rewriting import create, refuse_existing, refuse_locked, rewrite


def check_writable(file: OpenFile) -> None:
    """Fail now, before the user has spent time on the findings."""
    file.changed([])
    if file.format.output == "copy":
        refuse_existing(copy_path(file.path))
    else:
        refuse_locked(file.path)


def save(file: OpenFile, content: bytes) -> Path:
    """Write the file or its copy, and say which."""
    if file.format.output != "copy":
        rewrite(file.path, file.data, content)
        return file.path
    if file.path.read_bytes() != file.data:
        raise SpellGCNError(
            tr("{path} changed while it was being checked, so no copy was made. Check it again.", path=file.path)
        )
    create(copy_path(file.path), content, like=file.path)
    return copy_path(file.path)
