"""Hyphens or other strokes in the place of the long dash."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.correction.rules.prose import CLOSERS, HAN_RANGE, OPENERS

RULE = Rule(
    "punctuation/dash",
    finder(
        Fault(
            rf"(?<=[{HAN_RANGE}{CLOSERS}])(?:-{{2,4}}|－{{2,4}}|—{{3,4}}|–{{2}}|─{{2}}|―{{2}}|— —)"
            rf"(?=[{HAN_RANGE}{OPENERS}])",
            "——",
        ),
        Fault(rf"(?<=[{HAN_RANGE}{CLOSERS}])—(?=一[个位种场座名条部]|[这那即]|也?就是)", "——"),
    ),
    Message("a dash is ——", "破折号应为“——”"),
    standard="GB/T 15834",
    mends={"这就是我的家乡--绍兴。": "这就是我的家乡——绍兴。", "他只有一个愿望———回家。": "他只有一个愿望——回家。"},
    leaves=("这就是我的家乡——绍兴。", "请加上--force这个选项再试一次。"),
)
