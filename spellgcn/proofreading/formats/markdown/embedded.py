"""Other languages inside Markdown: HTML, JSX, MDX's imports and expressions, template tags and displayed maths.

They can reach across blocks, so they are looked for in the whole text.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from spellgcn.proofreading.formats import tags
from spellgcn.proofreading.formats.markdown.inline import CharacterRole
from spellgcn.proofreading.formats.pieces import Seeker

_START = re.compile(
    r"(?P<maths>\$\$|\\\[(?=\s)|\\begin\{(?P<environment>[A-Za-z]+\*?)\})"
    r"|\\."
    r"|(?P<comment><!--)|(?P<php><\?(?:php\b|=))"
    r"|<(?P<slash>/?)(?P<tag>[A-Za-z][A-Za-z0-9.:-]*)(?=[\s/>])"
    r"|(?P<component></?[^\W\dA-Za-z]\w*)(?=\s*/>|\s+\w+=)"
    r"|(?P<brace>\{)"
    r"""|(?<![^\r\n])(?P<module>import\s+(?=["'{*]|[\w$]+\s*,|[\w$]+\s+from\s|type\s)"""
    r"|export\s+(?=[{*]|(?:async|class|const|default|function|let|var)\b))"
)
_PHP = re.compile(tags.PHP)
_VALUE = re.compile(r"\bvalue\s*=")
_TEMPLATE = re.compile(r"\{(?:[{%#<:.]|/\*|\s*[A-Za-z_][\w.-]*=)")
_CODE_TEMPLATE = re.compile(
    r"\{(?:%-?|\{[<%])\s*(highlight|code|codeblock|code-toggle|comment|mermaid|katex|math|plantuml)(?![\w-])"
)
_ATTRIBUTE = re.compile(r"""[\sA-Za-z0-9_.:@#=/\[\]()*$%+,-]+|\w{1,40}=|"[^"]{0,20000}"|'[^']{0,20000}'""")
_MOST_ATTRIBUTE_PARTS = 200
_BLANK_LINE = r"(?:\r\n|\r(?!\n)|\n)[ \t>]*[\r\n]"
_MODULE_STEP = re.compile(rf"[(\[{{]|`[^`]*`|(?P<end>{_BLANK_LINE}|\Z)")
_BRACKET = re.compile(r"[(){}\[\]]")
_BRACKET_OR_STRING = re.compile(
    _BRACKET.pattern + r"""|(?<=[\s({\[,:=+?])(?P<string>(["'])(?:\\.|(?!\2)[^\\\n]){0,200}+\2)"""
)
_OPENERS = {")": "(", "]": "[", "}": "{"}


def embedded(text: str, *, is_mdx: bool) -> Iterator[tuple[int, int, CharacterRole]]:
    """The spans that are not running prose, in order. An image's texts follow the tag that they are in.

    The code in `text` must be masked.
    """
    scanner, position = _Scanner(text, is_mdx), 0
    while found := _START.search(text, position):
        end, kind = scanner.measure(found)
        if end:
            yield found.start(), end, kind
            yield from (
                (*span, CharacterRole.APART)
                for span in tags.image_texts(text, found.start(), end)
                if "{" not in text[slice(*span)]
            )
        position = end or found.end()


class _Scanner:
    def __init__(self, text: str, is_mdx: bool) -> None:
        self._text, self._is_mdx, self._seeker = text, is_mdx, Seeker(text)
        self._partners: dict[int, int] = {}
        """The end of the pair that each opening bracket starts."""
        stacks: dict[str, list[int]] = defaultdict(list)
        position = 0
        while found := (_BRACKET_OR_STRING if is_mdx and stacks["{"] else _BRACKET).search(text, position):
            position = found.end()
            if found.lastgroup:
                continue
            if found[0] not in _OPENERS:
                stacks[found[0]].append(found.start())
            elif stack := stacks[_OPENERS[found[0]]]:
                self._partners[stack.pop()] = found.end()

    def measure(self, found: re.Match[str]) -> tuple[int | None, CharacterRole]:
        """Where the thing that starts with `found` ends, or None if it is prose after all."""
        if found["comment"]:
            return self._through("-->", found), CharacterRole.MARKUP
        if found["php"]:
            code = _PHP.match(self._text, found.start()) if self._seeker.end(r"\?>", found.end()) else None
            return self._through(r"\?>", found) and code and code.end(), CharacterRole.CODE
        if found["tag"]:
            return self._element(found)
        if found["component"]:
            return self._tag_end(found.end()), CharacterRole.FIXED
        if found["brace"]:
            return self._braces(found), CharacterRole.FIXED
        if found["module"]:
            return self._module(found.end()), CharacterRole.FIXED
        if found["maths"]:
            closer = rf"\end{{{found['environment']}}}" if found["environment"] else found[0].replace("[", "]")
            return self._through(re.escape(closer), found), CharacterRole.FIXED
        return None, CharacterRole.PROSE

    def _through(self, closer: str, found: re.Match[str], *, is_block: bool = True) -> int | None:
        """Only what starts a line may reach past its paragraph, so that a stray opener hides no prose."""
        end = self._seeker.end(closer, found.end())
        return end if end and self._may_reach(found.start(), end, is_block) else None

    def _may_reach(self, start: int, end: int, is_block: bool) -> bool:
        before = self._text[max(start - 40, 0) : start].rstrip(" \t")
        if is_block and before[-1:] in ("", "\r", "\n", ">"):
            return True
        return end <= (self._seeker.end(_BLANK_LINE, start) or end)

    def _element(self, found: re.Match[str]) -> tuple[int | None, CharacterRole]:
        name, end = found["tag"], self._tag_end(found.end())
        name = name.lower() if name.isupper() else name  # <Code> and <Table> are components.
        if end and not found["slash"] and self._text[end - 2] != "/" and name in tags.CODE | tags.GLOSSES:
            closed = self._through(f"(?i)</{name}\\s*>", found, is_block=name in tags.CODE_BLOCKS)
            return closed or end, CharacterRole.MARKUP if name in tags.GLOSSES else CharacterRole.CODE
        if end and name == "option" and not found["slash"] and not _VALUE.search(self._text, found.end(), end):
            end = self._seeker.end(rf"(?=<|{_BLANK_LINE}|\Z)", end)  # A form sends its text as its value.
        if name in tags.BLOCKS:
            return end, CharacterRole.BREAK
        return end, CharacterRole.MARKUP if name in tags.INLINE else CharacterRole.FIXED

    def _tag_end(self, position: int) -> int | None:
        for _ in range(_MOST_ATTRIBUTE_PARTS):
            if self._text.startswith(">", position):
                return position + 1
            if part := _ATTRIBUTE.match(self._text, position):
                position = part.end()
            elif position in self._partners:
                position = self._partners[position]
            else:
                break
        return None

    def _braces(self, found: re.Match[str]) -> int | None:
        start, end = found.start(), self._partners.get(found.start())
        if code := _CODE_TEMPLATE.match(self._text, start):
            closer = rf"\{{(?:%-?\s*end|\{{[<%]\s*/\s*){code[1]}\b[^{{}}]*\}}+"
            return self._seeker.end(closer, start) or end
        if end and (self._is_mdx or _TEMPLATE.match(self._text, start)):
            return end if self._is_mdx or self._may_reach(start, end, is_block=True) else None
        return None

    def _module(self, position: int) -> int:
        """An import or an export ends at the first blank line that is outside brackets."""
        while (step := _MODULE_STEP.search(self._text, position)) and step["end"] is None:
            position = self._partners.get(step.start(), step.end())
        return step.start() if step else position
