"""Comments in a Word document's margin, which give the reason for each change."""

from collections.abc import Iterable

from lxml import etree

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.messages import speaking, tr, user_language
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.package import Element, Package
from spellgcn.proofreading.formats.office.tracking import AUTHOR, Tracker
from spellgcn.proofreading.reports.terminal import printable

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"


class Comments:
    def __init__(self, package: Package, language: Language) -> None:
        self._package, self._language = package, language
        self._part = next((link.part for link in package.links(package.main, "comments")), None)

    def roots(self) -> list[Element]:
        return [self._package.xml(self._part)] if self._part else []

    def add(
        self, tracker: Tracker, choice: Choice, first: Element, last: Element, *, is_elsewhere: bool = False
    ) -> None:
        """Attach the reason to the elements from `first` to `last`. If the change `is_elsewhere`, say where."""
        with speaking(self._language):
            text = _reason(choice, self._language)
            if is_elsewhere and choice.finding.place:
                text = tr("[{place}] {reason}", place=getattr(choice.finding.place, self._language), reason=text)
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


def _reason(choice: Choice, language: Language) -> str:
    edit, word = choice.finding.edit, choice.finding.edit.whole_word()
    old, new = word.original, edit.prefix + choice.replacement + edit.suffix
    title = CATEGORIES[edit.category].title[language]
    if new == old:
        why, request = choice.finding.why(language), tr("check “{word}”", word=new) if new else tr("check this place")
        ideas = _listed(one.replacement for one in word.alternatives if one.replacement not in (old, ""))
        notes = [why] * (why != title) + [tr("perhaps: {words}", words=ideas)] * bool(ideas)
        return _sentence(title, request, notes)
    change = _change(old, new)
    option = next((one for one in edit.options if one.replacement == choice.replacement), None)
    if option is None:
        return tr("{change}.", change=change)
    why = choice.finding.why(language, option)
    others = _listed(one.replacement for one in word.options if one.replacement not in (new, ""))
    confidence = tr("{confidence:.0%} confidence", confidence=option.confidence)
    notes = [why] * (why != title) + [confidence] * (option.reason != "rule")
    notes += [tr("or else: {words}", words=others)] * bool(others)
    return _sentence(title, change, notes)


def _change(old: str, new: str) -> str:
    if old and new:
        return tr("change “{old}” to “{new}”", old=old, new=new)
    return tr("add “{word}”", word=new) if new else tr("delete “{word}”", word=old)


def _listed(words: Iterable[str]) -> str:
    return ("、" if user_language() == "zh" else ", ").join(words)


def _sentence(title: str, request: str, notes: list[str]) -> str:
    if not notes:
        return tr("{title}: {request}.", title=title, request=request)
    return tr("{title}: {request} ({notes}).", title=title, request=request, notes=tr("; ").join(notes))
