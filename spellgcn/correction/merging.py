"""One text's edits from all their sources, none of them overlapping.

The user's lists outrank the finders, and those outrank the model. All read the text with its look-alikes mended.
"""

from collections.abc import Iterable
from dataclasses import replace

from spellgcn.correction import finders
from spellgcn.correction.choice import with_words
from spellgcn.correction.finders import lookalikes
from spellgcn.correction.finders.scene import Scene
from spellgcn.correction.result import Edit, Result, apply_edits
from spellgcn.correction.wordlists import WordLists, alters, positions
from spellgcn.text.languages import Span, outside


class Draft:
    """A text with all that is found without the model's pipeline. `scene.locked` is what the lists claim of it."""

    def __init__(
        self, scene: Scene, lists: WordLists, foreign: list[Span], categories: frozenset[str], threshold: float
    ) -> None:
        self._lists, self._foreign, self._claims = lists, foreign, lists.claim(scene.text)
        signs = outside(foreign, (edit for edit in lookalikes.find(scene) if edit.start not in self._claims.locked))
        if signs:
            scene = replace(scene, text=apply_edits(scene.text, signs))
            self._claims = lists.claim(scene.text)
        self._scene = replace(scene, locked=self._claims.locked)
        self._signs = signs if "lookalike" in categories else ()
        self._found = self._free(outside(foreign, finders.find(self._scene, categories, threshold)))

    @property
    def text(self) -> str:
        return self._scene.text

    @property
    def locked(self) -> frozenset[int]:
        """What the model must leave. Beside pinyin it would see a missing character, and add that a second time."""
        beside = (at for edit in self._found if edit.category == "pinyin" for at in (edit.start - 1, edit.end))
        foreign = (at for span in self._foreign for at in range(*span))
        return frozenset({*self._claims.locked, *positions(self._found), *beside, *foreign})

    def result(self, suggested: Iterable[Edit]) -> Result:
        """With the model's edits."""
        source = self._scene.source
        edits = outside(self._foreign, self._lists.combine(self.text, self._claims, _sorted(*self._found, *suggested)))
        taken = positions(edits)
        restored = (replace(edit, original=source[edit.start : edit.end]) for edit in edits)
        merged = _sorted(*restored, *(sign for sign in self._signs if sign.start not in taken))
        final = tuple(with_words(source, merged, self._scene.lexicon))
        return Result(source, apply_edits(source, final), final)

    def _free(self, ranked: Iterable[Edit]) -> list[Edit]:
        """Those that keep off locked text, and off each edit that ranks higher."""
        kept, locked, taken = [], self._claims.locked, positions(self._claims.edits)
        for edit in ranked:
            span = range(edit.start, edit.end)
            is_barred = alters(edit.original, edit.replacement, edit.start, locked)
            if taken.isdisjoint(span) and not is_barred and (edit.has_fix or locked.isdisjoint(span)):
                kept.append(edit)
                taken.update(span)
        return kept


def _sorted(*edits: Edit) -> list[Edit]:
    return sorted(edits, key=lambda edit: (edit.start, edit.end))
