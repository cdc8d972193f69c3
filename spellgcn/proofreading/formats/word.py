"""Word documents: read their text, and write a copy with tracked changes."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import OPAQUE, Document, Piece
from spellgcn.proofreading.findings import Choice, collect_changes
from spellgcn.proofreading.formats.pieces import join_lines
from spellgcn.proofreading.formats.tracking import Changes, Element, Tracker, local_name

MOST_UNPACKED_BYTES = 1 << 30
MOST_XML_BYTES = 200 << 20

_TEXT_PART = re.compile(r"word/(document|footnotes|endnotes|header|footer)\d*\.xml")
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PART_ORDER = ("document", "footnotes", "endnotes", "header", "footer")
_UNREAD = {"del", "moveFrom", "rt", "Fallback", "pPr", "rPr"}
"""Deleted text, ruby glosses, the spare copy of a text box, and properties."""
_STAND_INS = {
    "tab": "\t",
    "br": "\u2028",
    "cr": "\u2028",
    **dict.fromkeys(("oMath", "sym", "inline", "object"), OPAQUE),
}


class _Place(NamedTuple):
    part: str
    element: Element
    start: int


class WordFile:
    """The document's text has a line for each paragraph: the body with its tables, then notes, headers and footers."""

    def __init__(self, name: str, data: bytes) -> None:
        self._name, self._data = name, data
        self.document = self._parse()[0]

    def changed(self, choices: Sequence[Choice]) -> bytes:
        """A copy with tracked changes, in which only the runs that they touch differ."""
        changes = _by_character(self.document.text, choices)
        if _NOT_XML.search("".join(changes.values())):
            raise SpellGCNError(f"{self._name}: a rule writes a control character, which Word can't hold. Remove it.")
        _, roots, places = self._parse()
        by_part: dict[str, list[tuple[Element, Changes]]] = defaultdict(list)
        for part, element, start in places:
            offsets = range(len(element.text or ""))
            if local := {offset: changes[start + offset] for offset in offsets if start + offset in changes}:
                by_part[part].append((element, local))
        tracker = Tracker(roots.values())
        output = io.BytesIO()
        with self._open() as source, zipfile.ZipFile(output, "w") as copy:
            for entry in source.infolist():
                if entry.filename not in by_part:
                    copy.writestr(entry, self._unpack(source, entry))
                    continue
                for element, local in by_part[entry.filename]:
                    tracker.revise(element, local)
                tree = roots[entry.filename].getroottree()
                copy.writestr(entry, etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True))
        return output.getvalue()

    def _parse(self) -> tuple[Document, dict[str, Element], list[_Place]]:
        roots = self._roots()
        lines, paragraphs, places, position = [], [], [], 0
        for part, root in roots.items():
            for paragraph in root.iter(f"{{{etree.QName(root).namespace}}}p"):
                if any(local_name(ancestor) in _UNREAD for ancestor in paragraph.iterancestors()):
                    continue
                start, texts = position, []
                for element in _content(paragraph):
                    if local_name(element) == "t":
                        places.append(_Place(part, element, position))
                        texts.append(re.sub("[\r\n]", " ", element.text or ""))
                    else:
                        texts.append(_STAND_INS[local_name(element)])
                    position += len(texts[-1])
                lines.append("".join(texts))
                paragraphs.append(join_lines([_pieces(lines[-1], start)]))
                position += 1
        return Document("\n".join(lines), paragraphs), roots, places

    def _roots(self) -> dict[str, Element]:
        with self._open() as archive:
            found = [(match, entry) for entry in archive.infolist() if (match := _TEXT_PART.fullmatch(entry.filename))]
            found.sort(key=lambda pair: (_PART_ORDER.index(pair[0][1]), pair[0][0]))
            if not found or found[0][0][1] != "document":
                raise self._unreadable("it has no word/document.xml")
            unpacked = sum(entry.file_size for entry in archive.infolist())
            if unpacked > MOST_UNPACKED_BYTES or sum(entry.file_size for _, entry in found) > MOST_XML_BYTES:
                raise SpellGCNError(f"{self._name} unpacks to over 1 GB, or 200 MB of text markup. Split it.")
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            try:
                return {entry.filename: etree.fromstring(self._unpack(archive, entry), parser) for _, entry in found}
            except etree.XMLSyntaxError as error:
                raise self._unreadable(error) from error

    def _open(self) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(io.BytesIO(self._data))
        except _DAMAGE as error:
            raise self._unreadable("it is damaged, has a password, or is in the old .doc format") from error

    def _unpack(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
        try:
            return archive.read(entry)
        except _DAMAGE as error:
            raise self._unreadable(error) from error

    def _unreadable(self, cause: object) -> SpellGCNError:
        return SpellGCNError(f"{self._name} can't be read as a Word document: {cause}. Save it again as .docx.")


def _by_character(text: str, choices: Sequence[Choice]) -> Changes:
    """An insertion joins the character before it or, where there is none, the one after."""
    changes: Changes = {}
    for change in reversed(collect_changes(choices)):
        at = change.start
        if change.original:
            changes[at] = change.replacement + changes.get(at, text[at])[1:]
        elif at and text[at - 1] not in f"\n\t\u2028{OPAQUE}":
            changes[at - 1] = text[at - 1] + change.replacement + changes.get(at - 1, "")[1:]
        else:
            changes[at] = change.replacement + changes.get(at, text[at])
    return changes


def _content(parent: Element) -> Iterator[Element]:
    """The text, tabs and breaks of a paragraph, less those of the paragraphs in its text boxes."""
    for child in parent.iterchildren("{*}*"):
        name = local_name(child)
        if name in _STAND_INS or (name == "t" and local_name(parent) == "r"):
            yield child
        elif name != "p" and name not in _UNREAD:
            yield from _content(child)


def _pieces(line: str, start: int) -> list[Piece]:
    """Tabs, breaks and formulas are elements, which no edit may replace."""
    parts = re.finditer(f"([\t\u2028{OPAQUE}])|[^\t\u2028{OPAQUE}]+", line)
    return [Piece(part[0], None if part[1] else start + part.start()) for part in parts]
