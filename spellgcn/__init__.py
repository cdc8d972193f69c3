"""SpellGCN corrects miswritten Chinese characters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spellgcn.correction.result import Alternative, Edit, Result
from spellgcn.errors import SpellGCNError

if TYPE_CHECKING:
    from spellgcn.correction.corrector import Corrector
    from spellgcn.llm.reader import SecondReader
    from spellgcn.proofreading.checked_file import CheckedFile, check_file
    from spellgcn.proofreading.findings import Finding

__version__ = "0.3.0"
__all__ = [
    "Alternative",
    "CheckedFile",
    "Corrector",
    "Edit",
    "Finding",
    "Result",
    "SecondReader",
    "SpellGCNError",
    "check_file",
]

_ON_DEMAND = {
    "Corrector": "correction.corrector",
    "SecondReader": "llm.reader",
    "CheckedFile": "proofreading.checked_file",
    "check_file": "proofreading.checked_file",
    "Finding": "proofreading.findings",
}


def __getattr__(name: str) -> Any:
    """Import NumPy, SciPy and the readers only for those who ask."""
    if name in _ON_DEMAND:
        return getattr(import_module(f"{__name__}.{_ON_DEMAND[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
