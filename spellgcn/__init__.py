"""SpellGCN corrects miswritten Chinese characters."""

from typing import TYPE_CHECKING, Any

from spellgcn.correction.result import Alternative, Edit, Result
from spellgcn.errors import SpellGCNError

if TYPE_CHECKING:
    from spellgcn.correction.corrector import Corrector
    from spellgcn.llm.reader import SecondReader

__version__ = "0.2.0"
__all__ = ["Alternative", "Corrector", "Edit", "Result", "SecondReader", "SpellGCNError"]


def __getattr__(name: str) -> Any:
    """Import `Corrector`, and NumPy and SciPy with it, only for those who ask."""
    if name == "Corrector":
        from spellgcn.correction.corrector import Corrector

        return Corrector
    if name == "SecondReader":
        from spellgcn.llm.reader import SecondReader

        return SecondReader
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
