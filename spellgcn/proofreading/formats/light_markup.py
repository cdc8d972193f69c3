"""AsciiDoc and Org, read as plain text less their code and names."""

import re
from dataclasses import dataclass

from spellgcn.proofreading.document import OPAQUE, Document
from spellgcn.proofreading.formats.pieces import collapsed, join_lines
from spellgcn.proofreading.formats.plain import paragraph_lines

_LONE_RETURN = re.compile("\r(?!\n)")
_UNDERLINE = "|".join(rf"(?=[^\r\n]{{{n}}}\r?\n[-+]{{{n - 1},{n + 1}}}[ \t\r]*$)" for n in range(3, 80))
"""Asciidoctor takes a line of dashes for an underline, and not a fence, if it is about as long as the line above."""
_SIGN = re.compile(r"[*_/#=+^~|`\[\]{}<>\\]|(?<![^\r\n])[ \t]*[-.:]|::")
"""These readers take most markup for prose, so an edit must not add or remove one of its signs."""


@dataclass(frozen=True)
class Markup:
    heading: str
    """The pattern of a heading, with its title as the group."""
    block: str
    """The pattern of lines that hold no prose. They may start with the group `title`, which does."""
    inline: str
    """The pattern of code or a name in a line. Its group `target` may be a heading's title."""

    def read(self, text: str) -> Document:
        code, targets, underlined = [], set(), set()

        def hide_block(found: re.Match[str]) -> str:
            if title := found.groupdict().get("title"):
                underlined.add(title)
                return title.ljust(len(found[0]), "\n")
            if not found[0].lstrip().startswith(("//", "# ")):  # A comment may silence findings.
                code.append(found.span())
            return "\n" * len(found[0])

        def hide_inline(found: re.Match[str]) -> str:
            code.append(found.span())
            targets.add(found["target"])
            return OPAQUE * len(found[0])

        prose = re.sub(self.block, hide_block, _LONE_RETURN.sub("\n", text), flags=re.MULTILINE)
        paragraphs = []
        for lines in paragraph_lines(re.sub(self.inline, hide_inline, prose)):
            title = "".join(line.text for line in lines)
            marked = re.fullmatch(self.heading, title)
            is_linked = marked[1] in targets if marked else title in underlined and title in targets
            paragraphs.append(join_lines((list(collapsed([line])) for line in lines), is_writable=not is_linked))
        return Document(text, paragraphs, code, structure=_SIGN.findall(text))


ASCIIDOC = Markup(
    heading=r"=+ (.+)",
    block=r"(?:\A|(?<=\n\n)|(?<=\n\r\n)|(?<=\]\]\n)|(?<=\]\]\r\n))(?=\w.*\n[-+]{4})"
    rf"(?:{_UNDERLINE})(?P<title>[^\r\n]*[^\r\n：:。])\r?\n.*"
    r"|^(?:\[[^\n]*\]\s*?\n)?(?P<fence>-{4,}|\.{4,}|\+{4,}|/{4,}|```)(?:(?<=`).*|[ \t\r]*)$"
    r"(?s:.*?)(?:^(?P=fence)[ \t\r]*$|\Z)"
    r"|^(?:\[(?:source|listing|literal|stem|latexmath)\b|(?<=\n\n)[ \t]|(?<=\n\r\n)[ \t]).*(?:\n.*\S.*)*"
    r"|^(?://|:[^:\n]+:|\[|\w+::\S).*",
    inline=r"`[^`\n]+`|(?<!\+)\+{1,3}[^+\s][^+\n]*\++|\{[^{}\s]+\}|\[\[[^\[\]\n]*\]\]|\[[#.][^\[\]\n]*\]"
    r"|<<(?P<target>[^<>,\n]+)|(?<![a-z])(?:kbd|btn|menu|pass|stem|latexmath):[^\[\s]{0,200}\[[^\[\]\n]*\]"
    r"|(?<![a-z])(?:xref|link|image|anchor|icon|footnote):[^\[\s]{0,200}(?=\[)",
)
ORG = Markup(
    heading=r"\*+ (.+)",
    block=r"(?i)^[ \t]*#\+begin_(?P<name>src|example|export|comment)\b(?s:.*?)(?:^[ \t]*#\+end_(?P=name)|\Z)"
    r"|^[ \t]*(?:#(?!\+(?:title|caption):)[+ ]|:(?: |[^:\s]+:)).*",
    inline=r"=[^=\s][^=\n]*=|~[^~\s][^~\n]*~|\$[^$\n]+\$|\\\(.{0,500}?\\\)|src_[^{\s]{1,80}\{[^{}\n]*\}"
    r"|\[\[\*?(?P<target>[^\[\]\n]+)\]|<<[^<>\n]+>>|\[fn:[^\[\]:\n]*|\{\{\{[^{}\n]*\}\}\}|(?<=[ \t]):[\w@:]+:(?!\S)",
)
