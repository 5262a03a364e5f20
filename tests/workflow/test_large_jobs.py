import gzip
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from gector_d.errors import InputError
from gector_d.parallel import take_share_of_cores
from gector_d.workflow.distributed import ProcessGroup
from gector_d.workflow.progress import Piece, resuming

# Wrapped sentences and a style of quotation marks, which a line depends on wherever the job is cut.
TEXT = "“Now,” he said.\n" + "".join(f"Its day {n}, and the\ndog go home.\r\n" for n in range(20))
COMMAND = ["correct", "in.txt", "--batch-size", "1"]

# The command with a scripted model, which notes each sentence and is killed at the word in $FATAL.
PROGRAM = f"""
import os, signal, sys
sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import gector_d.cli, scripted
import gector_d.models.loading

class Model(scripted.Scripted):
    def predict(self, sentences, floor):
        tokens = [token for sentence in sentences for token in sentence]
        if os.environ.get("FATAL") in tokens:
            os.kill(os.getpid(), signal.SIGKILL)
        with open("asked" + os.environ.get("RANK", ""), "a") as file:
            print(*filter(str.isdigit, tokens), file=file)
        return super().predict(sentences, floor)

gector_d.models.loading.load_tagger = lambda *_: Model({{"go": "$REPLACE_goes", "Its": "$REPLACE_It's"}})
gector_d.cli.main()
"""


@pytest.fixture
def interrupt(run, tree, model, monkeypatch):
    """Start the command on TEXT, and press Ctrl-C when the model comes to day 12."""
    tree({"in.txt": TEXT})
    predict = model.predict

    def until_twelve(sentences, floor):
        if 12 in days(sentences):
            raise KeyboardInterrupt
        return predict(sentences, floor)

    def interrupt(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(model, "predict", until_twelve)
            assert run(*COMMAND, *arguments).status == 130
        model.asked.clear()

    return interrupt


def names():
    return sorted(path.name for path in Path().iterdir())


def days(sentences):
    return {int(token) for tokens in sentences for token in tokens if token.isdigit()}


@pytest.mark.parametrize("form", ["text", "jsonl", "m2", "findings"])
@pytest.mark.parametrize("name", ["out", "out.gz"])
def test_a_job_resumes_where_it_stopped(run, interrupt, model, form, name):
    interrupt("--format", form, "-o", name)
    assert not Path(name).exists()
    status, _, err = run(*COMMAND[:2], "--format", form, "-o", name)
    assert (status, "resuming" in err, days(model.asked)) == (0, True, set(range(12, 20)))
    assert names() == ["in.txt", name]
    written = Path(name).read_bytes()
    assert (written if name == "out" else gzip.decompress(written)).decode() == run(
        *COMMAND, "--format", form
    ).out


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({"in.txt": TEXT.replace("Now", "Wow")}, []),
        ({"words": "dog"}, []),
        ({"model/gector-d.json": "{'checksums': 2}"}, []),
        ({"pyproject.toml": "tool.gector-d.min-confidence = 0.5"}, []),
        ({}, ["--keep-bias", "0.1"]),
        ({}, ["--format", "jsonl"]),
    ],
)
def test_progress_is_not_reused_once_anything_has_changed(run, tree, interrupt, model, files, flags):
    tree({"words": "cat", "model/gector-d.json": "{'checksums': 1}"})
    same = ["-o", "out", "--words", "words", "--model", "model"]
    interrupt(*same)
    tree(files)
    status, _, err = run(*COMMAND, *same, *flags)
    assert (status, "starting afresh" in err, days(model.asked)) == (0, True, set(range(20)))
    assert not list(Path().glob(".*"))


def test_a_mistyped_command_costs_no_progress(run, interrupt, model):
    interrupt("-o", "out")
    assert run(*COMMAND, "-o", "out", "--weights", "1", "2").status == 2
    assert run(*COMMAND, "-o", "out").status == 0
    assert min(days(model.asked)) == 12


def test_check_remembers_the_edits_before_a_stop(run, tree, interrupt):
    tree({"in.txt": "She go home.\nFine.\nIt is 12.\n"})
    interrupt("--check", "-o", "out")
    assert run(*COMMAND, "--check", "-o", "out").status == 1


@pytest.mark.parametrize("arguments", [["-o", "out", "--weights", "1", "2"], ["-o", "no/out"], ["-o", "."]])
def test_bad_input_leaves_nothing(run, tree, arguments):
    tree({"in.txt": TEXT})
    assert run(*COMMAND, *arguments).status == 2
    assert names() == ["in.txt"]


def test_an_input_that_grows_meanwhile_is_refused(run, tree, model, monkeypatch):
    tree({"in.txt": TEXT})
    predict = model.predict
    monkeypatch.setattr(
        model, "predict", lambda *given: tree({"in.txt": TEXT + "More.\n"}) or predict(*given)
    )
    status, _, err = run(*COMMAND, "-o", "out")
    assert (status, "in.txt: changed while" in err, names()) == (2, True, ["in.txt"])


@pytest.mark.parametrize("torn", [b'["thr', b'["three", 0]', b"\0\0\0\n"])
def test_a_record_that_was_cut_short_is_dropped(torn):
    with pytest.raises(KeyboardInterrupt), resuming(Path("out"), "job") as journal:
        journal.add(Piece("one\n", 0))
        raise KeyboardInterrupt
    with Path(".out.progress/job.jsonl").open("ab") as file:
        file.write(torn)
    with resuming(Path("out"), "job") as journal:
        assert journal.pieces == 1
        journal.add(Piece("two\n", 0))
    assert Path("out").read_text() == "one\ntwo\n"


def test_a_second_run_on_one_output_is_refused():
    with resuming(Path("out"), "job") as journal:
        journal.add(Piece("first", 0))
        with pytest.raises(InputError, match="out: another run is writing it"), resuming(Path("out"), "job"):
            pass
    assert (names(), Path("out").read_text()) == (["out"], "first")


@pytest.mark.parametrize(
    ("cores", "shares"), [({0, 1, 4, 5, 6}, [[0, 1], [4, 5, 6]]), ({2, 3}, [[2], [2], [3]])]
)
def test_processes_divide_the_cores(monkeypatch, cores, shares):
    taken = []
    monkeypatch.setattr("gector_d.parallel._sharers", 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cores, raising=False)
    monkeypatch.setattr(os, "sched_setaffinity", lambda _, share: taken.append(share), raising=False)
    for index in range(len(shares)):
        take_share_of_cores(index, len(shares))
    assert taken == shares


def test_the_leader_refuses_a_process_with_another_job(monkeypatch):
    monkeypatch.setattr("gector_d.workflow.distributed._receive", lambda rank: "other")
    with pytest.raises(InputError, match="process 1 has another input"):
        next(ProcessGroup(0, 2).lead(None, "job", 0, 10))


@pytest.mark.skipif(sys.platform != "linux", reason="needs SIGKILL and the loopback device `lo`")
def test_two_processes_finish_what_a_killed_one_began(run, tree):
    pytest.importorskip("torch")
    tree({"in.txt": TEXT, "a.md": "# Notes\n\nHe go home.", "program.py": PROGRAM})
    command = ["program.py", *COMMAND, "a.md", "in.txt", "-o", "out"]
    assert (
        subprocess.run([sys.executable, *command], env=os.environ | {"FATAL": "12"}).returncode
        == -signal.SIGKILL
    )
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    torchrun = f"-m torch.distributed.run --nproc-per-node=2 --master-addr=127.0.0.1 --master-port={port}"
    done = subprocess.run([sys.executable, *torchrun.split(), *command], capture_output=True, timeout=300)
    assert (done.returncode, done.stdout) == (0, b""), done.stderr.decode()
    assert b"with 25 of 83 passages done" in done.stderr
    assert Path("out").read_bytes().decode() == run(*COMMAND, "a.md", "in.txt").out
    first, second = (days([Path(f"asked{rank}").read_text().split()]) for rank in (0, 1))
    assert first - second and second - first
    assert not list(Path().glob(".*"))
