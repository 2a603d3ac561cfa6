"""What the page stores, in kdmt's own API: jobs to correct, and the memory."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Header, Request, Response, UploadFile
from fastapi import Path as PathField

from kdmt.languages.style.guide import Address
from kdmt.report.page import compact
from kdmt.review.runs import Runs
from kdmt.server.faults import Refusal
from kdmt.server.limits import size_name
from kdmt.server.pairs import Pair
from kdmt.server.protocol import Fields, attachment, service
from kdmt.server.protocols import native_shapes as shapes
from kdmt.server.store import checked_entries
from kdmt.server.uploads import file_name, result_name
from kdmt.server.work.store import Job

router = APIRouter(prefix="/api")
_OWNER = "A random secret of the client's. A job is listed only to the one who made it."
Owner = Annotated[str, Header(alias="Kdmt-Owner", min_length=16, description=_OWNER)]


def _served_pair(source: str, target: str, request: Request) -> Pair:
    return service(request).pairs.find(source, target)[0]


Served = Annotated[Pair, Depends(_served_pair)]


@router.post("/jobs", response_model=shapes.Job, status_code=202)
def add_job(
    request: Request,
    owner: Owner,
    file: UploadFile,
    source: Annotated[str, Form(min_length=1)],
    target: Annotated[str, Form()],
    title: Annotated[str, Form(max_length=200)] = "",
    glossaries: Annotated[list[str] | None, Form(max_length=5)] = None,
    formality: Annotated[Address | None, Form()] = None,
) -> Fields:
    """Unlike a document, a job is stored until it is deleted or expires, and can be corrected."""
    pair, name = _served_pair(source, target, request), file_name(file.filename)
    with file.file as upload:
        job = service(request).jobs.add(
            owner, name, title, upload, pair, glossaries or (), formality
        )
    return _job(job, request)


@router.get("/jobs", response_model=list[shapes.Job])
def list_jobs(owner: Owner, request: Request) -> list[Fields]:
    """The latest first."""
    return [_job(job, request) for job in service(request).jobs.store.owned_by(owner)]


@router.delete("/jobs", status_code=204, response_class=Response)
def delete_jobs(owner: Owner, request: Request, forget: bool = False) -> None:
    for job in service(request).jobs.store.owned_by(owner):
        service(request).jobs.delete(job.id, forget)


@router.get("/jobs/{id}", response_model=shapes.Job)
def job_status(id: str, request: Request) -> Fields:
    return _job(service(request).jobs.store.get(id), request)


@router.delete("/jobs/{id}", status_code=204, response_class=Response)
def delete_job(id: str, request: Request, forget: bool = False) -> None:
    """With `forget`, its confirmed sentences leave the memory too."""
    service(request).jobs.delete(id, forget)


@router.get("/jobs/{id}/segments", response_class=Response)
def job_segments(id: str, request: Request) -> Response:
    """The report's facts with the corrections, in the short form that the page draws."""
    facts, rows = service(request).jobs.desk(id).facts()
    return Response(json.dumps(compact(facts, rows)), media_type="application/json")


@router.put("/jobs/{id}/segments/{segment}")
def correct(id: str, segment: str, body: shapes.CorrectionRequest, request: Request) -> Fields:
    """Store a translation for a segment, and return the segment as it is then verified."""
    runs = [run if isinstance(run, str) else run.model_dump() for run in body.runs]
    if len(json.dumps(runs, ensure_ascii=False)) > (limit := service(request).limits.text_bytes):
        raise Refusal(413, f"the segment is over the limit of {size_name(limit)}")
    desk = service(request).jobs.desk(id, at_once=True)
    return desk.correct(segment, runs, body.confirmed, body.remember, body.version)


@router.get("/jobs/{id}/segments/{segment}")
def job_segment(id: str, segment: str, request: Request) -> Fields:
    return service(request).jobs.desk(id, at_once=True).segment(segment)


@router.get("/jobs/{id}/segments/{segment}/links")
def segment_links(id: str, segment: str, request: Request) -> list[list[float]]:
    return service(request).jobs.desk(id, at_once=True).links(segment)


@router.get("/jobs/{id}/segments/{segment}/alternatives")
def segment_alternatives(id: str, segment: str, request: Request) -> list[Runs]:
    """The model's best translations, each as runs."""
    return service(request).jobs.alternatives(id, segment)


@router.post("/jobs/{id}/terms", status_code=204, response_class=Response)
def add_term(id: str, body: shapes.TermRequest, request: Request) -> None:
    """Put a term into a glossary, with which the job is verified from then on."""
    [(term, [translation])] = checked_entries([("the term", [body.term, body.translation])]).items()
    service(request).jobs.add_term(id, body.glossary, term, translation)


@router.get("/jobs/{id}/file", response_class=Response, responses=shapes.FILE)
def job_file(
    id: str, request: Request, kind: Literal["document", "xliff", "report"] = "document"
) -> Response:
    """With the corrections. The job stays."""
    desk = service(request).jobs.desk(id)
    name = result_name(desk.job.name, desk.job.pair.target)
    if kind == "xliff":
        return attachment(desk.xliff(), f"{Path(name).stem}.review.xlf")
    if kind == "report":
        return attachment(desk.report(), f"{name}.report.html")
    return attachment(desk.document(), name)


@router.post("/memory/search", response_model=shapes.Memory)
def search_memory(pair: Served, body: shapes.Search, request: Request) -> Fields:
    """Not a GET, since proxies log addresses."""
    size, found = service(request).memory.search(pair, body.text)
    return {"size": size, "sentences": list(map(asdict, found))}


@router.get("/memory/file", response_class=Response, responses=shapes.FILE)
def export_memory(pair: Served, request: Request) -> Response:
    """As TMX."""
    return attachment(service(request).memory.tmx(pair), f"memory.{pair.source}-{pair.target}.tmx")


@router.delete("/memory", status_code=204, response_class=Response)
def delete_memory(pair: Served, request: Request) -> None:
    service(request).memory.clear(pair)


@router.delete("/memory/{id}", status_code=204, response_class=Response)
def delete_sentence(id: Annotated[int, PathField(ge=0, lt=1 << 63)], request: Request) -> None:
    service(request).memory.delete(id)


def _job(job: Job, request: Request) -> Fields:
    status, progress = service(request).jobs.state(job)
    names = ("id", "glossaries", "error", "warnings", "segments", "confirmed")
    return {name: getattr(job, name) for name in names} | {
        **asdict(job.pair),
        "title": job.title or job.name,
        "typed": bool(job.title),
        "result_name": result_name(job.name, job.pair.target),
        "status": status,
        "progress": progress,
    }
