"""Comments in a Word document's margin, which give the reason for each change."""

from lxml import etree

from spellgcn.correction.categories import CATEGORIES
from spellgcn.correction.explanation import explain_edit
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.package import Element, Package
from spellgcn.proofreading.formats.office.tracking import AUTHOR, Tracker
from spellgcn.proofreading.reports.terminal import printable

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


class Comments:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._part = next((link.part for link in package.links(package.main, "comments")), None)

    def roots(self) -> list[Element]:
        return [self._package.xml(self._part)] if self._part else []

    def add(self, tracker: Tracker, text: str, first: Element, last: Element) -> None:
        """Attach `text` to the elements from `first` to `last`."""
        if self._part is None:
            root = etree.Element(tracker.tag("comments"), nsmap={"w": tracker.namespace})
            self._part = self._package.add(root, "comments", _CONTENT_TYPE)
        comment = tracker.signed("comment")
        comment.set(tracker.tag("initials"), AUTHOR[0])
        paragraph = etree.SubElement(comment, tracker.tag("p"))
        etree.SubElement(etree.SubElement(paragraph, tracker.tag("r")), tracker.tag("annotationRef"))
        etree.SubElement(etree.SubElement(paragraph, tracker.tag("r")), tracker.tag("t")).text = printable(text)
        self._package.xml(self._part).append(comment)
        self._package.touch(self._part)

        number = {tracker.tag("id"): comment.get(tracker.tag("id"), "")}
        reference = first.makeelement(tracker.tag("r"))
        etree.SubElement(reference, tracker.tag("commentReference"), number)
        first.addprevious(first.makeelement(tracker.tag("commentRangeStart"), number))
        last.addnext(reference)
        last.addnext(first.makeelement(tracker.tag("commentRangeEnd"), number))
        self._package.touch(self._package.main)


def reason(choice: Choice) -> str:
    """In Chinese, like the document, whose readers may not be the one who ran the check."""
    word = choice.finding.edit.whole_word()
    new = choice.finding.edit.prefix + choice.replacement + choice.finding.edit.suffix
    title = CATEGORIES[word.category].title["zh"]
    if new == word.original:
        return f"{title}：请核对{f'“{new}”' if new else '此处'}。"
    change = (
        f"“{word.original}”改为“{new}”" if word.original and new else f"补“{new}”" if new else f"删去“{word.original}”"
    )
    option = next((one for one in choice.finding.edit.options if one.replacement == choice.replacement), None)
    if option is None:
        return f"{change}。"
    why = explain_edit(choice.finding.edit, option, "zh")
    details = [why] * (why != title) + [f"置信度 {option.confidence:.0%}"] * (option.reason != "rule")
    others = "、".join(one.replacement for one in word.options if one.replacement not in (new, ""))
    notes = "；".join(details + [f"其他可能：{others}"] * bool(others))
    return f"{title}：{change}（{notes}）。" if notes else f"{title}：{change}。"
