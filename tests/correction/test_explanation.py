import pytest

from spellgcn.correction.categories import CATEGORIES
from spellgcn.correction.explanation import explain_edit
from spellgcn.correction.result import Edit
from spellgcn.text.han import HAN


@pytest.mark.parametrize("category", CATEGORIES)
def test_every_category_is_explained_in_both_languages(category):
    edit = Edit(0, 1, "己", "已", 0.9, "shape", category=category)
    english, chinese = (explain_edit(edit, language=language) for language in ("en", "zh"))
    assert english.isascii() and HAN.search(chinese)


@pytest.mark.parametrize(
    ("original", "replacement", "category", "expected"),
    [
        ("汽", "气", "spelling", "读音相近：qì、qì"),
        ("自负", "字符", "spelling", "读音相近：zì fù、zì fú"),
        ("的", "地", "particle", "修饰动词用“地”"),
    ],
)
def test_the_reason_is_given(original, replacement, category, expected):
    assert explain_edit(Edit(0, 1, original, replacement, 0.9, "sound", category=category), language="zh") == expected
