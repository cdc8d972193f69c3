"""Each rule against the examples in its own file, with no encoder."""

import pytest

from spellgcn import SpellGCNError
from spellgcn.correction.categories import CATEGORIES, category_in, choose, title_of
from spellgcn.correction.context import Context
from spellgcn.correction.explanation import explain_edit
from spellgcn.correction.result import Message, apply_edits
from spellgcn.correction.rules import load, rule_ids
from spellgcn.text.han import HAN
from tests.correction.unaided import edits_by

RULES = [load(rule_id) for rule_id in rule_ids()]


@pytest.mark.parametrize("rule_id", rule_ids())
def test_a_rule_has_its_id_a_title_and_examples_both_ways(rule_id):
    rule = load(rule_id)
    assert rule.id == rule_id and category_in(rule_id) in CATEGORIES and rule.mends and rule.leaves
    assert title_of(rule_id).en != title_of(rule_id).zh and HAN.search(title_of(rule_id).zh)


@pytest.mark.parametrize(
    ("rule_id", "wrong", "right"), [(one.id, *pair) for one in RULES for pair in one.mends.items()]
)
def test_wrong_text_is_found(rule_id, wrong, right):
    edits = edits_by([rule_id], wrong, right)
    assert edits and apply_edits(wrong, edits) == right
    assert all(edit.rule == rule_id and HAN.search(explain_edit(edit, language="zh")) for edit in edits)


@pytest.mark.parametrize(("rule_id", "text"), [(one.id, text) for one in RULES for text in one.leaves])
def test_right_text_is_left(rule_id, text):
    assert edits_by([rule_id], text) == []


def test_a_message_takes_values_and_names_its_standard():
    message = Message("{day}, not {typed}", "应为{day}，不是{typed}").format(day=Message("Monday", "周一"), typed="{0}")
    assert message == Message("Monday, not {0}", "应为周一，不是{0}")
    (edit,) = edits_by(["punctuation"], "他想了想。。。")
    assert explain_edit(edit) == "an ellipsis is six dots (GB/T 15834)"


def test_rules_are_selected_and_ignored_by_id():
    text = "他想了想...又说,好"
    assert [edit.rule for edit in edits_by(["Punctuation/Half_Width"], text)] == ["punctuation/half-width"]
    left = choose(["publishing"], ["punctuation/half-width"])
    assert {"spelling", "punctuation/ellipsis"} <= left and not {"punctuation/half-width", "script"} & left
    with pytest.raises(SpellGCNError, match="Use punctuation/ellipsis"):
        choose(["ellipsis"])


def test_a_part_gets_what_a_rule_finds_at_its_own_place_in_the_document():
    document, rule = Context("他说：“好。\n很好。”\n很好。”"), load("punctuation/unpaired")
    parts = [Context("很好。”", part_of=document, offset=offset) for offset in (7, 12)]
    assert [[one.start for one in part.found_by(rule)] for part in parts] == [[], [3]]
