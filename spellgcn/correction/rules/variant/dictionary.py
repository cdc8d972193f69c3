"""Variant words beyond the standard, for which today's dictionaries give one main form."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.variants import variant_finder

RULE = Rule(
    "variant/dictionary",
    variant_finder("dictionary_variants.txt"),
    Message("variant of the form that dictionaries prefer", "异形词，宜用辞书的推荐词形"),
    standard="《现代汉语词典》",
    mends={"这部份帐号是惟一的线索。": "这部分账号是唯一的线索。", "他们不能固步自封。": "他们不能故步自封。"},
    leaves=("全部份额已经售完。", "他终身分管后勤。"),
)
