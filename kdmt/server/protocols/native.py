"""kdmt's own API: translations with their terms and findings, glossaries and documents."""

import json
from dataclasses import asdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kdmt.knowledge import InlineTerm
from kdmt.languages.tags import language_name
from kdmt.notices import summarise
from kdmt.report.page import render_page
from kdmt.server import markup
from kdmt.server.documents import DocumentJob, checked_parts, file_name
from kdmt.server.pairs import Pair, language
from kdmt.server.protocol import Fields, Protocol, attachment, download, service
from kdmt.server.protocols import native_shapes as shapes
from kdmt.server.service import Answer, Choice, Texts
from kdmt.server.store import (
    Dictionaries,
    Entries,
    Stored,
    checked_entries,
    dictionary_pair,
    one_for_each_pair,
)
from kdmt.server.term_files import read_entries
from kdmt.translator import Text

router = APIRouter(
    responses={"4XX": {"model": shapes.Error}, "5XX": {"model": shapes.Error}},
    # For the description alone: the guard checks the key.
    dependencies=[Depends(HTTPBearer(auto_error=False, description="If the server has a key"))],
)
PROTOCOL = Protocol(
    "kdmt",
    router,
    ("/api/", "/metrics"),
    "key",
    "error",
    wrong_key=401,
    large={
        "/api/documents": lambda limits: limits.file_bytes,
        "/api/glossaries": lambda limits: limits.glossary_bytes,
    },
)
_FILE: dict[int | str, Any] = {200: {"content": {"application/octet-stream": {}}}}


@router.get("/api/about", response_model=shapes.About)
async def about(request: Request) -> Fields:
    """The language pairs and the limits."""
    pairs = [
        asdict(pair)
        | {"name": f"{language_name(pair.source)} → {language_name(pair.target)}"}
        | {"model": translator.model.name}
        for pair, translator in service(request).translators.items()
    ]
    return {"pairs": pairs, "limits": asdict(service(request).limits)}


@router.post("/api/translate", response_model=shapes.Translations)
async def translate(body: shapes.TextRequest, request: Request) -> Fields:
    entries = _entries(body.terms, "terms") if body.terms else {}
    terms = tuple(InlineTerm(term, tuple(targets)) for term, targets in entries.items())
    choice = Choice(body.source, body.target, body.glossaries)
    texts = Texts(body.texts, choice, lambda text, _: markup.plain(Text(text, terms)))
    answers = await service(request).translate(texts, request.is_disconnected)
    return {"translations": list(map(_translated, answers))}


@router.get("/api/glossaries", response_model=list[shapes.Glossary])
def list_glossaries(request: Request) -> list[Fields]:
    return list(map(_glossary, service(request).store.all()))


@router.post("/api/glossaries", response_model=shapes.Glossary, status_code=201)
def create_glossary(body: shapes.GlossaryRequest, request: Request) -> Fields:
    return _glossary(service(request).store.create(body.name, _dictionaries(body)))


@router.post("/api/glossaries/read", response_model=shapes.TermFile)
def read_term_file(
    request: Request,
    file: UploadFile,
    source: Annotated[str, Form()],
    target: Annotated[str, Form()],
) -> Fields:
    """The entries of a term base in any format that `--glossary` takes. Nothing is stored."""
    name, pair = file_name(file.filename), Pair(language(source), language(target))
    checked_parts(file.file, name, service(request).limits.xml_bytes)
    file.file.seek(0)
    entries, notices = read_entries(file.file.read(), name, pair, service(request).encoding)
    return {
        "entries": _listed(entries),
        "left_out": summarise(notice for notice in notices if notice.place),
        "warnings": summarise(notice for notice in notices if not notice.place),
    }


@router.get("/api/glossaries/{id}", response_model=shapes.WholeGlossary)
def read_glossary(id: str, request: Request) -> Fields:
    stored, dictionaries = service(request).store.read(id)
    listed = [
        asdict(pair) | {"entries": _listed(entries)} for pair, entries in dictionaries.items()
    ]
    return _glossary(stored) | {"dictionaries": listed}


@router.put("/api/glossaries/{id}", response_model=shapes.Glossary)
def replace_glossary(id: str, body: shapes.GlossaryRequest, request: Request) -> Fields:
    new = _dictionaries(body)
    return _glossary(service(request).store.change(id, lambda _: new, body.name, body.revision))


@router.delete("/api/glossaries/{id}", status_code=204, response_class=Response)
def delete_glossary(id: str, request: Request) -> None:
    service(request).store.delete(id)


@router.post("/api/documents", response_model=shapes.Document, status_code=202)
def upload_document(
    request: Request,
    file: UploadFile,
    target: Annotated[str, Form()],
    source: Annotated[str | None, Form()] = None,
    glossaries: Annotated[list[str] | None, Form(max_length=5)] = None,
) -> Fields:
    choice = Choice(source, target, glossaries or ())
    return _document(service(request).add_document(file.filename, file.file, choice, reports=True))


@router.get("/api/documents/{id}", response_model=shapes.Document)
def document_status(id: str, request: Request) -> Fields:
    return _document(service(request).documents.get(id))


@router.get("/api/documents/{id}/report", response_class=Response, responses=_FILE)
def document_report(
    id: str, request: Request, format: Literal["html", "json"] = "html"
) -> Response:
    """The reviewer's report. Fetch it before the result."""
    job = service(request).documents.get(id)
    facts = service(request).documents.report(job)
    text = render_page(facts) if format == "html" else json.dumps(facts, ensure_ascii=False)
    return attachment(text.encode(), f"{job.result_name}.report.{format}")


@router.get("/api/documents/{id}/result", response_class=Response, responses=_FILE)
def document_result(id: str, request: Request) -> Response:
    """The translated file. The document and its report are then deleted."""
    return download(request, service(request).documents.get(id))


@router.delete("/api/documents/{id}", status_code=204, response_class=Response)
def delete_document(id: str, request: Request) -> None:
    """Also stops a translation that is under way."""
    service(request).documents.delete(service(request).documents.get(id))


@router.get("/metrics", response_class=Response)
def metrics(request: Request) -> Response:
    """In Prometheus's text format."""
    text = generate_latest(service(request).metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_LATEST)


def _translated(answer: Answer) -> Fields:
    [only] = answer.parts
    return {
        "source_language": answer.pair.source,
        "translation": only.text,
        "terms": [use.as_json() for use in only.terms],
        "findings": [finding.as_json() for finding in only.findings],
        "alternatives": only.alternatives,
    }


def _entries(entries: list[shapes.Entry], place: str) -> Entries:
    return checked_entries((f"{place}.{n}", [e.source, *e.target]) for n, e in enumerate(entries))


def _listed(entries: Entries) -> list[Fields]:
    return [{"source": source, "target": targets} for source, targets in entries.items()]


def _dictionaries(body: shapes.GlossaryRequest) -> Dictionaries:
    return one_for_each_pair(
        (
            dictionary_pair(one.source, one.target),
            _entries(one.entries, f"dictionaries.{n}.entries"),
        )
        for n, one in enumerate(body.dictionaries)
    )


def _glossary(stored: Stored) -> Fields:
    pairs = [asdict(pair) | {"terms": size} for pair, size in stored.sizes.items()]
    names = ("id", "name", "created", "revision")
    return {name: getattr(stored, name) for name in names} | {"pairs": pairs}


def _document(job: DocumentJob) -> Fields:
    names = ("id", "name", "status", "progress", "result_name", "warnings", "summary", "review")
    error = job.refusal.detail if job.refusal else None
    return {name: getattr(job, name) for name in names} | {"error": error}
