import shutil
import subprocess
from pathlib import Path

import pytest
from scripted import Scripted


@pytest.fixture(autouse=True)
def model(monkeypatch, tmp_path):
    """Every test here runs in a folder of its own, with this in the place of any model."""
    model = Scripted({"go": "$REPLACE_goes", "very": "$DELETE", "Its": "$REPLACE_It's"})
    monkeypatch.setattr("gector_d.models.loading.load_tagger", lambda *_: model)
    monkeypatch.setattr("gector_d.models.loading.find_model", str, raising=False)
    monkeypatch.chdir(tmp_path)
    return model


@pytest.fixture
def tree():
    def tree(files):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return tree


@pytest.fixture
def git():
    if not shutil.which("git"):
        pytest.skip("needs git")

    def git(*arguments, stdin=""):
        command = ["git", "-c", "core.autocrlf=false", "-c", "core.excludesFile=", *arguments]
        return subprocess.run(command, input=stdin.encode(), capture_output=True, check=True).stdout.decode()

    git("init")
    return git
