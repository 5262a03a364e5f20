"""A limit on the size of files stands for a full disk."""

import os
from contextlib import contextmanager

import pytest
from foreign import official
from recipes import write_recipe

from gector_d.errors import InputError
from gector_d.training.records.charts import Charts

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def assert_names(result, name, folder):
    *_, last = result.err.splitlines()
    assert (result.status, "Traceback" in result.err) == (2, False)
    assert name in last
    assert "cannot be written" in last
    assert not list(folder.rglob(".partial-*"))


@pytest.mark.parametrize(
    ("size", "name"), [(3_000, "caches"), (100_000, "model.safetensors"), (400_000, "checkpoint.pt")]
)
def test_a_full_disk_is_named_and_the_run_goes_on_later(run, tmp_path, size, name):
    command = "train", write_recipe(tmp_path), "-o", tmp_path / "run", "--until", "two"
    with room_for(size):
        result = run(*command)
    assert_names(result, name, tmp_path)
    assert run(*command).status == 0


def test_a_full_disk_stops_charts_and_import(run, tmp_path):
    foreign, charts = official(tmp_path), Charts(tmp_path / "logs")
    with room_for(50), pytest.raises(InputError, match=r"tfevents.*cannot be written"):
        charts.add({"loss": 1}, 1)
    with room_for(50_000):
        result = run("import", foreign.path, *foreign.arguments, "-o", tmp_path / "ours")
    assert_names(result, "ours", tmp_path)


@pytest.mark.parametrize(("name", "size"), [("records", 400), ("sizes.npy", 0), ("sizes.npy", 140)])
def test_a_truncated_cache_is_named(run, tmp_path, name, size):
    command = "train", write_recipe(tmp_path), "--cache", tmp_path / "cache", "--until", "one", "-o"
    assert run(*command, tmp_path / "first").status == 0
    for path in tmp_path.glob(f"cache/*/{name}"):
        os.truncate(path, size)
    result = run(*command, tmp_path / "second")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert f"{name}: damaged cache" in result.err


def test_every_file_of_a_run_has_the_permissions_of_the_umask(run, tmp_path):
    before = os.umask(0o027)
    try:
        run("train", write_recipe(tmp_path), "-o", tmp_path / "run", "--until", "one")
    finally:
        os.umask(before)
    files = [
        path for path in (tmp_path / "run").rglob("*") if path.is_file() and not path.name.endswith("lock")
    ]
    assert {path.stat().st_mode & 0o777 for path in files} == {0o640}
