"""The corners of Word's markup, in documents that are written out by hand."""

import io
from itertools import pairwise

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from spellgcn.proofreading.findings import Choice
from tests.office import check, fixed, parts, places, zipped
from tests.scripted import ScriptedCorrector

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = f'xmlns:w="{W}" xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def links(**targets):
    rows = (f'<Relationship Id="{role}" Type="{LINK}/{role}" Target="{to}"/>' for role, to in targets.items())
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(rows)}</Relationships>'


def document(body, main="document.xml", **others):
    """`others` are the contents of more parts, by their roles."""
    contents = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Default Extension="xml" ContentType="{CONTENT_TYPE.WML_DOCUMENT_MAIN}"/></Types>',
        "_rels/.rels": links(officeDocument=f"/word/{main}"),
        f"word/{main}": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        f"word/_rels/{main}.rels": links(**{role: f"{role}.xml" for role in others}),
    }
    return zipped(
        contents | {f"word/{role}.xml": f"<w:{role} {NAMESPACES}>{xml}</w:{role}>" for role, xml in others.items()}
    )


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{text if "<" in text else run(text)}</w:p>'


def marked(data, part="word/document.xml"):
    """The text with [-deletions-], {+insertions+} and <comments' ranges>."""
    marks = {"del": ("[-", "-]"), "ins": ("{+", "+}"), "commentRangeStart": ("<", ""), "commentRangeEnd": (">", "")}
    text = ""
    for event, element in etree.iterparse(io.BytesIO(parts(data)[part]), ("start", "end")):
        text += marks.get(etree.QName(element).localname, ("", ""))[event == "end"]
        text += (element.text or "") if event == "end" else ""
    return text


def comments(data):
    return [comment.text for comment in docx.Document(io.BytesIO(data)).comments]


@pytest.mark.parametrize(
    ("content", "expected", "comment"),
    [
        ("今天天汽好", "今天<[-天汽-]{+天气+}>好", "错别字：“天汽”改为“天气”（更合上下文；置信度 90%）。"),
        (run("今天天") + "<w:proofErr/>" + run("汽好", "<w:b/>"), "今天<[-天汽-]{+天气+}>好", "“天气”"),
        ("这导了错", "这<[-导了-]{+导致了+}>错", "漏字：“导了”改为“导致了”（置信度 90%）。"),
        ("此，好", "<[-此，-]{+因此，+}>好", "漏字"),
        ("我们们去", "<[-我们们-]{+我们+}>去", "多字"),
        ("果如好", "<[-果如-]{+如果+}>好", "字序颠倒"),
        ("那咋办呢", "那<咋办>呢", "请核对“咋办”"),
        (f"<w:hyperlink>{run('天')}</w:hyperlink>{run('汽')}", "<天[-汽-]{+气+}>", "“天气”"),
        (f'<w:ins w:id="1">{run("好天汽啊")}</w:ins>', "{+好<[-天汽-]+}{+天气+}>{+啊+}", "“天气”"),
    ],
)
def test_a_change_shows_the_whole_word_and_its_reason(content, expected, comment):
    copy = fixed(document(paragraph(content)), "a.docx")
    assert marked(copy) == expected
    assert comment in "".join(comments(copy)) and len(comments(copy)) == 1


def test_edits_with_no_word_around_them():
    corrector = ScriptedCorrector([("", "的", "", "", "extra"), ("", "", "。", "", "missing")])
    copy = fixed(document(paragraph("好的")), "a.docx", corrector)
    assert marked(copy).replace("<", "").replace(">", "") == "{+。+}好{+。+}[-的-]{+。+}"


WORDS = ["天汽", "导了", "此，", "谢你", "我们们", "果如", "咋办", "好", " "]
WRAPPERS = ["{}", "<w:hyperlink>{}</w:hyperlink>", "{}<w:proofErr/>", "{}<w:bookmarkEnd/>"]


@given(st.lists(st.sampled_from(WORDS), min_size=1).map("".join), st.randoms())
def test_accepting_gives_the_corrected_text_and_rejecting_the_original(text, random):
    cuts = sorted({0, len(text), *random.choices(range(len(text)), k=4)})
    runs = (random.choice(WRAPPERS).format(run(text[start:end])) for start, end in pairwise(cuts))
    root = etree.fromstring(parts(fixed(document(paragraph("".join(runs))), "a.docx"))["word/document.xml"])
    assert "".join(root.xpath("//w:t/text()", namespaces={"w": W})) == ScriptedCorrector().correct(text).target
    assert "".join(root.xpath("//text()[not(ancestor::w:ins)]", namespaces={"w": W})) == text


def test_the_users_own_replacement_is_written_beside_earlier_comments():
    earlier = f'<w:comment w:id="1" w:author="Editor">{paragraph("天汽？")}</w:comment>'
    file, (finding,) = check(document(paragraph("天汽"), comments=earlier), "a.docx")
    copy = file.changed([Choice(finding, "<色>")])
    assert marked(copy) == "<[-天汽-]{+天<色>+}>"
    root = etree.fromstring(parts(copy)["word/comments.xml"])
    assert ["".join(one.itertext()) for one in root] == ["天汽？", "“天汽”改为“天<色>”。"]
    assert len({one.get(f"{{{W}}}id") for one in root}) == 2


def alternate(choice, fallback):
    branches = f"<mc:Choice>{choice}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback>"
    return f"<mc:AlternateContent>{branches}</mc:AlternateContent>"


def test_the_spare_copy_of_a_text_box_or_run_gets_the_same_change():
    box = "<w:txbxContent>{}</w:txbxContent>".format
    boxes = alternate(box(paragraph("天汽") * 2), box(paragraph(run("天") + run("汽")) * 2))
    data = document(paragraph(f"<w:r>{boxes}</w:r>") + paragraph(run("好") + alternate(run("天汽"), run("天汽"))))
    assert places(data, "a.docx") == ["text box", "text box", "paragraph 1"]
    copy = fixed(data, "a.docx")
    change = "[-天汽-]{+天气+}"
    assert marked(copy) == f"{change * 4}<><>好{change * 2}<>"
    assert comments(copy)[0].startswith("【文本框】")


STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:eastAsia="ja-JP"/></w:rPr></w:rPrDefault></w:docDefaults>'
    '<w:style w:styleId="Code"><w:rPr><w:noProof/></w:rPr></w:style>'
    '<w:style w:styleId="Listing"><w:basedOn w:val="Code"/></w:style>'
    '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    '<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>'
)


@pytest.mark.parametrize(
    ("settings", "style", "is_checked"),
    [
        ("", "Loop", True),
        ('<w:lang w:val="en-US" w:eastAsia="en-US"/>', "", True),
        ('<w:lang w:val="ja-JP" w:eastAsia="zh-TW"/>', "", True),
        ('<w:noProof w:val="0"/>', "Code", True),
        ('<w:lang w:eastAsia="ja-JP"/>', "", False),
        ('<w:lang w:val="ko-KR"/>', "", False),
        ("<w:noProof/>", "", False),
        ('<w:rStyle w:val="Code"/>', "", False),
        ("", "Listing", False),
    ],
)
def test_runs_in_another_language_or_not_to_be_checked(settings, style, is_checked):
    file, findings = check(document(paragraph(run("天汽", settings), style), styles=STYLES), "a.docx")
    assert len(findings) == is_checked
    assert ["paragraph 1" in notice for notice in file.document.skipped] == [True] * (not is_checked)


def test_a_word_that_starts_in_a_spared_run_keeps_that_part():
    data = document(paragraph(run("天", "<w:noProof/>") + run("汽")))
    assert marked(fixed(data, "a.docx")) == "天<[-汽-]{+气+}>"


def test_a_bound_control_changes_its_stored_value_too():
    binding = """<w:dataBinding w:prefixMappings="xmlns:n='{}'" w:xpath="/n:customXml[1]/{}"/>""".format
    control = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>".format
    body = control(binding(W, "a[2]"), paragraph("天汽")) + paragraph(control(binding(W, "b[1]/@c"), run("导了")))
    copy = fixed(document(body, customXml='<a>天汽</a><a>天汽</a><b c="导了"/>'), "a.docx")
    assert '<a>天汽</a><a>天气</a><b c="导致了"/>' in parts(copy)["word/customXml.xml"].decode()
    assert marked(copy) == "[-天汽-]{+天气+}[-导了-]{+导致了+}<><>"


def test_a_main_part_of_another_name():
    copy = fixed(document(paragraph("天汽"), main="document2.xml"), "a.docx")
    assert marked(copy, "word/document2.xml") == "<[-天汽-]{+天气+}>" and len(comments(copy)) == 1


def test_imported_parts_and_smartart_are_counted_aloud(cli, scripted):
    drawn = '<p xmlns="http://schemas.openxmlformats.org/drawingml/2006/main"><r><t>天汽</t></r></p>'
    status, _, errors = cli("check", scripted("a.docx", document("<w:altChunk/>" * 2, diagramData=drawn)))
    assert status == 0 and "2 skipped" in errors
    assert "2 imported parts" in errors and "1 of its charts or SmartArt" in errors


def test_places_and_where_their_comments_go():
    typo, cell = paragraph("天汽"), "<w:tc>{}</w:tc>".format
    table = f"<w:tbl><w:tr>{cell('<w:p/>')}</w:tr><w:tr>{cell('<w:p/>')}{cell(typo)}</w:tr></w:tbl>"
    citing = paragraph(run("引文") + '<w:r><w:footnoteReference w:id="7"/></w:r>')
    body = paragraph("首") + paragraph("天汽篇", "1") + "<w:p/>" + citing + typo + table
    data = document(
        body,
        styles=STYLES,
        footer=typo,
        footnotes=f'<w:footnote w:id="0"><w:p/></w:footnote><w:footnote w:id="7">{typo}</w:footnote>',
    )
    assert places(data, "a.docx") == [
        '"天汽篇", heading',
        '"天汽篇", paragraph 2',
        '"天汽篇", table 1, row 2, cell 2',
        "footnote 1",
        "footer",
    ]
    copy = fixed(data, "a.docx")
    assert marked(copy).startswith("首<><[-天汽-]{+天气+}>篇引文<>")
    assert marked(copy, "word/footer.xml") == marked(copy, "word/footnotes.xml") == "[-天汽-]{+天气+}"
