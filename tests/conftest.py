import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from gector_d.cli import main

os.environ.setdefault("CUDA_VISIBLE_DEVICES", "")  # many tests compare bits, which only a CPU keeps the same
os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a process of tests
settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsysbinary, monkeypatch, tmp_path_factory):
    """Run the command in this process, with a cache of the test's own."""
    monkeypatch.setenv("GECTOR_D_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return Result(exit.value.code or 0, out.decode(), err.decode())

    return run


@pytest.fixture(scope="session")
def corpora():
    """The folder of corpora that docs/reference/corpora.md describes."""
    folder = os.environ.get("GECTOR_D_CORPORA")
    if not folder:
        pytest.skip(
            "needs outside corpora: set GECTOR_D_CORPORA to their folder (see docs/reference/corpora.md)"
        )
    return Path(folder)
