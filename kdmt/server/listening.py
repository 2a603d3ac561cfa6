"""The port: claimed before the models load, opened after, and closed with answers given."""

import asyncio
import errno
import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import uvicorn
from starlette.types import ASGIApp

from kdmt.errors import KdmtError
from kdmt.server.access import is_loopback
from kdmt.server.service import Service

_GRACE_SECONDS = 10
_NO_IPV6 = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)


@contextmanager
def claimed(host: str, port: int, has_key: bool) -> Iterator[list[socket.socket]]:
    """A socket for each of the host's addresses. They refuse connections until they listen."""
    try:
        found = list(dict.fromkeys(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))
    except (OSError, UnicodeError):
        raise KdmtError(f"--host {host}: not an address or a known name") from None
    if not has_key and not all(is_loopback(str(address[0])) for *_, address in found):
        raise KdmtError(
            f"--host {host}: other machines could reach it, so it needs a key; "
            "set KDMT_API_KEY or pass --api-key"
        )
    sockets: list[socket.socket] = []
    with ExitStack() as stack:
        for family, kind, protocol, _, address in sorted(found):
            try:
                one = stack.enter_context(socket.socket(family, kind, protocol))
                if os.name == "posix":  # on Windows this would let another program take the port
                    one.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                one.bind((address[0], port, *address[2:]))
            except OSError as error:
                if sockets and error.errno in _NO_IPV6:
                    continue
                raise _unusable(host, port, error) from None
            sockets.append(one)
            port = one.getsockname()[1]
        yield sockets


def run(
    app: ASGIApp, service: Service, sockets: list[socket.socket], ready: Callable[[], None]
) -> None:
    """Serve until a signal comes."""
    for one in sockets:
        try:
            one.listen()
        except OSError as error:
            host, port = one.getsockname()[:2]
            raise _unusable(host, port, error) from None
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes bad bodies
    config = uvicorn.Config(
        app,
        access_log=False,  # OPUS-CAT's text is in the query string
        log_config=None,
        log_level="error",
        server_header=False,
        lifespan="off",
        ws="none",
        # With room to spare, a query that is too long gets the guard's answer and not h11's.
        http="h11",
        h11_max_incomplete_event_size=8 * service.limits.text_bytes,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_GRACE_SECONDS + 3,
    )

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # What is unfinished by then gets a 503, and not a closed connection.
            asyncio.get_running_loop().call_later(_GRACE_SECONDS, service.pool.close)
            await super().shutdown(sockets)

    Server(config).run(sockets)


def _unusable(host: str, port: int, error: OSError) -> KdmtError:
    advice = "--port" if error.errno in (errno.EADDRINUSE, errno.EACCES) else "--host"
    return KdmtError(
        f"cannot listen on {host}, port {port}: {error.strerror}; try another {advice}"
    )
