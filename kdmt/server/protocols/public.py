"""What needs no key: the page's own files, and whether the server is well."""

from importlib.resources import files

from fastapi import APIRouter, Request, Response

from kdmt.server.faults import Refusal
from kdmt.server.protocol import Protocol, service

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_ASSETS = {
    **{file.name: file for file in files("kdmt.server").joinpath("page").iterdir()},
    "report.css": files("kdmt.report").joinpath("page.css"),
}

router = APIRouter()
PROTOCOL = Protocol("public", router, (), "public", "error")


@router.get("/")
def page() -> Response:
    return asset("index.html")


@router.get("/page/{name}")
def asset(name: str) -> Response:
    if name not in _ASSETS:
        raise Refusal(404, "Not Found")
    return Response(_ASSETS[name].read_bytes(), media_type=_TYPES.get(name.rpartition(".")[2]))


@router.get("/health")
async def health(request: Request) -> dict[str, str]:
    if not service(request).pool.workers:
        raise Refusal(503, "no worker is ready")
    return {"status": "ok"}
