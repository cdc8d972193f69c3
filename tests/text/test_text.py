import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import SpellGCNError
from spellgcn.text.files import numbered_lines, read_text
from spellgcn.text.han import is_han, scripts
from spellgcn.text.vocabulary import Vocabulary
from spellgcn.text.windows import windows
from tests import tiny


@given(st.text("天气好𠮷。，” a\n\r", max_size=300), st.integers(1, 64))
def test_windows_make_each_han_character_editable_once(text, width):
    found = list(windows(text, width))
    editable = [place for window in found for place in range(window.first, window.last) if is_han(text[place])]
    assert editable == [place for place, char in enumerate(text) if is_han(char)]
    for start, end, first, last in found:
        assert 0 <= start <= first < last <= end <= min(start + width, len(text))
        assert "\n" not in text[start:end]


def test_windows_end_with_sentences_and_overlap_only_inside_one():
    assert [tuple(window) for window in windows("天" * 10 + "。" + "气" * 10, 16)] == [(0, 11, 0, 11), (11, 21, 11, 21)]
    assert [tuple(window) for window in windows("天" * 20, 16)] == [(0, 16, 0, 14), (12, 20, 14, 20)]


def test_folding_keeps_the_offset_of_each_token():
    vocabulary = Vocabulary(tiny.TOKENS)
    ids, offsets = vocabulary.encode("“天 ＣＰＵ\u200b气……𠮷")
    assert [vocabulary.tokens[token] for token in ids] == ['"', "天", "cpu", "气", "...", "[UNK]"]
    assert offsets == [0, 1, 3, 7, 8, 10]


def test_the_papers_tokens_are_code_points():
    vocabulary = Vocabulary(tiny.TOKENS, fold=False)
    assert [vocabulary.tokens[token] for token in vocabulary.encode("天 Aab").ids] == ["天", "[UNK]", "[UNK]", "a", "b"]


def test_script_detection():
    assert scripts().detect("我們去學校", "simplified") == "traditional"
    assert scripts().detect("我们去学校", "traditional") == "simplified"
    assert scripts().detect("今天很好", "traditional") == "traditional"


@pytest.mark.parametrize(
    ("original", "replacement", "script", "changes"),
    [
        ("门", "们", "simplified", False),
        ("门", "們", "simplified", True),
        ("著", "着", "simplified", True),
        ("門", "们", "traditional", True),
        ("们", "們", "traditional", True),
        ("后", "後", "traditional", False),
    ],
)
def test_which_edits_change_the_script(original, replacement, script, changes):
    assert scripts().changes_script(original, replacement, script) == changes


def test_no_edit_simplifies_a_character_that_traditional_text_has_in_both_forms():
    assert not scripts().may_edit("後", "后", "traditional")
    assert scripts().may_edit("后", "後", "traditional")
    assert [scripts().may_edit(*pair, "traditional") for pair in ("爲為", "綫線", "發髮", "綫現")] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("text", "encoding", "euro"),
    [("我們明天去學校，好不好？", "big5", b"\xa3\xe1"), ("我们明天去学校", "gbk", b"\x80")],
)
@pytest.mark.parametrize("frame", ["{0}€5\n", "€{0}", "{0} 5€"])
def test_the_euro_sign_that_windows_adds(tmp_path, text, encoding, euro, frame):
    text = frame.format(text * 3)
    (tmp_path / "text").write_bytes(euro.join(part.encode(encoding) for part in text.split("€")))
    assert read_text(tmp_path / "text") == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((name, "今天天汽很好\t今天天气很好\n") for name in ("utf-8", "utf-8-sig", "utf-16", "gbk", "gb18030")),
        ("big5", "我門明天去學校上課\t我們明天去學校上課\n"),
    ],
)
def test_files_are_read_in_the_usual_encodings(tmp_path, encoding, text):
    (tmp_path / "text").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "text") == text


def test_undecodable_file_is_named(tmp_path):
    (tmp_path / "binary").write_bytes(b"\xff\xd8\xff\xe0\x80")
    with pytest.raises(SpellGCNError, match=r"binary.*UTF-8"):
        read_text(tmp_path / "binary")


def test_only_real_line_ends_end_lines():
    assert list(numbered_lines("a\u2028b\r\n\r\nc\rd")) == [(1, "a\u2028b"), (3, "c"), (4, "d")]
