"""Han characters, and the two scripts that they are written in."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Script = Literal["simplified", "traditional"]

HAN = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]")
PRONOUNS = frozenset("他她它牠")
"""They sound the same, and a sentence seldom shows which is meant."""


def is_han(token: str) -> bool:
    """Whether `token` is exactly one Han character."""
    return HAN.fullmatch(token) is not None


def simplified(text: str) -> str:
    """`text` in simplified script and as long. Good for looking words up, too coarse for converting text."""
    return text.translate(scripts().to_simplified)


def in_script(text: str, script: Script) -> str:
    """Simplified `text` in `script`, as coarsely."""
    return text.translate(scripts().to_traditional) if script == "traditional" else text


def forms_in(char: str, script: Script) -> str:
    """Each way that `script` writes the simplified `char`, such as 發 and 髮 for 发. Only the context tells which."""
    return _traditional_forms().get(char, char) if script == "traditional" else char


def respell(written: str, word: str, script: Script) -> str:
    """`written`, which is in `script`, with the changes that make the simplified `word` of it."""
    aligned = zip(written, simplified(written), word, in_script(word, script), strict=True)
    return "".join(kept if old == new else converted for kept, old, new, converted in aligned)


@cache
def is_chinese(char: str) -> bool:
    """Whether today's Chinese uses the Han character. Encoders also know Japanese forms, such as 気."""
    return char in scripts().simplified_only or any(char.encode(name, "ignore") for name in ("gb2312", "cp950"))


@dataclass(frozen=True)
class Scripts:
    """Which characters belong to one script alone, and their forms in the other."""

    simplified_only: frozenset[str]
    traditional_only: frozenset[str]
    simplified_forms: dict[str, str]
    """A character of traditional text, and the other characters that it can become when simplified."""
    to_simplified: dict[int, str]
    to_traditional: dict[int, str]

    def detect(self, text: str, default: Script = "simplified") -> Script:
        """The script that more of the characters belong to, or `default` if they don't tell."""
        balance = sum((char in self.simplified_only) - (char in self.traditional_only) for char in text)
        if balance == 0:
            return default
        return "simplified" if balance > 0 else "traditional"

    def foreign(self, script: Script) -> frozenset[str]:
        """The characters that text in `script` does not use."""
        return self.traditional_only if script == "simplified" else self.simplified_only

    def changes_script(self, original: str, replacement: str, script: Script) -> bool:
        """Whether the edit brings in a character of the other script, or only converts one (們 to 们, 著 to 着)."""
        if replacement in self.foreign(script):
            return True
        if script == "simplified":
            return replacement in self.simplified_forms.get(original, "")
        return original in self.simplified_only and original in self.simplified_forms.get(replacement, "")

    def may_edit(self, original: str, replacement: str, script: Script) -> bool:
        """Nor is a character ever simplified, though traditional text uses both 後 and 后 and can confuse them.

        A traditional form of Hong Kong or the mainland does not give way to Taiwan's, as 綫 would to 線.
        """
        simplifies = replacement in self.simplified_forms.get(original, "")
        is_regional = simplified(original) == simplified(replacement) and not original.encode("big5", "ignore")
        return not simplifies and not is_regional and not self.changes_script(original, replacement, script)

    def skeleton(self, text: str) -> str:
        """The Han characters that both scripts write alike, so that a sentence and its conversion compare equal."""
        return "".join(char for char in HAN.findall(text) if char not in _convertible())


@cache
def _traditional_forms() -> dict[str, str]:
    found: dict[str, str] = {}
    for traditional, forms in scripts().simplified_forms.items():
        for char in forms:
            found[char] = found.get(char, "" if char in scripts().simplified_only else char) + traditional
    return found


@cache
def _convertible() -> frozenset[str]:
    forms = scripts().simplified_forms
    return frozenset(forms) | frozenset("".join(forms.values()))


@cache
def scripts() -> Scripts:
    """The table that `graphs/build_scripts.py` derives from Unihan and OpenCC."""
    rows = (files("spellgcn.text") / "data" / "scripts.tsv").read_text(encoding="utf-8").splitlines()
    simplified_only: set[str] = set()
    traditional_only: set[str] = set()
    forms: dict[str, str] = {}
    to_simplified: dict[int, str] = {}
    to_traditional: dict[int, str] = {}
    for row in rows:
        if row.startswith("#"):
            continue
        traditional, simplified, exclusive = row.split("\t")
        forms[traditional] = forms.get(traditional, "") + simplified
        if traditional in exclusive:
            traditional_only.add(traditional)
            to_simplified.setdefault(ord(traditional), simplified)
        if simplified in exclusive:
            simplified_only.add(simplified)
            to_traditional.setdefault(ord(simplified), traditional)
    return Scripts(frozenset(simplified_only), frozenset(traditional_only), forms, to_simplified, to_traditional)
