import csv
import io
import json

import pytest

from spellgcn import SpellGCNError
from spellgcn.classify import TextGCNClassifier, plots, reports
from spellgcn.corpora.documents import DocumentOptions, read_documents

ROWS = [('Say "hi", 朋友们今天的天气很好', "问候"), ("明天我们一起去图书馆; ok", "约会")]
PLAIN = 'text,label\n"Say ""hi"", 朋友们今天的天气很好",问候\n明天我们一起去图书馆; ok,约会\n'
TABS = "".join(f"{text}\t{label}\n" for text, label in ROWS)


def read(path, **options):
    return [(one.text, one.label) for one in read_documents(path, DocumentOptions(**options), labelled=True)]


def write_csv(path, texts, labels):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *zip(texts, labels, strict=True)])
    return path


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.csv", PLAIN, "utf-8-sig"),
        ("a.csv", PLAIN.replace("\n", "\r\n"), "gb18030"),
        ("a.csv", "Reviews, 2026\n,\n" + PLAIN.replace("问候\n", "问候\n,\n\n") + ",\n", "utf-8"),
        ("a.csv", "Review\n" + PLAIN, "utf-8"),
        (
            "a.csv",
            '类别;ID;文本\n问候;1;"Say ""hi"", 朋友们今天的天气很好"\n约会 ;2;"明天我们一起去图书馆; ok"',
            "utf-8",
        ),
        ("a.txt", " Text\tLABEL\n" + TABS, "utf-16"),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": text, "label": label}) for text, label in ROWS), "utf-8"),
    ],
)
def test_files_as_users_save_them(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert read(tmp_path / name) == ROWS


def test_other_shapes_of_file(tmp_path):
    path = tmp_path / "a.tsv"
    path.write_text(TABS, encoding="utf-8")
    assert read(path, text_column="1", label_column="2") == ROWS
    path.write_text('text\tlabel\n"two\nlines"\ta\n')
    assert read(path) == [("two\nlines", "a")]
    path.write_text('text\tlabel\n"an open quote\ta\na shut one"\tb\n' + "x" * 200_000 + "\tc")
    assert read(path)[:2] == [('"an open quote', "a"), ('a shut one"', "b")]
    path.write_bytes("text\tlabel\nThe café’s crème was “very” good… really\ta\n".encode("cp1252"))
    assert read(path) == [("The café’s crème was “very” good… really", "a")]


def test_the_textgcn_layout(tmp_path):
    (tmp_path / "corpus").mkdir()
    (tmp_path / "x.txt").write_text("0\ttraining\ta\n1\t20news-bydate-test\tb\n")
    (tmp_path / "corpus/x.txt").write_bytes(b"One\x85 caf\xe9\nTwo")
    (tmp_path / "corpus/x.clean.txt").write_text("\ntwo\n")
    documents = read_documents(tmp_path / "x.txt", DocumentOptions(encoding="latin-1"), labelled=True)
    assert [one[1:] for one in documents] == [("One\x85 café", "a", "train"), ("Two", "b", "test")]
    assert read(tmp_path / "x.txt", cleaned=True) == [("", "a"), ("two", "b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,kind\na b,c\n", "no column named label; it has text, kind. Name it with --label-column"),
        ("words,label\na b,c\n", "no column named text"),
        ("text,label\na,x\nb,\n", "a.csv:3: the label is missing"),
        ("text,label\na,x\nb,X\n", "a.csv:3: the label 'X' differs only in case"),
        ("text,label\na, b,x\n", "a.csv:2: the row has more fields"),
        ('text,label\n"a,x\nb,y\n', "a.csv:2: this row is not valid"),
        ("text,label,Text\n", "two columns are named text"),
        ("text,label,split\na,x,later\n", "a.csv:2: the split 'later' is unclear"),
        ("text,label\nsoup,x\nrice,x\n", "all the labels are 'x'"),
        ("text,label\n", "no labelled rows"),
        ("\n", "is empty"),
    ],
)
def test_bad_files(cli, tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    status, _, error = cli("classify", "train", tmp_path / "a.csv", "--output", tmp_path / "model")
    assert status == 2 and message in error


@pytest.mark.parametrize("kind", ["textgcn", "textgcn-paper", "hybrid"])
def test_train_evaluate_predict(cli, corpus, vectors, tmp_path, kind):
    data, model = write_csv(tmp_path / "a.csv", *corpus()), tmp_path / "model"
    options = ["--vectors", vectors, "--learning-rate", 0.01] if kind == "hybrid" else []
    status, output, _ = cli("classify", "train", data, "--output", model, "--model", kind, *options)
    assert status == 0 and "linear SVM" in output and output.count("100.0 (12/12)") == 2
    assert cli("classify", "evaluate", model, data)[1] == output
    assert "already holds" in cli("classify", "train", data, "--output", model)[2]

    other = write_csv(tmp_path / "b.csv", ["garlic soup", "team goal", "oven recipe"], ["Food", "sport", "art"])
    _, output, error = cli("classify", "evaluate", model, other, "--json")
    assert "'art'" in error
    for scores in json.loads(output).values():
        assert scores["classes"]["food"] == pytest.approx({"precision": 0.5, "recall": 1, "f1": 2 / 3, "support": 1})

    (tmp_path / "new.txt").write_text("=garlic soup, dinner\n\nzzz\nteam goal\n")
    rows = list(csv.reader(io.StringIO(cli("classify", "predict", model, tmp_path / "new.txt")[1]), delimiter="\t"))
    assert [(line, label, status, text) for line, label, _, status, text in rows[1:]] == [
        ("1", "food", "ok", "'=garlic soup, dinner"),
        ("2", "", "empty", ""),
        ("3", "", "unknown words", "zzz"),
        ("4", "sport", "ok", "team goal"),
    ]


def test_outputs_overwrite_nothing_and_a_stale_svm_is_not_compared(cli, corpus, tmp_path):
    data, model, output = write_csv(tmp_path / "a.csv", *corpus()), tmp_path / "model", tmp_path / "out.jsonl"
    cli("classify", "train", data, "--output", model)
    assert "is an input" in cli("classify", "predict", model, data, "--output", data, "--overwrite")[2]
    assert cli("classify", "predict", model, data, "--output", output)[0] == 0
    assert [json.loads(line)["label"] for line in output.read_text().splitlines()] == corpus()[1]
    assert "already exists" in cli("classify", "predict", model, data, "--output", output)[2]
    assert "has no setting --k" in cli("classify", "train", data, "--output", model, "--k", 3)[2]
    TextGCNClassifier().fit(*corpus(seed=3)).save(model)
    assert "linear SVM" not in cli("classify", "evaluate", model, data)[1]


@pytest.mark.parametrize(
    ("name", "content", "options", "kept"),
    [
        (
            "a.csv",
            "Title\n,Label,Body,n,\n007,old,garlic soup,-1.5,\n",
            [],
            {"1": "007", "input_Label": "old", "n": "-1.5"},
        ),
        ("a.tsv", "x\tgarlic soup\n", ["--text-column", 2], {"1": "x"}),
        ("a.jsonl", '{"id": 7, "text": "garlic soup", "tags": ["a"]}', [], {"id": 7, "tags": ["a"]}),
        ("a.txt", "garlic soup\n", [], {}),
    ],
)
def test_predict_keeps_the_other_columns(cli, corpus, tmp_path, name, content, options, kept):
    TextGCNClassifier(epochs=10).fit(*corpus()).save(tmp_path)
    (tmp_path / name).write_text(content)
    cli("classify", "predict", tmp_path, tmp_path / name, "--output", tmp_path / "out.jsonl", *options)
    row = list(json.loads((tmp_path / "out.jsonl").read_text()).items())
    assert (row[1], row[4], dict(row[5:])) == (("label", "food"), ("text", "garlic soup"), kept)
    cells = list(
        csv.reader(io.StringIO(cli("classify", "predict", tmp_path, tmp_path / name, *options)[1]), "excel-tab")
    )
    assert cells[1][5:] == [value if isinstance(value, str) else json.dumps(value) for value in kept.values()]


@pytest.mark.filterwarnings("error:Glyph")
def test_details_with_chinese_labels(cli, corpus, tmp_path):
    texts, labels = corpus("zh")
    try:
        plots.find_font(labels)
    except SpellGCNError:
        pytest.skip("No Chinese font is installed")
    data = write_csv(tmp_path / "a.csv", texts, [f"_${label}^$" for label in labels])
    assert cli("classify", "train", data, "--output", tmp_path / "model", "--details", tmp_path / "d")[0] == 0
    assert len(list((tmp_path / "d").glob("*.png"))) == 3
    assert "足球" in (tmp_path / "d/top_words.tsv").read_text(encoding="utf-8")
    assert (tmp_path / "d/documents.vec").read_text().startswith("12 64\n")


def test_no_font_is_an_error_and_not_empty_boxes(monkeypatch):
    monkeypatch.setattr(plots.font_manager, "findSystemFonts", list)
    assert plots.find_font(["café"]) is None
    with pytest.raises(SpellGCNError, match="--font"):
        plots.find_font(["体育"])


def test_the_table_lines_up_under_wide_characters():
    lines = reports.format_scores(reports.measure(["体育", "ab"], {"x": ["体育", "体育"]})).splitlines()
    assert len(lines[2]) == len(lines[3]) + 2 and lines[3].split() == ["体育", "1", "50.0", "100.0", "66.7"]


def test_nodes(cli, tmp_path):
    nodes, edges, features = (tmp_path / f"{name}.csv" for name in ("nodes", "edges", "features"))
    nodes.write_text("node,label,split\na,x,train\nb,,\nc,y,train\nd,x,test\n")
    edges.write_text("From;To;weight\na;b;2\nd;c;\n")
    features.write_text("id,size,age\na,1,0\nb,1,\nc,0,3\nd,0,1\n")
    for options in ([], ["--features", features, "--rule", "first-order"]):
        _, output, error = cli("classify", "nodes", nodes, edges, *options)
        assert [line.split("\t")[1] for line in output.splitlines()[1:]] == list("xxyy") and "(0/1)" in error
    edges.write_text("source,target\na,e\n")
    assert "edges.csv:2: the node 'e' is not in" in cli("classify", "nodes", nodes, edges)[2]


def test_cora(cli, data, tmp_path):
    nodes, edges, features = (data / f"classification/cora/{name}.tsv" for name in ("nodes", "edges", "features"))
    output = cli("classify", "nodes", nodes, edges, "--features", features, "--output", tmp_path / "a.csv")[1]
    assert float(output.split()[-2]) > 79 and output.endswith("/1000)\n")
