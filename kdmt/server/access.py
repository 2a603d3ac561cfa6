"""Who may ask: programs on this machine, holders of the key, and never another site's page."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.requests import Request

from kdmt.server.faults import Refusal

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def is_local(request: Request) -> bool:
    """From this machine, by one of its loopback names, and not on behalf of another.

    The name matters: a site can point its own name at 127.0.0.1, and is then its own origin.
    """
    try:
        name = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
    except ValueError:
        return False
    is_proxied = any(header in request.headers for header in _PROXY_HEADERS)
    peer = request.client.host if request.client else ""
    return is_loopback(peer) and is_loopback(name) and not is_proxied


def is_foreign(request: Request) -> bool:
    """Sent by a browser for a page that is not ours. A form can post anywhere without asking."""
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    own = (headers.get("host"), headers.get("x-forwarded-host"))
    return "origin" in headers and headers["origin"].partition("://")[2] not in own


def header_key(request: Request) -> str:
    """After `Bearer` or `DeepL-Auth-Key`."""
    return request.headers.get("authorization", "").partition(" ")[2].strip()


def check_key(key: str | None, given: str, status: int = 403) -> None:
    if key and not secrets.compare_digest(given.encode(), key.encode()):
        raise Refusal(status, "the API key is wrong" if given else "this server needs an API key")
