"""Something said to fall by a multiple. It can fall by no more than the whole of itself."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER, Fault, finder

RULE = Rule(
    "numeral/multiple",
    finder(
        Fault(
            r"(?:减少|降低|下降|缩短|缩减|削减|减轻|下跌|下滑|节省|节约|降价|减小|缩小)了?(?:将近|大约|[近约达]|整整)?"
            rf" ?(?:{NUMBER}|[一二两三四五六七八九十百几数]{{1,4}}) ?[多余]?倍"
        )
    ),
    Message("a fall is given as a fraction or a percentage, not a multiple", "表示减少不能用倍数，应用分数或百分数"),
    standard="CY/T 266",
    mends={"成本降低了3倍。": "成本降低了3倍。", "用时缩短了近两倍。": "用时缩短了近两倍。"},
    leaves=("产量增加了3倍。", "成本降低了三分之二。", "估值下降到10倍。"),
)
