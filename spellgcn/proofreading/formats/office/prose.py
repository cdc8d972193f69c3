"""The text of an Office file's paragraphs as one document, and the way back to the elements that hold it."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spellgcn.correction.categories import Language
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, user_language
from spellgcn.proofreading.document import OPAQUE, Document, Paragraph, Piece, Place
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.package import Element, Package, PackageKind, local_name
from spellgcn.proofreading.formats.pieces import join_lines
from spellgcn.text.han import HAN

MOST_PARAGRAPHS = 500_000
BREAK = "\u2028"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_FIXED = re.compile(f"([\t{BREAK}{OPAQUE}]|_x[0-9A-F]{{4}}_)")
"""What no edit may replace. `_x000D_` is how Office spells a character that XML can't hold."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class TextShare(NamedTuple):
    """An element's share of its paragraph's text."""

    element: Element
    text: str
    is_text: bool = True
    """If not, it stands for a tab, a break, a formula or the like."""
    is_spared: bool = False
    """The author marked it as another language, or as not to be checked."""


class Node(NamedTuple):
    """An element whose text is `start` to `end` of the document's."""

    element: Element
    start: int
    end: int


class Copy(NamedTuple):
    part: str
    nodes: list[Node]


@dataclass
class OfficeParagraph:
    """A paragraph. The file may hold it more than once, for older programs, and each copy must get each change."""

    start: int
    text: str
    copies: list[Copy]


class Prose:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.lines: list[OfficeParagraph] = []
        self.skipped: list[str] = []
        self._paragraphs: list[Paragraph] = []
        self._spared: list[Place] = []
        self._in_scope: dict[tuple[object, str], list[OfficeParagraph]] = defaultdict(list)
        self._n_spares = Counter[tuple[object, str]]()

    def add(
        self,
        part: str,
        items: Sequence[TextShare],
        place: Place,
        scope: object = None,
        *,
        is_quiet: bool = False,
        is_fixed: bool = False,
        label: str = "",
    ) -> OfficeParagraph:
        """Read a paragraph. Its spare copies come later, in the same `scope`.

        A quiet one's spared text is no news, and a fixed one's findings are reported but never written.
        """
        self.check_count(len(self.lines) + 1)
        start = self.lines[-1].start + len(self.lines[-1].text) + 1 if self.lines else 0
        line = OfficeParagraph(start, text_of(items), [Copy(part, nodes_of(items, start))])
        self.lines.append(line)
        if scope is not None:
            self._in_scope[scope, line.text].append(line)
        pieces = list(_pieces(items, start))
        if label or any(piece.start is not None for piece in pieces):
            self._paragraphs.append(join_lines([pieces], place, is_writable=not is_fixed))
            self._paragraphs[-1].label = label
        if not is_quiet and any(item.is_spared and HAN.search(item.text) for item in items):
            self._spared.append(place)
        return line

    def add_spare(self, part: str, items: Sequence[TextShare], scope: object) -> bool:
        """Tie a spare copy to the paragraph with the same text, and say whether there is one."""
        key = scope, text_of(items)
        if not (twins := self._in_scope.get(key)):
            return not key[1].strip()
        line = twins[self._n_spares[key] % len(twins)]
        self._n_spares[key] += 1
        line.copies.append(Copy(part, nodes_of(items, line.start)))
        return True

    def check_count(self, n_paragraphs: int) -> None:
        if n_paragraphs > MOST_PARAGRAPHS:
            raise self.package.too_large(
                tr("it has over {most_paragraphs:,} paragraphs or cells of text", most_paragraphs=MOST_PARAGRAPHS)
            )

    def line_at(self, position: int) -> OfficeParagraph:
        return self.lines[bisect_right(self.lines, position, key=lambda line: line.start) - 1]

    def document(self) -> Document:
        skipped = list(self.skipped)
        if self._spared:
            skipped.append(
                tr(
                    "text that is marked as Japanese, Korean or not to be checked was left alone ({places}). "
                    "To check it, change that under Review > Language.",
                    places=listed(self._spared),
                )
            )
        return Document("\n".join(line.text for line in self.lines), self._paragraphs, skipped=skipped)

    def replace_text(self, choices: Sequence[Choice]) -> None:
        """Make the changes in the elements' own text, so that each character keeps its formatting."""
        changes = [(change, one.edit) for one, replacement in choices for change in one.changes(replacement)]
        for change, edit in sorted(changes, key=lambda pair: (pair[0].start, pair[0].end), reverse=True):
            joins_next = change.original or (edit.suffix and not edit.prefix and not edit.original)
            for part, nodes in self.line_at(change.start).copies:
                near = (change.start, change.start - 1)[:: 1 if joins_next else -1]
                if node := next(filter(None, (node_at(nodes, position) for position in near)), None):
                    text = node.element.text or ""
                    first, last = change.start - node.start, change.end - node.start
                    node.element.text = text[:first] + change.replacement + text[last:]
                    self.package.touch(part)


class OfficeFile:
    """Holds no XML between reading and writing, since a server may keep many files open."""

    def __init__(self, name: str, data: bytes, kind: PackageKind, reader: "Callable[[Package], Reader]") -> None:
        self._open = lambda: reader(Package(name, data, kind))
        self._name = name
        self.document = self._open().prose.document()

    def changed(self, choices: Sequence[Choice], language: Language) -> bytes:
        if any(_NOT_XML.search(replacement) for _, replacement in choices):
            raise SpellGCNError(
                tr("{name}: a rule writes a control character, which Office can't hold. Remove it.", name=self._name)
            )
        reader = self._open()
        reader.write(choices, language)
        return reader.prose.package.save()


class Reader:
    """Reads a package into `prose` when it is made."""

    def __init__(self, package: Package) -> None:
        self.package, self.prose = package, Prose(package)

    def write(self, choices: Sequence[Choice], language: Language) -> None:
        self.prose.replace_text(choices)


def text_item(element: Element, line_end: str = BREAK, *, is_spared: bool = False) -> TextShare:
    return TextShare(element, re.sub("[\r\n]", line_end, element.text or ""), is_spared=is_spared)


def text_of(items: Iterable[TextShare]) -> str:
    return "".join(item.text for item in items)


def nodes_of(items: Iterable[TextShare], start: int) -> list[Node]:
    nodes = []
    for item in items:
        if item.is_text and item.text and not item.is_spared:
            nodes.append(Node(item.element, start, start + len(item.text)))
        start += len(item.text)
    return nodes


def node_at(nodes: Sequence[Node], position: int) -> Node | None:
    index = bisect_right(nodes, position, key=lambda node: node.start) - 1
    return nodes[index] if index >= 0 and position < nodes[index].end else None


def alternatives(element: Element) -> tuple[Element | None, bool]:
    """The outermost `mc:AlternateContent` around `element`, and whether `element` is in a spare branch of any."""
    scope, is_spare = None, False
    for branch in element.iterancestors("{*}Choice", "{*}Fallback"):
        scope = branch.getparent()
        is_spare |= next(branch.itersiblings("{*}Choice", preceding=True), None) is not None
    return scope, is_spare


def is_inside(element: Element, *names: str) -> bool:
    return any(local_name(ancestor) in names for ancestor in element.iterancestors())


def is_other_language(tag: str | None) -> bool:
    """Only these share Chinese characters. Chinese is often marked as English, by a template or a keyboard."""
    return (tag or "").lower().partition("-")[0] in ("ja", "ko")


def listed(places: Sequence[Place]) -> str:
    names = list(dict.fromkeys(getattr(place, user_language()) for place in places))
    more = [tr("and {count:,} more", count=len(names) - 3)] if len(names) > 3 else []
    return tr("; ").join(names[:3] + more)


def _pieces(items: Iterable[TextShare], start: int) -> Iterator[Piece]:
    for item in items:
        for index, text in enumerate(_FIXED.split(item.text)):
            if index % 2:
                yield Piece(text if len(text) == 1 else BREAK)
            elif text:
                yield Piece(text, start if item.is_text and not item.is_spared else None)
            start += len(text)
