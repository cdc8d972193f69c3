"""Text in shapes, SmartArt and charts, which all three programs write in the same markup."""

from collections.abc import Iterator

from spellgcn.proofreading.document import OPAQUE, Place
from spellgcn.proofreading.formats.office.package import Element, Package, attribute, local_name
from spellgcn.proofreading.formats.office.prose import (
    BREAK,
    Prose,
    TextShare,
    alternatives,
    is_other_language,
    text_item,
)

_PARAGRAPHS = (
    "{http://schemas.openxmlformats.org/drawingml/2006/main}p",
    "{http://purl.oclc.org/ooxml/drawingml/main}p",
)
_LINKED = {"diagramData": Place("SmartArt", "SmartArt"), "chart": Place("chart", "图表")}
_TABLE = Place("table", "表格")


def within(place: Place, part: Place) -> Place:
    return Place(f"{place.en}, {part.en}", f"{place.zh}，{part.zh}")


def paragraphs(root: Element) -> Iterator[Element]:
    return root.iter(*_PARAGRAPHS)


def read_shapes(prose: Prose, part: str, place: Place, root: Element | None = None) -> None:
    """Read the paragraphs of a part, or those under `root` in it."""
    for paragraph in paragraphs(prose.package.xml(part) if root is None else root):
        items, (scope, is_spare) = list(_items(paragraph)), alternatives(paragraph)
        if items and not (is_spare and prose.add_spare(part, items, scope)):
            in_table = next(paragraph.iterancestors("{*}tc"), None) is not None
            prose.add(part, items, within(place, _TABLE) if in_table else place, scope)


def read_linked(prose: Prose, part: str, place: Place) -> None:
    """Read the charts' titles and the SmartArt that `part` shows. SmartArt is stored as data, and again as drawn."""
    package = prose.package
    for link in package.links(part, *_LINKED):
        for paragraph in paragraphs(package.xml(link.part)):
            if items := list(_items(paragraph)):
                prose.add(link.part, items, within(place, _LINKED[link.role]), (part, link.role))
    for link in package.links(part, "diagramDrawing"):
        for paragraph in paragraphs(package.xml(link.part)):
            prose.add_spare(link.part, list(_items(paragraph)), (part, "diagramData"))


def linked_text(package: Package, part: str) -> Iterator[str]:
    """The text of each SmartArt and chart that `part` shows."""
    for link in package.links(part, *_LINKED):
        yield "".join(item.text for paragraph in paragraphs(package.xml(link.part)) for item in _items(paragraph))


def _items(paragraph: Element) -> Iterator[TextShare]:
    for child in paragraph.iterchildren("{*}*"):
        name, text = local_name(child), child.find("{*}t")
        if name == "r" and text is not None:
            marks = child.find("{*}rPr")
            is_spared = attribute(marks, "noProof") in ("1", "true") or is_other_language(attribute(marks, "lang"))
            yield text_item(text, is_spared=is_spared)
        elif name not in ("r", "pPr", "endParaRPr"):  # A break, a formula, or a field such as the date.
            yield TextShare(child, BREAK if name == "br" else OPAQUE, is_text=False)
