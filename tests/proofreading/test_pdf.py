import zlib

import pytest

from spellgcn import SpellGCNError
from spellgcn.proofreading.formats import pdf
from tests.office import check, places

FONT = (
    b"<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
    b"/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>"
    b"/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/Ascent 880/Descent -120>>/DW 1000>>]>>"
)
PICTURE = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q "
FULL = "这一行写得很满，一直写到了右边的页边距，今天天"


def lines(*texts, left=50):
    shown = (
        f"BT /F 12 Tf {left} {700 - 18 * row} Td <{text.encode('utf-16-be').hex()}> Tj ET "
        for row, text in enumerate(texts)
    )
    return "".join(shown).encode()


def document(*pages):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages))).encode()
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)]
    for content in map(zlib.compress, pages):
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F %s>>>>/Contents %d 0 R>>"
        objects.append(page % (FONT, len(objects) + 2))
        objects.append(b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(content), content))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, start=1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def test_findings_are_by_page_and_cross_wrapped_lines_alone():
    data = document(lines("短标题的天", "汽不相连", FULL, "汽很好。"), b"", lines("果如", FULL))
    file, findings = check(data, "a.pdf")
    assert [(one.place.en, one.place.zh, one.edit.original) for one in findings] == [
        ("page 1", "第 1 页", "汽"),
        ("page 3", "第 3 页", "果如"),
    ]
    assert not file.document.skipped


def test_a_word_across_two_pages_is_found_on_the_page_of_its_error():
    pages = [lines("报告 1", "首段。", FULL, "", "", "1"), lines("报告 2", "汽很好。", "2")]
    assert places(document(*pages), "a.pdf") == ["page 2"]


def test_a_column_goes_on_in_the_next_and_not_across_the_gap():
    left = lines(FULL, FULL, FULL)
    assert places(document(left + lines("汽很好", "汽车", left=400)), "a.pdf") == ["page 1"]


@pytest.mark.parametrize(
    ("pages", "where"),
    [([PICTURE] * 2, "any page"), ([lines("好"), PICTURE, PICTURE + lines("水印"), b"", PICTURE], "pages 2-3, 5")],
)
def test_pages_with_no_text_layer_are_named(cli, scripted, pages, where):
    errors = cli("check", scripted("a.pdf", document(*pages)))[2]
    assert f"no text layer on {where}" in errors and "OCR" in errors and "1 skipped" in errors


def test_a_pdf_is_never_written(cli, scripted):
    path = scripted("a.pdf", data := document(lines("天汽")))
    status, output, errors = cli("check", "a.pdf", "--write")
    assert (status, path.read_bytes()) == (1, data) and "a.pdf: page 1:" in output and "can't be written" in errors


def test_without_the_extra_the_message_has_the_command(cli, scripted, monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda _: None)
    scripted("a.pdf", document(lines("天汽")))
    assert cli("check", "a.pdf")[0] == 2
    status, _, errors = cli("check", ".")
    assert status == 0 and 'pip install ".[pdf]"' in errors and "1 skipped" in errors


def test_damage_and_limits(monkeypatch):
    with pytest.raises(SpellGCNError, match="is no PDF"):
        check(b"%PDF-1.4 cut", "a.pdf")
    monkeypatch.setattr(pdf, "MOST_PAGES", 1)
    with pytest.raises(SpellGCNError, match="over 1 pages"):
        check(document(b"", b""), "a.pdf")


@pytest.mark.skipif(pdf.sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_page_that_unpacks_past_the_limit(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_MEMORY", 60 << 20)
    assert places(document(lines("天汽")), "a.pdf") == ["page 1"]
    with pytest.raises(SpellGCNError, match="to unpack"):
        check(document(lines("天汽") + b" " * (80 << 20)), "a.pdf")
