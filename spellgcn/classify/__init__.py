"""Classify documents, or the nodes of any graph, on the shared GCN core. `docs/classifying.md` is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spellgcn.errors import missing_extra

if TYPE_CHECKING:
    from spellgcn.classify.baseline import LinearBaseline
    from spellgcn.classify.hybrid import HybridClassifier
    from spellgcn.classify.nodes import NodeClassifier
    from spellgcn.classify.textgcn import TextGCNClassifier

__all__ = ["HybridClassifier", "LinearBaseline", "NodeClassifier", "TextGCNClassifier"]
_MODULES = dict(zip(__all__, ("hybrid", "baseline", "nodes", "textgcn"), strict=True))


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    except ModuleNotFoundError as error:
        raise missing_extra("Classifying", str(error.name), "classify") from error
