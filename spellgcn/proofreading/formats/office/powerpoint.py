"""PowerPoint files: slides with their notes, and the text that layouts and masters put on them."""

from spellgcn.messages import tr, tr_later
from spellgcn.proofreading.document import Place
from spellgcn.proofreading.formats.office.drawings import read_linked, read_shapes, within
from spellgcn.proofreading.formats.office.package import Package, PackageKind, attribute
from spellgcn.proofreading.formats.office.prose import OfficeFile, Reader

_KIND = PackageKind(tr_later("a PowerPoint presentation"), ".pptx", "ppt/presentation.xml", "presentation")
_NOTES = Place("notes", "备注")
_TEMPLATES = {"slideLayout": Place("its layout", "版式"), "slideMaster": Place("its master", "母版")}


def open_presentation(name: str, data: bytes) -> OfficeFile:
    return OfficeFile(name, data, _KIND, _Presentation)


class _Presentation(Reader):
    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._seen: set[str] = set()
        root = package.xml(package.main)
        slides = {link.id: link.part for link in package.links(package.main, "slide")}
        for number, entry in enumerate(root.iterfind("{*}sldIdLst/{*}sldId"), start=1):
            if (part := slides.get(attribute(entry, "id") or "")) is None:
                raise package.unreadable(tr("slide {number} is missing", number=number))
            if self._is_new(part):
                self._read_slide(part, Place(f"slide {number}", f"第 {number} 张幻灯片"))

    def _read_slide(self, part: str, place: Place) -> None:
        read_shapes(self.prose, part, place)
        read_linked(self.prose, part, place)
        for notes in self.package.links(part, "notesSlide"):
            if self._is_new(notes.part):
                read_shapes(self.prose, notes.part, within(place, _NOTES))
        for layout in self.package.links(part, "slideLayout"):
            for link in (layout, *self.package.links(layout.part, "slideMaster")):
                if self._is_new(link.part):
                    self._read_template(link.part, within(place, _TEMPLATES[link.role]))

    def _read_template(self, part: str, place: Place) -> None:
        """A placeholder's text is a prompt such as "Click to add a title", which no slide shows."""
        for shape in self.package.xml(part).iter("{*}sp", "{*}graphicFrame"):
            placeholder = shape.find("*/{*}nvPr/{*}ph")
            if placeholder is None or placeholder.get("type") == "ftr":
                read_shapes(self.prose, part, place, shape)

    def _is_new(self, part: str) -> bool:
        is_new = part not in self._seen
        self._seen.add(part)
        return is_new
