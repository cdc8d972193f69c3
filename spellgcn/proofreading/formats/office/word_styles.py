"""What a Word paragraph or run inherits from its styles: whether it is a heading, and whether to check it."""

import re
from collections.abc import Iterator
from functools import cache

from spellgcn.proofreading.formats.office.package import Element, Package, attribute
from spellgcn.proofreading.formats.office.prose import is_other_language

_HEADING = re.compile(r"heading \d|title", re.IGNORECASE)
_BODY_LEVEL = "9"


class Styles:
    """The document's default style and language are not heeded: templates often name Japanese for Chinese text."""

    def __init__(self, package: Package) -> None:
        self._by_id = {
            attribute(style, "styleId"): style
            for link in package.links(package.main, "styles")
            for style in package.xml(link.part).iterchildren("{*}style")
            if attribute(style, "default") not in ("1", "true", "on")
        }
        self._chain = cache(lambda name: list(self._ancestry(name)))

    def is_heading(self, paragraph: Element) -> bool:
        for owner in (paragraph, *self._styles(paragraph, "{*}pPr/{*}pStyle")):
            if (level := _value(owner, "{*}pPr/{*}outlineLvl")) is not None:
                return level != _BODY_LEVEL
            if _HEADING.fullmatch(_value(owner, "{*}name") or ""):
                return True
        return False

    def inherited(self, paragraph: Element, path: str) -> str | None:
        """The value of a setting of the paragraph, or else of its nearest style that has one."""
        values = (_value(owner, path) for owner in (paragraph, *self._styles(paragraph, "{*}pPr/{*}pStyle")))
        return next((value for value in values if value is not None), None)

    def is_spared(self, run: Element, paragraph: Element) -> bool:
        """Whether the run is marked as another language, or as not to be checked. The nearest mark counts."""
        owners = run, *self._styles(run, "{*}rPr/{*}rStyle"), *self._styles(paragraph, "{*}pPr/{*}pStyle")
        settings = [one for owner in owners for one in owner.iterchildren("{*}rPr")]
        no_proof = next((mark for one in settings for mark in one.iterchildren("{*}noProof")), None)
        if no_proof is not None and attribute(no_proof, "val") not in ("0", "false", "off"):
            return True
        for mark in (mark for one in settings for mark in one.iterchildren("{*}lang")):
            east_asian, main = attribute(mark, "eastAsia"), attribute(mark, "val")
            if east_asian or is_other_language(main):
                return is_other_language(east_asian or main)
        return False

    def _styles(self, element: Element, path: str) -> list[Element]:
        return self._chain(_value(element, path))

    def _ancestry(self, name: str | None) -> Iterator[Element]:
        seen = set()
        while name is not None and name not in seen and name in self._by_id:
            seen.add(name)
            yield self._by_id[name]
            name = _value(self._by_id[name], "{*}basedOn")


def _value(element: Element, path: str) -> str | None:
    return attribute(element.find(path), "val")
