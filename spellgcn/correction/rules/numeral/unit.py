"""Units of measure: the letter case of a symbol, names that are out of use, and symbols mixed with names."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER, Fault, finder

_SYMBOLS = "kg mg km cm mm kW kWh kV kVA kJ kN kcal Hz kHz MHz GHz Pa kPa MPa hPa dB mAh mL mol mmol mmHg km/h m/s"
_SPELLINGS = {symbol.lower(): symbol for symbol in _SYMBOLS.split()}
_SPELLINGS |= {"kgs": "kg", "kms": "km", "kmh": "km/h", "kph": "km/h", "mins": "min", "hr": "h", "hrs": "h", "sec": "s"}
_SPELLINGS |= {"secs": "s", "cc": "mL", "kω": "kΩ", "ug": "μg", "um": "μm", "ul": "μL", "umol": "μmol"}
_RIGHT = {"ml", "mHz", "mPa", "PA", "pA", "UL", "UG", "UM", "KMS", "CC", "HR", "SEC"}
"""Another way to write the symbol, another unit, or a common abbreviation."""
_ELECTRIC = {"v": "V", "w": "W", "ma": "mA", "a": "A"}
_NAMES = {"公分": "厘米", "公尺": "米", "公厘": "毫米", "公升": "升", "公吨": "吨", "平米": "平方米", "立米": "立方米"}
_NAMES |= {"瓩": "千瓦", "浬": "海里", "吋": "英寸", "呎": "英尺"}
_BY_NAME = {"千米": "km", "公里": "km", "米": "m", "千克": "kg", "公斤": "kg", "克": "g", "毫克": "mg", "毫升": "mL"}
_BY_NAME |= {"升": "L", "小时": "h", "分钟": "min", "秒": "s"}
_NAME, _SYMBOL = "|".join(_BY_NAME), "|".join(sorted({*_BY_NAME.values(), "ml"}, reverse=True))
_AMOUNT = rf"(?<![A-Za-z\d._#]){NUMBER} ?[万亿]?"
_END = r"(?![A-Za-z_]|[-.]?\d)"
_OLD_NAME = Message("this is not the unit's legal name", "应使用法定计量单位的规范名称")


def _symbol(found: re.Match[str]) -> str:
    return found["at"] if found["at"] in _RIGHT else _SPELLINGS[found["at"].lower()]


RULE = Rule(
    "numeral/unit",
    finder(
        Fault(
            rf"{_AMOUNT}(?P<at>(?i:{'|'.join(sorted(_SPELLINGS, key=len, reverse=True))}))(?![A-Za-z_]|\d\d)", _symbol
        ),
        Fault(
            rf"(?:电[压源流池]|功率|功耗|[交直]流)[^，。\n\d]{{0,4}}{NUMBER} ?(?P<at>v|w|ma|a){_END}",
            lambda found: _ELECTRIC[found["at"]],
        ),
        Fault(rf"(?:灯|充电|电机|音箱)[^，。\n\d]{{0,4}}\d{{1,4}}(?P<at>w){_END}", "W"),
        Fault(
            rf"(?:容量|内存|硬盘)[^，。\n\d]{{0,3}}{NUMBER} ?(?P<at>gb|mb|tb){_END}", lambda found: found["at"].upper()
        ),
        Fault(
            rf"(?:重量?|吨位)[为约达是：]?{NUMBER} ?(?P<at>T|(?<=\d\d)G){_END}",
            lambda found: found["at"].lower(),
            not_after="权",
        ),
        Fault(rf"(?<![A-Za-z\d.])(?:220|380|110)(?P<at>v){_END}", "V"),
        Fault(rf"(?:[长宽高深]度?|海拔|距离)[为约达是]?{NUMBER} ?(?P<at>M){_END}", "m", not_after="[最提增时]"),
        Fault(rf"{_AMOUNT}(?P<at>平方)(?=[，。；]|左右|的[房住店大小])", "平方米", _OLD_NAME, not_after="[的于+=] ?"),
        Fault(r"(?<![A-Za-z])(?:PH|Ph|ph)(?= ?(?:值|试纸|[为在] ?\d))", "pH"),
        Fault(rf"{_AMOUNT}(?P<at>[°º˚]c|[º˚o]C|度C){_END}", "℃"),
        Fault(
            rf"[\d十百千万两几多余一二三四五六七八九] ?(?P<at>{'|'.join(_NAMES)})(?![司母配钟])",
            lambda found: _NAMES[found["at"]],
            _OLD_NAME,
        ),
        Fault(rf"摄氏(零下)? ?({NUMBER}|[一二三四五六七八九十百零]{{1,5}}) ?度", r"\1\2摄氏度", _OLD_NAME),
        Fault(
            rf"[\d万亿] ?(?P<at>千瓦/小?时|[kK][wW]/[hH]){_END}",
            lambda found: "kW·h" if found["at"].isascii() else "千瓦时",
            Message("a kilowatt hour is a product, not a quotient", "“千瓦时”是相乘的单位，不用斜线"),
        ),
        Fault(
            rf"{_AMOUNT}(?P<at>(?:{_SYMBOL})/(?:{_NAME})|(?:{_NAME})/(?:{_SYMBOL}){_END})",
            lambda found: "/".join(_BY_NAME.get(part, part) for part in found["at"].split("/")),
            Message("one unit should not mix symbols with Chinese names", "组合单位中，符号和中文名称不应混用"),
        ),
    ),
    Message("the unit's symbol is not written this way", "单位符号的写法或大小写有误"),
    standard="GB 3100",
    mends={
        "每袋净重50Kg。": "每袋净重50kg。",
        "电机功率为15KW，频率为50HZ，压力为2 Mpa。": "电机功率为15kW，频率为50Hz，压力为2 MPa。",
        "额定电压为12v，溶液的PH值不变。": "额定电压为12V，溶液的pH值不变。",
        "这辆车载重5T，电阻为10KΩ，用时45mins。": "这辆车载重5t，电阻为10kΩ，用时45min。",
        "房子有90平米，门高200公分。": "房子有90平方米，门高200厘米。",
        "最高气温为摄氏35度。": "最高气温为35摄氏度。",
        "这段路限速80km/小时。": "这段路限速80km/h。",
        "每月用电200千瓦/时。": "每月用电200千瓦时。",
    },
    leaves=(
        "每袋净重50kg，每瓶500ml。",
        "他的年薪有30w。",
        "这是重要的5G项目，要注重5G应用。",
        "这台机器的型号是X5KG。",
        "黏度为3mPa·s。",
        "第一公分母不变。",
    ),
)
