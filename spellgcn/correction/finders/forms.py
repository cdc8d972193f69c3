"""Japanese, old and rare forms in the place of a common character, such as 査 for 查.

Scanners and handwriting input give them. The network can't read most of them, and takes others for the real thing.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import exp

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.blanks import Blank
from spellgcn.correction.finders.scene import Scene, read_list
from spellgcn.correction.result import Edit
from spellgcn.text.han import scripts

_EVEN_FIT = -6.0
"""Where a blank gives the common character this log-probability, the form is as likely to be meant as not."""


def find(scene: Scene) -> Iterator[Edit]:
    text, options = scene.text, {}
    if _meant().keys().isdisjoint(text):
        return
    for at, form in enumerate(text):
        if form not in _meant() or (scene.script == "traditional" and _is_regional(form)):
            continue
        chars = [char for char in _meant()[form] if scene.makes_word(at, at + 1, char)]
        is_accepted = any(confusables().accepts_both(scene.folded, at, char) for char in chars)
        if chars and not is_accepted and not scene.makes_word(at, at + 1, form):
            options[at] = Blank.at(text, at, at + 1), chars
    fillings = scene.fill([blank for blank, _ in options.values()])
    for at, (blank, chars) in options.items():
        filling = fillings[blank]
        char = max((filling.written(char, scene.script) for char in chars), key=filling.score)
        yield Edit(at, at + 1, text[at], char, round(1 / (1 + exp(_EVEN_FIT - filling.score(char))), 4), "shape")


def _is_regional(form: str) -> bool:
    """Whether the traditional script of Taiwan, Hong Kong or the mainland has it."""
    return bool(form.encode("big5hkscs", "ignore")) or form in scripts().traditional_only


@cache
def _meant() -> dict[str, str]:
    """For each form, the simplified characters that it may stand for."""
    meant: dict[str, str] = defaultdict(str)
    for char, forms in read_list("forms.txt"):
        for form in forms:
            meant[form] += char
    return dict(meant)
