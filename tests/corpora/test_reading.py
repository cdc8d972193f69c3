import json

import pytest

from spellgcn import SpellGCNError
from spellgcn.corpora.pairs import differences
from spellgcn.corpora.reading import read_pairs

PAIRS = [("今天天汽很号", "今天天气很好"), ('他说"好",走了', '他说"好",走了')]
TSV = "".join(f"{source}\t{target}\n" for source, target in PAIRS)
QUOTED = '"他说""好"",走了"'
RECORDS = [{"source": source, "target": target} for source, target in PAIRS]


def read(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_pairs(tmp_path / name)


def texts(corpus):
    return [(pair.source, pair.target) for pair in corpus.pairs]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", TSV),
        ("a.TXT", "\r\n" + TSV.replace("\n", "\t\r\n\t\t\r\n")),
        ("a.tsv", "My corrections\n\nSource\tTARGET\n" + TSV),
        ("a.tsv", "".join(f"1\t{line}\n" for line in TSV.splitlines())),
        ("a.tsv", "note\ttarget\tsource\n" + "".join(f"好\t{target}\t{source}\n" for source, target in PAIRS)),
        ("a.tsv", f"今天天汽很号\t今天天气很好\n{QUOTED}\t{QUOTED}"),
        ("a.csv", f"source,target\n今天天汽很号,今天天气很好\n{QUOTED},{QUOTED}"),
        ("a.csv", f"今天天汽很号;今天天气很好\n{QUOTED};{QUOTED}"),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps(PAIRS)),
        ("a.jsonl", json.dumps(RECORDS)),
        ("a.jsonl", "\n".join(map(json.dumps, PAIRS))),
        ("a.tsv", "source\ttarget\n" + TSV.replace("\t", " \t") + "source\ttarget\n"),
        ("a.tsv", "正确句子\t错误句子\n" + "".join(f"{target}\t{source}\n" for source, target in PAIRS)),
        ("a.json", json.dumps([{"original_text": a, "wrong_ids": [], "correct_text": b} for a, b in PAIRS])),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.jsonl", "\n\n".join(json.dumps({"SRC": a, "Tgt": b}, ensure_ascii=False) for a, b in PAIRS)),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_every_layout_gives_the_same_pairs(tmp_path, name, text, encoding):
    assert texts(read(tmp_path, name, text, encoding)) == PAIRS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", TSV + "\n只有一列\n", r"a.tsv:4: .*1 field"),
        ("a.tsv", TSV + "一\t二\t三\n", r"a.tsv:3: .*3 fields"),
        ("a.jsonl", json.dumps(RECORDS[0]) + "\n{oops\n", r"a.jsonl:2: .*JSON"),
        ("a.json", '[\n{"source": "天", "target": "天"},\n\n{"source": "天", "target": 1}]', r"a.json:4: "),
        ("a.csv", "source,target\n你好,我门去,你好,我们去", r"a.csv:2: .*more fields"),
        ("a.tsv", "after\tbefore\n" + TSV, r"a.tsv:1: .*header"),
        pytest.param("a.json", "[" * 100_000, "too deep", id="deep"),
        ("a.tsv", "\n\n", "no sentence pairs"),
        ("TestInput.txt", "(pid=1)\t天汽", "truth file is not beside it"),
        ("TestTruth.txt", "A1, 2, 气", "Name its input file"),
    ],
)
def test_a_malformed_row_is_named_by_file_and_line(tmp_path, name, text, message):
    with pytest.raises(SpellGCNError, match=message):
        read(tmp_path, name, text)


def test_rows_that_change_length_are_kept_and_a_title_is_counted(tmp_path):
    corpus = read(tmp_path, "a.tsv", "标题\nsource\ttarget\n" + TSV + "图书书馆\t图书馆\n")
    assert texts(corpus) == [*PAIRS, ("图书书馆", "图书馆")]
    assert corpus.skip_notices() == [f"{corpus.name}: skipped 1 row where they stand above the header (line 1)"]


def test_sighan_positions_count_tabs_and_astral_characters(tmp_path):
    (tmp_path / "TestTruth.txt").write_text("A-1, 4, 气, 3, 天\nA-2, 0", "utf-8")
    corpus = read(tmp_path, "TestInput.txt", "(pid=A-1)\t𠮷\t天汽\n(pid=A-2)\t很好")
    assert texts(corpus) == [("𠮷\t天汽", "𠮷\t天气"), ("很好", "很好")]
    assert corpus.pairs[0].labels == ((4, "气"), (3, "天"))


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        ("1, 9, 气", r"TestTruth.txt:1: position 9 is past the end"),
        ("2, 0", r"TestTruth.txt:1: the id is 2"),
        ("1, 2, 气, , 好", r"TestTruth.txt:1: .* not a truth line"),
        ("1, 0\n2, 0", "belong together"),
    ],
)
def test_truth_that_does_not_fit_its_input(tmp_path, truth, message):
    (tmp_path / "TestTruth.txt").write_text(truth, "utf-8")
    with pytest.raises(SpellGCNError, match=message):
        read(tmp_path, "TestInput.txt", "(NID=1) 天汽")


def test_sgml_of_both_kinds_with_damage(tmp_path):
    def mistake(id, location, wrong, right):
        return (
            f'<MISTAKE id="{id}" location="{location}"><WRONG>{wrong}</WRONG><CORRECTION>{right}</CORRECTION></MISTAKE>'
        )

    essay = (
        '<ESSAY title="x"><TEXT>\n<PASSAGE id="a">門口的我門</PASSAGE>\n<PASSAGE id="b">很好</PASSAGE>\n'
        '<PASSAGE id="c">天汽</PASSAGE>\n<PASSAGE id="d">壞@了</PASSAGE></TEXT>\n'
        f"{mistake('a', 5, '門', '們')}{mistake('c', 2, '天器', '天氣')}{mistake('z', 1, '一', '二')}</ESSAY>"
    )
    (tmp_path / "a.sgml").write_bytes(essay.encode().replace(b"@", b"\xe5"))
    corpus = read_pairs(tmp_path / "a.sgml")
    assert texts(corpus) == [("門口的我門", "門口的我們"), ("很好", "很好")]
    assert list(corpus.skipped.values()) == [["line 4"], ["line 5"], ["line 6"]]

    documents = (
        '<DOC Nid="1"><P>天汽好</P><MISTAKE wrong_position=2><WRONG>天汽</WRONG><CORRECT>天氣</CORRECT></MISTAKE></DOC>'
        '<DOC Nid="2"><P>很好</P><MISTAKE wrong_position=0></MISTAKE></DOC>'
    )
    assert texts(read(tmp_path, "b.txt", documents)) == [("天汽好", "天氣好"), ("很好", "很好")]


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("merged/TrainingInputAll.txt", (10052, 9791, 14260)),
        ("sighan13/TestInput.txt", (998, 969, 1219)),
        ("sighan14/TestInput.txt", (1062, 520, 771)),
        ("sighan15/TestInput.txt", (1100, 542, 705)),
    ],
)
def test_sighan_counts(data, name, counts):
    errors = [differences(pair.source, pair.target) for pair in read_pairs(data / "sighan" / name).pairs]
    assert (len(errors), sum(map(bool, errors)), sum(map(len, errors))) == counts


def test_the_organisers_sgml_loses_few_passages(data):
    paths = [*data.glob("sighan-official/*/Training/*.sgml"), *data.glob("sighan-official/2013/SampleSet/*")]
    assert len(paths) == 6
    assert 6400 < sum(len(read_pairs(path).pairs) for path in paths) <= 6476
