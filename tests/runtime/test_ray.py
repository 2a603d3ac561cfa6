"""A real Ray cluster with two workers, on the loopback interface."""

import os
import pickle
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from types import SimpleNamespace

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from kdmt import KdmtError, errors
from kdmt.files import cache_dir
from kdmt.runtime.cluster import check_address
from kdmt.runtime.messages import Assignment
from kdmt.runtime.ray_worker import RayWorker
from kdmt.translator.bulk.cluster import EngineSpec
from tests.conftest import T5_SMALL
from tests.runtime.runners import COMMAND, numbered

psutil = pytest.importorskip("psutil")
RAY = Path(sys.executable).with_name("ray")
needs_ray = pytest.mark.skipif(not RAY.exists(), reason="needs kdmt[ray]")


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"127.0.0.1:{server.getsockname()[1]}"


def listening(head):
    connections = [one for process in head.children() for one in process.net_connections()]
    return {one.laddr.ip.removeprefix("::ffff:") for one in connections if one.status == "LISTEN"}


@pytest.fixture(scope="module")
def cluster(translator):
    translator("de")  # the model is downloaded and converted once, and not by the workers
    with tempfile.TemporaryDirectory() as name:  # short, since it will hold sockets
        home, address = Path(name), free_address()
        # Without this file the head asks cloud metadata addresses where it runs, even with
        # usage statistics off.
        (home / "ray_bootstrap_config.yaml").write_text("{}")
        environment = os.environ | {
            "HOME": name,
            "RAY_TMPDIR": name,
            "RAY_AUTH_TOKEN": secrets.token_hex(),
            "HF_HUB_CACHE": HF_HUB_CACHE,
            "HF_HUB_OFFLINE": "1",
            "KDMT_CACHE": str(cache_dir()),
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # loopback only, on any system
        }
        options = (
            f"start --head --block --port {address.partition(':')[2]} --num-cpus 2 --num-gpus 0 "
            "--node-ip-address 127.0.0.1 --disable-usage-stats --include-dashboard false "
            "--object-store-memory 100000000 --min-worker-port 0 --max-worker-port 0"
        )
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        unbuffered = environment | {"PYTHONUNBUFFERED": "1"}
        with psutil.Popen([RAY, *options.split()], env=unbuffered, **output) as head:
            try:
                said = "".join(takewhile(lambda line: "--block" not in line, head.stdout))
                assert "Ray runtime started" in said, said
                assert listening(head) == {"127.0.0.1"}
                yield SimpleNamespace(address=address, head=head, home=home, env=environment)
            finally:
                processes = [head, *head.children(recursive=True)]
                for process in processes:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                psutil.wait_procs(processes, timeout=3)


def translating(cluster):
    """The workers that are at work on sentences. Ray names a process for its task."""
    found = []
    for process in cluster.head.children(recursive=True):
        with suppress(psutil.Error):
            if "ray::RayWorker.run" in " ".join(process.cmdline()):
                found.append(process)
    return found


@needs_ray
def test_a_killed_worker_loses_nothing(cluster, translator, tmp_path):
    text = numbered(200, "Close the door of room {} in Zanzibar.")
    (tmp_path / "in.txt").write_text(text)
    (tmp_path / "g.csv").write_text("en,de\ndoor,Tür\n", "utf-8")
    command = [*COMMAND, "in.txt", "-o", "out.txt", "--glossary", "g.csv", "--beam", "2"]
    with subprocess.Popen(
        [*command, "--ray", cluster.address], cwd=tmp_path, env=cluster.env, stderr=subprocess.PIPE
    ) as driver:
        while len(workers := translating(cluster)) < 2:
            assert driver.poll() is None, driver.stderr.read()
            time.sleep(0.02)
        workers[0].kill()
        said = driver.stderr.read()
    assert driver.returncode == 0, said
    assert b"a Ray worker was lost" in said
    expected = translator("de", [("door", "Tür")], beam=2).translate(text).text
    assert (tmp_path / "out.txt").read_text("utf-8") == expected
    files = cluster.home.glob("ray/session_2*/**/*")
    logs = [path.read_bytes() for path in files if path.is_file()]
    assert logs
    assert not any(word in log for log in [*logs, said] for word in (b"anzibar", b"ansibar"))


PROGRAM = """
import os, sys
from kdmt import KdmtError, Translator
from kdmt.translator.bulk.cluster import on_ray

address, model = sys.argv[1:]
local = Translator.load(model, target="fr", threads=2)
texts = ["Close the valve.", "Take 5 mg. Do not drive."]
with on_ray(local, address) as remote:
    assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"
    assert remote.runner.size == 1
    assert remote.translate(texts) == local.translate(texts)
    try:
        with on_ray(Translator.load(model, target="fr", threads=3), address):
            pass
    except KdmtError as error:
        print(error)
"""


@needs_ray
def test_from_python(cluster):
    command = [sys.executable, "-c", PROGRAM, cluster.address, T5_SMALL]
    environment = cluster.env | {"RAY_USAGE_STATS_ENABLED": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.stdout == "no node of the Ray cluster has 3 CPU for a worker\n", done.stderr


@needs_ray
@pytest.mark.parametrize("address", ["", "local", "head:port", "ray://127.0.0.1:10001"])
def test_only_a_running_clusters_address_is_taken(address):
    with pytest.raises(KdmtError, match="HOST:PORT"):
        check_address(address)


@needs_ray
def test_a_cluster_that_is_down_is_refused_at_once():
    with socket.socket() as closed:  # ours, and not listening
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(KdmtError, match="no Ray cluster answers"):
            check_address(f"127.0.0.1:{closed.getsockname()[1]}")


def test_without_ray_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    with pytest.raises(KdmtError, match=r"pip install .*\[ray\]"):
        check_address("auto")


@pytest.mark.parametrize(
    ("stamp", "message"), [("code_stamp", "another version"), ("model_stamp", "files differ")]
)
def test_a_worker_must_match_the_driver(translator, stamp, message):
    spec = replace(EngineSpec.of(translator("de")), **{stamp: b"other"})
    [died] = RayWorker().load(spec.load)
    assert message in died.fault.description


def test_a_workers_error_does_not_quote_the_text(translator):
    worker, engine = RayWorker(), translator("de").engine
    engine.task = int
    worker.load(lambda: engine)
    [reply] = worker.run([Assignment(0, None, "Zanzibar")])
    assert "ValueError" in reply.result.description
    assert b"Zanzibar" not in pickle.dumps(reply)
