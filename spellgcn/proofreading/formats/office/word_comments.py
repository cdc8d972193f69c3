"""Comments in a Word document's margin, which give the reason for each change."""

from lxml import etree

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.package import Element, Package
from spellgcn.proofreading.formats.office.tracking import AUTHOR, Tracker
from spellgcn.proofreading.reports.terminal import printable

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_WORDS = {
    "place": {"en": "[{}] ", "zh": "【{}】"},
    "title": {"en": "{}: {}", "zh": "{}：{}"},
    "notes": {"en": "{} ({})", "zh": "{}（{}）"},
    "end": {"en": "{}.", "zh": "{}。"},
    "check": {"en": "check “{}”", "zh": "请核对“{}”"},
    "check here": {"en": "check this place", "zh": "请核对此处"},
    "change": {"en": "change “{}” to “{}”", "zh": "“{}”改为“{}”"},
    "add": {"en": "add “{1}”", "zh": "补“{1}”"},
    "delete": {"en": "delete “{}”", "zh": "删去“{}”"},
    "confidence": {"en": "{:.0%} confidence", "zh": "置信度 {:.0%}"},
    "others": {"en": "or else: {}", "zh": "其他可能：{}"},
    "perhaps": {"en": "perhaps: {}", "zh": "或应为：{}"},
    "semicolon": {"en": "; ", "zh": "；"},
    "comma": {"en": ", ", "zh": "、"},
}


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
        text = _reason(choice, self._language)
        if is_elsewhere and choice.finding.place:
            text = _WORDS["place"][self._language].format(getattr(choice.finding.place, self._language)) + text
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
    def say(name: str, *values: object) -> str:
        return _WORDS[name][language].format(*values)

    edit, word = choice.finding.edit, choice.finding.edit.whole_word()
    old, new = word.original, edit.prefix + choice.replacement + edit.suffix
    title = CATEGORIES[edit.category].title[language]
    if new == old:
        why, request = choice.finding.why(language), say("check" if new else "check here", new)
        ideas = say("comma").join(one.replacement for one in word.alternatives if one.replacement not in (old, ""))
        notes = [why] * (why != title) + [say("perhaps", ideas)] * bool(ideas)
        return _sentence(title, request, notes, language)
    change = say("change" if old and new else "add" if new else "delete", old, new)
    option = next((one for one in edit.options if one.replacement == choice.replacement), None)
    if option is None:
        return say("end", change)
    why = choice.finding.why(language, option)
    others = say("comma").join(one.replacement for one in word.options if one.replacement not in (new, ""))
    notes = [why] * (why != title) + [say("confidence", option.confidence)] * (option.reason != "rule")
    notes += [say("others", others)] * bool(others)
    return _sentence(title, change, notes, language)


def _sentence(title: str, request: str, notes: list[str], language: Language) -> str:
    words = {name: by_language[language] for name, by_language in _WORDS.items()}
    body = words["notes"].format(request, words["semicolon"].join(notes)) if notes else request
    return words["end"].format(words["title"].format(title, body))
