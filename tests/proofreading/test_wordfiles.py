"""Files of words as users save them, and as the review page exports them."""

from pathlib import Path

import pytest

from spellgcn.proofreading.wordfiles import parse_words, read_words, words_text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", '术语,备注\r\n欧阳 靖雯,"作者, 不要改"\r\n,\r\n#话题#,\r\n'),
        ("a.csv", '公司词表,,\n序号,名称,说明\n1,欧阳 靖雯,"两行\n说明"\n2,#话题#,标签\n'),
        ("a.csv", "Term;Note\n欧阳 靖雯;a name\n#话题#;a tag\n"),
        ("a.csv", "产品,备注\n欧阳 靖雯,作者\n#话题#,标签\n"),
        ("a.csv", "词语\n欧阳 靖雯\n#话题#\n"),
        ("a.txt", "词语\t备注\n欧阳 靖雯\t作者\n#话题#\t标签\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_gives_its_words_without_its_header_and_notes(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_words(tmp_path / name) == ["欧阳 靖雯", "#话题#"]


@pytest.mark.parametrize(("name", "text"), [("a.txt", "术语\n程功"), ("a.txt", "术语,程功"), ("a.csv", "程功\n术语")])
def test_a_list_with_no_header_loses_no_word(name, text):
    assert set(parse_words(Path(name), text)) == {"术语", "程功"}


def test_a_table_with_no_column_of_words_says_so(caplog):
    assert parse_words(Path("a.csv"), "英文,备注\naspirin,药名\n") == []
    assert "a.csv has no column of words" in caplog.text


def test_words_come_back_as_they_were_written():
    words = ["术语,备注", "程功", "欧阳 靖雯", "#话题#", "甲、乙", 'a "b" #c', '"引"', "云计算 5 n", "C#", "iPhone 15"]
    assert parse_words(Path("terms.txt"), words_text(words)) == words
