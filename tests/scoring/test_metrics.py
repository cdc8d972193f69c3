import json
import re

import pytest

from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.reading import read_pairs
from spellgcn.scoring.metrics import CONVENTIONS, score
from spellgcn.scoring.outcome import Outcome

EXAMPLE = [
    Outcome.of(Pair(source, target), prediction)
    for source, target, prediction in [
        ("我门去学校", "我们去学校", "我们去学校"),
        ("今天天汽很号", "今天天气很好", "今天天气很毫"),
        ("他在图书官", "他在图书馆", "他在图书官"),
        ("她很高兴", "她很高兴", "他很高兴"),
        ("明天见", "明天见", "明天见"),
    ]
]


def counts(report):
    return {name: (scores.precision, scores.recall, scores.accuracy) for name, scores in report.scores.items()}


def test_strict_worked_example():
    report = score(EXAMPLE)
    assert counts(report) == {
        "character detection": ((3, 4), (3, 4), None),
        "character correction": ((2, 4), (2, 4), None),
        "sentence detection": ((2, 3), (2, 3), (3, 5)),
        "sentence correction": ((1, 3), (1, 3), (2, 5)),
    }
    assert report.f1 == pytest.approx(1 / 3)
    assert report.false_positive_rate == (1, 2)
    assert report.mistakes == EXAMPLE[1:4]


def test_paper_worked_example():
    assert {name: ratios[:2] for name, ratios in counts(score(EXAMPLE, "paper")).items()} == {
        "character detection": ((3, 4), (3, 4)),
        "character correction": ((2, 3), (2, 4)),
        "character joint": ((2, 3), (2, 4)),
        "sentence detection": ((2, 3), (2, 3)),
        "sentence correction": ((1, 3), (1, 3)),
    }


def test_bakeoff_counts_only_flagged_clean_sentences_against_precision():
    assert counts(score(EXAMPLE, "bakeoff"))["sentence correction"] == ((1, 2), (1, 3), (2, 5))


def test_a_repeated_label_can_be_matched_except_by_the_papers_scorer():
    outcome = Outcome.of(Pair("天汽", "天气", labels=((2, "气"), (2, "气"))), "天气")
    assert {name: score([outcome], name).f1 for name in CONVENTIONS} == {"strict": 1, "paper": 0, "bakeoff": 1}


def test_dropping_de():
    outcomes = [Outcome.of(Pair("慢慢的走去学笑", "慢慢的走去学校"), "慢慢地走去学校")]
    assert (score(outcomes).f1, score(outcomes, drop_de=True).f1) == (0, 1)


def test_a_prediction_of_another_length_is_wrong_but_keeps_its_right_edits():
    report = score([Outcome.of(Pair("我门今天去学校", "我们今天去学校"), "我们今天去了学校")])
    assert (report.f1, report.scores["character correction"].precision) == (0, (1, 2))


def test_pairs_of_any_length_are_scored_by_category():
    rows = [
        ("去图书书馆", "去图书馆", "去图书馆"),
        ("进一加强问提", "进一步加强问题", "进一步加强问提"),
        ("生活平水", "生活水平", "生活品水"),
    ]
    report = score(Outcome.of(Pair(source, target), prediction) for source, target, prediction in rows)
    assert report.headline.recall == (1, 3)
    assert {name: (one.precision, one.recall, sentences) for name, (one, sentences) in report.categories.items()} == {
        "extra": ((1, 1), (1, 1), (1, 1)),
        "missing": ((1, 1), (1, 1), (0, 1)),
        "order": ((0, 0), (0, 1), (0, 1)),
        "spelling": ((0, 1), (0, 1), (0, 1)),
    }


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_no_edits_divide_nothing_by_zero(convention):
    assert score([Outcome.of(Pair("天汽", "天气"), "天汽")], convention).f1 == 0


@pytest.mark.parametrize(("year", "expected"), [(14, (513, 520, 531)), (15, (540, 542, 550))])
def test_a_perfect_system_under_the_papers_convention(data, year, expected):
    pairs = read_pairs(data / f"sighan/sighan{year}/TestInput.txt").pairs
    scores = score([Outcome.of(pair, pair.target) for pair in pairs], "paper").scores["sentence correction"]
    assert (*scores.precision, scores.recall.total) == expected


MEASURES = ("accuracy", "precision", "recall")
LATER_YEARS = [f"sentence_{task}.{measure}" for task in ("detection", "correction") for measure in MEASURES]
FIRST_YEAR = [f"2013_{task}.{measure}" for task in ("detection", "location") for measure in MEASURES]


@pytest.mark.parametrize(
    ("prefix", "names"),
    [
        ("2013/EvaluationTool/Toy_SubTask1", ["false_positive_rate", *FIRST_YEAR]),
        (
            "2013/EvaluationTool/Toy_SubTask2",
            ["2013_location.accuracy", "2013_correction.accuracy", "2013_correction.precision"],
        ),
        ("2014/Tool/CLP14_Toy", ["false_positive_rate", *LATER_YEARS]),
        ("2015/Tool/SIGHAN15_Toy", ["false_positive_rate", *LATER_YEARS]),
    ],
)
def test_official_toy_evaluations(data, cli, prefix, names):
    truth, result, evaluation = (
        data / f"sighan-official/{prefix}_{part}.txt" for part in ("Truth", "Result", "Evaluation")
    )
    record = json.loads(cli("score", truth, result, "--convention", "bakeoff", "--json")[1])
    official = evaluation.read_text("utf-8-sig")

    ratios = [
        record[level][measure] if measure else record[level] for level, _, measure in (n.partition(".") for n in names)
    ]
    assert [f"{ratio['hits']}/{ratio['total']}" for ratio in ratios] == re.findall(r"\(=?(\d+/\d+)\)", official)
    levels = [name.removesuffix(".recall") for name in names if name.endswith(".recall")]
    assert [f"{record[level]['f1']:.4f}" for level in levels] == re.findall(r"Score = ([\d.]+)", official)
