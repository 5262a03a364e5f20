import pytest
from scripted import Scripted

from gector_d import Corrector, InputError
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.syntaxes import MARKDOWN

CAPITAL, LOWER = "$TRANSFORM_CASE_CAPITAL", "$TRANSFORM_CASE_LOWER"


def corrected(text, script=None, rounds=1, **options):
    corrector = Corrector(
        Scripted(script or {"go": "$INFLECT_VBZ"}), thresholds={"rounds": rounds}, **options
    )
    return corrector.correct(text, markdown=True).text


# Each "goes" is prose, and was "go" in the source. Each "go" is not.
MARKED_UP = [
    "---\ntitle: it go\n---\nIt goes.",
    "\n---\ntitle: it go\n---\nIt goes.",
    "\n---\nIt goes\n---\n",
    '+++\ntitle = "it go on"\n+++\nIt goes.',
    "```go\nit go\n```\n\n    it go\n\n~~~\nit go\n~~~\nIt goes `it go` ``a ` go``.",
    "# It goes #\n\nIt goes\n===\n\n> - It goes\n>   and goes.\n\n1.\tIt\tgoes.",
    "| it goes | b |\n|---|---|\n| `a \\| go` goes | goes | go |",
    'It [goes on](go "it go") and [goes][go] to [go], [go][] ![it go](go) <http://a.b/ go>.\n\n[go]: go "go"',
    "It *goes*, **goes _and goes_** and ~~goes~~ at https://a.b/go or go@a.org.",
    '<div title="go">\nit go\n</div>\n\nIt goes.',
    'It <b class="a go">goes</b> <!-- go --> <code>it go</code> <kbd>go</kbd>.',
    "- [ ] it goes[^go]\n- [x] goes\n\n[^go]: It goes.\n\n    It goes.",
    "> [!NOTE] it go\n> It goes.",
    '!!! note "it go"\n    It goes.\n\n:::tip it go\nIt goes.\n:::\n\n::: a.b\n    handler: go',
    "It goes $a go b$, \\(a go b\\) and goes for $5 and goes for $6.\n\n$$\na go\n\n- b go\n$$\n\nIt goes.",
    "It goes {{ it go }} {% if go %} :go: [[it go]] {go}`a`.",
    "It goes.\n\n{% highlight go %}\nit go\n\nit go\n{% endhighlight %}",
    "import go from 'go'\n\n(it go)=\n# It goes {#it go}\n\n*[GO]: it go",
    "It goes &amp; goes \\* goes&nbsp;on, goes\\\nand goes  \nand goes.",
    "\ufeff# It goes\r\n\r\n> It goes to\r\n> where it goes.\r\r\tgo\r\n\r\nIt goes",
]


@pytest.mark.parametrize("guards", [False, True])
@pytest.mark.parametrize("expected", MARKED_UP, ids=lambda text: ascii(text[:20]))
def test_only_prose_is_edited(expected, guards):
    assert corrected(expected.replace("goes", "go"), guards=guards) == expected


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("She *go* to [the **big** school](u).", "She go to the big school."),
        ("It returns a `Node`, `Leaf`s or ![x](u).", "It returns a `code`, `code` or `code`."),
        ("Replace <name> &amp; \\*it\\*.<br>Done", "Replace `code` & *it*.\nDone"),
        ("> - I think\n>   she go to\nschool.", "I think she go to school."),
        ("It is sold and\nused by those who follow\n[Microsoft's rules](u).", None),
        ("she go home\nhe have a dog", "she go home\nhe have a dog"),
        ("Author: Ann Lee\nLicense: MIT.", "Author: Ann Lee\nLicense: MIT."),
        ("他每天去**学校**，\n晚上回家。", "他每天去学校，晚上回家。"),
        ("[![a](u)](v) `b`", ""),
    ],
)
def test_what_the_model_reads(text, read):
    whole = "It is sold and used by those who follow Microsoft's rules."
    assert MARKDOWN.read(text, IgnoreComments({})).text.removesuffix("\n") == (
        whole if read is None else read
    )


@pytest.mark.parametrize("markdown", [False, True])
def test_inline_code_is_one_word_that_is_never_edited(markdown):
    model = Scripted({"`code`": "$DELETE", "s": "$DELETE"})
    text = "It returns a `Node of (it)` or `Leaf`s."
    assert Corrector(model, guards=False).correct(text, markdown=markdown).text == text
    assert model.asked[0][:6] == ("It", "returns", "a", "`code`", "or", "`code`")


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("It is *big* dog.", {"is": "$APPEND_a", "big": "$APPEND_,"}, "It is a *big*, dog."),
        ("I read [the book](u)", {"book": "$APPEND_."}, "I read [the book](u)."),
        ("I am at *the home the* now.", {"the": "$DELETE"}, "I am at *home* now."),
        ("I am at *the* home.", {"the": "$DELETE"}, None),
        ("It is so, and\nit is.", {"it": "$REPLACE_-"}, "It is so,\nand-is."),
        ("Then 1. is first.", {"Then": "$DELETE"}, None),
        ("It is a [link](u).", {"a": "$REPLACE_*"}, None),
    ],
)
def test_edits_beside_markup(text, script, expected):
    assert corrected(text, script, guards=False) == (expected or text)


@pytest.mark.parametrize("frame", ["# {}", "{}\n---", "- {}", "1. > {}", "| {} |\n|---|", "**{}**"])
@pytest.mark.parametrize(
    ("words", "script", "as_sentence"),
    [
        ("we have a faster startup", {"we": CAPITAL, "startup": "$APPEND_."}, "We have a faster startup."),
        ("Can be slow.", {"": "$APPEND_It", "Can": LOWER}, "It can be slow."),
        ("A library made for us.", {"library": "$APPEND_is"}, "A library is made for us."),
    ],
)
def test_fragments_stay_fragments(frame, words, script, as_sentence):
    assert corrected(words, script) == as_sentence
    assert corrected(frame.format(words), script) == frame.format(words)


@pytest.mark.parametrize(
    ("text", "script", "rounds", "expected"),
    [
        ("- i am sure it fast", {"i": CAPITAL, "it": "$APPEND_is"}, 1, "- I am sure it is fast"),
        ("- she go", {"she": CAPITAL, "go": "$INFLECT_VBZ", "goes": "$APPEND_."}, 2, "- she goes"),
        ("# it is why we go", {"it": "$REPLACE_this", "go": "$APPEND_."}, 1, "# this is why we go"),
    ],
)
def test_fragments_are_still_corrected(text, script, rounds, expected):
    assert corrected(text, script, rounds=rounds) == expected


def test_a_sentence_may_run_through_a_block_of_code():
    text = "You can run\n\n```\nls\n```\n\nand we are done."
    assert corrected(text, {"run": "$APPEND_.", "and": CAPITAL}) == text


@pytest.mark.parametrize(
    ("text", "evidence", "script"),
    [
        ("Arrows is fast.", "We like Arrows a lot.", {"is": "$REPLACE_are"}),
        ("Arrows doesn't fail.", "    pip install -U arrows", {"does": "$REPLACE_do"}),
        ("It runs in torch.", "    import torch\n", {"in": "$APPEND_a"}),
        ("poetry is fast.", "Run `poetry init`.", {"poetry": CAPITAL}),
        ("We use certifie here.", "See <https://a.org/certifie>.", {"certifie": "$REPLACE_certified"}),
    ],
)
def test_a_document_shows_its_names(text, evidence, script):
    assert corrected(text, script) != text
    assert corrected(f"{text}\n\n{evidence}", script) == f"{text}\n\n{evidence}"


def test_a_possessive_stays():
    script = {"'s": "$DELETE", "go": "$INFLECT_VBZ"}
    assert corrected("The recipe's file go here.", script) == "The recipe's file goes here."
    assert corrected("It's go here.", script) == "It goes here."


@pytest.mark.parametrize(
    "expected",
    [
        "It goes.\n\n<!-- gector-d: off -->\nIt go.\n\n- go\n\n<!--GECTOR-D:ON-->\n\nIt goes.",
        "It goes <!-- gector-d: off --> and go.\n\nIt go <!-- gector-d: on --> and goes.",
        "It goes.\n<!-- gector-d: off -->\n\nIt go.",
        "<!-- gector-d: ignore-next -->\n<!-- other -->\nIt go.\n\nIt goes.",
        "<!-- gector-d: ignore-next -->\n\n- it go\n- it go\n\nIt goes.",
        "<!-- gector-d: ignore-next -->\n| it go |\n|---|\n| it go |\n\nIt goes.",
        "`<!-- gector-d: off -->`\n\n```\n<!-- gector-d: off -->\n```\nIt goes.",
    ],
)
def test_ignore_comments(expected):
    assert corrected(expected.replace("goes", "go")) == expected


def test_ignore_comments_can_be_reworded_or_disabled():
    expected = "<!-- gector-d: ignore-next -->\nIt goes.\n\n<!-- vale off -->\nIt go."
    assert (
        corrected(expected.replace("goes", "go"), ignore_comments={"off": "vale off", "next": ""}) == expected
    )


def test_documents_share_batches_and_quotes_follow_the_prose():
    model = Scripted({"nt": "$REPLACE_n't"})
    texts = ["It’s `'a' + 'b'`. I dont.", "", "I *dont* care."]
    results = Corrector(model, thresholds={"rounds": 1}).correct_many(texts, markdown=True)
    assert model.asked == []
    assert next(results).text == "It’s `'a' + 'b'`. I don’t."
    assert len(model.asked) == 3
    assert [result.text for result in results] == ["", "I *don't* care."]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a\n\n" + ">" * 200 + " a", {}, "line 3: the Markdown has too many lists and quotations"),
        ("a\n\nb " + "*" * 100_001, {}, "line 3: a paragraph of Markdown can have 100,000"),
        ("\n" * 500_001, {}, "500,000 lines"),
        ("a", {"tokenized": True}, "tokenised text cannot be read as Markdown"),
        ("a", {"ignore_comments": {"of": ""}}, "ignore_comments: of: unknown key"),
        ("a", {"ignore_comments": {"on": "<!-- on -->"}}, "the text between"),
    ],
    ids=range(6),
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=message):
        corrected(text, **options)


def test_many_quotations_with_no_blank_line_between_them_are_corrected():
    assert corrected("> # It go\nIt go.\n" * 1000) == "> # It goes\nIt goes.\n" * 1000


def test_a_parser_that_looks_at_the_lines_too_often_is_stopped(monkeypatch):
    monkeypatch.setattr("gector_d.formats.markdown.blocks._LOOKS_AT_A_LINE", 0)
    with pytest.raises(InputError, match="too many lists and quotations"):
        corrected("> # a\nb\n" * 20_000)


def test_deep_lists_are_read():
    text = "".join("  " * depth + "- it go\n" for depth in range(40))
    assert corrected(text) == text.replace("go", "goes")
