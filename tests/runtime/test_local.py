"""The pool on this machine's cores."""

import multiprocessing
import os
import signal
import sys
import threading

import pytest

from kdmt import KdmtError
from kdmt.runtime import cores as cores_module
from kdmt.runtime.cores import cores
from kdmt.runtime.local import run_locally
from kdmt.runtime.transports import pipes
from kdmt.settings import Settings

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and cgroups")


def place():
    return os.getpid(), threading.get_ident()


@pytest.fixture
def run(translator, monkeypatch):
    """Runs `work` once for each of `count` requests, on two workers."""
    monkeypatch.setattr("kdmt.runtime.local.may_fork", lambda: sys.platform == "linux")

    def run(work, count):
        def task(request):
            yield from ()
            return work()

        engine = translator("de", threads=2).engine
        engine.task = task
        return [result for _, result in run_locally(engine, range(count))]

    yield run
    assert not multiprocessing.active_children()
    assert pipes._THREAD_NAME not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    ("count", "places", "processes"),
    [
        pytest.param(1, 1, 1, id="one-sentence"),
        pytest.param(4, 2, 1, id="threads"),
        pytest.param(24, 2, 2, id="forks", marks=needs_linux),
    ],
)
def test_the_caller_is_one_of_the_workers(run, count, places, processes):
    found = set(run(place, count))
    assert place() in found
    assert (len(found), len({process for process, _ in found})) == (places, processes)


@pytest.mark.parametrize("count", [pytest.param(4, id="threads"), pytest.param(24, id="forks")])
@pytest.mark.parametrize("in_caller", [True, False])
def test_a_workers_exception_reaches_the_caller(run, count, in_caller):
    caller = place()
    with pytest.raises(ValueError, match="Zanzibar"):
        run(lambda: (place() == caller) == in_caller and int("Zanzibar"), count)


def test_an_interrupt_inside_a_kernel_stays_an_interrupt(translator, monkeypatch):
    def step(*_):
        raise SystemError from KeyboardInterrupt()

    monkeypatch.setattr("kdmt.search.loop._step", step)
    with pytest.raises(KeyboardInterrupt):
        translator("de").translate("Close the valve.")


@needs_linux
def test_a_killed_worker_is_an_error(run):
    caller = os.getpid()
    with pytest.raises(KdmtError, match="killed; is the memory full"):
        run(lambda: os.getpid() == caller or os.kill(os.getpid(), signal.SIGKILL), 24)


@needs_linux
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        pytest.param({}, 8, id="no-container"),
        pytest.param({"cpu.max": "max 100000\n"}, 8, id="no-limit"),
        pytest.param({"cpu.max": "250000 100000\n"}, 3, id="rounded-up"),
        pytest.param({"cpu.max": "1600000 100000\n"}, 8, id="above-the-mask"),
        pytest.param({"cpu/cpu.cfs_quota_us": "5\n", "cpu/cpu.cfs_period_us": "10\n"}, 1, id="v1"),
        pytest.param({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "9"}, 8, id="v1-free"),
    ],
)
def test_cores_follow_the_mask_and_the_quota(tmp_path, monkeypatch, files, expected):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cores_module, "_CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)))
    assert cores(Settings()) == expected
