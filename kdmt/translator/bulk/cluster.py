"""Connecting a translator to a Ray cluster that is already running."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from kdmt.errors import KdmtError, require_extra
from kdmt.translator.bulk.pool import Pool
from kdmt.translator.bulk.worker import Recipe
from kdmt.translator.translator import Translator

_CONNECT_SECONDS = 5


@contextmanager
def on_ray(translator: Translator, address: str) -> Iterator[Translator]:
    """A translator whose sentences run on the cluster's workers, until the block ends.

    `address` is the head's HOST:PORT, or "auto" for the cluster that this machine belongs to.
    """
    check_address(address)
    with _connected(address), closing(Pool(Recipe.of(translator))) as pool:
        yield translator.using(runner=pool)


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
