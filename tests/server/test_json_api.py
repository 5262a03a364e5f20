"""Our own API, and who may call the server."""

import json
from base64 import b64encode
from io import BytesIO

import docx
import pytest

from gector_d.models.thresholds import Thresholds
from gector_d.workflow.settings import Settings

CHECK = "/v2/check?language=en&text=Hi"


def test_edits_have_code_point_offsets_and_explanations(client):
    assert client.correct("🙂 I have three ticket.").json == {
        "text": "🙂 I have three tickets.",
        "edits": [
            {
                "start": 15,
                "end": 21,
                "original": "ticket",
                "replacement": "tickets",
                "tag": "$TRANSFORM_AGREEMENT_PLURAL",
                "confidence": 0.9,
                "kind": "word-form",
                "explanation": 'After "three", a noun is plural',
            }
        ],
    }


def test_a_request_may_ask_for_a_learners_suggestions(start, monkeypatch):
    strict = Thresholds(min_style_probability=0.95, rounds=1)
    monkeypatch.setattr("gector_d.models.tagger.ensemble._thresholds", lambda *_: strict)
    client, text = start(), "However we left."
    assert [len(client.correct(text, learner=each).json["edits"]) for each in (True, False)] == [1, 0]
    assert [len(client.check(text=text, level=each).json["matches"]) for each in ("picky", "")] == [1, 0]


def test_the_syntax_is_an_option(client):
    text = "She go home.\n\n```\nShe go home.\n```\n"
    assert client.correct(text).json["text"] == text.replace("go", "goes")
    assert client.correct(text, markdown=True).json["text"] == text.replace("go", "goes", 1)
    assert client.correct(text, syntax="markdown").json["text"] == text.replace("go", "goes", 1)


def test_every_listed_syntax_is_accepted(client):
    names = [each["name"] for each in client.send("/api/syntaxes").json]
    assert {"text", "markdown"} <= set(names)
    assert not any("syntax:" in client.correct("", syntax=name).text for name in names)


@pytest.mark.parametrize(
    ("name", "content", "answer"),
    [
        ("A.MD", b"\xef\xbb\xbfHi\r\n", {"text": "\ufeffHi\r\n", "syntax": "markdown"}),
        ("letter", b"", {"text": "", "syntax": "text"}),
        ("a.yaml", b"a: 1", {"detail": "a.yaml: is code or data that cannot be read as prose"}),
        ("a.txt", b"Hi\ncaf\xe9", {"detail": "a.txt:2: not UTF-8 text; save the file as UTF-8"}),
        ("a.txt", b"a" * 10_001, {"detail": "the text has 10,001 characters, and the limit is 10,000"}),
        ("a.docx", b"Hi", {"detail": "not a Word document, or a damaged one: File is not a zip file"}),
    ],
    ids=range(6),
)
def test_a_file_is_opened_as_the_command_would(client, name, content, answer):
    assert client.send(f"/api/open?name={name}", content).json == answer


@pytest.mark.parametrize(
    ("syntax", "text", "names"),
    [
        ("csv", '\ufeffid, note \r\n1,"a, b, c"\r\n', ["id", "note"]),
        ("csv", "Replies, 2024;;\n\nid;note;by\n1;Yes, twice;cy\n", ["id", "note", "by"]),
        ("csv", 'note\n"Yes, twice"\nNo\n', ["note"]),
        ("csv", ",note,by\n0,Yes,cy\n", ["note", "by"]),
        ("tsv", "id\tnote\n1\ta,b,c\n", ["id", "note"]),
        ("jsonl", '{"id": 1, "a": {"b": "x"}}\n\n{"c": ["y"]}\n', ["a.b", "c"]),
        ("csv", "", []),
    ],
)
def test_a_tables_fields_are_listed_and_can_be_asked_for(client, syntax, text, names):
    assert client.send("/api/fields", json.dumps({"text": text, "syntax": syntax})).json == names
    assert all(client.correct(text, syntax=syntax, fields=[name]).status == 200 for name in names)


def test_only_the_suggested_edits_of_a_word_document_can_be_tracked(client):
    document = docx.Document()
    document.add_paragraph("She go home.")
    document.save(file := BytesIO())
    opened = client.send("/api/open?name=a.docx", file.getvalue()).json
    assert (opened["text"], [each["start"] for each in opened["edits"]]) == ("She go home.\n", [4])
    body = {"document": b64encode(file.getvalue()).decode(), "edits": [[4, 60, "goes"]]}
    assert "not suggested" in client.send("/api/track", json.dumps(body)).json["detail"]
    assert client.send("/api/open?name=a.docx", b"", {"Content-Length": "100000001"}).status == 413


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"disable": ["case"]}, ["goes", "goes"]),
        ({"min-confidence": 0.95}, []),
        ({"ignore-comments": ["(stet)"]}, ["I", "goes"]),
    ],
)
def test_settings_hold_for_both_apis(start, settings, expected):
    client, text = start(settings=Settings(**settings)), "We go (stet).\nNow i go home."
    assert [each["replacement"] for each in client.correct(text).json["edits"]] == expected
    assert [each["replacements"][0]["value"] for each in client.check(text=text).json["matches"]] == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"[]", "Input should be an object"),
        (b"{}", "text: Field required"),
        (b'{"text": 1}', "text: Input should be a valid string"),
        (b'{"text": "", "markdwon": true}', "markdwon: unknown key"),
        (b'{"text": "", "syntax": "rtf"}', "syntax: rtf is unknown"),
        (b'{"text": "", "syntax": "csv"}', "fields: name the columns"),
        (b'{"text": "", "fields": ["a"]}', "fields: are only for tables"),
        (b'{"text": "\\ud83d"}', "Invalid JSON"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
    ],
)
def test_bad_json_is_told_its_cause(client, body, cause):
    reply = client.send("/api/correct", body)
    assert reply.status == 400
    assert cause in reply.json["detail"]


def test_health_and_the_description_of_the_api(client):
    assert client.send("/health").json.items() > {"status": "ok", "language": "en"}.items()
    operation = client.send("/openapi.json").json["paths"]["/api/correct"]["post"]
    assert list(operation["responses"]) == ["200", "400", "403", "413", "503"]
    assert operation["requestBody"]["content"]["application/json"]["schema"]["required"] == ["text"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8081", "Origin": "http://localhost:8081"}, 200),
        ({"Host": "[::1]:8081"}, 200),
        ({"Host": "rebound.example:8081", "Origin": "http://rebound.example:8081"}, 403),
        ({"Host": "localhost.example"}, 403),
        ({"Origin": "moz-extension://0a1b", "Sec-Fetch-Site": "cross-site"}, 200),
        ({"Origin": "chrome-extension://abcd"}, 200),
        ({"Origin": "app://obsidian.md"}, 200),
        ({"Origin": "https://site.example"}, 403),
        ({"Host": "localhost:8081", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "none", "Sec-Fetch-Mode": "navigate"}, 200),
    ],
)
def test_add_ons_are_admitted_and_other_sites_are_not(client, headers, status):
    reply = client.send(CHECK, headers=headers)
    assert reply.status == status
    assert reply.headers["Access-Control-Allow-Origin"] == (headers.get("Origin") if status == 200 else None)


def test_more_names_and_sites_can_be_admitted(start):
    client = start(hosts=["Grammar.example"], origins=["https://wiki.example/"])
    headers = {"Host": "grammar.example", "Origin": "https://wiki.example"}
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    replies = [
        client.send("/api/correct", headers=headers | preflight, method="OPTIONS"),
        client.send("/api/correct", b"{}", headers),
        client.send(CHECK, headers={"Origin": "https://wiki.example.org"}),
    ]
    assert [(each.status, each.headers["Access-Control-Allow-Origin"]) for each in replies] == [
        (200, "https://wiki.example"),
        (400, "https://wiki.example"),
        (403, None),
    ]
