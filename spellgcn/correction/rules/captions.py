"""The captions of figures and tables."""

import re
from collections.abc import Iterator

from spellgcn.correction.context import Context
from spellgcn.correction.rules.series import NUMERAL, Item, Line, lines

LABEL = (
    rf"(?P<kind>附?(?:图表|[图圖表])) ?(?P<chapter>(?:(?:\d\d?|[A-Z])[.．—–－-]){{0,2}})"
    rf"(?P<number>{NUMERAL})(?![\d.]\d)"
)

_LABEL = re.compile(LABEL)
_LEAD = re.compile(r"(?:[\s\ufffc▲△↑【（(]|!\[)*+")
_SENTENCE = re.compile(
    r" ?(?:[（(][a-z][）)])? ?(?:[，、和与與及至到是为為的中里~～]|所示|[显顯展表揭演]示[了出的，]"
    r"|[给給列画畫]出|说明了|表明|描[述绘]了|反映[了出]|可[以见知]|则|就是)"
)
_LONGEST = 60


def captions(context: Context) -> Iterator[tuple[Line, re.Match[str], Item]]:
    """A line that begins with 图1 is a caption, unless it goes on as a sentence does: 图1显示了…"""
    for line in lines(context):
        lead = _LEAD.match(line.text)
        if not lead or not (found := _LABEL.match(line.text, lead.end())):
            continue
        rest = line.text[found.end() :]
        is_set_apart = rest[:1] in ("：", ":", ".", "\t", "\u3000") or (rest[:1] == " " and " " not in found[0])
        is_short = len(rest) <= _LONGEST and not re.search("[。；：]", rest)
        is_sentence = _SENTENCE.match(rest) and not (is_short and rest[:1].isspace() and "，" not in rest)
        if (is_set_apart or is_short) and not is_sentence and (item := line.item(found, "number")):
            yield line, found, item._replace(style=item.style._replace(heading=""))
