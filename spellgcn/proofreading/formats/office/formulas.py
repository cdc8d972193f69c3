"""The texts that a workbook's formulas name. Changing one in a cell would change what a formula gives."""

import re

from lxml import etree

from spellgcn.proofreading.formats.office.package import Element, Package

RULE_TAGS = ("{*}cfRule", "{*}dataValidation")
"""Besides its rows, where a sheet has formulas: in conditional formats and in drop-down lists."""

_FORMULA_TAGS = tuple(
    f"{{*}}{name}"
    for name in ("f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula")
)
_NAMED = re.compile(r'"([^"]*(?:""[^"]*)*)"|\[@?([^\[\]]+)\]')
"""A quoted text, or the name of a table's column."""
_BEFORE_CALCULATION = ("{*}sheets", "{*}functionGroups", "{*}externalReferences", "{*}definedNames")


class Formulas:
    def __init__(self, package: Package) -> None:
        self._package, self._exist = package, False
        self._named = {
            field.get("name", "").lower()
            for cache in package.links(package.main, "pivotCacheDefinition")
            for field in package.xml(cache.part).iter("{*}cacheField")
        }
        self.note(package.xml(package.main))

    def note(self, root: Element) -> None:
        """Take note of the formulas under `root`."""
        for formula in root.iter(*_FORMULA_TAGS):
            self._exist = True
            for quoted, column in _NAMED.findall((formula.text or "").lower()):
                text = quoted.replace('""', '"') or column
                self._named.update(one.strip("*?<>= ") for one in (text, *text.split(",")))

    def depend_on(self, text: str) -> bool:
        return text.strip().lower() in self._named

    def ask_to_recalculate(self) -> None:
        """A file stores each formula's last result, which may quote a cell that has changed."""
        if not self._exist:
            return
        root = self._package.xml(self._package.main)
        if (settings := root.find("{*}calcPr")) is None:
            settings = root.makeelement(etree.QName(etree.QName(root).namespace, "calcPr").text)
            list(root.iterchildren(*_BEFORE_CALCULATION))[-1].addnext(settings)
        if settings.get("calcMode") != "manual":
            settings.set("fullCalcOnLoad", "1")
            self._package.touch(self._package.main)
