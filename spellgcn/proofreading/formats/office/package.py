"""The zip archive of an Office file: its parts, the relationships between them, and the limits on their size."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.formats.base import SkippedError

Element = etree._Element

MOST_UNPACKED_BYTES = 1 << 30
MOST_XML_BYTES = 64 << 20
MOST_TAGS = 4_000_000
"""These two bound the XML that is held in memory, where a tag takes far more room than its bytes."""
MOST_STREAMED_BYTES = 256 << 20

_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError, etree.XMLSyntaxError)
_TYPES = "[Content_Types].xml"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OLE = b"\xd0\xcf\x11\xe0"
_CHUNK = 1 << 20


class PackageKind(NamedTuple):
    title: str
    suffix: str
    usual_main_part: str
    root_tag: str


class Relationship(NamedTuple):
    id: str
    type: str
    part: str

    @property
    def role(self) -> str:
        """The end of the type, such as `header`, which the strict and the transitional standard share."""
        return self.type.rpartition("/")[2]


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str | None:
    """An attribute in whichever namespace. Of `id` and `r:id`, it is the second."""
    if element is None:
        return None
    return element.get(next((str(key) for key in element.attrib if str(key).endswith(f"}}{name}")), name))


class Package:
    def __init__(self, name: str, data: bytes, kind: PackageKind) -> None:
        self.name, self._kind = name, kind
        if data.startswith(_OLE):
            raise SkippedError(
                str(self.unreadable(tr("it has a password, or is in the old {suffix} format", suffix=kind.suffix[:-1])))
            )
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {entry.filename.lower(): entry for entry in self._archive.infolist()}
        if sum(entry.file_size for entry in self._entries.values()) > MOST_UNPACKED_BYTES:
            raise self.too_large(tr("it unpacks to over {gigabytes} GB", gigabytes=MOST_UNPACKED_BYTES >> 30))
        if any(
            entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in self._entries.values()
        ):
            raise self.unreadable(tr("it is compressed in a way that Office does not use"))
        self._roots: dict[str, Element] = {}
        self._changed: set[str] = set()
        self._n_bytes = self._n_tags = self._n_streamed = 0
        link = next((link for link in self.links("") if link.role == "officeDocument"), None)
        self.main = link.part if link else kind.usual_main_part
        self._link_prefix = link.type.rpartition("/")[0] if link else _OFFICE
        if not self.has(self.main) or local_name(self.xml(self.main)) != kind.root_tag:
            raise self.unreadable(tr("its content is of another kind"))

    def has(self, part: str) -> bool:
        return part.lower() in self._entries

    def links(self, part: str, *roles: str) -> list[Relationship]:
        """The parts that `part` refers to, or those in one of `roles`. The package's own come from the part ""."""
        if not self.has(_links_part(part)):
            return []
        found = []
        for link in self.xml(_links_part(part)).iterchildren("{*}Relationship"):
            target = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target", "")))
            target = next(filter(self.has, (target.lstrip("/"), unquote(target).lstrip("/"))), "")
            if target and link.get("TargetMode") != "External":
                found.append(Relationship(link.get("Id", ""), link.get("Type", ""), target))
        return [link for link in found if not roles or link.role in roles]

    def xml(self, part: str) -> Element:
        """The part's root. After changing it, call `touch`."""
        if part.lower() not in self._roots:
            entry = self._entries[part.lower()]
            self._n_bytes += entry.file_size
            if self._n_bytes > MOST_XML_BYTES:
                raise self.too_large(
                    tr("its text's markup unpacks to over {megabytes} MB", megabytes=MOST_XML_BYTES >> 20)
                )
            with self._reading(part), self._archive.open(entry) as stream:
                data = stream.read(entry.file_size + 1)  # Without a size, zipfile would believe no limit.
                self._n_tags += _n_tags(data)
                if self._n_tags > MOST_TAGS:
                    raise self.too_large(
                        tr("its text's markup has over {most_tags:,} tags and attributes", most_tags=MOST_TAGS)
                    )
                root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
            if getattr(root.getroottree().docinfo, "doctype", ""):
                raise self.unreadable(tr("{part} has a document type, which Office forbids", part=part))
            self._roots[part.lower()] = root
        return self._roots[part.lower()]

    def stream(self, part: str, *tags: str) -> Iterator[Element]:
        """The elements with `tags`, such as a sheet's rows. Each is emptied when the next is asked for."""
        entry = self._entries[part.lower()]
        self._n_streamed += entry.file_size
        if self._n_streamed > MOST_STREAMED_BYTES:
            raise self.too_large(tr("its sheets unpack to over {megabytes} MB", megabytes=MOST_STREAMED_BYTES >> 20))
        parser: Any = etree.XMLPullParser(tag=tags, resolve_entities=False, no_network=True)
        n_held = 0
        with self._reading(part), self._archive.open(entry) as stream:
            while chunk := stream.read(_CHUNK >> 4):
                if (n_held := n_held + _n_tags(chunk)) > MOST_TAGS:
                    raise self.too_large(
                        tr("a row of {part} has over {most_tags:,} tags and attributes", part=part, most_tags=MOST_TAGS)
                    )
                parser.feed(chunk)
                for _, element in parser.read_events():
                    yield element
                    element.clear(keep_tail=True)
                    while element.getprevious() is not None:
                        del element.getparent()[0]
                    n_held = 0
            parser.close()

    def touch(self, part: str) -> None:
        self._changed.add(part.lower())

    def add(self, root: Element, role: str, content_type: str) -> str:
        """Add a part beside the main one, which refers to it, and give its name."""
        folder = posixpath.dirname(self.main)
        file = next(name for n in count() if not self.has(posixpath.join(folder, name := f"{role}{n or ''}.xml")))
        part = posixpath.join(folder, file)
        self._create(part, root)
        links = self._listing(_links_part(self.main), "relationships", "Relationships")
        used = {link.get("Id") for link in links}
        link_id = next(name for n in count(1) if (name := f"rId{n}") not in used)
        _append(links, "Relationship", Id=link_id, Type=f"{self._link_prefix}/{role}", Target=file)
        _append(
            self._listing(_TYPES, "content-types", "Types"), "Override", PartName=f"/{part}", ContentType=content_type
        )
        return part

    def save(self) -> bytes:
        """The archive, in which every part that was not touched has the bytes that it had."""
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for key, entry in self._entries.items():
                if key in self._changed:
                    tree = self._roots[key].getroottree()
                    data = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
                    archive.writestr(copy(entry), data, zipfile.ZIP_DEFLATED)
                    continue
                with (
                    self._reading(entry.filename),
                    self._archive.open(entry) as old,
                    archive.open(copy(entry), "w") as new,
                ):
                    shutil.copyfileobj(old, new, _CHUNK)
        return output.getvalue()

    def unreadable(self, cause: object) -> SpellGCNError:
        title, suffix = tr(self._kind.title), self._kind.suffix
        return SpellGCNError(
            tr(
                "{name} can't be read as {title}: {cause}. Save it again as {suffix}.",
                name=self.name,
                title=title,
                cause=cause,
                suffix=suffix,
            )
        )

    def too_large(self, cause: str) -> SpellGCNError:
        return SpellGCNError(tr("{name} is too large to check: {cause}. Split it.", name=self.name, cause=cause))

    def _create(self, part: str, root: Element) -> None:
        self._entries[part.lower()], self._roots[part.lower()] = zipfile.ZipInfo(part), root
        self.touch(part)

    def _listing(self, part: str, schema: str, tag: str) -> Element:
        if not self.has(part):
            self._create(part, etree.fromstring(f'<{tag} xmlns="{_PACKAGE}/{schema}"/>'))
        self.touch(part)
        return self.xml(part)

    @contextmanager
    def _reading(self, part: str | None = None) -> Iterator[None]:
        """With no `part`, the archive itself."""
        try:
            yield
        except _DAMAGE as error:
            if part is None:
                raise self.unreadable(tr("it is damaged ({error})", error=error)) from error
            if "Excessive depth" in str(error):
                raise self.unreadable(tr("{part} is nested over 256 levels deep", part=part)) from error
            raise self.unreadable(tr("{part} is damaged ({error})", part=part, error=error)) from error


def _n_tags(data: bytes) -> int:
    return data.count(b"<") + data.count(b"=")


def _links_part(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def _append(parent: Element, tag: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)
