"""The real client of the hub, against a mock of its API on loopback."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import ModelCard, constants
from tiny import tiny_model

from gector_d import Corrector


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hub, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        answer = {}
        if self.headers["Authorization"] != "Bearer hf_right":
            return self.answer(401, {"error": "Invalid token"})
        if self.path == "/api/repos/create":
            hub.created = json.loads(body)
            answer = {"url": f"{hub.url}/me/mine"}
        elif self.path == "/api/models/me/mine/preupload/main":
            mode = {"uploadMode": "regular", "shouldIgnore": False}
            answer = {"files": [{"path": each["path"], **mode} for each in json.loads(body)["files"]]}
        elif self.path == "/api/models/me/mine/commit/main":
            files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
            for each in files:
                (hub.folder / each["path"]).write_bytes(base64.b64decode(each["content"]))
            answer = {"commitUrl": f"{hub.url}/me/mine/commit/1", "commitOid": "1"}
        return self.answer(200, answer)

    def answer(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as hub:
        hub.url, hub.folder, hub.created = f"http://127.0.0.1:{hub.server_port}", tmp_path / "hub", None
        hub.folder.mkdir()
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "token"))
        monkeypatch.setenv("HF_TOKEN", "hf_right")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        yield hub
        hub.shutdown()


@pytest.mark.parametrize("options", [[], ["--public"]])
def test_the_model_alone_is_sent_and_opens_again(run, hub, tmp_path, options):
    model = tiny_model(tmp_path / "model")
    (model / "recipe.toml").write_text("seed = 1")
    expected = {path.name for path in model.iterdir()} | {"README.md"}
    (model / "run").mkdir()
    for name in ("run/checkpoint.pt", "pairs.csv"):
        (model / name).write_text("private")
    assert run("publish", model, "me/mine", *options)[:2] == (0, f"{hub.url}/me/mine\n")
    assert {path.name for path in hub.folder.iterdir()} == expected
    assert (hub.created.get("private") or hub.created.get("visibility") == "private") == (not options)
    assert "grammatical-error-correction" in ModelCard.load(hub.folder / "README.md").data.tags
    assert Corrector(hub.folder).correct("He go.") == Corrector(model).correct("He go.")


@pytest.mark.parametrize(
    ("name", "token", "damaged", "cause"),
    [
        ("mine", "hf_right", False, "expected a name like owner/model"),
        ("me/mine", "hf_right", True, "damaged model folder"),
        ("me/mine", "", False, "needs a token"),
        ("me/mine", "hf_wrong", False, "the hub did not take the model"),
    ],
)
def test_a_failure_is_one_line_and_makes_no_repository(
    run, hub, tmp_path, monkeypatch, name, token, damaged, cause
):
    model = tiny_model(tmp_path / "model")
    if damaged:
        (model / "labels.txt").write_text("$KEEP")
    monkeypatch.setenv("HF_TOKEN", token)
    result = run("publish", model, name)
    assert (result.status, result.err.count("\n"), hub.created) == (2, 1, None)
    assert cause in result.err
