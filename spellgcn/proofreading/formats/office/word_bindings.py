"""Content controls that show a stored value, such as the title on a cover page. Word refills them on opening."""

import re
from typing import Any

from lxml import etree

from spellgcn.proofreading.formats.office.package import Element, Package, attribute

_SIMPLE_PATH = re.compile(r"(/@?[\w.:-]+(\[\d+\])?)+")
"""What Word itself writes. A free XPath could take any time to evaluate."""
_PREFIX = re.compile(r"""xmlns:([\w.-]+)=['"]([^'"]+)['"]""")


def binding_of(control: Element) -> Element | None:
    return control.find("{*}sdtPr/{*}dataBinding")


def update_store(package: Package, binding: Element, old: str, new: str) -> None:
    """Write `new` wherever the binding points at `old`."""
    path, prefixes = (
        attribute(binding, "xpath") or "",
        dict(_PREFIX.findall(attribute(binding, "prefixMappings") or "")),
    )
    if not _SIMPLE_PATH.fullmatch(path):
        return
    stores = package.links("", "core-properties", "extended-properties", "extendedProperties")
    for store in stores + package.links(package.main, "customXml"):
        try:
            found: Any = package.xml(store.part).xpath(path, namespaces=prefixes)
        except etree.XPathError:
            return
        for node in found[:1]:
            if isinstance(node, Element) and re.sub("\r\n?", "\n", node.text or "") == old:
                node.text = new
            elif node == old:
                node.getparent().set(node.attrname, new)
            else:
                continue
            package.touch(store.part)
