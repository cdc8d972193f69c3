"""Variant words, such as 人材 for 人才. The standard is the mainland's, so traditional text is left."""

import re
from collections.abc import Iterator
from functools import cache

from spellgcn.correction.finders.scene import Scene, read_list
from spellgcn.correction.result import Edit

_CLEAR_GAIN = 3.0
"""In the log-likelihood of the words nearby."""


def find(scene: Scene) -> Iterator[Edit]:
    for found in _pattern().finditer(scene.text):
        word = recommended()[found[0]]
        typed, mended = (scene.lexicon.fit(scene.folded, *found.span(), one).likelihood for one in (found[0], word))
        # As it is written, each character may belong to another word, as in 个人|材料.
        is_meant = scene.is_one_word(found.start(), found[0]) or mended > typed + _CLEAR_GAIN
        if scene.script == "simplified" and is_meant and scene.is_one_word(found.start(), word):
            yield scene.ruled(*found.span(), word, "consistency")


@cache
def recommended() -> dict[str, str]:
    entries = (entry.partition(">") for line in read_list("variants.txt") for entry in line)
    return {variant: word for variant, _, word in entries}


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join(sorted(recommended(), key=len, reverse=True)))
