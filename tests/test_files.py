import gzip
import os

import pytest

from gector_d.errors import InputError
from gector_d.files import new_folder, read_lines, write_text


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
