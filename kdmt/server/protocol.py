"""What the adapters share: how one is described, and how a request's fields are read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import AfterValidator, BaseModel, BeforeValidator
from pydantic_core import from_json
from starlette.datastructures import ImmutableMultiDict

from kdmt.errors import KdmtError
from kdmt.server.documents import DocumentJob
from kdmt.server.limits import Limits
from kdmt.server.service import Service

Fields = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)
# public: anyone who may reach the server. key: the key in a header. own: the adapter checks
# the key, which is among the fields. local: the clients send no key, so only this machine.
Access = Literal["public", "key", "own", "local"]


@dataclass(frozen=True, slots=True)
class Protocol:
    name: str
    router: APIRouter
    prefixes: tuple[str, ...]  # of its paths, in lower case
    access: Access
    error_field: str  # an error is an object with this one field
    wrong_key: int = 403
    # The prefixes that take more than a text, and the limit for each.
    large: Mapping[str, Callable[[Limits], int]] = field(default_factory=dict)


def _whole_characters(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError("holds half a surrogate pair") from None
    return text


Words = Annotated[str, AfterValidator(_whole_characters)]
Strings = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


def service(request: Request) -> Service:
    found: Service = request.app.state.service
    return found


async def read_fields(request: Request) -> Fields:
    """The query's fields, and over them the body's, whether that is JSON or a form."""
    fields = _listed(request.query_params)
    if "json" not in request.headers.get("content-type", ""):
        # The guard has bounded the body as a whole.
        limits = service(request).limits
        size = max(limits.glossary_bytes, limits.text_bytes)
        return fields | _listed(await request.form(max_files=1, max_part_size=size))
    body = await read_json(request) if await request.body() else {}
    if not isinstance(body, dict):
        raise KdmtError("the body must be a JSON object")
    return fields | {name: value for name, value in body.items() if value is not None}


async def read_json(request: Request) -> Any:
    try:
        return from_json(await request.body())
    except ValueError as error:
        raise KdmtError(f"the body is not JSON: {error}") from None


async def read(request: Request, model: type[Model]) -> Model:
    return model.model_validate(await read_fields(request))


def _listed(values: ImmutableMultiDict[str, Any]) -> Fields:
    """A field that is repeated becomes a list."""
    lists: dict[str, list[Any]] = {}
    for name, value in values.multi_items():
        lists.setdefault(name, []).append(value)
    return {name: found if found[1:] else found[0] for name, found in lists.items()}


def attachment(data: bytes, name: str) -> Response:
    """Never a type that a browser would show: the file may be a page with scripts."""
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type="application/octet-stream", headers=headers)


def download(request: Request, job: DocumentJob) -> Response:
    return attachment(service(request).documents.take_result(job), job.result_name)
