import pytest

from spellgcn.text.numerals import in_chinese, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("２１", 21),
        ("十", 10),
        ("二〇二四", 2024),
        ("一百零五", 105),
        ("壹万贰仟", 12_000),
        ("拾万零叁佰", 100_300),
        ("壹億貳仟萬零伍", 120_000_005),
        ("三万五千亿零二万", 3_500_000_020_000),
        ("十七八", None),
        ("百千", None),
        ("", None),
        ("9" * 5000, None),
    ],
)
def test_reading(text, value):
    assert read_number(text) == value


def test_writing():
    assert list(map(in_chinese, (10, 12, 20, 105, 110, 1001))) == [
        "十",
        "十二",
        "二十",
        "一百零五",
        "一百一十",
        "一千零一",
    ]
    assert all(read_number(in_chinese(number)) == number for number in range(10_001))
