"""Each stage of the pipeline, against an engine that says what the test tells it to."""

import re

import numpy as np
import pytest

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.correction.cache import Cache
from spellgcn.correction.categories import choose
from spellgcn.correction.context import Context
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.ranker import KINDS, ArgMax, Ranker
from spellgcn.correction.result import apply_edits
from spellgcn.correction.wordlists import WordLists
from spellgcn.engine.interface import Answer
from spellgcn.storage.folder import Blueprint
from spellgcn.storage.network import NetworkConfig
from spellgcn.storage.results import ResultStore
from spellgcn.text.slips import Slip
from spellgcn.text.vocabulary import SPECIAL_TOKENS

HAN = "问提题體生活水平品进一步加强听取了以下些建议自负字符串阀阈值天汽气気慢的地走鲜果食时光开业去好在很"
TOKENS = [*SPECIAL_TOKENS, "，", "a", "b", *HAN]
GRAPHS = [Graph("sound", (Relation("same", {"提": "题", "汽": "气気"}),))]
BLUEPRINT = Blueprint(NetworkConfig(fold=True, window=30), {"vocab_size": len(TOKENS)}, None, TOKENS, GRAPHS)
WORDS = {"9": "问题 生活 水平 进一步 加强 听取 以下 一些 建议 天气", "6": "字符串 自负 时光 鲜果 阈值"}


class ScriptedEngine:
    """The typed character scores 0 and all others -20, but where a cue says otherwise.

    A cue is a regular expression whose match starts at the token, with □ for a mask. Its value gives the scores of
    characters and the log-odds of slips.
    """

    def __init__(self, cues):
        self.cues, self.asked = cues, []

    def read(self, queries, origin):
        index = BLUEPRINT.vocabulary.han_index
        for number, (ids, wanted, _) in reversed(list(enumerate(queries))):
            text = "".join(TOKENS[token] for token in ids).replace("[MASK]", "□").replace("[UNK]", "?")
            self.asked.append((text, origin))
            scores, slips = np.full((len(ids), len(index)), -20, np.float32), np.full((len(ids), 4), -20, np.float32)
            slips[:, Slip.NONE] = 0
            for place, char in enumerate(text):
                scores[place, index.get(char, 0)] = 0
            for cue, values in self.cues.items():
                for found in re.finditer(f"(?={cue})", text):
                    for key, value in values.items():
                        (slips if isinstance(key, Slip) else scores)[found.start(), index.get(key, key)] = value
            yield number, Answer(scores[list(wanted)], slips)


def ranker(bias=0.0, kinds=KINDS, quick=(), **weights):
    weights = {"new": 1, "typed": -1, "own_term": -20} | weights
    slips = {"slip": 1, "masked_new": 1, "own_term": -20}

    def scorer(named):
        evidence = {name: {"linear": weight, "hidden": []} for name, weight in named.items()}
        return {"evidence": evidence, "bias": bias, "hidden_bias": [], "output": []}

    scorers = {kind: scorer(weights if kind in ("character", "word") else slips) for kind in kinds}
    reach = {"character": -3, "word": -6, "customary": -5, "gap": -3, "slip": -3, "plain_slip": -6}
    record = {"reach": reach, "weights": scorers, "confusions": {}, "words": WORDS}
    return Ranker(record | {"quick_weights": {kind: scorers[kind] for kind in quick}})


def edits_of(text, cues, judge=None, *, threshold=0.5, select=None, protect=(), document=None, proposers=()):
    pipeline = Pipeline(BLUEPRINT, ScriptedEngine(cues), judge or ranker())
    context = Context(text, word_lists=WordLists(protect), part_of=Context(document) if document else None)
    return pipeline.suggest([context], threshold, choose(select), proposers)[0]


def candidates_of(text, cues):
    examined = Pipeline(BLUEPRINT, ScriptedEngine(cues), ranker()).examine([Context(text)])
    return {(one.start, one.original, one.replacement): one for found in examined for one in found.candidates}


GAP = {"一加": {Slip.GAP_AFTER: 4}, "□加": {"步": 9}}
SWAP = {"平水": {Slip.SWAP_WITH_NEXT: 6, "品": 2}, "□": {"水": 0, "平": 0, "问": -20}}


@pytest.mark.parametrize("judge", [ranker(), ArgMax()], ids=["ranker", "arg-max"])
@pytest.mark.parametrize(
    ("text", "cues", "expected"),
    [
        ("问提", {"提": {"题": 4}}, (1, 2, "题", "spelling", "sound")),
        ("慢慢的走", {"的": {"地": 4}}, (2, 3, "地", "particle", "context")),
        ("进一加强", GAP, (2, 2, "步", "missing", "context")),
        ("听取了了建议", {"了了": {Slip.EXTRA: 4}}, (3, 4, "", "extra", "context")),
        ("生活平水", SWAP, (2, 4, "水平", "order", "context")),
    ],
)
def test_each_category(judge, text, cues, expected):
    (edit,) = edits_of(text, cues, judge)
    assert (edit.start, edit.end, edit.replacement, edit.category, edit.reason) == expected


@pytest.mark.parametrize(
    ("text", "cues", "shown"),
    [
        ("好问提好", {"提": {"题": 4}}, ("问提", "问题")),
        ("进一加强", GAP, ("进一", "进一步")),
        ("听取了了建议", {"了了": {Slip.EXTRA: 4}}, ("了了", "了")),
        ("a，加强", {"，": {Slip.GAP_AFTER: 4}, "□": {"在": 9}}, ("加", "在加")),
    ],
)
def test_an_edit_knows_its_word(text, cues, shown):
    (edit,) = edits_of(text, cues)
    whole = edit.whole_word()
    assert (whole.original, whole.replacement) == shown
    assert apply_edits(text, [whole]) == apply_edits(text, [edit])


def test_a_swap_beats_a_substitution_until_it_is_not_selected():
    assert [edit.replacement for edit in edits_of("生活平水", SWAP)] == ["水平"]
    assert [edit.replacement for edit in edits_of("生活平水", SWAP, select=["spelling"])] == ["品"]
    assert edits_of("生活平水", SWAP, select=["particle"]) == []


def test_a_swap_that_makes_a_word_is_tried_beside_a_doubted_character():
    assert (2, "平水", "水平") in candidates_of("生活平水", {"平": {"品": 2}})
    assert (2, "水平", "平水") not in candidates_of("生活水平", {"水": {"品": 2}})


def test_neighbouring_changes_are_judged_and_made_whole():
    cues = {"以": {"一": 2}, "下": {"些": 2}}
    (edit,) = edits_of("以下建议", cues)
    assert (edit.original, edit.replacement) == ("以下", "一些")
    assert [other.replacement for other in edit.alternatives] == ["一下", "以些"]


def test_a_words_typed_reading_is_judged_without_the_words_own_changes():
    cues = {"以": {"一": 2}, "下": {"些": 2}, "□下": {"以": 9}, "(?<=以)□": {"下": 9}, "□些": {"一": 9}}
    evidence = candidates_of("以下建议", cues)[0, "以下", "一些"].evidence
    assert evidence["masked_typed"] == pytest.approx(0, abs=0.01) and evidence["masked_new"] == pytest.approx(
        -16, abs=0.01
    )


def test_a_dictionary_word_is_proposed_from_options_that_are_each_out_of_reach():
    found = candidates_of("自负串", {"自": {"字": -3.5}, "负": {"符": -2}})
    assert found[0, "自负", "字符"].evidence["new_word_length"] == 3 and (0, "自", "字") not in found


def test_a_customary_miswriting_is_proposed_though_the_network_hardly_doubts_it():
    assert candidates_of("阀值", {"阀": {"阈": -9}})[0, "阀", "阈"].evidence["listed_as_wrong"] == 1


def test_a_doubling_is_proposed_on_less_doubt_than_another_extra_character():
    assert list(candidates_of("听取了了建议", {".": {Slip.EXTRA: -5}})) == [(3, "了", "")]


def test_a_doubled_word_is_proposed_though_the_network_does_not_doubt_it():
    assert list(candidates_of("加强加强建议", {})) == [(2, "加强", "")]


def test_a_character_that_is_missing_beside_its_twin_is_added_once():
    cues = {"[很慢]": {Slip.GAP_AFTER: 3}, "□": {"慢": 9}}
    (edit,) = edits_of("很慢走", cues)
    assert (edit.start, edit.replacement) == (2, "慢") and edit.confidence > 0.9


def test_gaps_on_either_side_of_a_character_are_rivals():
    cues = {"好": {Slip.GAP_AFTER: 3}, "字": {Slip.GAP_AFTER: 5}, "□字": {"的": 9}, "□在": {"符": 9}}
    assert apply_edits("好字在", edits_of("好字在", cues)) == "好字符在"


def test_no_japanese_form_other_script_or_noise_is_offered():
    (edit,) = edits_of("问天汽", {"汽": {"気": 7, "體": 7, "气": 6, "天": 4, "好": -2}})
    assert [option.replacement for option in edit.options] == ["气", "天"]


def test_no_gap_opens_between_latin_words():
    assert candidates_of("好a b好", {"a": {Slip.GAP_AFTER: 9}, "□": {"的": 9}}) == {}


@pytest.mark.parametrize("text", ["a的b", "的"])
def test_no_deletion_joins_latin_words_or_empties_a_text(text):
    assert candidates_of(text, {"的": {Slip.EXTRA: 9}}) == {}


def test_an_insertion_may_touch_a_protected_word_but_not_split_or_extend_it():
    assert len(edits_of("进一加强", GAP, protect=["加强"])) == 1
    assert edits_of("进一加强", GAP, protect=["一加"]) == [] == edits_of("生活平水", SWAP, protect=["平"])
    assert edits_of("好进一加强", GAP, protect=["好进一"]) == [] == edits_of("进一加强", GAP, protect=["进一"])


def test_no_fix_makes_a_word_with_a_part_of_a_protected_one():
    cues = {"(?<=一)去": {"步": 6}}
    assert len(edits_of("好进一去", cues)) == 1 and edits_of("好进一去", cues, protect=["好进一"]) == []


def test_offsets_hold_across_windows():
    text = "天气很好，进一加强，" * 12
    assert apply_edits(text, edits_of(text, GAP)) == "天气很好，进一步加强，" * 12


def test_weights_go_by_name_and_unknown_evidence_is_unused():
    cues = {"提": {"题": -1}}
    assert edits_of("问提", cues) == [] == edits_of("问提", cues, ranker(no_such_evidence=9))
    assert len(edits_of("问提", cues, ranker(new_is_word=2))) == 1


@pytest.mark.parametrize(("gain", "n_edits", "n_looks"), [(8, 1, 0), (1, 1, 1), (-1, 0, 1), (-2.5, 0, 0)])
def test_a_look_is_taken_only_in_doubt(gain, n_edits, n_looks):
    engine = ScriptedEngine({"提": {"题": gain}})
    pipeline = Pipeline(BLUEPRINT, engine, ranker(-0.5, quick=["character"]))
    (edits,) = pipeline.suggest([Context("问提")], 0.5)
    assert (len(edits), sum("□" in text for text, _ in engine.asked)) == (n_edits, n_looks)


def test_a_sure_change_beside_a_gap_is_still_looked_at():
    engine = ScriptedEngine({"提": {"题": 8, Slip.GAP_AFTER: 0}})
    Pipeline(BLUEPRINT, engine, ranker(quick=["character"])).suggest([Context("问提好")], 0.5)
    assert "问□好" in [text for text, _ in engine.asked]


def test_an_unlikely_swap_is_looked_at_if_it_rivals_a_likely_character():
    engine = ScriptedEngine({"平水": {Slip.SWAP_WITH_NEXT: -2, "品": 0.5}})
    judge = ranker(quick=["character", "order"])
    (examined,) = Pipeline(BLUEPRINT, engine, judge).examine([Context("生活平水")])
    assert {one.replacement for one in examined.candidates if "masked_new" in one.evidence} >= {"品", "水平"}


def test_a_kind_with_no_weights_is_not_proposed():
    assert edits_of("进一加强", GAP, ranker(kinds=["character"]), threshold=0) == []


def test_a_documents_own_term_is_spared():
    cues, text = {"食": {"时": 3, "好": 2}}, "鲜果食光开业"
    assert len(edits_of(text, cues)) == 1
    assert edits_of(text, cues, document=f"{text}\n去鲜果食光\n鲜果食光很好") == []


def test_what_repeats_is_read_once_for_each_origin():
    engine = ScriptedEngine({"提": {"题": 4}})
    contexts = [Context("问提", origin) for origin in ("typing", "ocr", "typing")]
    assert all(Pipeline(BLUEPRINT, engine, ranker()).suggest(contexts, 0.5))
    assert sorted(engine.asked) == [("问□", "ocr"), ("问□", "typing"), ("问提", "ocr"), ("问提", "typing")]


def reader(start, end, replacement, log_odds, **fields):
    """Another reader, which suggests one change in each text."""

    def propose(contexts):
        fields.setdefault("weigh", lambda candidate: log_odds)
        return [[one.candidate(start, end, replacement, reader="other", **fields)] for one in contexts]

    return [propose]


@pytest.mark.parametrize(("log_odds", "expected"), [(1, ["题", "品"]), (6, ["品", "题"])])
def test_the_likelier_of_two_sources_wins_and_the_other_is_its_alternative(log_odds, expected):
    (edit,) = edits_of("问提", {"提": {"题": 4}}, proposers=reader(1, 2, "品", log_odds))
    assert [option.replacement for option in edit.options] == expected


def test_a_fuller_account_takes_the_place_of_the_networks_part_of_it():
    (edit,) = edits_of("自负串", {"负": {"符": 6}}, proposers=reader(0, 3, "字符串", 1))
    assert (edit.replacement, edit.reader, edit.confidence) == ("字符串", "other", 0.7311)


def test_sources_that_agree_give_one_edit_with_the_higher_confidence():
    (alone,) = edits_of("问提", {"提": {"题": 4}})
    (edit,) = edits_of("问提", {"提": {"题": 4}}, proposers=reader(0, 2, "问题", -3))
    assert (edit.reader, edit.confidence, edit.alternatives) == ("other", alone.confidence, ())


def test_another_readers_change_gets_a_masked_look():
    proposers = reader(1, 2, "题", None, weigh=lambda one: one.evidence["masked_new"] - one.evidence["masked_typed"])
    assert len(edits_of("问提", {"□": {"题": 9}}, proposers=proposers)) == 1
    assert edits_of("问提", {"□": {"提": 9}}, proposers=proposers) == []


def test_what_needs_review_is_shown_but_is_not_applied_and_displaces_nothing():
    (edit,) = edits_of("进一加强", {}, proposers=reader(2, 2, "步", -1, needs_review=True))
    assert edit.needs_review and not edit.has_fix and edit.alternatives[0].replacement == "进一步"
    (edit,) = edits_of("问提", {"提": {"题": 2}}, proposers=reader(1, 2, "品", 9, needs_review=True))
    assert edit.replacement == "题"


def test_another_reader_is_held_to_the_selection_and_the_protected_words():
    proposers = reader(1, 2, "题", 5)
    assert edits_of("问提", {}, proposers=proposers, select=["extra"]) == []
    assert edits_of("问提", {}, proposers=proposers, protect=["问提"]) == []


def test_masked_questions_are_cached():
    engine = ScriptedEngine({"□": {"题": 9}})
    pipeline = Pipeline(BLUEPRINT, engine, ranker()).with_cache(Cache(ResultStore(), "scripted"))
    cold, warm = (pipeline.suggest([Context("问提")], 0.5, proposers=reader(1, 2, "题", 2)) for _ in range(2))
    assert cold == warm != [[]] and sorted(text for text, _ in engine.asked) == ["问□", "问提"]
