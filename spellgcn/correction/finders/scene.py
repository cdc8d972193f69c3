"""What a finder is given."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from spellgcn.correction.blanks import Blank, Filling
from spellgcn.correction.glossary import Glossary
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.result import Edit
from spellgcn.correction.whole import Whole
from spellgcn.text.han import Script, scripts, simplified
from spellgcn.text.origins import Origin


@dataclass(frozen=True)
class Scene:
    source: str
    text: str
    """`source` with real characters for its look-alikes, and as long."""
    whole: Whole
    """The document that the text is a part of, or else the text itself."""
    origin: Origin
    locked: Collection[int]
    lexicon: Lexicon
    glossary: Glossary
    fill: Callable[[Sequence[Blank]], dict[Blank, Filling]]

    @cached_property
    def script(self) -> Script:
        return scripts().detect(self.text, self.whole.script)

    @cached_property
    def folded(self) -> str:
        return simplified(self.text)

    def ruled(self, start: int, end: int, replacement: str, category: str) -> Edit:
        """An edit that follows from a rule, and so passes any threshold."""
        return Edit(start, end, self.text[start:end], replacement, 1.0, "rule", category=category)

    def makes_word(self, start: int, end: int, piece: str) -> bool:
        """Whether `piece`, in the place of that span, joins a neighbour when the text is cut into words."""
        return any(self.lexicon.word_around(self.folded, start, end, piece))

    def is_one_word(self, start: int, word: str) -> bool:
        """Whether the simplified `word`, read at `start`, is no chance meeting of two others, as in 个人|材料."""
        end, text = start + len(word), self.folded
        n_before, n_after = self.lexicon.word_around(text, start, end, word)
        around = text[start - n_before : start] + word + text[end : end + n_after]
        return around == word or self.lexicon.level(around) > 0


def read_list(name: str) -> list[list[str]]:
    """The entries on each line of a shipped word list."""
    text = (files("spellgcn.correction.finders") / "data" / name).read_text(encoding="utf-8")
    return [entries for line in re.sub("#.*", "", text).splitlines() if (entries := line.split())]
