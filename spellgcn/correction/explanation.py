"""Why an edit is suggested, in the reader's language."""

from itertools import product

from spellgcn.correction.categories import SUBSTITUTIONS, Language, title_of
from spellgcn.correction.result import BOTH_READERS, SECOND_READER, Alternative, Edit, Message

_SOUND = Message("similar sound: {old}, {new}", "读音相近：{old}、{new}")
_REASONS = {"shape": Message("similar shape", "字形相近"), "context": Message("fits the context", "更合上下文")}
_PARTICLES = {
    "的": Message("的 links a modifier to a noun", "修饰名词用“的”"),
    "地": Message("地 links a modifier to a verb", "修饰动词用“地”"),
    "得": Message("得 brings in a result or a degree", "引出补语用“得”"),
}
_ALONE = Message("{why}; from the large model alone", "{why}；仅大模型提出")
_AGREED = Message("{why}; the large model agrees", "{why}；大模型也这样认为")


def explain_edit(edit: Edit, option: Alternative | None = None, language: Language = "en") -> str:
    """Why `edit`, or one of its options, is suggested. Its rule's title serves where there is no more to say."""
    if edit.reader == SECOND_READER:
        return _ALONE[language].format(why=title_of(edit.rule)[language])
    why = _own_reason(edit, option or edit, language)
    is_agreed = edit.reader == BOTH_READERS and (option or edit).replacement == edit.replacement
    return _AGREED[language].format(why=why) if is_agreed else why


def _own_reason(edit: Edit, chosen: Alternative | Edit, language: Language) -> str:
    if edit.message:
        return edit.message[language]
    if edit.category == "particle" and chosen.replacement in _PARTICLES:
        return _PARTICLES[chosen.replacement][language]
    if edit.category in SUBSTITUTIONS and edit.has_fix and chosen.reason == "sound":
        old, new = readings_of(edit.original, chosen.replacement)
        return _SOUND.format(old=old, new=new)[language]
    is_alike = edit.category in SUBSTITUTIONS and edit.has_fix and chosen.reason in _REASONS
    return (_REASONS[chosen.reason] if is_alike else title_of(edit.rule))[language]


def readings_of(original: str, replacement: str) -> tuple[str, str]:
    """The pinyin of each. Texts that differ in length come back as they are."""
    if len(original) != len(replacement):
        return original, replacement
    pairs = list(map(_closest_readings, original, replacement))
    return " ".join(old for old, _ in pairs), " ".join(new for _, new in pairs)


def _closest_readings(original: str, replacement: str) -> tuple[str, str]:
    from spellgcn.confusion.sound import readings, toneless

    pairs = product(readings(original) or [original], readings(replacement) or [replacement])
    return min(pairs, key=lambda pair: (pair[0] != pair[1], toneless(pair[0]) != toneless(pair[1])))
