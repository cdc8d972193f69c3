"""A corrector with no model, which makes every kind of edit."""

import re

from spellgcn.correction.categories import GROUPS
from spellgcn.correction.result import Alternative, Edit, Result, apply_edits

SCRIPT = [
    # The word's start, the wrong part, its fix, the word's end, the category, and any other fixes.
    ("天", "汽", "气", "", "spelling"),
    ("导", "", "致", "了", "missing"),
    ("", "", "因", "此，", "missing"),
    ("谢", "", "谢", "你", "missing"),
    ("我们", "们", "", "", "extra"),
    ("", "果如", "如果", "", "order"),
    ("", "咋办", "咋办", "", "spelling"),
]


def _alternatives(fixes):
    return tuple(Alternative(fix, 0.05, "context") for fix in fixes)


class ScriptedCorrector:
    categories = GROUPS["default"]

    def __init__(self, script=None):
        self._script = script or SCRIPT

    def with_options(self, **_):
        return self

    def with_cache(self, _store):
        return self

    def correct(self, text):
        edits = [
            Edit(
                found.start(1), found.end(1), old, new, 0.9, "context", _alternatives(others), category, prefix, suffix
            )
            for prefix, old, new, suffix, category, *others in self._script
            for found in re.finditer("{}({}){}".format(*map(re.escape, (prefix, old, suffix))), text)
        ]
        edits.sort(key=lambda edit: (edit.start, edit.end))
        return Result(text, apply_edits(text, edits), tuple(edits))

    def correct_iter(self, texts, parts_of=None):
        return map(self.correct, texts)
