"""`gector-d serve` as a user runs it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest

import gector_d.server


@pytest.mark.skipif(os.name == "nt", reason="needs SIGINT")
def test_it_serves_the_bundled_model_with_the_projects_settings_and_logs_no_text(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.gector-d]\nwords = ["becouse"]\n')
    command = [sys.executable, "-m", "gector_d", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            greeting = process.stdout.readline().decode()
            url = re.fullmatch(r"Serving on (http://127\.0\.0\.1:\d+) until Ctrl\+C\n", greeting)[1]
            text = quote("She go to school. I left becouse it rained.")
            with build_opener(ProxyHandler({})).open(f"{url}/v2/check?language=en&text={text}") as response:
                assert [each["replacements"] for each in json.load(response)["matches"]] == [
                    [{"value": "goes"}]
                ]
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 0)
        finally:
            process.kill()


def test_a_port_that_is_taken_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, error = run("serve", "--port", port)
    assert status == 2
    assert error.startswith(f"gector-d: cannot listen on 127.0.0.1, port {port}: ")


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.delitem(sys.modules, "gector_d.server.app", raising=False)
    monkeypatch.delattr(gector_d.server, "app", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, error = run("serve", "--port", 0)
    assert status == 2
    assert "needs the [serve] extra (uvicorn is not installed)" in error
