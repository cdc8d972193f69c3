import csv
import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import SpellGCNError
from spellgcn.cli.correct_column import correct_column
from spellgcn.cli.main import main
from spellgcn.corpora.sheets import parse_sheet
from tests.scripted import SCRIPT, ScriptedCorrector

CORRECTOR = ScriptedCorrector([*SCRIPT, ("", "逗", ',"', "", "spelling")])


@pytest.fixture
def correct(monkeypatch, tmp_path, capsysbinary):
    monkeypatch.setattr("spellgcn.Corrector.load", lambda *_, **__: CORRECTOR)
    monkeypatch.chdir(tmp_path)

    def run(name, data, *options):
        (tmp_path / name).write_bytes(data)
        status = main(["correct", name, "--column", *(options or ["text"])])
        output, error = capsysbinary.readouterr()
        return status, output, error.decode()

    return run


@pytest.mark.parametrize(
    ("name", "encoding", "column", "template"),
    [
        (
            "a.csv",
            "utf-8-sig",
            "text",
            '天汽表\r\n\r\nid;Text;note\r\n007; "说""@""\r\n@";"天汽"\r\n;;\r\n2\r\n3;@;天汽',
        ),
        ("a.csv", "gb18030", "内容", "内容,备注\n今天@很好，我们一起去图书馆,明天天汽也不错\n内容,备注\n"),
        ("a.csv", "utf-8", "text", "text,b\r@,天汽\r"),
        ("a.csv", "utf-8-sig", "1", '"@,",天汽\n@,1\n'),
        ("a.txt", "utf-16", "text", 'text\tb\n"开@\t天汽\n关@"\t天汽\n'),
        ("a.tsv", "utf-8", "text", 'a\ttext\n"天汽\t天汽"\t"@\n@"\n天汽\t"好"@\n'),
        (
            "a.jsonl",
            "utf-8",
            "text",
            '{ "n":1.10,"o":{"text":"天汽"}, "Text" : "\\ud83d\\ude00\\n\\/@" }\n\n{"text":null}\n{}',
        ),
        ("a.csv", "utf-8", "text", ""),
    ],
)
def test_only_the_column_changes(correct, name, encoding, column, template):
    before, after = (template.replace("@", word).encode(encoding) for word in ("天汽", "天气"))
    assert correct(name, before, column) == (0, after, "")


def test_escaped_json_stays_escaped(correct):
    assert correct("a", json.dumps({"text": "天汽"}).encode())[1] == json.dumps({"text": "天气"}).encode()


def test_json_gives_each_cells_line_and_edits(correct):
    output = correct("a.csv", 'id,text\n1,"好\n好"\n2,咋办\n'.encode(), "text", "--json")[1]
    assert [(one["line"], len(one["edits"])) for one in map(json.loads, output.splitlines())] == [(2, 0), (4, 1)]


def run(data, name="a.csv"):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", SimpleNamespace(buffer=(output := io.BytesIO())))
        stream = io.BufferedReader(io.BytesIO(data))
        correct_column(CORRECTOR, Path(name), stream, "text", "utf-8", as_json=False)
    return output.getvalue().decode()


TEXTS = st.lists(st.sampled_from([*',"\n\\😀逗', "天汽", "导了", "此，", "我们们", "果如", "咋办"])).map("".join)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1), st.booleans())
def test_the_standard_readers_find_the_corrected_text(rows, escaped):
    expected = [[other, CORRECTOR.correct(text).target] for other, text in rows]
    csv.writer(table := io.StringIO()).writerows([("other", "text"), *rows])
    assert list(csv.reader(io.StringIO(run(table.getvalue().encode()))))[1:] == expected
    lines = "\n".join(json.dumps({"other": other, "text": text}, ensure_ascii=escaped) for other, text in rows)
    assert [list(json.loads(line).values()) for line in run(lines.encode()).split("\n")] == expected


@given(st.lists(st.lists(st.sampled_from(['"', '""', "\t", "\n", " ", "好", "天汽"])).map("".join)))
def test_it_corrects_the_cells_that_the_other_commands_read(parts):
    def cells(text):
        return [(row.cells["text"], row.cells["b"]) for row in parse_sheet(Path("a.tsv"), text, ("text",)).rows]

    text = "text\tb\n" + "".join(f"{one}\t{other}\n" for one, other in zip(parts[::2], parts[1::2], strict=False))
    try:
        expected = [(one.replace("天汽", "天气"), other) for one, other in cells(text)]
    except SpellGCNError:
        with pytest.raises(SpellGCNError, match="more fields"):
            run(text.encode(), "a.tsv")
    else:
        assert cells(run(text.encode(), "a.tsv")) == expected


def test_a_short_row_elsewhere_does_not_make_quotes_join_rows_of_tsv():
    rows = parse_sheet(Path("a.tsv"), 'text\tb\n"开\t1\n关"\t2\n短\n', ("text",)).rows
    assert [row.cells["text"] for row in rows] == ['"开', '关"', "短"]


def test_rows_come_out_before_the_input_ends(monkeypatch):
    source, places = io.BytesIO(("id,text\n" + f"{'7' * 500},天汽\n" * 2000).encode()), []
    monkeypatch.setattr(
        sys, "stdout", SimpleNamespace(buffer=SimpleNamespace(write=lambda _: places.append(source.tell())))
    )
    correct_column(CORRECTOR, Path("a.csv"), io.BufferedReader(source), "text", None, as_json=False)
    assert len(places) == 2001 and places[100] < 200_000 and places[-1] > 1_000_000


@pytest.mark.parametrize(
    ("name", "content", "column", "message"),
    [
        ("a.csv", "id,body\n1,好\n", "text", "no column named text; it has id, body"),
        ("a.csv", "text,Text\n", "text", "a.csv:1: two columns"),
        ("a.csv", "text,b\n好,好,好\n", "text", "a.csv:2: the row has more fields"),
        ("a.csv", 'text,b\n"好,1\n好,2\n', "text", "a.csv:2: this row is not valid CSV"),
        ("a.csv", "好,好\n", "3", "no row has text under 3"),
        ("a.jsonl", '{"body": "好"}\n', "text", "no row has text under text"),
        ("a.jsonl", '{"text": "好"}\n{"text": \n', "text", "a.jsonl:2: this is not a JSON record"),
    ],
)
def test_bad_tables(correct, name, content, column, message):
    status, _, error = correct(name, content.encode(), column)
    assert status == 2 and message in error
