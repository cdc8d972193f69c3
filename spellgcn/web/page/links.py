"""Links that follow a heading which was mended on the page."""

from itertools import chain
from pathlib import Path

from spellgcn.proofreading.anchors import Renames, link_changes
from spellgcn.web.marking import utf16_offsets
from spellgcn.web.page.drafts import Draft


class Relinking(Draft):
    before: str
    """The text before the last decisions."""

    def splices(self) -> list[tuple[int, int, str]]:
        document = self.read()
        if not document.links:
            return []
        path, units = Path(self.name or "draft"), utf16_offsets(self.text)
        renames = Renames(self.model_copy(update={"text": self.before}).read().headings, document.headings)
        changes = chain.from_iterable(link_changes(document, path, {path: renames}))
        return sorted((units[one.start], units[one.end], one.replacement) for one in changes)
