"""Record changes of a Word run's text as revisions that a reader can accept or reject."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby

from lxml import etree

Element = etree._Element
Changes = dict[int, str]
"""A position in a text, and what to write in place of the one character there."""

AUTHOR = "SpellGCN"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def local_name(element: Element) -> str:
    return etree.QName(element).localname


class Tracker:
    def __init__(self, roots: Iterable[Element]) -> None:
        roots = list(roots)
        self._prefix = f"{{{etree.QName(roots[0]).namespace}}}"
        used = (element.get(f"{self._prefix}id", "") for root in roots for element in root.iter("{*}*"))
        self._ids = count(max((int(value) for value in used if value.isdecimal()), default=0) + 1)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def revise(self, text_element: Element, changes: Changes) -> None:
        """Split the element's run at `changes`, which index its text. Every part keeps the run's formatting."""
        run, text = _parent(text_element), text_element.text or ""
        template = _empty_like(run)
        template.extend(deepcopy(child) for child in run.iterchildren(f"{self._prefix}rPr"))

        parts = []
        for changed, group in groupby(range(len(text)), changes.__contains__):
            offsets = list(group)
            old = text[offsets[0] : offsets[-1] + 1]
            if not changed:
                parts.append(self._run(template, "t", old))
                continue
            parts.append(self._revision("del", self._run(template, "delText", old)))
            if new := "".join(changes[offset] for offset in offsets):
                parts.append(self._revision("ins", self._run(template, "t", new)))
        if following := list(text_element.itersiblings()):
            parts.append(self._copy(template))
            parts[-1].extend(following)

        run.remove(text_element)
        for part in reversed(parts):
            run.addnext(part)
        if all(local_name(child) == "rPr" for child in run.iterchildren("{*}*")):
            _parent(run).remove(run)
        for part in reversed(parts):
            if local_name(part) == "ins" and local_name(_parent(part)) in ("ins", "moveTo"):
                self._lift(part)

    def _lift(self, insertion: Element) -> None:
        """Insertions don't nest, so someone else's is split around ours."""
        outer = _parent(insertion)
        if following := list(insertion.itersiblings()):
            rest = _empty_like(outer)
            rest.set(f"{self._prefix}id", str(next(self._ids)))
            rest.extend(following)
            outer.addnext(rest)
        outer.addnext(insertion)

    def _copy(self, template: Element) -> Element:
        run = deepcopy(template)
        for tracked_format in run.iter(f"{self._prefix}rPrChange"):
            tracked_format.set(f"{self._prefix}id", str(next(self._ids)))
        return run

    def _run(self, template: Element, tag: str, text: str) -> Element:
        run = self._copy(template)
        etree.SubElement(run, self._prefix + tag, {_XML_SPACE: "preserve"}).text = text
        return run

    def _revision(self, tag: str, run: Element) -> Element:
        details = {"id": str(next(self._ids)), "author": AUTHOR, "date": self._date}
        revision = run.makeelement(self._prefix + tag, {self._prefix + key: value for key, value in details.items()})
        revision.append(run)
        return revision


def _empty_like(element: Element) -> Element:
    empty = element.makeelement(element.tag)
    for name, value in element.items():
        empty.set(name, value)
    return empty


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent
