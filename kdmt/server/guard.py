"""What every request passes through: who may ask, how much, and the shape of a refusal."""

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from contextlib import suppress

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kdmt.errors import KdmtError
from kdmt.runtime.faults import describe
from kdmt.server import access
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits, size_name
from kdmt.server.protocol import Protocol
from kdmt.server.service import Service

_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
]
_LINGER_SECONDS = 2

_log = logging.getLogger(__name__)


class Guard:
    def __init__(
        self, app: ASGIApp, service: Service, protocols: Sequence[Protocol], key: str | None
    ) -> None:
        """The last protocol takes the paths that no other claims."""
        self._app, self._service, self._protocols, self._key = app, service, protocols, key
        self._uploads: set[_Exchange] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, path, limits = time.perf_counter(), scope["path"].lower(), self._service.limits
        claims = (one for one in self._protocols if path.startswith(one.prefixes))
        protocol = next(claims, self._protocols[-1])
        if protocol.access == "local":  # its plugins differ in letter case
            scope = {**scope, "path": path}
        large = [size(limits) for start, size in protocol.large.items() if path.startswith(start)]
        exchange = _Exchange(scope, receive, send, large[0] if large else limits.text_bytes, limits)

        async def receive_upload() -> Message:
            # Counted by what has arrived, so that a client cannot hold room that it does not use.
            self._uploads.add(exchange)
            message = await exchange.receive()
            if message.get("body") and sum(one.share for one in self._uploads) > limits.uploads:
                raise Refusal(429, f"the limit of {limits.uploads} full uploads at once is reached")
            return message

        try:
            self._check_access(Request(scope), protocol)
            exchange.check_size()
            await self._app(scope, receive_upload if large else exchange.receive, exchange.send)
        except Exception as error:
            refusal = _refusal(error)
            if not exchange.status:
                await exchange.refuse(refusal, protocol.error_field)
        finally:
            self._uploads.discard(exchange)
        seconds = time.perf_counter() - started
        self._service.metrics.answered(protocol.name, exchange.status, seconds)

    def _check_access(self, request: Request, protocol: Protocol) -> None:
        if protocol.access == "local" and not access.is_local(request):
            raise Refusal(403, f"{protocol.name} has no keys, so it answers this machine only")
        if not self._key and not access.is_local(request):
            raise Refusal(403, "without --api-key, this server answers only localhost, directly")
        is_link = protocol.access == "public" and request.method == "GET"
        if access.is_foreign(request) and not is_link:
            raise Refusal(403, "requests from other sites' pages are refused")
        if protocol.access == "key":
            access.check_key(self._key, access.header_key(request), protocol.wrong_key)


class _Exchange:
    """One request's messages, with limits on the size and pace of those that come in."""

    def __init__(
        self, scope: Scope, receive: Receive, send: Send, limit: int, limits: Limits
    ) -> None:
        self._receive, self._send, self._limit, self._limits = receive, send, limit, limits
        self._patience = limits.stall_seconds
        headers = dict(scope["headers"])
        self._size = len(scope["query_string"])
        self._declared = self._size + int(headers.get(b"content-length", 0))
        self._has_more = True
        self.status = 0

    @property
    def share(self) -> float:
        return self._size / self._limit

    def check_size(self) -> None:
        if max(self._size, self._declared) > self._limit:
            raise Refusal(413, f"the request is over the limit of {size_name(self._limit)}")

    async def receive(self) -> Message:
        message = await (self._next_part() if self._has_more else self._receive())
        self._has_more = message.get("more_body", False)
        self._size += len(message.get("body", b""))
        self.check_size()
        return message

    async def _next_part(self) -> Message:
        """Waiting uses patience up, and each byte earns a little back."""
        started, limits = time.monotonic(), self._limits
        try:
            async with asyncio.timeout(self._patience):
                message = await self._receive()
        except TimeoutError:
            raise Refusal(408, "the request's body has stopped arriving; send it again") from None
        earned = len(message.get("body", b"")) / limits.slowest_bytes
        waited = time.monotonic() - started
        self._patience = min(self._patience - waited + earned, limits.stall_seconds)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            message = {**message, "headers": [*message["headers"], *_HEADERS]}
        await self._send(message)

    async def refuse(self, refusal: HTTPException, field: str) -> None:
        body = json.dumps({field: refusal.detail})
        reply = Response(body, refusal.status_code, refusal.headers, "application/json")
        start = {"status": reply.status_code, "headers": reply.raw_headers}
        await self.send({"type": "http.response.start", **start})
        await self.send({"type": "http.response.body", "body": reply.body, "more_body": True})
        # Many clients read only once they have sent all; closing first would hide the answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while self._has_more:
                    self._has_more = (await self._receive()).get("more_body", False)
        await self.send({"type": "http.response.body"})


def _refusal(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, KdmtError):
        return Refusal(400, str(error))
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        if isinstance(first.get("input"), bytes):
            return Refusal(400, "the body must be JSON, with Content-Type: application/json")
        if first["type"] == "json_invalid":
            return Refusal(400, f"the body is not JSON, from character {first['loc'][-1]}")
        place = ".".join(str(part) for part in first["loc"] if part != "body") or "the body"
        return Refusal(400, f"{place[:100]}: {first['msg'].removeprefix('Value error, ')}")
    if isinstance(error, ClientDisconnect):
        return Refusal(499, "the request was given up")
    _log.error("a request failed: %s", describe(error))
    return Refusal(500, "a fault in kdmt; see the server's log")
