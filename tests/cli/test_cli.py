import json

import pytest

from spellgcn.cli.streams import arriving_lines
from tests import tiny

GOLD = "我门去学校\t我们去学校\n他在图书官\t他在图书馆\n明天见\t明天见\n"


@pytest.fixture
def correct(python, tiny_model):
    return lambda stdin, *options: python("-m", "spellgcn", "correct", "--model", tiny_model, *options, stdin=stdin)


def test_correct_arguments(cli, tiny_model):
    lists = ["--protect", "平果", "--replace", "明天=后天"]
    assert cli("correct", "--model", tiny_model, *lists, "明天我门买平果。", "")[:2] == (0, "后天我们买平果。\n\n")


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_the_filter_changes_no_other_byte(correct, encoding):
    frame = "明天我{0}去学校。\r\n\r\n  abc\t𠮷\n" * 3000 + "明天我{0}去学校。"
    assert correct(frame.format("门").encode(encoding), "--encoding", encoding).stdout == frame.format("们").encode(
        encoding
    )


def test_json_lines(correct):
    first, second = map(json.loads, correct("明天我门去学校。\r\n\n".encode(), "--json").stdout.splitlines())
    assert (first["source"], first["target"], second["edits"]) == ("明天我门去学校。", "明天我们去学校。", [])
    assert first["edits"][0].keys() == {
        "start",
        "end",
        "original",
        "replacement",
        "confidence",
        "reason",
        "alternatives",
        "category",
        "prefix",
        "suffix",
        "has_fix",
        "rule",
        "message",
        "reader",
        "needs_review",
    }


def test_input_in_another_encoding_is_not_passed_off_as_checked(correct):
    run = correct("abc\n今天天汽很好".encode("gbk"))
    assert run.returncode == 2 and b"line 2" in run.stderr and b"--encoding" in run.stderr


def test_similar(cli):
    status, output, _ = cli("similar", "己")
    assert status == 0 and output.startswith("己 jǐ\nsound: same syllable and tone")
    neighbours = json.loads(cli("similar", "己", "--json")[1])["neighbours"]
    assert {"character": "已", "readings": ["yǐ"], "graph": "shape", "relation": "similar outline"} in neighbours
    assert cli("similar", "自己")[0] == 2


def test_evaluate_agrees_with_scoring_the_filters_output(cli, correct, tiny_model, tmp_path):
    pairs = tiny.training_and_test_pairs()[1]
    gold = tiny.write_pairs(tmp_path / "gold.tsv", pairs)
    (tmp_path / "out.jsonl").write_bytes(correct("\n".join(pair.source for pair in pairs).encode(), "--json").stdout)
    evaluated = json.loads(cli("evaluate", gold, "--model", tiny_model, "--json")[1])
    scored = json.loads(cli("score", gold, tmp_path / "out.jsonl", "--json")[1])
    assert evaluated["signature"] == scored.pop("signature").replace("version", "select:particle,spelling|version")
    assert scored.items() <= evaluated.items() and scored["sentence_correction"]["f1"] > 0.9


def test_evaluate_clean_prose(cli, tiny_model, tmp_path):
    (tmp_path / "prose.txt").write_text("明天我们去学校。\n明天我门去学校。\n", "utf-8")
    output = cli("evaluate", "--clean", tmp_path / "prose.txt", "--model", tiny_model)[1]
    assert "false-positive rate   50.0 (1/2)" in output and "select:default" in output


@pytest.mark.parametrize(
    "predictions",
    [
        "我们去学校\n他在图书官\n明天件\n",
        "source,target,pred\n我门去学校,我们去学校,我们去学校\n他在图书官,他在图书馆,他在图书官\n明天见,明天见,明天件".replace(
            ",", "\t"
        ),
        "我们去学校 \r\n\r\n他在图书官\r\n明天件",
        "我门去学校\t我们去学校\n他在图书官\t他在图书官\n明天见\t明天件\n",
    ],
)
def test_score_prints_counts_and_lists_mistakes(cli, tmp_path, predictions):
    (tmp_path / "gold.tsv").write_text(GOLD, "utf-8")
    (tmp_path / "out.txt").write_bytes(predictions.encode())
    status, output, _ = cli("score", tmp_path / "gold.tsv", tmp_path / "out.txt", "--mistakes", tmp_path / "wrong")
    assert status == 0 and "convention:strict|de:kept" in output
    assert "sentence correction 50.0 (1/2) 50.0 (1/2) 50.0 33.3 (1/3)" in " ".join(output.split())
    mistakes = map(json.loads, (tmp_path / "wrong").read_text("utf-8").splitlines())
    assert [(one["id"], one["missed"], one["wrong"]) for one in mistakes] == [
        ("line 2", [[5, "馆"]], []),
        ("line 3", [], [[3, "件"]]),
    ]


def test_score_reads_sighan_result_lines_by_id(cli, tmp_path):
    (tmp_path / "TestInput.txt").write_text("(pid=A-1)\t天汽\n(pid=A-2)\t我门\n", "utf-8")
    (tmp_path / "TestTruth.txt").write_text("A-1, 2, 气\nA-2, 2, 们\n", "utf-8")
    (tmp_path / "out.txt").write_text("(pid=A-2), 2, 们\n", "utf-8")
    record = json.loads(cli("score", tmp_path / "TestInput.txt", tmp_path / "out.txt", "--json")[1])
    assert record["sentence_correction"]["recall"] == {"value": 0.5, "hits": 1, "total": 2}
    assert (
        cli("score", tmp_path / "TestInput.txt", tmp_path / "out.txt", "--mistakes", tmp_path / "TestTruth.txt")[0] == 2
    )


def test_result_lines_score_alike_against_the_input_and_the_truth(cli, tmp_path):
    (tmp_path / "TestInput.txt").write_text("(pid=1)\t这里\n(pid=2)\t我门\n", "utf-8")
    (tmp_path / "TestTruth.txt").write_text("1, 2, 里\n2, 2, 们\n", "utf-8")
    (tmp_path / "out.txt").write_text("1, 2, 里\n2, 2, [UNK]\n", "utf-8")
    for gold in ("TestInput.txt", "TestTruth.txt"):
        record = json.loads(cli("score", tmp_path / gold, tmp_path / "out.txt", "--json", "--convention", "paper")[1])
        assert (record["sentence_detection"]["f1"], record["sentence_correction"]["f1"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("predictions", "options", "message"),
    [
        ("我们去学校\n", [], "1 predictions for 3 sentences"),
        ("".join(reversed(GOLD.splitlines(keepends=True))), [], "Keep its order"),
        (GOLD, ["--mistakes", "gold.tsv"], "would overwrite"),
    ],
)
def test_score_refuses_what_does_not_line_up(cli, tmp_path, monkeypatch, predictions, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.tsv").write_text(GOLD, "utf-8")
    (tmp_path / "out.txt").write_text(predictions, "utf-8")
    status, _, errors = cli("score", "gold.tsv", "out.txt", *options)
    assert status == 2 and message in errors


def test_scoring_loads_no_model_library(python, tmp_path):
    (tmp_path / "gold.tsv").write_text(GOLD, "utf-8")
    run = python("-X", "importtime", "-m", "spellgcn", "score", tmp_path / "gold.tsv", tmp_path / "gold.tsv")
    imported = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert run.returncode == 0 and "spellgcn.scoring.metrics" in imported
    assert imported.isdisjoint({"torch", "onnxruntime", "numpy"})


@pytest.mark.parametrize("command", [["-m", "spellgcn", "--help"], ["-c", "import spellgcn"]])
def test_help_and_import_load_no_model_library(python, command):
    run = python("-X", "importtime", *command)
    imported = {line.split("|")[-1].strip() for line in run.stderr.decode().splitlines()}
    assert run.returncode == 0 and "spellgcn.errors" in imported
    assert imported.isdisjoint({"torch", "transformers", "onnxruntime", "numpy", "sklearn"})


def test_a_file_of_one_huge_line_streams_in_parts():
    text = "明天我们去学校。" * 30_000
    chunks = [text.encode()[start : start + 65_536] for start in range(0, 3 * len(text), 65_536)]
    parts = [line for lines in arriving_lines("-", iter(chunks), "utf-8", whole=False) for line in lines]
    assert "".join(parts) == text and all(part.endswith("。") and len(part) < 80_000 for part in parts)
    assert list(arriving_lines("-", iter(chunks), "utf-8", whole=True)) == [[text]]
