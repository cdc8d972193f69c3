"""The dot inside a foreign name, and in an event that is named for its date."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER_START, Fault, finder
from spellgcn.correction.rules.prose import HAN_RANGE

_TRANSLITERATED = (
    "[阿埃艾爱安奥巴贝比彼波伯布达丹德迪蒂多恩尔菲费夫弗福盖格哈汉翰赫亨华霍基吉加杰卡凯科克肯库拉莱兰"
    "劳勒雷里理丽利莉林卢鲁伦罗洛马玛迈麦曼梅蒙米密姆娜纳奈尼妮诺欧帕佩皮普齐奇乔琼瑞萨塞桑瑟森莎什史士斯丝松苏索塔"
    "泰坦汤特提图托瓦威韦维温沃乌西希歇谢辛逊雅亚耶伊因尤约泽扎詹朱兹佐顿廉得]"
)
_EVENT = "”?(?:事[件变]|运动|惨案|抗战|[特重]?大?地震|晚会|讲话|恐怖?袭|国际|消费者|[特重]别?大|专案|爆炸|火灾|汶川)"
_EVENT_DATE = Message(
    "an event named for its date takes the dot ·", "以月、日为标志的事件，阿拉伯数字之间应用间隔号“·”"
)
_CHINESE_DATE = Message(
    "in Chinese numerals, only a date of January, November or December takes the dot ·",
    "用汉字数字表示的事件或节日，只在一、十一、十二月后用间隔号",
)

RULE = Rule(
    "punctuation/middle-dot",
    finder(
        Fault(
            rf"(?<=[{HAN_RANGE}]{{2}})[•・‧∙●▪](?=[{HAN_RANGE}])",
            "·",
            not_after=r"[•・●▪].{0,15}(?<![•・].{2})(?<![•・].{3})(?<![•・].{4})",
        ),
        Fault(rf"(?<={_TRANSLITERATED}{{2}})[.．](?={_TRANSLITERATED}{{2}})", "·"),
        Fault(rf"{NUMBER_START}(?:1[0-2]|[1-9])(?P<at>[.．•・])(?:3[01]|[12]\d|0?[1-9])(?={_EVENT})", "·", _EVENT_DATE),
        Fault(
            r"(?<![一二三四五六七八九十])(?:九[·•.、]一八|五[·•.][一四]|六[·•.]一|七[·•.][一七]|八[·•.]一[三五]?|三[·•.]八|十[·•.]一)(?![一二三四五六七八九十〇])",
            lambda found: found[0][0] + found[0][2:],
            _CHINESE_DATE,
        ),
        Fault(rf"(?<![一二三四五六七八九十])一二[•.、]?九(?={_EVENT})", "一二·九", _CHINESE_DATE),
        Fault(rf"(?<![一二三四五六七八九十])一[•.、]?二八(?={_EVENT}|”?淞沪)", "一·二八", _CHINESE_DATE),
    ),
    Message("the dot between the parts of a name is ·", "间隔号应为“·”"),
    standard="GB/T 15834",
    mends={
        "这是卡尔•马克思和约翰.史密斯的书。": "这是卡尔·马克思和约翰·史密斯的书。",
        "今年的“3.15”晚会如期播出。": "今年的“3·15”晚会如期播出。",
        "他经历了“九·一八”事变和一二九运动。": "他经历了“九一八”事变和一二·九运动。",
    },
    leaves=("这是马克·吐温的书。", "“一二·九”运动以后，物价涨了3.15倍。", "• 第一项"),
)
