import gzip
import os
from contextlib import contextmanager

import numpy as np
import pytest

from gector_d.errors import InputError
from gector_d.files import new_folder, read_lines, replacing, write_text


def write(path, text, fail=False):
    with write_text(path) as file:
        file.write(text)
        if fail:
            raise KeyboardInterrupt


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write(tmp_path / "out", "old")
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", "new", fail=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
def test_links_and_permissions_survive(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "real").read_text(), (tmp_path / "real").stat().st_mode & 0o777) == ("new", 0o600)


def test_gzip_is_repeatable_and_a_cut_file_is_refused(tmp_path):
    for name in ("a.gz", "b.gz"):
        write(tmp_path / name, "café\n")
    packed = (tmp_path / "a.gz").read_bytes()
    assert (packed, gzip.decompress(packed)) == ((tmp_path / "b.gz").read_bytes(), "café\n".encode())
    (tmp_path / "a.gz").write_bytes(packed[:-6])
    with pytest.raises(InputError, match=r"a\.gz"):
        list(read_lines(tmp_path / "a.gz"))


def test_unwritable_places_are_named(tmp_path):
    with pytest.raises(InputError, match="out: cannot be written: No such file"):
        write(tmp_path / "nowhere/out", "")
    (tmp_path / "precious").touch()
    with pytest.raises(InputError, match="already exists"), new_folder(tmp_path):
        pass


@contextmanager
def full_disk():
    """No file can grow past 1,000 bytes in the block."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def save_with_safetensors(path):
    pytest.importorskip("safetensors.numpy").save_file({"weights": np.zeros(1000)}, path)


def save_and_give_no_cause(path):
    """As torch does."""
    try:
        path.write_bytes(bytes(9000))
    except OSError:
        raise RuntimeError("unexpected position") from None


SAVERS = [lambda path: write(path, "a" * 9000), save_with_safetensors, save_and_give_no_cause]


@pytest.mark.parametrize("save", SAVERS)
def test_a_full_disk_is_named_and_nothing_is_left(tmp_path, save):
    named = pytest.raises(InputError, match=r"out(/a)?: cannot be written: File too large")
    with named as failure, full_disk(), new_folder(tmp_path / "out") as folder:
        save(folder / "a")
    assert (".partial" in str(failure.value), list(tmp_path.iterdir())) == (False, [])


@pytest.mark.parametrize("save", SAVERS[1:])
def test_a_full_disk_leaves_the_old_file(tmp_path, save):
    write(tmp_path / "out", "old")
    named = pytest.raises(InputError, match="out: cannot be written: File too large")
    with named, full_disk(), replacing(tmp_path / "out") as scratch:
        save(scratch)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_another_failure_is_not_blamed_on_the_disk(tmp_path):
    with pytest.raises(RuntimeError), replacing(tmp_path / "out"):
        raise RuntimeError


def test_what_a_library_writes_gets_the_usual_permissions(tmp_path):
    with replacing(tmp_path / "a") as scratch, new_folder(tmp_path / "model") as folder:
        save_with_safetensors(scratch)
        save_with_safetensors(folder / "b")
    (tmp_path / "usual").touch()
    assert len({(tmp_path / name).stat().st_mode for name in ("a", "model/b", "usual")}) == 1
