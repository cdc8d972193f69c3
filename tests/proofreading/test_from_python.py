"""Documents from Python: `format=` and `check_file`."""

from itertools import pairwise

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import Corrector, SpellGCNError, check_file
from spellgcn.correction.result import apply_edits
from tests.office import check, saved
from tests.scripted import SCRIPT, ScriptedCorrector


class Scripted(ScriptedCorrector):
    correct_batch = Corrector.correct_batch


CORRECTOR = Scripted([(*SCRIPT[0], "色"), *SCRIPT[1:]])


def corrected(text, format):
    return CORRECTOR.correct_batch([text], format=format)[0]


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("markdown", "# @\n\n[看](#@) `天汽`\n\n```\n天汽\n```\n"),
        (".MD", "@ `天汽`"),
        ("html", '<p class="天汽">@</p><code>天汽</code>'),
        ("latex", "@\\label{天汽}"),
        ("python", "天汽 = 1  # @\n"),
        ("text", "# @"),
    ],
)
def test_only_the_prose_changes(format, template):
    assert corrected(template.replace("@", "天汽"), format).target == template.replace("@", "天气")


def test_an_edit_keeps_its_word_its_alternatives_and_the_markup_inside_it():
    first, second = corrected("`a` 今天天汽好，果**如**好", "markdown").edits
    assert (first.start, first.prefix, first.original, first.alternatives[0].replacement) == (7, "天", "汽", "色")
    assert (second.original, second.replacement) == ("果**如", "如**果")


PARTS = ["天汽", "天", "汽", "导了", "此，", "我们", "们", "果如", "咋办", "**", "`", "\n", "\n\n", "# ", "[a](#天汽)"]


@given(st.lists(st.lists(st.sampled_from(PARTS)).map("".join), max_size=3))
def test_a_batch_gives_what_the_files_would_get(texts):
    for text, result in zip(texts, CORRECTOR.correct_batch(texts, format="markdown"), strict=True):
        assert result.source == text and apply_edits(text, result.edits) == result.target
        assert all(text[edit.start : edit.end] == edit.original for edit in result.edits)
        assert all(one.end <= other.start for one, other in pairwise(result.edits))
        assert result.target == check_file("a.md", CORRECTOR, data=text.encode(), encoding="utf-8").mended().decode()


@pytest.mark.parametrize("format", ["markdwon", "docx", "", "../a.md", 3])
def test_an_unknown_format_is_refused(format):
    with pytest.raises(SpellGCNError, match="no text format"):
        corrected("天汽", format)


def test_a_file_is_written_only_on_request_and_keeps_its_encoding(tmp_path):
    text = "今天天汽很好，我们一起去公园。\r\n\r\n这导了很多问题，大家都很着急。"
    (path := tmp_path / "a.md").write_bytes(text.encode("gbk"))
    checked = check_file(str(path), CORRECTOR)
    assert [(one.line, one.edit.category) for one in checked.findings] == [(1, "spelling"), (3, "missing")]
    assert checked.write([]) is None and path.read_bytes() == text.encode("gbk")
    assert checked.write(checked.findings[1:] * 2) == path
    assert path.read_bytes() == text.replace("导了", "导致了").encode("gbk")
    with pytest.raises(SpellGCNError, match="changed while"):
        checked.write()
    with pytest.raises(SpellGCNError, match="another check"):
        check_file(path, CORRECTOR).mended(checked.findings)


def test_a_word_file_gets_a_copy(tmp_path):
    (document := docx.Document()).add_paragraph("今天天汽很好")
    (path := tmp_path / "a.docx").write_bytes(saved(document))
    copy = check_file(path, CORRECTOR).write()
    assert copy.name == "a.spellgcn.docx" and check(copy.read_bytes(), copy)[0].document.text == "今天天气很好"


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SpellGCNError, match=r"absent\.md"):
        check_file(tmp_path / "absent.md", CORRECTOR)
