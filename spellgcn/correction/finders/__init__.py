"""Each finder gives the edits of one category straight from a text, beside the model's pipeline and its ranker."""

from collections.abc import Container, Iterable
from importlib import import_module

from spellgcn.correction.finders.scene import Scene
from spellgcn.correction.result import Edit

_FINDERS = {
    "terms": "term",
    "forms": "spelling",
    "conversions": "script",
    "variants": "consistency",
    "spellings": "consistency",
    "pinyin": "pinyin",
    "marks": "punctuation",
    "enclosures": "punctuation",
}
"""Each module with its category. At one place the earlier wins. A module is imported only if it is selected."""


def find(scene: Scene, categories: Container[str], threshold: float) -> Iterable[Edit]:
    """The edits of every selected finder, in order of rank. They may overlap."""
    for module, category in _FINDERS.items():
        if category in categories:
            edits = import_module(f"{__name__}.{module}").find(scene)
            yield from (edit for edit in edits if edit.confidence >= threshold)
