"""The variant words of China's standard, 第一批异形词整理表."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.variants import variant_finder

RULE = Rule(
    "variant/standard",
    variant_finder("variants.txt"),
    Message("variant of the standard form", "异形词，宜用推荐词形"),
    standard="GF 1001-2001",
    mends={
        "老木匠的笔划虽然歪斜，却是难得的人材。": "老木匠的笔画虽然歪斜，却是难得的人才。",
        "这标识着工程进入了新阶段。": "这标志着工程进入了新阶段。",
        "请各位来宾在前排就坐。": "请各位来宾在前排就座。",
        "他是一名知识份子。": "他是一名知识分子。",
    },
    leaves=(
        "请提交个人材料，水还在加热中。",
        "他写了一篇记叙文。",
        "這份計畫很難。",
        "每件商品都有唯一的标识。",
        "他就坐在我旁边，和大家凑份子。",
        "丁宁读了《记念刘和珍君》。",
        "不要写成“人材”。",
    ),
)
