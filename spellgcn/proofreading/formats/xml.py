"""The text in the elements of XML, and not its names, attributes, comments or code.

The standard parsers give no positions, and stop at an entity that another file defines, as most of DocBook's are.
"""

import re

from spellgcn.proofreading.document import OPAQUE, Document, Guess, Paragraph, Piece, Span
from spellgcn.proofreading.formats import tags
from spellgcn.proofreading.formats.html import decoded, encoded
from spellgcn.proofreading.formats.pieces import MARKUP, unwrap, without
from spellgcn.proofreading.formats.strings import PLACEHOLDER, read_string
from spellgcn.text.han import HAN

_INSIDE_TAG = r"""(?:[^<>"']++|"[^"]*+"?|'[^']*+'?)*+"""
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)"
    rf"|<!{_INSIDE_TAG}>?|<(?P<slash>/?)(?P<name>[^\s<>/]*+)(?P<attributes>{_INSIDE_TAG})>?",
    re.DOTALL,
)
_INLINE = tags.INLINE | tags.names(
    "acronym app application citetitle emph emphasis firstterm gui guibutton guilabel link olink ph phrase quote tspan "
    "uicontrol ulink"
)
"""Those of HTML, DocBook, DITA, Mallard and SVG."""
_CODE = tags.CODE | tags.names(
    "cmd codeblock codeph command computeroutput envar file filename filepath function input key keycap literal "
    "literallayout output parameter programlisting screen synopsis sys systemitem userinput varname wxs "
    "delete insert select sql update source"  # The SQL of MyBatis, and what a translation is made from.
)
_NOT_CHINESE = re.compile(r"""\blang\s*=\s*["'](?:ja|ko)\b|\btranslat(?:able|e)\s*=\s*["'](?:false|no)\b""")
_NOT_PROSE = re.compile(rf"{PLACEHOLDER.pattern}|\\[ -~]")
"""The strings of an Android app have escapes of their own."""
_ENTITY = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)[^\s&;]{1,80};")


def read_xml(text: str) -> Document:
    paragraphs: list[Paragraph] = []
    code: list[Span] = []
    pieces: list[Piece] = []
    hidden, depth = "", 0  # The name of the element of code that is open, and how many of that name are.
    done = 0

    def end_paragraph() -> None:
        prose = (part for piece in without(_ENTITY, pieces, OPAQUE) for part in decoded(piece))
        paragraph = unwrap(without(_NOT_PROSE, prose, OPAQUE), encoded, bare_break=Guess.LIKELY)
        paragraphs.extend([paragraph] if HAN.search(paragraph.text) else [])
        pieces.clear()

    for token in _TOKEN.finditer(text):
        name = (token["name"] or "").rpartition(":")[2].lower()
        is_empty = token[0].endswith("/>")
        if depth:
            code.append((done, token.start()))
            depth += 0 if name != hidden or is_empty else -1 if token["slash"] else 1
        else:
            pieces.append(Piece(text[done : token.start()], done))
            if not token["slash"] and name and (name in _CODE or _NOT_CHINESE.search(token["attributes"])):
                hidden, depth = name, int(not is_empty)
                pieces.append(Piece(OPAQUE))
            elif token["data"]:  # It is there to hold HTML, SQL or a script.
                end_paragraph()
                paragraphs += read_string(Paragraph([Piece(token["data"], token.start("data"))], is_writable=False))
            elif name and name not in _INLINE:
                end_paragraph()
            else:
                pieces.append(Piece(OPAQUE) if is_empty else MARKUP)
        done = token.end()
    pieces += [] if depth else [Piece(text[done:], done)]
    end_paragraph()
    return Document(text, paragraphs, code)
