"""Dots or stops in the place of an ellipsis."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import LEFT, in_prose

_DOTS = re.compile(rf"(?<={LEFT})(?:\.{{3,}}+|。{{3,}}+|·{{3,}}+|(?<!…)…(?![….]))(?![A-Za-z0-9/\\])")

RULE = Rule(
    "punctuation/ellipsis",
    lambda context: in_prose(context, ((*found.span(), "……") for found in _DOTS.finditer(context.text))),
    Message("an ellipsis is six dots", "省略号应为“……”"),
    standard="GB/T 15834",
    mends={"他想了想...又说。。。": "他想了想……又说……", "他想了很久…终于开口了。": "他想了很久……终于开口了。"},
    leaves=("他想了想……又打开目录.../src看了看。",),
)
