"""What is known of the document that a text is a part of."""

from functools import cached_property

from spellgcn.correction.concordance import Concordance
from spellgcn.text.han import Script, scripts, simplified
from spellgcn.text.languages import is_foreign


class Whole:
    """Each fact is worked out when first asked for. A caller that corrects a document in parts keeps one of these."""

    def __init__(self, text: str) -> None:
        self.text, self.concordance = text, Concordance(text)

    @cached_property
    def script(self) -> Script:
        return scripts().detect(self.text)

    @cached_property
    def folded(self) -> str:
        return simplified(self.text)

    @cached_property
    def is_foreign(self) -> bool:
        return is_foreign(self.text)
