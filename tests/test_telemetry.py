"""Offline means offline."""

import os
import subprocess
import sys

import pytest

from gector_d import telemetry
from gector_d.models.folder import BUNDLED, ONNX_WEIGHTS
from gector_d.models.tagger.runtime import onnx as onnx_runtime

# Ends the process before onnxruntime can start, unless its switch is set by then.
GUARD = """
import os, sys
def guard(event, arguments):
    if event == "import" and arguments[0].split(".")[0] == "onnxruntime":
        if os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            os._exit(70)
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(71)
sys.addaudithook(guard)
"""
COMMAND = "from gector_d.cli import main; main(['correct', 'in.txt', '-o', 'out.txt'])"
LIBRARY = """
from gector_d import Corrector
open("out.txt", "w").write(Corrector().correct(open("in.txt").read()).text)
"""


def without_network():
    """A prefix that takes the network away from a command, where the system allows that."""
    prefix = ["unshare", "--map-root-user", "--net"]
    try:
        return prefix if subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []
    except FileNotFoundError:
        return []


@pytest.mark.parametrize("program", [COMMAND, LIBRARY], ids=["command", "library"])
def test_correcting_writes_no_file_but_its_output(program, tmp_path):
    for name in ("home", "tmp"):
        (tmp_path / name).mkdir()
    (tmp_path / "in.txt").write_text("She go to school.")
    # Nothing else is passed on: onnxruntime also keeps quiet where it sees that it runs in CI.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(tmp_path / "home"), "TMPDIR": str(tmp_path / "tmp")}
    command = [*without_network(), sys.executable, "-c", GUARD + program]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["home", "in.txt", "out.txt", "tmp"]
    assert (tmp_path / "out.txt").read_text() == "She goes to school."


@pytest.mark.parametrize(("before", "after"), [(None, "1"), ("", "1"), ("0", "0"), ("true", "true")])
@pytest.mark.parametrize("name", ["ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"])
def test_the_users_own_setting_stands(monkeypatch, name, before, after):
    monkeypatch.setattr(os, "environ", {} if before is None else {name: before})
    telemetry.opt_out()
    assert os.environ[name] == after


@pytest.mark.parametrize(("setting", "calls"), [("1", ["off"]), ("0", [])])
def test_a_runtime_that_started_earlier_is_told_to_stop_reporting(monkeypatch, setting, calls):
    made = []
    monkeypatch.setattr(os, "environ", {"ORT_DISABLE_TELEMETRY": setting})  # the real one stays as it is
    monkeypatch.setattr("onnxruntime.disable_telemetry_events", lambda: made.append("off"))
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_, **__: made.append("session"))
    onnx_runtime.open_session(BUNDLED / ONNX_WEIGHTS, 1)
    assert made == [*calls, "session"]
