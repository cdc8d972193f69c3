import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.text.alignment import align

TEXTS = st.text("甲乙丙的地", max_size=10)


@pytest.mark.parametrize(
    ("source", "target", "changes"),
    [
        ("天汽很号", "天气很好", [(1, "汽", "气", "spelling"), (3, "号", "好", "spelling")]),
        ("慢慢的走", "慢慢地走", [(2, "的", "地", "particle")]),
        ("去图书书馆", "去图书馆", [(3, "书", "", "extra")]),
        ("加强加强领导", "加强领导", [(2, "加强", "", "extra")]),
        ("进一加强", "进一步加强", [(2, "", "步", "missing")]),
        ("生活平水", "生活水平", [(2, "平水", "水平", "order")]),
        ("生活平水提了了", "生活水平提了", [(2, "平水", "水平", "order"), (6, "了", "", "extra")]),
        ("我我们高度重。", "我们高度重视。", [(1, "我", "", "extra"), (6, "", "视", "missing")]),
    ],
)
def test_changes(source, target, changes):
    assert [(*change, change.category) for change in align(source, target)] == changes


@given(TEXTS, TEXTS)
def test_the_changes_make_the_target(source, target):
    text = source
    for change in reversed(align(source, target)):
        assert source[change.start : change.end] == change.original != change.replacement
        text = text[: change.start] + change.replacement + text[change.end :]
    assert text == target
