import re

import pytest
from documents import assert_only_prose_is_edited, assert_structure_is_kept, corrected, read

from gector_d import InputError

DOCUMENTS = [
    "\\documentclass{go}\nit go\n% \\begin{document}\n\\begin{document}\nIt goes.\n\\end{document}\nit go",
    "\\section[it go]{It goes}\\label{go}\nIt \\emph{goes} and {\\bf goes} % it go\nand goes~\\cite[go]{go}.",
    "It goes $a go b$, \\(go\\), $$go$$ \\[it go\\]\n\\begin{align*}\nit go\n\\end{align*}\nand goes.",
    "It goes \\verb|it go }|, \\verb*a go a, \\texttt{it go}, {\\tt it go}, \\url{a%go} and goes.",
    (
        "It goes.\n\\begin{verbatim}\n\\documentclass{a}\n\\begin{document}\nit go $ {\n"
        "%\\end{verbatim}\nIt goes."
    ),
    (
        "\\begin{mine}\nit go\n% \\end{mine}\n\\begin{mine}\\end{mine}\nit go\n\\end{mine}\n"
        "It goes \\mine{it go}."
    ),
    "\\newtheorem{fact}{Fact}\n\\begin{fact}[it go]\nIt goes.\\footnote{It goes.}\n\\end{fact}",
    "\\begin{itemize}\n\\item [it go] it goes\n\\item<2-> goes\n\\end{itemize}",
    (
        "\\begin{table}[go]\\caption{It goes}\n\\begin{tabular}{go}\n"
        "it goes & goes \\\\\n\\end{tabular}\\end{table}"
    ),
    "\\def\\a#1{it go}\n\\newcommand{\\b}{it go}\n\\iffalse it go \\fi\n\\be it go \\ee\nIt goes.",
    "\\makeatletter\nIt goes for 5\\% and goes to \\href{http://a/%go}{what goes} or \\LaTeX\\ goes.",
    "\\citet{a} go on. \\cite{a}\ngo on, and it~\\citep{a} goes.",
    "It goes.\n% gector-d: ignore-next\nIt go.\n\n\\label{a}\n% gector-d: ignore-next\nIt go.\n\nIt goes.",
    "% gector-d: ignore-next\nIt go.\n\nIt goes.\n\n% gector-d: off\nIt go.\n% gector-d: on\nIt goes.",
    "% gector-d: ignore-next\n\\begin{itemize}\n\\item it go\n\\item it go\n\\end{itemize}\nIt goes.",
    "\\documentclass{a}\n% gector-d: off\n\\begin{document}\nIt go.\n\\end{document}",
]


@pytest.mark.parametrize("document", DOCUMENTS)
def test_only_prose_is_edited(document):
    assert_only_prose_is_edited(document, "latex")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The \\emph{caf\\'e}\nin Fig.~\\ref{a} % b\nis ``$x$''.", ['The café in Fig. `code` is "`code`".']),
        ("She go\\footnote{A note.} home.\\index{a}", ["She go home.", "A note."]),
        ("\\maketitle\nIt ran.\n\\vfill\nIt ran\\\\\nfar.", ["It ran.", "It ran", "far."]),
    ],
)
def test_sentences_run_through_markup(text, expected):
    assert read(text, "latex") == expected


@pytest.mark.parametrize(
    ("word", "written"), [("R&D", "R\\&D"), ("5%", "5\\%"), ("a\\b", "a\\textbackslash{}b")]
)
def test_new_text_is_escaped(word, written):
    assert corrected("It go on.", "latex", {"go": f"$REPLACE_{word}"}) == f"It {written} on."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\n\\emph{b", "line 2: this { is never closed"),
        ("a\n}", "line 2: this } closes no {"),
        ("a\n$b", r"line 2: no \$ closes"),
        ("a\n\\begin{quote}", r"line 2: \\begin{quote} has no \\end"),
        ("{" * 200, "more than 100 groups"),
    ],
)
def test_what_is_unbalanced_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "latex")


def test_no_edits_change_the_structure():
    def skeleton(text):
        text = re.sub(r"\\[%&#$_{}]|\\text(?:backslash|ascii\w+)\{\}", "x", text)
        return re.findall(r"\\[A-Za-z]+[\[*<]?|\\.|%(?!go).*|\$.*?\$|[][{}&~^_#]|\n\s*", text)

    assert_structure_is_kept(DOCUMENTS, "latex", skeleton)
