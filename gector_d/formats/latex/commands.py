"""What the commands and environments of LaTeX do with their text. The text of any other is not read."""

import re

from gector_d.formats.reader import Role


def _each(names: str, value: int) -> dict[str, int]:
    return dict.fromkeys(names.split(), value)


# Each of these gives the number of arguments in braces that are not prose, and that come before any that is.
FORMATTING = {
    **_each(
        "emph textbf textit textsl textrm textup textmd textnormal underline uline hl mbox alert enquote", 0
    ),
    **_each("textcolor colorbox href hyperlink", 1),
    "hyperref": 0,
}
"""A sentence runs through their text."""
HEADINGS = {
    **_each("part chapter section subsection subsubsection paragraph subparagraph frametitle title", 0),
    **_each("multicolumn multirow", 2),
}
CAPTIONS = {**_each("caption subcaption abstract", 0), **_each("captionof parbox", 1)}
NOTES = _each("footnote footnotetext endnote marginpar thanks", 0)
"""Their text is set apart, and the sentence round them goes on."""
WITH_PROSE = FORMATTING | HEADINGS | CAPTIONS | NOTES
SILENT = {
    **_each("bf it em sl rm sf bfseries itshape slshape rmfamily sffamily upshape normalfont", 0),
    **_each("tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge", 0),
    **_each("noindent indent centering raggedright protect relax xspace footnotemark qedhere pause", 0),
    **_each("hline toprule midrule bottomrule smallskip medskip bigskip hfill nobreak - / @ !", 0),
    **_each("label index vspace hspace color cline nocite", 1),
}
"""They print no word."""

CHARACTERS = {
    **{mark: mark for mark in "%&#$_{}"},
    **dict.fromkeys(["", " ", ",", ";", ":", "quad", "qquad", "\t"], " "),
    **dict.fromkeys(["ldots", "dots", "textellipsis"], "..."),
    **dict(zip("ss o O l L ae AE oe OE aa AA i".split(), "ßøØłŁæÆœŒåÅi", strict=True)),
    **{name: name for name in ("TeX", "LaTeX")},
    "textemdash": "—",
    "textendash": "–",
}
ACCENTS = dict(
    zip(
        "`'^~=.\"uvHcr",
        "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u0306\u030c\u030b\u0327\u030a",
        strict=True,
    )
)
LIGATURES = {"``": '"', "''": '"', "`": "'", "---": "—", "--": "–", "~": " "}
ESCAPES = str.maketrans(
    {
        **{mark: "\\" + mark for mark in "%&#$_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)

TAKES_THE_LINE = re.compile(
    r"[egx]?def|let|input|[hv](?:rule|box)|kern|catcode|font|global|advance|parindent"
    r"|set\w+|\w*newcommand|new(?!page|line)\w+|\w+(?:sep|skip)"
)
"""TeX's own commands, whose arguments are bare words."""
ENCLOSING = {
    "iffalse": "fi",
    "makeatletter": "makeatother",
    "ExplSyntaxOn": "ExplSyntaxOff",
    **{f"b{name}": f"e{name}" for name in "e eq eqa eqn ea".split()},  # the usual short names of equations
}
"""Nothing is prose between each of these and the command that it gives."""
NAMES_AUTHORS = re.compile(r"cite(?:t|alt|author)|textcite|newcite", re.IGNORECASE)
MONOSPACED = re.compile(r"\{\s*+\\(?:tt|ttfamily|sc|scshape)\b")

ENVIRONMENTS = {
    **dict.fromkeys(
        """document abstract quote quotation center flushleft flushright minipage multicols frame block
        columns column alertblock exampleblock appendix appendices figure subfigure wrapfigure table
        subtable landscape sloppypar spacing singlespace onehalfspace doublespace small footnotesize framed
        mdframed tcolorbox acknowledgment acknowledgments acknowledgement acknowledgements acks dedication
        foreword preface frontmatter mainmatter theorem lemma corollary proposition definition remark proof
        conjecture claim assumption example exercise problem solution note thm lem cor prop defn
        rem""".split(),
        Role.PARAGRAPH,
    ),
    **dict.fromkeys("itemize enumerate description compactitem compactenum".split(), Role.ITEM),
    **dict.fromkeys("tabular tabularx tabulary longtable".split(), Role.TITLE),
}
"""The role of the text in each."""
VERBATIM = re.compile(r"verbatim|listing|minted|filecontents|comment|code", re.IGNORECASE)
"""Is found in the names of environments that take their bodies as they stand."""
NEW_THEOREM = re.compile(r"\\(?:newtheorem\*?|declaretheorem(?:\[[^\]\\]*\])?)\s*+\{(\w+)\}")
NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|(?:re)?newtcblisting)\s*+\{(\w+)\}"
)
