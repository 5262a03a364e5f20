import re

import pytest
from documents import assert_only_prose_is_edited, assert_structure_is_kept, corrected, read
from lxml import html

from gector_d import InputError

PAGES = [
    '<!DOCTYPE html>\n<title>It goes</title>\n<p title="it go">It <b>goes</b> and\n<a href="go">goes</a>.',
    "<p>It goes <code>it <b>go</b></code>, <kbd>go</kbd>.</p>\n<pre>\nit go\n</pre>\n<p>It goes.</p>",
    "<script>if (a < go) '<p>it go</p>'</script><style>go {}</style><textarea>it go</textarea>It goes.",
    "<ul><li>it goes<li>it goes<ul><li>goes</ul></ul><table><tr><td>it goes<td>goes<tr><th>goes</table>",
    '<p>It goes <span translate="no">it go</span>.</p><div class="a highlight"><p>it go</div><p>It goes',
    "<p>It goes &amp; goes&nbsp;on <!-- it go --> and goes<br/>and goes <img alt='it go'> as 1 < 2.",
    "---\ntitle: it go\n---\n<p>It goes {{ it go }} {% if a < go %}and goes{% endif %}{# it go #}<?php go ?>",
    "<p>It goes \\(a go b\\), $$a go b$$ and <math><mi>go</mi></math> <svg><text>it go</text></svg>.",
    '<html lang="en-GB"><p lang="de">it go</p><p lang="EN">It goes <i lang="la">it go</i>.',
    "<!-- gector-d: off --><p>It go.<!-- gector-d: on --><p>It goes.",
    "<!-- gector-d: ignore-next -->\n<ul>\n<li>it go</li><li>it go</li>\n</ul>\n<p>It goes.</p>",
    "<p>It goes.</p>\n<!-- gector-d: ignore-next -->\n<p>It go.</p>\n<p>It goes.</p>",
]


@pytest.mark.parametrize("page", PAGES)
def test_only_prose_is_edited(page):
    assert_only_prose_is_edited(page, "html")


def test_sentences_run_through_inline_elements():
    page = "<h1>A &amp; B</h1><p>She <my-em>go</my-em>\n  to <code>x</code><sup>1</sup>.<br>Bye<div>now</div>"
    assert read(page, "html") == ["A & B", "She go to `code`.", "Bye", "now"]


@pytest.mark.parametrize(
    ("page", "word", "expected"),
    [
        ("<p>It go on.", "R&D", "<p>It R&amp;D on."),
        ("<p>It go on.", "<b>", "<p>It &lt;b&gt; on."),
        ("<p>It go on.", "café", "<p>It caf&#233; on."),
        ("<p>Ça go on.", "café", "<p>Ça café on."),
        ("<p>It go on.", "{{", "<p>It go on."),
    ],
)
def test_new_text_stays_text(page, word, expected):
    assert corrected(page, "html", {"go": f"$REPLACE_{word}"}) == expected


def test_a_word_with_an_entity_is_edited_round_it():
    assert corrected("<p>She don&rsquo;t.", "html", {"do": "$INFLECT_VBZ"}) == "<p>She doesn&rsquo;t."


def test_a_sentence_may_run_through_code():
    page = "<p>You can now run it</p><div><pre>a</pre></div><p>then stop.</p>"
    script = {"it": "$APPEND_.", "then": "$TRANSFORM_CASE_CAPITAL"}
    assert corrected(page, "html", script, guards=True) == page
    assert (
        corrected("<p>You can now run it</p><p>then stop.</p>", "html", script, guards=True)
        == "<p>You can now run it.</p><p>Then stop.</p>"
    )


@pytest.mark.parametrize("page", ["<p>a\n<a href='b", "<p>a\n<!-- b", "<p>a\n<script>b"])
def test_a_page_that_is_cut_short_is_refused(page):
    with pytest.raises(InputError, match=r"line 2: .* never closed"):
        read(page, "html")


def test_no_edits_change_the_structure():
    def skeleton(page):
        elements = html.document_fromstring(page).iter()
        shape = [(each.tag, dict(each.attrib), len(each)) for each in elements]
        return shape, re.findall(r"\{.*?\}|<pre>[^<]*|<code>[^<]*", page)

    assert_structure_is_kept(PAGES, "html", skeleton)
