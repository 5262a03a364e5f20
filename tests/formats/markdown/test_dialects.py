import pytest
from documents import assert_only_prose_is_edited, read

from gector_d import InputError

MDX = [
    "import {go} from './go'\nexport const a = {\n\n  b: 'it go on',\n}\n\nIt goes.",
    "```js\n// this function go on\n```\n\n    It goes.",
    '<Tip title="a timer that go" onClose={() => go()}>\nIt goes.\n</Tip>',
    '<Note>\nIt goes.\n\n  <Step\n    a="it go"\n\n    b={{c: "} it go"}}\n  />\n\n    It goes.\n</Note>',
    'It goes <Badge text="it go" />, {it > go} and <A b={"it go"}>goes</A> {/* it go */} <code>it go</code>.',
    "<CodeBlock>\n\nit go\n\n</CodeBlock>\n\n{\n\n  it.go + go\n}\n\nIt goes.",
    "{/* gector-d: ignore-next */}\n\nIt go.\n\nIt goes.\n\n{/* gector-d: off */}\n\nIt go.",
]
QUARTO = [
    "---\ntitle: it go\n---\n\n```{r, echo=FALSE}\n# this line go\n\nit go\n```\n\nIt goes `r it go`.",
    "<details>\n```{python}\n#| label: go\n\nit go\n```\n</details>\n\nIt goes.",
    "<details>\n````markdown\n\nit go\n\n```{{r}}\n```\n\nit go\n````\n\nIt goes.",
    "It goes [see @go, it go] as @go go in \\@ref(fig:go), \\emph{it go}^[it go] and [goes]{.go a=go}.",
    '::: {.callout-note title="it go"}\nIt goes {{< var go >}}.\n:::\n\n# It goes {#go .go}',
    "+-------+\n| it go |\n+-------+\n\n it go   b\n------ ---\n it go   c\n\n| it go\n| on\n\nIt goes.",
    "```\nit go\n    ```r\n    ```\n```\n\nIt goes.\n\n```\n\nit go\n```",
    "# It go {#a}\n\n# It goes on\n\nSee [it go].",
    "-------\nit go\n\nit go\n-------\n\nIt goes.\n\n<!-- gector-d: off -->\n\nIt go.",
]


@pytest.mark.parametrize(
    ("syntax", "text"), [*(("mdx", each) for each in MDX), *(("quarto", each) for each in QUARTO)]
)
def test_only_prose_is_edited(syntax, text):
    assert_only_prose_is_edited(text, syntax)


@pytest.mark.parametrize(
    ("syntax", "text", "expected"),
    [
        ("mdx", "Press <Key a={1} /> to <Hi>see {name}</Hi>.", "Press `code` to see `code`."),
        ("quarto", "As @lee20 and [-@kim, p. 3] [show]{.x}^[Note.].", "As `code` and `code` show."),
    ],
)
def test_sentences_run_through_markup(syntax, text, expected):
    assert read(text, syntax) == [expected]


@pytest.mark.parametrize("text", ["A.\n\n{a + {b}\n", "A.\n\n<!-- a\n", "A.\n\n<pre>\nb\n"])
def test_mdx_that_is_cut_short_is_refused(text):
    with pytest.raises(InputError, match=r"line 3: .* never closed"):
        read(text, "mdx")
