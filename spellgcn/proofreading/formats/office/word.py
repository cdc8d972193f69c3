"""Word documents: read their text, and write a copy with tracked changes and comments."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from lxml import etree

from spellgcn.correction.categories import Language
from spellgcn.messages import tr, tr_later, tr_plural
from spellgcn.proofreading.document import OPAQUE
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.drawings import linked_text
from spellgcn.proofreading.formats.office.package import Element, Package, PackageKind, attribute, local_name
from spellgcn.proofreading.formats.office.prose import (
    BREAK,
    Copy,
    OfficeFile,
    OfficeParagraph,
    Reader,
    TextShare,
    alternatives,
    is_inside,
    nodes_of,
    text_item,
    text_of,
)
from spellgcn.proofreading.formats.office.tracking import TrackedWord, Tracker, revisions
from spellgcn.proofreading.formats.office.word_bindings import binding_of, update_store
from spellgcn.proofreading.formats.office.word_comments import Comments
from spellgcn.proofreading.formats.office.word_numbering import Numbering
from spellgcn.proofreading.formats.office.word_places import Places, note_id
from spellgcn.proofreading.formats.office.word_styles import Styles
from spellgcn.text.han import HAN

_KIND = PackageKind(tr_later("a Word document"), ".docx", "word/document.xml", "document")
_ROLES = ("footnotes", "endnotes", "header", "footer")
_UNREAD = ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr")
"""Deleted text, ruby glosses, and properties."""
_STAND_INS = {"tab": "\t", "br": BREAK, "cr": BREAK} | dict.fromkeys(
    ("oMath", "sym", "symEx", "inline", "object"), OPAQUE
)
_PLAIN_CONTROLS = ("{*}text", "{*}dataBinding", "{*}comboBox", "{*}dropDownList", "{*}date")


def open_document(name: str, data: bytes) -> OfficeFile:
    return OfficeFile(name, data, _KIND, _WordDocument)


class _WordDocument(Reader):
    """Its text has a line for each paragraph: the body with its tables, then notes, headers and footers."""

    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._styles = Styles(package)
        self._places, self._numbering = Places(self._styles), Numbering(package, self._styles)
        self._parts = {package.main: "body"} | {
            part: role for role in _ROLES for part in sorted(link.part for link in package.links(package.main, role))
        }
        self._paragraphs: dict[int, Element] = {}
        """By the start of their lines."""
        for part, role in self._parts.items():
            root = package.xml(part)
            for paragraph in root.iter(etree.QName(etree.QName(root).namespace, "p").text):
                if not is_inside(paragraph, *_UNREAD):
                    self._read(part, role, paragraph)
        self._count_unread()

    def write(self, choices: Sequence[Choice], language: Language) -> None:
        package, comments = self.package, Comments(self.package, language)
        roots = [package.xml(part) for part in self._parts]
        tracker, hosts = Tracker(roots + comments.roots()), self._comment_hosts()
        bound = {one: self._value(one) for root in roots for one in root.iter("{*}sdt") if binding_of(one) is not None}
        for line, group in groupby(revisions(choices), lambda revision: self.prose.line_at(revision.start)):
            changes, host = list(group), hosts[line.start]
            shown, *_ = [tracker.revise(nodes, changes) for _, nodes in line.copies]
            for copy in line.copies:
                package.touch(copy.part)
            for change, elements in zip(changes, shown, strict=True):
                if host is self._paragraphs[line.start] and elements and all(map(_takes_comments, elements)):
                    comments.add(tracker, change.choice, elements[0], elements[-1])
                elif host is not None:
                    self._comment_nearby(comments, tracker, change, host)
        for control, old in bound.items():
            if (new := self._value(control)) != old and (binding := binding_of(control)) is not None:
                update_store(package, binding, old, new)

    def _read(self, part: str, role: str, paragraph: Element) -> None:
        items, (scope, is_spare) = list(self._items(paragraph, paragraph)), alternatives(paragraph)
        if is_spare and self.prose.add_spare(part, items, scope):
            return
        place = self._places.of(paragraph, role, text_of(items))
        # Word marks a table of contents as not to be checked, and its headings are read anyway.
        links = (attribute(link, "anchor") or "" for link in paragraph.iterchildren("{*}hyperlink"))
        is_quiet, label = any(link.startswith("_Toc") for link in links), self._numbering.label(paragraph)
        line = self.prose.add(part, items, place, scope, is_quiet=is_quiet, label=label)
        self._paragraphs[line.start] = paragraph
        line.copies += self._spare_runs(part, paragraph, items, line)

    def _items(self, parent: Element, paragraph: Element) -> Iterator[TextShare]:
        """The text, tabs and breaks of a paragraph, less those of the paragraphs in its text boxes."""
        children = list(parent.iterchildren("{*}*"))
        for child in children[:1] if local_name(parent) == "AlternateContent" else children:
            name = local_name(child)
            if name in _STAND_INS:
                yield TextShare(child, _STAND_INS[name], is_text=False)
            elif child.tag == paragraph.tag[:-1] + "t" and local_name(parent) == "r":
                yield text_item(child, " ", is_spared=self._styles.is_spared(parent, paragraph))
            elif name != "p" and name not in _UNREAD:
                yield from self._items(child, paragraph)

    def _spare_runs(
        self, part: str, paragraph: Element, items: list[TextShare], line: OfficeParagraph
    ) -> Iterator[Copy]:
        """Runs that the paragraph holds a second time, for older programs."""
        if not (groups := list(paragraph.iter("{*}AlternateContent"))):
            return
        offsets = accumulate((len(item.text) for item in items), initial=line.start)
        starts = {item.element: start for item, start in zip(items, offsets, strict=False)}
        for group in groups:
            first, *spares = [list(self._items(branch, paragraph)) for branch in group.iterchildren("{*}*")] or [[]]
            for spare in spares:
                if first and first[0].element in starts and text_of(first) == text_of(spare):
                    yield Copy(part, nodes_of(spare, starts[first[0].element]))

    def _count_unread(self) -> None:
        package, skipped = self.package, self.prose.skipped
        if n_chunks := sum(len(package.xml(part).findall(".//{*}altChunk")) for part in self._parts):
            skipped.append(
                tr_plural(
                    "{count:,} imported part (altChunk) can't be read. "
                    "Open the document in Word and save it, which turns imports into ordinary text.",
                    "{count:,} imported parts (altChunk) can't be read. "
                    "Open the document in Word and save it, which turns imports into ordinary text.",
                    n_chunks,
                )
            )
        if n_drawings := sum(bool(HAN.search(text)) for part in self._parts for text in linked_text(package, part)):
            skipped.append(
                tr(
                    "the text in {n_drawings:,} of its charts or SmartArt graphics was not read. "
                    "To check that, save the document as PDF and check the PDF.",
                    n_drawings=n_drawings,
                )
            )

    def _value(self, control: Element) -> str:
        """A content control's text with every change accepted, which is what Word stores for it."""
        host = next(control.iterancestors("{*}p"), None)
        inner = list(control.iter("{*}p"))
        lines = [self._items(one, one) for one in inner] or ([] if host is None else [self._items(control, host)])
        return "\n".join(map(text_of, lines)).replace(BREAK, "\n")

    def _comment_hosts(self) -> dict[int, Element | None]:
        """For each line, the paragraph that takes its comments. Word shows those of the body's own text alone.

        A note's go where it is cited, a text box's where it is anchored, and a header's at the start.
        """
        body = self.package.xml(self.package.main)
        fit = {one for one in self._paragraphs.values() if one.getroottree().getroot() is body and _takes_comments(one)}
        first = last = next((one for one in self._paragraphs.values() if one in fit), None)
        hosts: dict[int, Element | None] = {}
        citing: dict[tuple[str, str | None], Element | None] = {}
        for start, paragraph in self._paragraphs.items():
            root = paragraph.getroottree().getroot()
            if root is not body:
                hosts[start] = citing.get((local_name(root).removesuffix("s"), note_id(paragraph)), first)
                continue
            hosts[start] = last = paragraph if paragraph in fit else last
            for reference in paragraph.iter("{*}footnoteReference", "{*}endnoteReference"):
                citing[local_name(reference).removesuffix("Reference"), attribute(reference, "id")] = last
        return hosts

    def _comment_nearby(self, comments: Comments, tracker: Tracker, change: TrackedWord, host: Element) -> None:
        mark = etree.SubElement(host, tracker.tag("r"))
        comments.add(tracker, change.choice, mark, mark, is_elsewhere=True)
        host.remove(mark)


def _takes_comments(element: Element) -> bool:
    """Word allows none in a text box, or in a content control that holds plain text."""
    settings = (one for control in element.iterancestors("{*}sdt") for one in control.iterchildren("{*}sdtPr"))
    is_plain = any(next(one.iterchildren(*_PLAIN_CONTROLS), None) is not None for one in settings)
    return not is_plain and not is_inside(element, "txbxContent", "AlternateContent", "ruby")
