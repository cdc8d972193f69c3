"""What LaTeX's usual commands and environments do with their text."""

import re


def _counted(names: dict[int, str]) -> dict[str, int]:
    return {name: count for count, listed in names.items() for name in listed.split()}


FIXED_ENVIRONMENT = re.compile(
    r"(?i).*(?:verbatim|listing|code|matrix|picture|math).*|minted|comment|filecontents\*?|alltt|forest|tikzcd|"
    r"highlighting|(?:equation|align|alignat|flalign|gather|multline|eqnarray|algorithmic)\*?"
)
LAYOUTS = _counted(
    {
        0: "document abstract cabstract center flushleft flushright quote quotation verse itemize enumerate "
        "description compactitem compactenum figure table sidewaystable threeparttable tablenotes titlepage columns "
        "appendix appendices acknowledgements acknowledgments acknowledgement landscape sloppypar framed tcolorbox",
        1: "tabular longtable tblr minipage multicols subfigure subtable column spacing thebibliography",
        2: "tabularx tabulary CJK wrapfigure wraptable",
    }
)
"""Environments of prose, and how many arguments come before it."""
THEOREM = re.compile(
    "theorem|thm|lemma|corollary|proposition|definition|example|exercise|problem|solution|remark|note|proof"
)
"""Some classes give these a title and a label as arguments."""
TITLED_ENVIRONMENT = re.compile("frame|(?:alert|example)?block")

INLINE = re.compile(
    r"text(?:bf|it|sl|sc|sf|rm|md|up|normal)|emph|underline|uline|uwave|sout|hl|alert|[mf]box|enquote|hyperref|"
    r"CJKunder\w+|makecell|centerline"
)
AFTER_SETTINGS = _counted({1: "href hyperlink hypertarget textcolor colorbox parbox", 2: "multicolumn multirow"})
"""Inline commands, and how many arguments come before the prose."""
APART = re.compile(
    r"part|chapter|(?:sub)*(?:section|paragraph|title|caption)|frame(?:sub)?title|footnote(?:text)?|thanks|marginpar|"
    "keywords"
)
BREAK = re.compile(r"item|par|newline|newpage|clearpage|maketitle|[hc]line|(?:top|mid|bottom)rule")
DECLARATION = re.compile(
    r"bf|it|em|\w+(?:series|shape|size)|(?:rm|sf|tt)family|heiti|kaishu|songti|fangsong|(?i:tiny|small|large|huge)|"
    r"centering|(?:no)?indent|selectfont"
)
UNSEEN = _counted(
    {1: "label index color zihao hspace vspace CJKfamily", 2: "fontsize setlength setcounter addtocounter"}
)
"""Commands that print nothing, and how many arguments they take."""
DEFINITIONS = _counted(
    {
        1: "newcounter newlength",
        2: "def edef gdef xdef newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator "
        "newtheorem newcolumntype",
        3: "newenvironment renewenvironment lstnewenvironment NewDocumentCommand RenewDocumentCommand",
        4: "NewDocumentEnvironment RenewDocumentEnvironment",
    }
)
NAMING = re.compile(
    r"(?i)\w*(?:ref|input|url|path|file|font|style|setup|set|package|class|inline)|\w*cite\w*|(?:include|input|bib|gls)\w*"
    r"|set\w+|(?:sub)?import|lstinputlisting|addbibresource|texttt|code|author|ensuremath"
)
"""Commands whose first argument is a name or a setting."""
VERBATIM_ARGUMENT = re.compile(r"\w*(?:url|href|path|inline)|code")
"""In theirs, % starts no comment."""
