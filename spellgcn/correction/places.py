"""China's provinces, prefectures and counties, with the parents that each has had since 1980."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from spellgcn.correction.lexicon import read_list

_PEOPLES = (
    "维吾尔|哈萨克|柯尔克孜|塔吉克|蒙古|朝鲜|土家|布依|哈尼|傈僳|景颇|纳西|拉祜|布朗|普米|独龙|仡佬|仫佬|毛南|达斡尔"
    "|锡伯|裕固|保安|东乡|撒拉|[回壮藏苗彝满侗瑶白傣黎佤畲水羌土怒各]"
)
_RANK = re.compile(f"(?<=..)(?:(?:(?:{_PEOPLES})族?)*自治[区州县旗]|特别行政区|[地新林]区|[省市区县旗盟])$")


class Places(NamedTuple):
    is_current: dict[str, bool]
    """Of each full name."""
    parents: dict[str, set[str]]
    """The stems of all that a place lies in or has lain in, by its stem."""
    provinces: set[str]
    """Their full names and their stems."""
    prefectures: dict[str, str]
    """The province of each of today's."""


def stem(name: str) -> str:
    """The name without its rank, which changes often: 恩施 of 恩施土家族苗族自治州. That of 随县 is all of it."""
    return _RANK.sub("", name)


@cache
def places() -> Places:
    found, stem_of = Places({}, defaultdict(set), set(), {}), cache(stem)
    for row in read_list("places.txt"):
        names = [name.rstrip("*") for name in row]
        for at, name in enumerate(names):
            if name != "-":
                found.is_current[name] = name == row[at] or found.is_current.get(name, False)
                found.parents[stem_of(name)].update(map(stem_of, names[: min(at, 2)]))
        found.provinces.update((names[0], stem_of(names[0])))
        if row[1] == names[1] != "-":
            found.prefectures[names[1]] = names[0]
    return found
