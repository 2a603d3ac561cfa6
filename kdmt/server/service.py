"""The core that every protocol calls: texts and documents in, translations out."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import IO, TypeVar

from kdmt.errors import KdmtError
from kdmt.languages.style.guide import Address
from kdmt.runtime.interfaces import Runner
from kdmt.runtime.pool import Pool
from kdmt.runtime.streaming.inputs import InputFile, translate_files
from kdmt.server.ahead import Ahead
from kdmt.server.database import Database
from kdmt.server.documents import DocumentJob, Documents
from kdmt.server.faults import Refusal
from kdmt.server.limits import Limits
from kdmt.server.metrics import Metrics
from kdmt.server.pairs import Pair, Pairs, likeliest
from kdmt.server.store import Store
from kdmt.server.terms import Terms
from kdmt.server.tickets import RequestTicket
from kdmt.server.uploads import Uploads, file_name
from kdmt.server.work.jobs import Jobs
from kdmt.server.work.memory import StoredMemory
from kdmt.server.work.store import JobStore
from kdmt.translator import Translation, Translator

T = TypeVar("T")
IsGone = Callable[[], Awaitable[bool]]  # whether the client has hung up
Reader = Callable[[str, str], InputFile]  # of a text and its language
_LOOK_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Choice:
    """Languages and glossaries as a client names them. Without a source, it is detected."""

    source: str | None
    target: str
    glossaries: Sequence[str] = ()
    formality: Address | None = None


@dataclass(frozen=True, slots=True)
class Texts:
    texts: Sequence[str]
    choice: Choice
    read: Reader
    align: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    pair: Pair
    text: str  # with its markup
    parts: Sequence[Translation]  # without: one for each paragraph, or one for a plain text


class Service:
    def __init__(
        self,
        translators: Mapping[Pair, Translator],
        pool: Pool,
        store: Store,
        work: Database,
        limits: Limits,
        encoding: str | None = None,
    ) -> None:
        self.translators, self.pool, self.store, self.limits = translators, pool, store, limits
        self.pairs = Pairs(translators)
        self.metrics = metrics = Metrics()
        self.encoding = encoding
        uploads = Uploads(limits, encoding)
        self.documents = Documents(uploads, metrics.translated)
        self.memory = StoredMemory(work)
        self._terms, self._ahead = Terms(store), Ahead()
        self.jobs = Jobs(
            JobStore(work), store, uploads, pool, self._with_terms, self.memory, metrics.translated
        )
        self._threads = ThreadPoolExecutor(limits.requests)
        self._under_way: set[RequestTicket] = set()
        metrics.watch("requests_under_way", "Texts being translated", lambda: len(self._under_way))
        metrics.watch("sentences", "Sentences waiting or in a batch", lambda: pool.sentences)
        metrics.watch("documents", "Documents queued or kept", lambda: len(self.documents))
        metrics.watch("workers", "Workers that are ready", lambda: pool.workers)
        metrics.watch("worker_restarts", "Workers that were replaced", lambda: pool.restarts)

    async def translate(self, texts: Texts, is_gone: IsGone) -> list[Answer]:
        ticket = RequestTicket(self.pool)
        return await while_wanted(self._start(texts, ticket, keep=False), is_gone, ticket.cancel)

    def translate_ahead(self, texts: Texts) -> None:
        """Return at once, and have the translations ready for when they are asked for."""
        self.pairs.find(texts.choice.source, texts.choice.target)
        self._start(texts, RequestTicket(self.pool), keep=True)

    def add_document(
        self, name: str | None, upload: IO[bytes], choice: Choice, reports: bool = False
    ) -> DocumentJob:
        job = DocumentJob(file_name(name), RequestTicket(self.pool), reports)
        pairs = self.pairs.find(choice.source, choice.target)
        translators = {
            pair: self._translator(pair, choice, job.ticket.runner(pair)) for pair in pairs
        }
        with upload:  # which deletes the web framework's copy
            self.documents.add(job, upload, translators)
        return job

    def close(self) -> None:
        self.jobs.close()
        self.pool.close()
        self.documents.close()
        self._threads.shutdown(cancel_futures=True)

    def _start(self, texts: Texts, ticket: RequestTicket, keep: bool) -> Future[list[Answer]]:
        if len(self._under_way) >= (limit := self.limits.requests):
            raise Refusal(429, f"the limit of {limit} requests at once is reached; try again soon")

        def work() -> list[Answer]:
            try:
                return self._answers(texts, ticket, keep)
            finally:
                self._under_way.discard(ticket)

        self._under_way.add(ticket)
        return self._threads.submit(work)

    def _answers(self, texts: Texts, ticket: RequestTicket, keep: bool) -> list[Answer]:
        offered = self.pairs.find(texts.choice.source, texts.choice.target)
        files = [texts.read(text, offered[0].source) for text in texts.texts]
        pairs = [likeliest(offered, file) for file in files]
        for index, pair in enumerate(pairs):
            if pair != offered[0]:
                files[index] = texts.read(texts.texts[index], pair.source)
        answers: dict[int, Answer] = {}
        for pair in dict.fromkeys(pairs):
            own = {index: file for index, file in enumerate(files) if pairs[index] == pair}
            runner = self._ahead.before(ticket.runner(pair), keep)
            translator = self._translator(pair, texts.choice, runner)
            done = translate_files(translator, list(own.values()), align=texts.align)
            for (index, file), passages in zip(own.items(), done, strict=True):
                parts = [passage.translation for passage in passages]
                answers[index] = Answer(pair, file.render(parts).decode(), parts)
        self.metrics.translated(sum(map(len, texts.texts)))
        return [answers[index] for index in range(len(files))]

    def _translator(self, pair: Pair, choice: Choice, runner: Runner) -> Translator:
        translator = self.memory.added_to(self._with_terms(pair, choice.glossaries))
        return translator.using(runner=runner, formality=choice.formality)

    def _with_terms(self, pair: Pair, glossaries: Sequence[str]) -> Translator:
        if not (translator := self.translators.get(pair)):
            raise KdmtError(f"{pair} is not served here any more; start the server with that pair")
        return translator.using(glossary=self._terms.over(translator.glossary, glossaries))


async def while_wanted(work: Future[T], is_gone: IsGone, cancel: Callable[[], None]) -> T:
    """Clients time out and try again, and what they gave up must not hold the queue."""
    result = asyncio.wrap_future(work)
    while not (await asyncio.wait([result], timeout=_LOOK_SECONDS))[0]:
        if await is_gone():
            cancel()
    return result.result()
