"""What needs no key: the page's own files, and whether the server is well."""

from importlib.resources import files

from fastapi import APIRouter, Request, Response

from kdmt.report.page import ASSETS
from kdmt.server.faults import Refusal
from kdmt.server.protocol import Protocol, service

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_ASSETS = {
    (name, file.name): file
    for name, folder in (("page", files("kdmt.server") / "page"), ("report", ASSETS))
    for file in folder.iterdir()
}

router = APIRouter()
PROTOCOL = Protocol("public", router, (), "public", "error")


@router.get("/")
def page() -> Response:
    return _asset("page", "index.html")


@router.get("/page/{name}")
def own_asset(name: str) -> Response:
    return _asset("page", name)


@router.get("/report/{name}")
def shared_asset(name: str) -> Response:
    return _asset("report", name)


def _asset(folder: str, name: str) -> Response:
    if not (file := _ASSETS.get((folder, name))):
        raise Refusal(404, "Not Found")
    return Response(file.read_bytes(), media_type=_TYPES.get(name.rpartition(".")[2]))


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    if not service(request).pool.workers:
        raise Refusal(503, "no worker is ready")
    return {"status": "ok"}
