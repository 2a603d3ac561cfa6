"""What kdmt's own API takes and gives. Its OpenAPI description is made from these."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from kdmt.documents.codes import CodeKind
from kdmt.languages.style.guide import Address
from kdmt.server.documents import Status
from kdmt.server.protocol import Words
from kdmt.verify.findings import Kind, Severity

Place = Annotated[tuple[int, int] | None, Field(description="Start and end, in code points")]
FILE: dict[int | str, Any] = {200: {"content": {"application/octet-stream": {}}}}


class _Given(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a misspelt "glossaries" must not pass unnoticed


class Entry(_Given):
    source: Words
    target: list[Words] = Field(min_length=1, description="Accepted forms, preferred first")


class TextRequest(_Given):
    texts: list[Words] = Field(description="Each is translated on its own")
    source: Words | None = Field(None, description="Detected among those served if left out")
    target: Words
    glossaries: list[Words] = Field([], max_length=5, description="Ids; the first overrides")
    terms: list[Entry] = Field([], max_length=1000, description="Override every glossary")
    formality: Address | None = Field(None, description="By default, as the server was started")


class Dictionary(_Given):
    source: Words
    target: Words
    entries: list[Entry]
    forbidden: list[Entry] | None = Field(None, description="If left out, the stored ones stay")
    concepts: list[dict[str, Any]] = Field([], description="From reading a file; never returned")


class GlossaryRequest(_Given):
    name: Words
    dictionaries: list[Dictionary]
    revision: int | None = Field(None, description="If given, 409 unless it is still the latest")


class RunCode(BaseModel):
    id: int
    kind: CodeKind


class CorrectionRequest(_Given):
    runs: list[Words | RunCode] = Field(description="The translation, as in `target_runs`")
    confirmed: bool = False
    remember: bool = Field(True, description="Whether, if confirmed, it goes into the memory")
    version: Words | None = Field(None, description="The segment's. If it has another now: 409")


class TermRequest(_Given):
    glossary: Words
    term: Words
    translation: Words


class Search(_Given):
    text: Words = ""


class Error(BaseModel):
    error: str


class Finding(BaseModel):
    kind: Kind
    severity: Severity
    message: str
    source: Place
    target: Place


class Term(BaseModel):
    term: str
    accepted: list[str]
    used: str | None
    source: Place
    target: Place
    concept: str
    type: str
    definition: str
    reason: str


class Translated(BaseModel):
    source_language: str
    translation: str
    terms: list[Term]
    findings: list[Finding]
    alternatives: list[str] = Field(description="Empty unless the server has --n-best")


class Translations(BaseModel):
    translations: list[Translated]


class LanguagePair(BaseModel):
    source: str
    target: str
    name: str
    model: str
    formality: bool = Field(description="Whether one can be chosen")


class About(BaseModel):
    pairs: list[LanguagePair]
    limits: dict[str, float]
    term_formats: list[str] = Field(description="The extensions of term bases")


class DictionarySize(BaseModel):
    source: str
    target: str
    terms: int


class Glossary(BaseModel):
    id: str
    name: str
    created: str
    revision: int
    pairs: list[DictionarySize]


class WholeGlossary(Glossary):
    dictionaries: list[Dictionary]


class TermFile(BaseModel):
    entries: list[Entry]
    forbidden: list[Entry]
    concepts: list[dict[str, Any]] = Field(description="Genders and all else that entries omit")
    left_out: list[str] = Field(description="Which rows, and why")
    warnings: list[str] = Field(description="What was assumed, such as the encoding")


class Document(BaseModel):
    id: str
    name: str
    status: Status
    progress: float = Field(description="From 0 to 1")
    error: str | None
    result_name: str
    warnings: list[str] = Field(description="An assumed encoding, and text kept untranslated")
    summary: dict[str, Any] | None = Field(description="As in the report")
    review: list[dict[str, Any]] = Field(description="The report's 100 segments most worth a look")


class Job(BaseModel):
    id: str
    title: str
    typed: bool = Field(description="It was given with a title, as a text and not a file")
    result_name: str
    source: str
    target: str
    glossaries: list[str]
    status: Status
    progress: float = Field(description="From 0 to 1")
    error: str | None
    warnings: list[str]
    segments: int
    confirmed: int


class Remembered(BaseModel):
    id: int
    source_runs: list[str | dict[str, Any]] = Field(description="As in the report")
    target_runs: list[str | dict[str, Any]]


class Memory(BaseModel):
    size: int
    sentences: list[Remembered] = Field(description="The latest 50 that hold the search's text")
