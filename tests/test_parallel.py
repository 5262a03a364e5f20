import math
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gector_d import parallel


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lay out the control groups of a machine that has 100 cores."""
    monkeypatch.setattr(os, "process_cpu_count", lambda: 100)
    monkeypatch.setattr(os, "sched_setaffinity", lambda *_: None, raising=False)
    monkeypatch.setattr(parallel, "_MEMBERSHIPS", tmp_path / "memberships")
    monkeypatch.setattr(parallel, "_GROUPS", tmp_path)
    monkeypatch.setattr(parallel, "_sharers", 1)

    def lay_out(memberships, files):
        for name, text in {"memberships": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n")

    return lay_out


def version_1(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": str(quota), f"{folder}/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/", {"cpu.max": "max 100000"}, 100),
        ("0::/", {"cpu.max": "90000000 100000"}, 100),
        ("0::/pod/a:b", {"pod/a:b/cpu.max": "max 100000", "pod/cpu.max": "250000 100000"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n0::/", version_1("cpu", 400000), 4),
        ("2:cpu:/job", version_1("cpu", -1) | version_1("cpu/job", 300000), 3),
        ("2:cpu:/job", version_1("cpu", -1) | version_1("cpu/other", 300000), 100),
    ],
)
def test_cores_follow_the_quota(machine, memberships, files, cores):
    machine(memberships, files)
    assert parallel.cores() == cores


def test_a_system_without_control_groups_has_no_quota(machine):
    assert (parallel.cpu_quota(), parallel.cores()) == (math.inf, 100)


def test_processes_divide_the_quota(machine):
    machine("0::/", {"cpu.max": "800000 100000"})
    parallel.take_share_of_cores(0, 4)
    assert parallel.cores() == 2


@pytest.mark.parametrize(("asked", "limits"), [("", [2]), ("100", [])])
def test_torch_follows_the_quota_unless_told_otherwise(machine, monkeypatch, asked, limits):
    from gector_d.models.kernels import limit_threads

    machine("0::/", {"cpu.max": "200000 100000"})
    made = []
    monkeypatch.setenv("OMP_NUM_THREADS", asked)
    monkeypatch.setattr("torch.get_num_threads", lambda: 100)
    monkeypatch.setattr("torch.set_num_threads", made.append)
    monkeypatch.delattr(os, "register_at_fork", raising=False)
    limit_threads.__wrapped__()
    assert made == limits


def test_windows_gets_no_more_workers_than_it_allows(machine, monkeypatch):
    sizes = []

    def pool(workers, _, **options):
        sizes.append(workers)
        return ThreadPoolExecutor(1, **options)

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", "win32")
    assert (list(parallel.map_chunks(sum, range(6), 2)), sizes) == ([1, 5, 9], [61])


# `work` runs on a pool of threads, which are asleep by the time of the fork.
FORK = """
import os, signal, sys, time
before = work()
time.sleep(0.3)
if not (child := os.fork()):
    signal.alarm(30)
    sys.exit(work() != before)
assert os.waitpid(child, 0)[1] == 0
assert work() == before
"""
ONNXRUNTIME = """
from gector_d import Corrector, parallel
parallel.cores = lambda: 3
corrector, numbers = Corrector(device="cpu"), iter(range(100))
work = lambda: [corrector.correct(f"He have {next(numbers) + 2} dogs.").text[:6] for _ in range(6)]
"""
TORCH = """
import torch
from gector_d.models.tagger.runtime.torch import TorchRuntime
torch.set_num_threads(3)
TorchRuntime(torch.nn.Linear(1, 1))
work = lambda: torch.ones(1_000_000).sum().item()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is safe to fork")
@pytest.mark.parametrize("program", [ONNXRUNTIME, TORCH], ids=["onnxruntime", "torch"])
def test_a_forked_process_works_and_ends(program):
    subprocess.run([sys.executable, "-c", program + FORK], check=True)


# The workers are busy, or waiting for work, when their parent is killed. The alarm clears up after a failure.
KILLED = """
import os, signal, sys, time
from gector_d import parallel
parallel.cores = lambda: 3
os.register_at_fork(after_in_child=lambda: signal.alarm(60))
for done, _ in enumerate(parallel.map_chunks(lambda chunk: time.sleep(*chunk), [0, 0, 600], 1)):
    if done:
        os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is safe to fork")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(name):
    number = getattr(signal, name)
    # The output ends only when every process that shares it has ended.
    run = subprocess.run([sys.executable, "-c", KILLED, f"{number:d}"], stdout=subprocess.PIPE, timeout=30)
    assert run.returncode == -number
