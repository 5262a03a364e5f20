"""Follow each tutorial as a reader would: save its files, run its commands, and compare what they print."""

import doctest
import re
import shlex
import shutil
import subprocess

import pytest
from recipes import ROOT

BLOCK = re.compile(
    r"(?:Save this as\s`(?P<file>[^`]+)`:\n\n```\w+|```console)\n(?P<body>.*?)^```", re.S | re.M
)
COMMAND = re.compile(r"^\$ (.*)\n((?:[^$].*\n)*)(?:\$ echo \$\?\n(\d)\n)?", re.M)


def follow(command, run):
    """The status and output of a command. gector-d runs in this process, which spares its start-up."""
    before, ours, arguments = command.partition("gector-d ")
    shell = subprocess.run(before.rstrip("| "), shell=True, capture_output=True, check=True)
    if not ours:
        return 0, shell.stdout.decode()
    status, out, err = run(*shlex.split(arguments), stdin=shell.stdout)
    return status, out + err


@pytest.mark.skipif(not shutil.which("sh"), reason="the tutorials are written for a POSIX shell")
@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/tutorials/*.md")), ids=lambda page: page.stem)
def test_a_tutorial_does_what_it_shows(page, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    text, followed = page.read_text(encoding="utf-8"), 0
    for block in BLOCK.finditer(text):
        if block["file"]:
            (tmp_path / block["file"]).parent.mkdir(exist_ok=True)
            (tmp_path / block["file"]).write_text(block["body"], encoding="utf-8")
            continue
        for command, shown, shown_status in COMMAND.findall(block["body"]):
            status, printed = follow(command, run)
            assert status == int(shown_status or 0), f"$ {command}\n{printed}"
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown, printed, flags), f"$ {command}\n{printed}"
            followed += 1 + bool(shown_status)
    assert followed == text.count("\n$ ") > 0
