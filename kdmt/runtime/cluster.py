"""A pool on a Ray cluster that is already running."""

import logging
import os
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from kdmt.errors import KdmtError, require_extra
from kdmt.runtime.interfaces import Done, SentenceRequest
from kdmt.runtime.local import step_rows
from kdmt.runtime.pool import Pool
from kdmt.runtime.ray_worker import LoadEngine, RayWorker
from kdmt.runtime.scheduler import Policy
from kdmt.runtime.transports.actors import RayTransport
from kdmt.settings import Settings

_CONNECT_SECONDS = 5
# Steps' worth of sentences in one call. Many keep a worker's batch full; few lose little.
_LARGEST_CALL = 10
_ATTEMPTS = 4  # nodes also go for reasons of their own


class ClusterRunner:
    """A `Runner`. Calls from several threads take turns."""

    def __init__(self, pool: Pool) -> None:
        self._pool, self._turn = pool, threading.Lock()

    @property
    def size(self) -> int:
        return max(1, self._pool.size)

    def __call__(self, requests: Sequence[SentenceRequest]) -> Iterator[tuple[int, Done]]:
        with self._turn:
            yield from self._pool.run(requests)


@contextmanager
def cluster_runner(
    address: str, load_engine: LoadEngine, device: str, settings: Settings
) -> Iterator[ClusterRunner]:
    """Each worker calls `load_engine`, and has `settings.threads` CPUs."""
    cpus = settings.threads or 1
    batch = max(step_rows(device) // settings.beam, 1) * cpus
    with _connected(address):
        transport = RayTransport(RayWorker, load_engine, cpus, gpus=int(device == "cuda"))
        with closing(Pool(transport, Policy(batch, _LARGEST_CALL * batch, _ATTEMPTS))) as pool:
            pool.start(wait=False)
            if not pool.size:
                needs = " and ".join(f"{n} {name}" for name, n in transport.needs.items())
                raise KdmtError(f"no node of the Ray cluster has {needs} for a worker")
            yield ClusterRunner(pool)


def check_address(address: str) -> None:
    """Refuse at once an address that Ray would try for minutes."""
    require_extra("ray", "ray")
    if address == "auto":
        return
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port or "/" in address:
        raise KdmtError(f"Ray address {address!r}: give the head's HOST:PORT, or auto")
    try:
        socket.create_connection((host, port), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise KdmtError(f"no Ray cluster answers at {address}: {cause}") from None


@contextmanager
def _connected(address: str) -> Iterator[None]:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "2")  # attempts to reach the head
    import ray

    if ray.is_initialized():  # by the caller, whose connection it stays
        theirs = ray.get_runtime_context().gcs_address
        if address not in ("auto", theirs):
            raise KdmtError(f"Ray is already connected to {theirs}, not to {address}")
        yield
        return
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        ray.shutdown()
        cause = str(error).strip().partition("\n")[0]
        raise KdmtError(f"cannot join the Ray cluster at {address}: {cause}") from None
    try:
        yield
    finally:
        ray.shutdown()
