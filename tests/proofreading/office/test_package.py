import io
import struct
import tracemalloc
import zipfile

import docx
import openpyxl
import pytest

from spellgcn import SpellGCNError
from spellgcn.proofreading.formats.office import package, prose
from tests.office import check, fixed, parts, saved, zipped
from tests.scripted import ScriptedCorrector


@pytest.fixture(scope="module")
def letter():
    document = docx.Document()
    document.add_paragraph("天汽")
    return saved(document)


def with_zeros(data, name, megabytes):
    output = io.BytesIO(zipped({part: content for part, content in parts(data).items() if part != name}))
    with (
        zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as part,
    ):
        for _ in range(megabytes):
            part.write(bytes(1 << 20))
    return output.getvalue()


def claiming(data, size):
    """The archive, with `size` as the unpacked size of its last part."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


@pytest.fixture
def peak():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1] >> 20
    tracemalloc.stop()


def test_a_large_picture_is_copied_without_being_held(letter, peak):
    copy = fixed(with_zeros(letter, "word/media/a.bmp", 100), "a.docx")
    assert zipfile.ZipFile(io.BytesIO(copy)).getinfo("word/media/a.bmp").file_size == 100 << 20
    assert peak() < 40


def test_large_markup_is_refused_unread_even_if_it_lies_about_its_size(letter, peak):
    data = with_zeros(letter, "word/document.xml", 100)
    with pytest.raises(SpellGCNError, match="over 64 MB"):
        check(data, "a.docx")
    with pytest.raises(SpellGCNError, match="damaged"):
        check(claiming(data, 1000), "a.docx")
    with pytest.raises(SpellGCNError, match="over 1 GB"):
        check(claiming(data, 2 << 30), "a.docx")
    assert peak() < 40


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (package, "MOST_TAGS", "tags"),
        (package, "MOST_STREAMED_BYTES", "its sheets"),
        (prose, "MOST_PARAGRAPHS", "cells of text"),
    ],
)
def test_the_other_limits(monkeypatch, module, limit, message):
    book = openpyxl.Workbook()
    book.active.append(["天汽", "很好"])
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(SpellGCNError, match=f"a.xlsx is too large.*{message}"):
        check(saved(book), "a.xlsx")


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("<document><p>", "word/document.xml is damaged"),
        ("<document>" + "<p>" * 300 + "</p>" * 300 + "</document>", "over 256 levels"),
        ('<!DOCTYPE document [<!ENTITY a "天汽">]><document>&a;</document>', "document type"),
        ("<workbook/>", "another kind"),
    ],
)
def test_bad_markup(letter, markup, message):
    with pytest.raises(SpellGCNError, match=f"a.docx.*{message}"):
        check(zipped(parts(letter) | {"word/document.xml": markup}), "a.docx")


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.xlsx"])
def test_a_file_that_is_no_archive(name):
    with pytest.raises(SpellGCNError, match=f"has a password.*Save it again as {name[1:]}"):
        check(b"\xd0\xcf\x11\xe0", name)


def test_a_rule_that_writes_a_control_character(letter):
    with pytest.raises(SpellGCNError, match="control character"):
        fixed(letter, "a.docx", ScriptedCorrector([("", "汽", "\x07", "", "rule")]))
