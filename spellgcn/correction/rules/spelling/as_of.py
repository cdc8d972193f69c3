"""截止, to close, for 截至, as of. It is written so often that a network learns it as right."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_TIME = "目前|现在|[今昨本当上去][年月周日天晚]|当前|发稿|[0-9０-９〇一二三四五六七八九十]+ ?[年月日]"
_AS_OF = re.compile(f"(?:(?<![\u4e00-\u9fff])|(?<=[但而]))截(止) ?(?:{_TIME})")
"""It must begin a clause, since in 报名截止5月1日 something does close."""


def find(context: Context) -> Iterator[Candidate]:
    return (context.candidate(*found.span(1), "至") for found in _AS_OF.finditer(context.folded))


RULE = Rule(
    "spelling/as-of",
    find,
    Message("截至 means as of a time, and 截止 means to close", "表示“到某时为止”用“截至”，“截止”后不接时间"),
    mends={"截止昨天下午，已有两万人入园。": "截至昨天下午，已有两万人入园。", "但截止 2020 年": "但截至 2020 年"},
    leaves=("报名截止5月1日。", "截止到昨天下午。", "截止日期是明天。"),
)
