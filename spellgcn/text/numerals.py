"""Whole numbers in Chinese: 二十一, 二〇二四, and the capitals of a sum of money, 壹万贰仟."""

DIGITS = "〇一二三四五六七八九"
CAPITALS = "零壹贰叁肆伍陆柒捌玖"

_VALUES = {char: value for row in (DIGITS, CAPITALS, "0123456789") for value, char in enumerate(row)}
_VALUES |= {"○": 0, "两": 2, "兩": 2, "貳": 2, "參": 3, "叄": 3, "陸": 6}
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_GROUPS = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_MOST_DIGITS = 40


def read_number(text: str) -> int | None:
    """The value of 21, 二十一, 贰拾壹 or 二〇二四. None if `text` is not one number, as 十七八 is not."""
    if not text or len(text) > _MOST_DIGITS:
        return None
    if text.isdecimal():
        return int(text)
    if all(char in _VALUES for char in text):
        return int("".join(str(_VALUES[char]) for char in text))
    total = group = digit = 0
    last_unit = 10**4
    for char in text:
        if char in _VALUES and not digit:
            digit = _VALUES[char]
        elif char in _UNITS and _UNITS[char] < last_unit:
            last_unit = _UNITS[char]
            group, digit = group + (digit or 1) * last_unit, 0
        elif char in _GROUPS:
            size = _GROUPS[char]
            lower = total % size  # In 三万亿, the 亿 multiplies the 三万.
            total += (lower + group + digit) * size - lower
            group, digit, last_unit = 0, 0, 10**4
        else:
            return None
    return total + group + digit


def in_chinese(number: int) -> str:
    """As a heading is numbered: 十二, 一百零五. From 10,000 on, and below 0, it gives Arabic digits."""
    if not 0 < number < 10_000:
        return "零" if number == 0 else str(number)
    text = ""
    for digit, unit in zip(f"{number:04}", ("千", "百", "十", ""), strict=True):
        if digit != "0":
            text += DIGITS[int(digit)] + unit
        elif text and not text.endswith("零"):
            text += "零"
    text = text.removesuffix("零")
    return text[1:] if text.startswith("一十") else text
