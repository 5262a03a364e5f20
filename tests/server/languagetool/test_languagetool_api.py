"""LanguageTool's API, as its clients use it."""

import json
import socket
from contextlib import closing
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import Scripted

from gector_d.edits.edit import Edit
from gector_d.server.languagetool.markup import read_document
from gector_d.server.languagetool.matches import report

MISTAKES = "However i go there becouse he owns dog."
ALL_RULES = ["PUNCTUATION", "CASE", "WORD_FORM", "SPELLING_RULE", "MISSING_WORD"]


def cut(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def fixes(text, reply):
    return [
        (cut(text, each["offset"], each["length"]), each["replacements"][0]["value"])
        for each in reply.json["matches"]
    ]


def annotated(client, parts):
    source = "".join(part.get("text") or part.get("markup", "") for part in parts)
    return source, client.check(data=json.dumps({"annotation": parts}))


def test_a_result_has_languagetools_shape(client):
    result = client.check(text="🙂 Hi there. She go home.", language="en-gb").json
    assert result.pop("software").keys() == {
        "name",
        "version",
        "buildDate",
        "apiVersion",
        "premium",
        "status",
    }
    british = {"name": "English (GB)", "code": "en-GB"}
    assert result == {
        "warnings": {"incompleteResults": False},
        "language": {**british, "detectedLanguage": {**british, "confidence": 1.0}},
        "matches": [
            {
                "message": '"She" is singular, so the verb takes -s.',
                "shortMessage": "Word form",
                "replacements": [{"value": "goes"}],
                "offset": 17,
                "length": 2,
                "context": {"text": "🙂 Hi there. She go home.", "offset": 17, "length": 2},
                "sentence": "She go home.",
                "type": {"typeName": "Other"},
                "rule": {
                    "id": "GECTOR_D_WORD_FORM",
                    "description": "Word form",
                    "issueType": "grammar",
                    "category": {"id": "GRAMMAR", "name": "Grammar"},
                },
                "ignoreForIncompleteSentence": False,
                "contextForSureMatch": 0,
            }
        ],
        "sentenceRanges": [[0, 12], [13, 25]],
    }


def test_the_real_client_corrects_text_and_contacts_only_this_server(client, monkeypatch):
    language_tool_python = pytest.importorskip("language_tool_python")
    connect, contacted = socket.socket.connect, set()

    def only_here(self, address):
        contacted.add(address)
        assert address == ("127.0.0.1", client.port)
        connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_here)
    monkeypatch.setenv("no_proxy", "*")
    with language_tool_python.LanguageTool("en-US", remote_server=client.url, host="127.0.0.1") as tool:
        assert (
            tool.correct("🙂🙂 Hi.\r\n" + MISTAKES)
            == "🙂🙂 Hi.\r\nHowever, I goes there because he owns a dog."
        )
        tool.disable_spellchecking()
        tool.disabled_rules = {"GECTOR_D_CASE", "GECTOR_D_PUNCTUATION"}
        assert [each.matched_text for each in tool.check(MISTAKES)] == ["go", "dog."]
        with pytest.raises(language_tool_python.exceptions.LanguageToolError, match="the limit is 10,000"):
            tool.check("Hi. " * 3000)
    assert len(contacted) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He owns dog now.", [("dog", "a dog")]),
        ("However we left.", [("However", "However,")]),
        ("It is very good.", [("very ", "")]),
        ("\ufeff𝒜 🙂\r\n\r\nShe go home.", [("go", "goes")]),
        ("", []),
    ],
)
def test_matches_cover_words(client, text, expected):
    assert fixes(text, client.check(text=text)) == expected


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            [{"markup": "<p title='🙂 go'>"}, {"text": "She "}, {"markup": "<b>"}, {"text": "go"}],
            [("go", "goes")],
        ),
        ([{"text": "She g"}, {"markup": "<b>"}, {"text": "o home."}], []),
        ([{"text": "She "}, {"markup": "\\verb", "interpretAs": "go"}, {"text": " home."}], []),
        ([{"text": "She"}, {"markup": "&nbsp;", "interpretAs": " "}, {"text": "go home."}], [("go", "goes")]),
        ([{"text": "He owns "}, {"markup": "<i>"}, {"text": "dog."}], [("owns ", "owns a ")]),
        ([{"markup": "", "interpretAs": "She "}, {"text": ""}, {"text": "go home."}], [("go", "goes")]),
        ([], []),
    ],
)
def test_markup_is_counted_but_never_matched(client, parts, expected):
    assert fixes(*annotated(client, parts)) == expected


def test_a_fix_with_parts_on_both_sides_of_markup_is_left_out(start):
    client = start(Scripted({",": "$REPLACE_.", "this": "$TRANSFORM_CASE_CAPITAL"}))
    parts = [{"text": "Check it,"}, {"markup": "<i>"}, {"text": " this is new."}]
    assert fixes(*annotated(client, parts[::2])) == [(", this", ". This")]
    assert fixes(*annotated(client, parts)) == []


PARTS = st.lists(
    st.sampled_from(
        [{"text": text} for text in ("owns", "However", "go", "very", "dog", "🙂", " ", " ", " ", ". ", "\n")]
        + [{"markup": "<🙂>"}, {"markup": "<>", "interpretAs": " "}, {"markup": "<p>", "interpretAs": "\n\n"}]
    ),
    min_size=4,
    max_size=16,
)


@given(PARTS)
def test_matches_are_apart_and_never_empty_and_their_context_shows_them(client, parts):
    source, reply = annotated(client, parts)
    matches = reply.json["matches"]
    assert all(a["offset"] + a["length"] <= b["offset"] for a, b in pairwise(matches))
    for match, (old, new) in zip(matches, fixes(source, reply), strict=True):
        assert old
        assert not set("<>") & set(old + new)
        assert cut(**match["context"]) == old.replace("\n", " ")


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        ("He own dog", [(3, 6, "owns"), (7, 7, "a "), (10, 10, ".")], [(3, 3, "owns"), (7, 3, "a dog.")]),
        ("He owns cat", [(8, 8, "a "), (9, 11, "ar")], [(8, 1, "a c"), (9, 2, "ar")]),
        ("我的书很好", [(3, 3, "都")], [(2, 1, "书都")]),
    ],
)
def test_an_insertion_takes_only_text_that_no_other_match_has(text, changes, expected):
    edits = [Edit(start, end, text[start:end], new, "", 1.0) for start, end, new in changes]
    matches = report(read_document(text, None), edits, "en")["matches"]
    assert [
        (each["offset"], each["length"], each["replacements"][0]["value"]) for each in matches
    ] == expected


def test_a_wrapped_sentence_is_one_sentence(client):
    text = "Every day, when the last of the lessons is over, she go to the\r\nlibrary to read."
    assert client.check(text=text).json["sentenceRanges"] == [[0, len(text)]]


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"level": "picky", "motherTongue": "de", "disabledRules": "WHITESPACE_RULE"}, ALL_RULES),
        ({"disabledRules": "GECTOR_D_CASE, GECTOR_D_PUNCTUATION"}, ALL_RULES[2:]),
        ({"disabledCategories": "GRAMMAR,TYPOS"}, ALL_RULES[:2]),
        ({"disabledCategories": "GRAMMAR", "enabledRules": "GECTOR_D_WORD_FORM"}, ALL_RULES[:4]),
        (
            {"enabledOnly": "true", "enabledRules": "GECTOR_D_CASE", "enabledCategories": "TYPOS"},
            ["CASE", "SPELLING_RULE"],
        ),
        ({"enabledOnly": "false", "enabledRules": "GECTOR_D_CASE", "disabledRules": ""}, ALL_RULES),
        ({"mode": "allButTextLevelOnly"}, ALL_RULES),
        ({"mode": "textLevelOnly"}, []),
    ],
)
def test_rules_and_categories_can_be_chosen(client, fields, rules):
    matches = client.check(text=MISTAKES, **fields).json["matches"]
    assert [each["rule"]["id"].removeprefix("GECTOR_D_") for each in matches] == rules


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"language": "auto"}, "en-US"),
        ({"language": "auto", "preferredVariants": "de-DE,en-GB"}, "en-GB"),
        ({"language": "en"}, "en"),
        ({"language": "en_AU"}, "en-AU"),
        ({"language": "en-IN"}, "en-US"),
    ],
)
def test_any_variant_of_the_language_is_served(client, fields, code):
    assert client.check(text="Hi.", **fields).json["language"]["code"] == code


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v2/check?language=en&text=She+go+home.", None),
        ("/v2/check?language=en", "text=She%20go%20home."),
        ("/v2/check?c=1", 'language=auto&data={"text":"She go home.","metaData":{"EmailToAddress":""}}'),
    ],
)
def test_fields_may_be_in_the_query_or_the_body(client, path, body):
    assert fixes("She go home.", client.send(path, body)) == [("go", "goes")]


def test_a_java_client_may_offer_http_2(client):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAA"}
    with closing(client.connect()) as connection:
        for _ in range(2):
            connection.request("POST", "/v2/check", "language=en&text=She+go+home.", offer)
            assert len(json.load(connection.getresponse())["matches"]) == 1


@pytest.mark.parametrize("body", [None, b"\0"], ids=["GET", "POST, as the Java client does"])
def test_languages_rules_and_the_limit_are_listed(client, body):
    assert {"name": "English (GB)", "code": "en", "longCode": "en-GB"} in client.send("/v2/languages").json
    assert client.send("/v2/maxtextlength", body).text == "10000"
    rules = {rule["ruleId"] for rule in client.send("/v2/configinfo?language=en", body).json["rules"]}
    assert rules > {f"GECTOR_D_{name}" for name in ALL_RULES}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"text=Hi", "language: Field required"),
        (b"language=en", "give either text or data"),
        (b"language=en&text=Hi&data={}", "give either text or data"),
        (b"language=de-DE&text=Hi", "language: 'de-DE' is not served; use auto, en-US"),
        (b"language=en&text=Hi&enabledOnly=true", "enabledOnly needs"),
        (b"language=en&text=Hi&mode=some", "mode: Input should be"),
        (b"language=en&text=caf%E9", "the request is not UTF-8"),
        (b"language=en&text=caf\xe9", "the request is not UTF-8"),
        (b"language=en&text=%ED%A0%BD", "the request is not UTF-8"),
        (b"language=en&text=" + b"&" * 300, "the request has over 200 fields"),
        (b'language=en&data={"text":"\\ud83d"}', "data: Invalid JSON"),
        (b"language=en&data=" + b"[" * 5000, "data: Invalid JSON"),
        (b"language=en&data={}", "data: needs either text or annotation"),
        (b'language=en&data={"annotation":[{"text":1}]}', "data: annotation.0.text: Input should be"),
        (b'language=en&data={"annotation":[{}]}', "data: annotation.0: needs either text or markup"),
        (
            b'language=en&data={"annotation":[{"text":"a","interpretAs":"b"}]}',
            "data: annotation.0: only markup",
        ),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_request_is_told_its_cause_in_plain_text(client, body, cause):
    reply = client.send("/v2/check", body)
    assert reply.status == 400
    assert reply.text.startswith(f"Error: {cause}")
