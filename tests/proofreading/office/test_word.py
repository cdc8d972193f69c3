import io
import json
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, nsmap
from lxml import etree

from tests.office import converted, differing, needs_libreoffice, saved

W = f"{{{nsmap['w']}}}"


@pytest.fixture
def report(project, tmp_path):
    document = docx.Document()
    first = document.add_paragraph("今天天")
    first.add_run("汽很好 <&> ").bold = True
    first.add_run("\t去图书书馆\n天\t汽").italic = True
    document.add_table(1, 2).cell(0, 1).text = "𠮷的帐号和他的话"
    revised = '<w:{0} {1} w:id="{2}" w:author="Editor"><w:r><w:{3}>旧帐号不用</w:{3}></w:r></w:{0}>'
    last = document.add_paragraph()._p
    last.append(parse_xml(revised.format("del", nsdecls("w"), 7, "delText")))
    last.append(parse_xml(revised.format("ins", nsdecls("w"), 8, "t")))
    document.sections[0].header.paragraphs[0].text = "页眉的天汽"
    document.save(tmp_path / "report.docx")
    return tmp_path / "report.docx"


def body(path):
    with zipfile.ZipFile(path) as archive:
        return etree.fromstring(archive.read("word/document.xml"))


def characters(path, *, without):
    """Each character with its formatting, as it would be without SpellGCN's revisions of one kind."""
    found = []
    for run in body(path).iter(f"{W}r"):
        if (run.getparent().tag, run.getparent().get(f"{W}author")) != (W + without, "SpellGCN"):
            style = [child.tag.removeprefix(W) for child in run.iterfind(f"{W}rPr/*")]
            content = [child for child in run if child.tag not in (f"{W}rPr", f"{W}commentReference")]
            found += [(char, style) for child in content for char in child.text or "|"]
    return found


def test_findings_cross_runs_and_reach_tables_and_headers(cli, report):
    findings = map(json.loads, cli("check", report, "--format", "json")[1].splitlines())
    assert [(one["line"], one["column"], one["original"]) for one in findings] == [
        (1, 3, "天汽"),
        (1, 14, "图书书馆"),
        (3, 3, "帐号"),
        (3, 7, "的话"),
        (4, 2, "帐号"),
        (5, 4, "天汽"),
    ]


def test_the_copy_tracks_changes_and_keeps_all_else(cli, report):
    before, copy = report.read_bytes(), report.with_name("report.spellgcn.docx")
    assert cli("check", report, "--write")[0] == 1
    assert report.read_bytes() == before

    assert characters(copy, without="ins") == characters(report, without="ins")
    accepted = characters(copy, without="del")
    assert (
        "".join(char for char, _ in accepted)
        == "今天天气很好 <&> |去图书馆|天|汽𠮷的账号和他的一句话旧帐号不用旧账号不用"
    )
    assert ("气", ["b"]) in accepted
    ids = [revision.get(f"{W}id") for revision in body(copy).iter(f"{W}ins", f"{W}del")]
    assert len(ids) == len(set(ids)) and not body(copy).findall(f".//{W}ins/{W}ins")
    assert differing(before, copy.read_bytes()) == {
        *("word/document.xml", "word/header1.xml"),
        *("word/comments.xml", "word/_rels/document.xml.rels", "[Content_Types].xml"),
    }
    assert cli("check", copy)[0] == 0


def test_an_earlier_copy_is_not_overwritten(cli, report, project):
    copy = project("report.spellgcn.docx", "reviewed")
    status, _, errors = cli("check", ".", "--write")
    assert (status, copy.read_text()) == (2, "reviewed") and "already exists" in errors


@needs_libreoffice
def test_libreoffice_opens_the_copy_and_sees_the_revisions(cli, report, tmp_path):
    cli("check", report, "--write")
    opened = etree.fromstring(converted(tmp_path / "report.spellgcn.docx", "fodt"))
    authors = {
        kind: [one.findtext(".//{*}creator") for one in opened.iter(f"{{*}}{kind}")]
        for kind in ("deletion", "insertion")
    }
    assert (authors["deletion"].count("SpellGCN"), authors["insertion"].count("SpellGCN")) == (6, 6)
    assert "Editor" in authors["deletion"] and "Editor" in authors["insertion"]
    comments = ["".join(one.find("{*}p").itertext()) for one in opened.iter("{*}annotation")]
    assert len(comments) == 6 and "[header] your rule: change “天汽” to “天气”." in comments


@pytest.mark.parametrize("mode", ["--write", "--interactive"])
def test_a_finding_with_no_fix_gets_a_comment_alone(cli, scripted, monkeypatch, mode):
    (document := docx.Document()).add_paragraph("那咋办呢")
    path = scripted("a.docx", saved(document))
    monkeypatch.setattr("tests.scripted.SCRIPT", [("", "咋办", "咋办", "", "spelling", "怎么办")])
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert cli("check", path, mode)[0] == 1
    copy = docx.Document(path.with_stem("a.spellgcn"))
    (comment,) = copy.comments
    assert (
        copy.paragraphs[0].text == "那咋办呢" and "check “咋办”" in comment.text and "perhaps: 怎么办" in comment.text
    )
